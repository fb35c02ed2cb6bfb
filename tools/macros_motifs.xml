<macros>
    <!-- Motif libraries, the choice of motifs within one, and site models. -->
    <xml name="library">
        <conditional name="library">
            <param name="source" type="select" label="Motif library">
                <option value="jaspar" selected="true">JASPAR CORE, supplied with the tool</option>
                <option value="history">A motif file from the history</option>
                <option value="server">A library on this server</option>
            </param>
            <when value="jaspar">
                <param argument="--taxon" type="select" label="Group of species">
                    <option value="vertebrates" selected="true">Vertebrates</option>
                    <option value="plants">Plants</option>
                    <option value="insects">Insects</option>
                    <option value="fungi">Fungi</option>
                    <option value="nematodes">Nematodes</option>
                    <option value="urochordates">Urochordates</option>
                </param>
            </when>
            <when value="history">
                <param argument="--motifs" type="data" format="txt,memexml" label="Motif file"
                    help="JASPAR, MEME, TRANSFAC, HOMER, HOCOMOCO or CIS-BP format, or the top motif from Site enrichment.">
                    <expand macro="offer_text" role="motifs"/>
                </param>
            </when>
            <when value="server">
                <param argument="--motifs" type="select" label="Library">
                    <options from_data_table="sitesift_motifs"/>
                    <validator type="no_options" message="This server has no further motif libraries."/>
                </param>
            </when>
        </conditional>
    </xml>
    <xml name="known_targets">
        <conditional name="known_targets">
            <param name="source" type="select" label="Tell look-alike factors apart by their known targets"
                help="For the promoters of genes. It about doubles the chance that the acting factor is among the first.">
                <option value="none" selected="true">No</option>
                <option value="history">With regulons from the history</option>
                <option value="server">With this server's regulons</option>
            </param>
            <when value="none"/>
            <when value="history">
                <param argument="--regulons" type="data" format="@TABLE_FORMATS@" optional="true" label="Regulons"
                    help="CollecTRI, DoRothEA, TRRUST, SIGNOR or OmniPath as downloaded, or GMT."/>
            </when>
            <when value="server">
                <param argument="--regulons" type="select" label="Regulons">
                    <options from_data_table="sitesift_regulons"/>
                    <validator type="no_options" message="This server has no regulons. Upload some to the history."/>
                </param>
            </when>
        </conditional>
    </xml>
    <xml name="motif_genes">
        <param argument="--motif-genes" type="data" format="@TABLE_FORMATS@" optional="true" label="Genes of the motifs"
            help="For motifs that are not named after their genes: a table of motif ids and gene symbols."/>
    </xml>
    <token name="@LIBRARY_FILES@"><![CDATA[
#if $library.source != 'jaspar'
    #silent $files.append(('motifs', $library.motifs))
#end if
#silent $files.append(('motif-genes', $advanced.motif_genes))
    ]]></token>
    <token name="@LIBRARY_OPTIONS@"><![CDATA[
#if $library.source == 'jaspar'
    --taxon='$library.taxon'
#end if
    ]]></token>

    <xml name="motif_choice" token_unnamed="All of the motif file">
        <conditional name="choice">
            <param name="by" type="select" label="Motifs to use" help="With the top motif from Site enrichment as the motif file, take all of it.">
                <option value="name" selected="true">Those that I name</option>
                <option value="table">Those that a table gives for each dataset</option>
                <option value="none">@UNNAMED@</option>
            </param>
            <when value="name">
                <expand macro="text" argument="--motif" optional="false" label="Motif names or ids"
                    help="Such as CTCF or MA0139.2; separate several with commas. A name stands for all of its matrices.">
                    <validator type="regex" message="Name a motif, such as CTCF.">.*[^\s,]</validator>
                </expand>
            </when>
            <when value="table">
                <param argument="--motif-table" type="data" format="@TABLE_FORMATS@" label="Table of datasets and motifs"
                    help="Two columns: the name of a dataset or collection element, and its motif's name or id.">
                    <expand macro="offer_text"/>
                </param>
            </when>
            <when value="none"/>
        </conditional>
    </xml>
    <token name="@CHOICE_FILES@"><![CDATA[
#if $choice.by == 'table'
    #silent $files.append(('motif-table', $choice.motif_table))
#end if
    ]]></token>
    <token name="@CHOICE_WORDS@"><![CDATA[
#if $choice.by == 'name'
    #silent $words.extend($each('--motif=', $choice.motif))
#end if
    ]]></token>

    <xml name="model_options" tokens="usual">
        <option value="additive" selected="@USUAL@">Additive</option>
        <option value="multiplicative" selected="@USUAL@">Multiplicative</option>
        <option value="match" selected="@USUAL@">MATCH</option>
        <option value="ips">IPS: additive, allowing for local composition</option>
        <option value="multiplicative_ips">Multiplicative IPS</option>
    </xml>
    <xml name="models">
        <param argument="--model" type="select" multiple="true" optional="false" label="Site models to compare">
            <expand macro="model_options" usual="true"/>
        </param>
        <param argument="--ips-window" type="integer" value="100" min="10" max="10000" label="Window of the IPS models, in bp"
            help="The bases around a site whose composition these models allow for."/>
    </xml>
    <token name="@MODEL_OPTIONS@"><![CDATA[
#for $kind in $advanced.model
    --model='$kind'
#end for
--ips-window='$advanced.ips_window'
    ]]></token>
</macros>
