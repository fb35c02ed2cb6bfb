<macros>
    <!-- Peaks, sequences and genomes. Peak callers' own tables arrive in Galaxy as tabular or txt. -->
    <token name="@PEAK_FORMATS@">bed,encodepeak,interval,tabular,txt</token>
    <token name="@FASTA_FORMATS@">fasta,fasta.gz</token>

    <xml name="peaks" token_argument="--peaks" token_label="Peaks" token_key="sequences"
        token_help="narrowPeak, BED, or the output of MACS, SISSRs, HOMER or GEM as it is.">
        <param argument="@ARGUMENT@" type="data" format="@PEAK_FORMATS@" label="@LABEL@" help="@HELP@">
            <expand macro="offer_text" role="regions" key="@KEY@"/>
        </param>
    </xml>
    <xml name="annotation">
        <param argument="--annotation" type="data" format="gtf,gtf.gz,gff3,gff3.gz,gff,bed" label="Gene annotation"
            help="GTF, GFF3, or BED with strands.">
            <expand macro="offer_text"/>
        </param>
    </xml>

    <xml name="genome_sources">
        <conditional name="reference">
            <param name="source" type="select" label="Take the genome from">
                <option value="history" selected="true">The history</option>
                <option value="all_fasta">This server's built-in genomes (FASTA)</option>
                <option value="twobit">This server's built-in genomes (2bit)</option>
            </param>
            <when value="history">
                <param argument="--genome" type="data" format="@FASTA_FORMATS@,twobit" label="Genome"
                    help="FASTA or 2bit, of the same assembly as the coordinates.">
                    <expand macro="offer_sequences"/>
                </param>
            </when>
            <when value="all_fasta">
                <param argument="--genome" type="select" label="Genome">
                    <options from_data_table="all_fasta">
                        <yield name="fasta_filter"/>
                    </options>
                    <yield name="no_genome"/>
                </param>
            </when>
            <when value="twobit">
                <param argument="--genome" type="select" label="Genome">
                    <options from_data_table="twobit">
                        <yield name="twobit_filter"/>
                    </options>
                    <yield name="no_genome"/>
                </param>
            </when>
        </conditional>
    </xml>
    <!-- Another assembly would give wrong results and seldom an error, so only the dataset's own build is offered. -->
    <xml name="genome_of" tokens="dataset">
        <expand macro="genome_sources">
            <token name="fasta_filter"><filter type="data_meta" ref="@DATASET@" key="dbkey" column="1"/></token>
            <token name="twobit_filter"><filter type="data_meta" ref="@DATASET@" key="dbkey" column="0"/></token>
            <token name="no_genome">
                <validator type="no_options" message="No built-in genome fits the dataset's build. Set its Database/Build with the pencil icon, or take a genome from the history."/>
            </token>
        </expand>
    </xml>

    <xml name="regions">
        <conditional name="regions">
            <param name="kind" type="select" label="The regions are">
                <option value="peaks" selected="true">Peaks, with a genome</option>
                <option value="sequences">Sequences</option>
                <yield name="more_kinds"/>
            </param>
            <when value="peaks">
                <expand macro="peaks"/>
                <expand macro="genome_of" dataset="peaks"/>
            </when>
            <when value="sequences">
                <param argument="--sequences" type="data" format="@FASTA_FORMATS@" label="Sequences"
                    help="FASTA. Where a summit matters, it is taken to be at the centre."/>
            </when>
            <yield/>
        </conditional>
    </xml>
    <token name="@REGION_FILES@"><![CDATA[
#if $regions.kind == 'peaks'
    #set $files = [('peaks', $regions.peaks), ('genome', $regions.reference.genome)]
#elif $regions.kind == 'sequences'
    #set $files = [('sequences', $regions.sequences)]
#else
    #set $files = [('genome', $regions.reference.genome)]
#end if
    ]]></token>
    <token name="@REGION_NAME@"><![CDATA[
#if $regions.kind != 'genome'
    #silent $words.append($label($regions[str($regions.kind)]))
#end if
    ]]></token>

    <xml name="changed_peaks">
        <section name="differential" title="If the Yes set is a differential table (DiffBind, DESeq2, edgeR)">
            <param argument="--direction" type="select" label="The Yes set is the peaks that are"
                help="Without a No set, they are compared with the table's unchanged peaks.">
                <option value="up" selected="true">Gained</option>
                <option value="down">Lost</option>
                <option value="both">Gained or lost</option>
            </param>
            <param argument="--max-padj" type="float" value="0.05" min="0" max="1" label="With an adjusted p-value below"/>
            <param argument="--min-log2-fold-change" type="float" value="1" min="0" max="100" label="And a log2 fold change beyond"
                help="1 is twofold."/>
        </section>
    </xml>
    <token name="@CHANGE_OPTIONS@"><![CDATA[
--direction='$regions.differential.direction'
--max-padj='$regions.differential.max_padj'
--min-log2-fold-change='$regions.differential.min_log2_fold_change'
    ]]></token>

    <xml name="windows">
        <param argument="--width" type="integer" optional="true" min="10" max="100000" label="Window around each summit, in bp"
            help="If empty, peaks are cut to 200 bp and sequences stay whole. A peak without a summit is cut around its midpoint."/>
        <param argument="--whole-peaks" type="boolean" truevalue="--whole-peaks" falsevalue="" label="Keep peaks whole"
            help="Only peaks narrower than the window are widened."/>
    </xml>
    <token name="@WINDOW_OPTIONS@"><![CDATA[
#if str($advanced.width)
    --width='$advanced.width'
#end if
$advanced.whole_peaks
    ]]></token>
</macros>
