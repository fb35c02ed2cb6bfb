<macros>
    <import>macros_offers.xml</import>
    <import>macros_regions.xml</import>
    <import>macros_motifs.xml</import>
    <import>macros_help.xml</import>
    <import>macros_tests.xml</import>
    <token name="@TOOL_VERSION@">0.2.0</token>
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">24.2</token>
    <!-- A table with semicolons or spaces, or with few rows, uploads as txt. -->
    <token name="@TABLE_FORMATS@">tabular,tsv,csv,txt</token>

    <xml name="requirements">
        <edam_topics>
            <edam_topic>topic_0749</edam_topic>
        </edam_topics>
        <requirements>
            <requirement type="package" version="3.11">python</requirement>
            <requirement type="package" version="0.8.0">bioframe</requirement>
            <requirement type="package" version="3.5.2">charset-normalizer</requirement>
            <requirement type="package" version="4.25.2">cyclopts</requirement>
            <requirement type="package" version="3.1.6">jinja2</requirement>
            <requirement type="package" version="3.11.2">matplotlib-base</requirement>
            <requirement type="package" version="0.68.0">numba</requirement>
            <requirement type="package" version="2.4.6">numpy</requirement>
            <requirement type="package" version="3.0.6">pandas</requirement>
            <requirement type="package" version="1.0.1">py2bit</requirement>
            <requirement type="package" version="0.9.0.3">pyfaidx</requirement>
            <requirement type="package" version="15.0.0">rich</requirement>
            <requirement type="package" version="1.17.1">scipy</requirement>
            <requirement type="package" version="3.7.0">threadpoolctl</requirement>
            <requirement type="package" version="2.1.0">xopen</requirement>
        </requirements>
        <required_files>
            <include path="run.py"/>
            <include path="*.xml" type="glob"/>
            <include path="sitesift/" type="prefix"/>
        </required_files>
        <version_command>python '$__tool_directory__/run.py' --version</version_command>
    </xml>

    <!--
    $title is a dataset's name as the user gave it: Galaxy passes a collection element's identifier as it is, but escapes
    a lone dataset's name. Messages and reports name their files, so $link makes a file name of it. That is
    percent-encoded for the shell's sake, and the launcher decodes it.
    -->
    <token name="@DEFINE_NAMES@"><![CDATA[
#import urllib.parse
#def title($dataset)
    #set $identifier = str($dataset.element_identifier)
    #return $dataset.unsanitized.name if $identifier == str($dataset.name) else $identifier
#end def
#def link($folder, $name)
    #return '%s/%s' % ($folder, urllib.parse.quote(str($name).strip('. '), safe='')[:180] or 'dataset')
#end def
    ]]></token>
    <!-- A command lists its inputs in $files, as (option, dataset or data table entry), and then uses this token. -->
    <token name="@LINK_FILES@"><![CDATA[
@DEFINE_NAMES@
#set $file_options = []
#for $option, $file in $files
    #if $file
        #if hasattr($file, 'element_identifier')
            #set $target, $linked = $file, $link($option, $title($file))
        #else
            #set $target, $linked = $file.fields.path, $link($option, $file.fields.value)
        #end if
        mkdir '$option' && ln -s '$target' '$linked' &&
        #silent $file_options.append("--%s='%s'" % ($option, $linked))
        ## An interval dataset may have its columns anywhere; its metadata says where.
        #if getattr($file, 'ext', '') == 'interval'
            #set $places = [int(str($file.metadata.chromCol)), int(str($file.metadata.startCol)), int(str($file.metadata.endCol))]
            #if $places != [1, 2, 3]
                #for $role, $place in zip(['chrom', 'start', 'end'], $places)
                    #silent $file_options.append("--column='%s.%s=%d'" % ($option, $role, $place))
                #end for
            #end if
        #end if
    #end if
#end for
    ]]></token>
    <!-- Likewise for several datasets, listed in $lists as (option, datasets). Their folders are numbered. -->
    <token name="@LINK_LISTS@"><![CDATA[
#for $option, $datasets in $lists
    #for $number, $dataset in enumerate($datasets, 1)
        mkdir -p '$option/$number' && ln -s '$dataset' '$link("%s/%d" % ($option, $number), $title($dataset))' &&
    #end for
#end for
    ]]></token>
    <token name="@SITESIFT@">python '$__tool_directory__/run.py'</token>
    <token name="@SHARED_OPTIONS@"><![CDATA[
${' '.join($file_options)}
--arguments='$typed'
--seed='$advanced.seed'
--threads="\${GALAXY_SLOTS:-1}"
--out=out
    ]]></token>

    <!--
    What a user typed or named never meets the shell. The config file "typed" begins with @WORDS@, adds to $words
    and ends with @WORDS_AS_JSON@. $one makes a word of a text, $each of every comma-separated part, and
    $label of the dataset's name.
    -->
    <token name="@WORDS@"><![CDATA[#import json
@DEFINE_NAMES@
#set $words = []
#def each($option, $text)
    #return [option + part.strip() for part in str(text or '').split(',') if part.strip()]
#end def
#def one($option, $text)
    #return [$option + str($text)] if $text else []
#end def
#def label($dataset)
    #return '--name=' + str($advanced.name or $title($dataset))
#end def
]]></token>
    <token name="@WORDS_AS_JSON@"><![CDATA[#silent $words.extend($each('--column=', $getVar('advanced.column', '')))
#silent $words.extend($one('--contrast=', $getVar('advanced.contrast', '')))
${json.dumps($words)}]]></token>
    <xml name="text" tokens="argument,label,help" token_optional="true" token_value="">
        <param argument="@ARGUMENT@" type="text" value="@VALUE@" optional="@OPTIONAL@" label="@LABEL@" help="@HELP@">
            <sanitizer sanitize="false"/>
            <yield/>
        </param>
    </xml>
    <xml name="name" token_help="By default, the name of the input dataset or collection element.">
        <expand macro="text" argument="--name" label="Label of this analysis" help="@HELP@"/>
    </xml>
    <xml name="tables">
        <expand macro="text" argument="--contrast" label="Contrast or cluster to use"
            help="Only for a table that holds several. They are never pooled."/>
        <expand macro="text" argument="--column" label="Columns that are not found by their names"
            help="As role=name or role=number, separated by commas: gene=Locus, padj=7. A table with unknown columns is refused with the roles that it lacks."/>
    </xml>
    <xml name="max_q" tokens="label">
        <param argument="--max-q" type="float" value="0.05" min="0" max="1" label="@LABEL@"
            help="The q-value is the false discovery rate."/>
    </xml>
    <xml name="seed">
        <param argument="--seed" type="integer" value="0" min="0" max="2147483647" label="Random seed"
            help="The same inputs and seed give the same results."/>
    </xml>

    <xml name="report">
        <!-- For the reports of workflows, in which Galaxy 26.1 cannot show what a job printed. -->
        <data name="answer" format="txt" from_work_dir="out/answer.txt" hidden="true" label="${tool.name} on ${on_string}: answer"/>
        <expand macro="output" name="report_html" file="report.html" format="html" label="searchable report"/>
        <expand macro="output" name="report" file="report.pdf" format="pdf" label="report"/>
    </xml>
    <xml name="output" tokens="name,file,label" token_format="tabular" token_role="result">
        <data name="@NAME@" format="@FORMAT@" from_work_dir="out/@FILE@" label="${tool.name} on ${on_string}: @LABEL@">
            <yield/>
            <actions>
                <expand macro="role" role="@ROLE@"/>
            </actions>
        </data>
    </xml>
</macros>
