<tool id="sitesift_annotate" name="Peak targets" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>finds the genes of the peaks, and whether the factor activates or represses them</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = [('peaks', $peaks), ('annotation', $annotation)]
#if $response.given == 'yes'
    #silent $files.append(('expression', $response.expression))
#end if
#if $sites.wanted == 'yes'
    #set $library, $choice = $sites.library, $sites.choice
    #silent $files.append(('genome', $sites.reference.genome))
    @LIBRARY_FILES@
    @CHOICE_FILES@
#else
    #silent $files.append(('motif-genes', $advanced.motif_genes))
#end if
@LINK_FILES@
@SITESIFT@ annotate
#if $response.given == 'yes'
    $response.factor_lost
    --max-padj='$response.max_padj'
    --min-log2-fold-change='$response.min_log2_fold_change'
#end if
#if $sites.wanted == 'yes'
    @LIBRARY_OPTIONS@
    --width='$sites.width'
    --p-value='$sites.p_value'
#end if
#if str($advanced.reach)
    --reach='$advanced.reach'
#end if
--upstream='$advanced.upstream'
--downstream='$advanced.downstream'
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#silent $words.append($label($peaks))
#if $sites.wanted == 'yes'
    #set $choice = $sites.choice
    @CHOICE_WORDS@
#end if
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <expand macro="before_filtered_field"/>
        <expand macro="peaks" key="attributes"/>
        <expand macro="annotation"/>
        <conditional name="response">
            <param name="given" type="select" label="Do you have expression data?"
                help="With it, the targets are the bound genes that respond to the factor.">
                <option value="no" selected="true">No</option>
                <option value="yes">Yes, a differential expression table</option>
            </param>
            <when value="no"/>
            <when value="yes">
                <param argument="--expression" type="data" format="@TABLE_FORMATS@" label="Expression table"
                    help="The whole table of DESeq2, edgeR or limma, with the unchanged genes too.">
                    <expand macro="offer_tables"/>
                </param>
                <param argument="--factor-lost" type="boolean" truevalue="--factor-lost" falsevalue=""
                    label="The table is of a knock-down or knock-out against its control"
                    help="Then the genes that go down are those that the factor activates."/>
                <param argument="--max-padj" type="float" value="0.05" min="0" max="1" label="A regulated gene has an adjusted p-value below"/>
                <param argument="--min-log2-fold-change" type="float" value="0" min="0" max="100" label="And a log2 fold change beyond"
                    help="1 is twofold."/>
            </when>
        </conditional>
        <conditional name="sites">
            <param name="wanted" type="select" label="Find each peak's best site of a motif?">
                <option value="no" selected="true">No</option>
                <option value="yes">Yes</option>
            </param>
            <when value="no"/>
            <when value="yes">
                <expand macro="genome_of" dataset="peaks"/>
                <expand macro="library"/>
                <expand macro="motif_choice"/>
                <param argument="--width" type="integer" value="200" min="10" max="100000" label="Window around each summit, in bp"/>
                <param argument="--p-value" type="float" value="0.0001" min="1e-12" max="1" label="A site has a p-value of at most"/>
            </when>
        </conditional>
        <section name="advanced" title="Advanced options">
            <param argument="--reach" type="integer" optional="true" min="100" max="2000000" label="Reach of a peak, in bp"
                help="If empty, 100,000 for a mammal, and less where genes lie closer, as in flies or yeast."/>
            <param argument="--upstream" type="integer" value="1000" min="0" max="100000" label="Bases of promoter before a transcription start"/>
            <param argument="--downstream" type="integer" value="100" min="0" max="100000" label="Bases of promoter from a transcription start on"/>
            <expand macro="tables"/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="tests" file="tests.tsv" label="activation tests">
            <filter>response['given'] == 'yes'</filter>
        </expand>
        <expand macro="output" name="goseq" file="goseq.tsv" label="genes for goseq"/>
        <expand macro="output" name="peak_table" file="peaks.tsv" label="peaks with genes"/>
        <expand macro="output" name="gene_table" file="genes.tsv" label="genes with peaks"/>
        <expand macro="output" name="targets" file="targets.txt" format="txt" role="genes" label="target genes"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="7">
            <param name="peaks" value="galaxy/promoter_peaks.bed" ftype="bed"/>
            <param name="annotation" value="inputs/genes/clean.gtf" ftype="gtf"/>
            <section name="advanced">
                <param name="reach" value="1000"/>
            </section>
            <expand macro="has_rows" output="peak_table" pattern="chr1\t\d+\t\d+\t\d+\tENSTOYG00000000005\tGENE5\t-\d+\tpromoter\t.*" rows="1"/>
            <expand macro="has_rows" output="targets" format="txt" pattern="ENSTOYG\d+" rows="8"/>
            <expand macro="has_rows" output="goseq" pattern="ENSTOYG\d+\tfalse" rows="16"/>
        </test>
        <test expect_num_outputs="8">
            <param name="peaks" value="galaxy/promoter_peaks.bed" ftype="bed" dbkey="toy"/>
            <param name="annotation" value="inputs/genes/ensembl_style.gff3" ftype="gff3"/>
            <conditional name="response">
                <param name="given" value="yes"/>
                <param name="expression" value="inputs/genes/deseq2_galaxy.tabular" ftype="tabular"/>
                <param name="factor_lost" value="true"/>
            </conditional>
            <conditional name="sites">
                <param name="wanted" value="yes"/>
                <expand macro="toy_genome"/>
                <expand macro="toy_library"/>
                <expand macro="named_motif" motif="TFB"/>
            </conditional>
            <section name="advanced">
                <param name="reach" value="2000"/>
            </section>
            <expand macro="has_rows" output="peak_table" pattern=".*\tpromoter\t.*\tTOY0002\.1\t\d+\t\d+\t[+-]\t.*" rows="8"/>
            <expand macro="has_rows" output="tests" pattern="up\t8\t.*" rows="1"/>
            <expand macro="says" text="The factor represses"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <param name="peaks" value="galaxy/promoter_peaks.bed" ftype="bed"/>
            <param name="annotation" value="inputs/genes/bad_no_strand.bed" ftype="bed"/>
            <expand macro="refuses" text="no gene has a strand"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Gives each peak its nearest gene, and each gene its peaks. With an expression table, it tests whether the factor
activates or represses, and lists its likely direct targets.

**Inputs**

- **Peaks** as narrowPeak, BED, or the table that MACS, SISSRs, HOMER or GEM wrote.
- A **gene annotation** of the same assembly. The start of every transcript counts.
- Perhaps an **expression table** of DESeq2, edgeR or limma, unfiltered, from an experiment that changes the factor.
- Perhaps a **motif** and the **genome**, to find each peak's best site.

**How to read the results**
@HELP_REPORT@
The **target genes** are a plain list, best first, for *Promoter sets*, GOEnrichment or g:Profiler. The **genes for
goseq** mark the same genes among all genes, or among all tested ones. Without an expression table, the targets are the
bound genes. With one, they are the bound genes that move in a direction in which the test finds the factor to act.

The **peaks with genes**:

- **chrom, start, end, summit, name, strength**: the peak
- **gene, symbol, distance**: the nearest transcription start; the distance is negative upstream of it
- **location**: promoter, exon, intron or intergenic; gene body if the annotation lists no exons
- **motif_id, site_start, site_end, site_strand, site_p_value, word**: the best site, if there is one

The **genes with peaks** within reach:

- **gene, symbol, peaks, peaks_with_site, nearest_peak**: the gene, its peaks, and the distance to the nearest
- **potential**: the sum of its peaks, each 0.61 at a start and less with distance
- **bound**: it has a peak within a tenth of the reach, or is the nearest gene of a peak within reach
- **target**: whether it is among the target genes
- **log2_fold_change, padj, response**: from your table; up, down or unchanged

The **activation tests** compare the up genes, and the down genes, with the unchanged ones:

- **direction, genes, tested, unchanged**: the numbers of genes; regulated neighbours are tested as one
- **bound_share, unchanged_bound_share**: how many of each are bound
- **z, p_value, adjusted_p**: whether peaks gather at their starts, allowing for gene length, expression level and the
  density of genes and peaks
    ]]></help>
    <citations>
        <citation type="doi">10.1038/nprot.2013.150</citation>
    </citations>
</tool>
