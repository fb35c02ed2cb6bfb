<tool id="sitesift_compare" name="Motif comparison" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>finds the known motifs that yours resemble, and groups look-alikes</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = [('query', $queries.query)] if $queries.kind == 'file' else []
@LIBRARY_FILES@
@LINK_FILES@
@SITESIFT@ compare
@LIBRARY_OPTIONS@
--max-q='$advanced.max_q'
--min-similarity='$advanced.min_similarity'
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#if $queries.kind == 'file'
    #silent $words.append($label($queries.query))
#else
    #silent $words.extend($one('--name=', $advanced.name))
#end if
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <conditional name="queries">
            <param name="kind" type="select" label="Compare">
                <option value="file" selected="true">My motifs with a library</option>
                <option value="library">A library with itself, to make it non-redundant</option>
            </param>
            <when value="file">
                <param argument="--query" type="data" format="txt,memexml" label="My motifs"
                    help="From Motif discovery, MEME, STREME or HOMER, or in JASPAR, TRANSFAC, HOCOMOCO or CIS-BP format.">
                    <expand macro="offer_text" role="motifs"/>
                </param>
            </when>
            <when value="library"/>
        </conditional>
        <expand macro="library"/>
        <section name="advanced" title="Advanced options">
            <expand macro="max_q" label="List matches up to this q-value"/>
            <param argument="--min-similarity" type="float" value="0.75" min="0" max="1" label="Similarity of look-alikes"
                help="Motifs at least this similar are look-alikes. A higher value gives more and smaller groups."/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="nonredundant" file="nonredundant.jaspar" format="txt" label="non-redundant motifs" role="motifs"/>
        <expand macro="output" name="groups" file="groups.tsv" label="groups"/>
        <expand macro="output" name="matches" file="matches.tsv" label="matches"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <conditional name="queries">
                <param name="kind" value="file"/>
                <param name="query" value="galaxy/queries.jaspar" ftype="txt"/>
            </conditional>
            <expand macro="toy_history_library"/>
            <expand macro="has_rows" output="matches" pattern="piece\tTOY0003\.2\tTFC\t\t0\.9\d*\t-1\t-\t.*\tlook-alike" rows="1"/>
            <expand macro="has_rows" output="groups" pattern="\w+\t\w+\t\t[^\t]+\tpiece\t.*" rows="2"/>
            <expand macro="has_rows" output="nonredundant" format="txt" pattern="&gt;.*" rows="2"/>
        </test>
        <test expect_num_outputs="6">
            <conditional name="queries">
                <param name="kind" value="library"/>
            </conditional>
            <conditional name="library">
                <param name="source" value="jaspar"/>
                <param name="taxon" value="fungi"/>
            </conditional>
            <expand macro="has_rows" output="groups" pattern="MA\d+\.\d+\t.*" rows="193"/>
            <expand macro="says" text="The 193 motifs fall into"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <conditional name="queries">
                <param name="kind" value="file"/>
                <param name="query" value="inputs/motifs/bad_log_odds.pwm" ftype="txt"/>
            </conditional>
            <expand macro="refuses" text="log-odds"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Lines up each of your motifs with every motif of a library, on both strands, and lists those that resemble it beyond
chance. It also sorts your motifs into groups of look-alikes, and keeps one of each as a non-redundant library.

**Inputs**

- **Your motifs**, such as those of *Motif discovery*, STREME or HOMER. Without them, the library is compared with itself.
@HELP_LIBRARY@

**How to read the results**
@HELP_REPORT@
Related factors have look-alike motifs, so a match names a family, and not the one factor that binds. A motif with no
match may be new.

The **matches** have each query's most similar match first. A query with none has one row, for its nearest motif:

- **query, query_name**: your motif
- **motif_id, name, family**: the library's motif
- **similarity**: from 0 to 1, over the whole of both motifs
- **offset, strand, overlap**: the position of your motif, from 0, under which the library's starts; minus if that is
  reverse complemented first; and the positions that they share
- **p_value, q_value**: the chance of so good an alignment, and its correction for the size of the library
- **relation**: look-alike; partial, as when one motif is a piece of the other; or not significant

The **groups** have a row for each of your motifs:

- **motif_id, name, family, group**: the motif, and its group, which is named after its members
- **representative**: the group's most typical motif, which stands for it in the **non-redundant motifs**
- **similarity, offset, strand**: how the motif lines up with the representative
    ]]></help>
    <citations>
        <citation type="doi">10.1186/gb-2007-8-2-r24</citation>
    </citations>
</tool>
