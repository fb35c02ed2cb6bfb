<tool id="sitesift_promoters" name="Promoter sets" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>cuts the promoters of regulated and unchanged genes</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = [(str($regulated.kind), $regulated[str($regulated.kind)]), ('no-genes', $advanced.no_genes)]
#if $known.kind == 'annotation'
    #silent $files.extend([('annotation', $known.annotation), ('genome', $known.reference.genome)])
#else
    #silent $files.append(('promoters', $known.promoters))
#end if
@LINK_FILES@
@SITESIFT@ promoters
#if $regulated.kind == 'expression'
    --direction='$regulated.direction'
    --max-padj='$regulated.max_padj'
    --min-log2-fold-change='$regulated.min_log2_fold_change'
#end if
#if $known.kind == 'annotation'
    --upstream='$known.upstream'
    --downstream='$known.downstream'
#end if
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#silent $words.append($label($regulated[str($regulated.kind)]))
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <conditional name="regulated">
            <param name="kind" type="select" label="Take the regulated genes from">
                <option value="expression" selected="true">A differential expression table</option>
                <option value="genes">A list of genes</option>
            </param>
            <when value="expression">
                <param argument="--expression" type="data" format="@TABLE_FORMATS@" label="Expression table"
                    help="The whole table of DESeq2, edgeR or limma, with the unchanged genes too.">
                    <expand macro="offer_tables"/>
                </param>
                <param argument="--direction" type="select" label="The Yes set is the genes that go">
                    <option value="up" selected="true">Up</option>
                    <option value="down">Down</option>
                    <option value="both">Up or down</option>
                </param>
                <param argument="--max-padj" type="float" value="0.05" min="0" max="1" label="With an adjusted p-value below"/>
                <param argument="--min-log2-fold-change" type="float" value="1" min="0" max="100" label="And a log2 fold change beyond"
                    help="1 is twofold."/>
            </when>
            <when value="genes">
                <param argument="--genes" type="data" format="txt" label="Yes genes" help="One id or symbol on each line.">
                    <expand macro="offer_text" role="genes"/>
                </param>
            </when>
        </conditional>
        <conditional name="known">
            <param name="kind" type="select" label="Take the promoters from">
                <option value="annotation" selected="true">A gene annotation and its genome</option>
                <option value="promoters">A FASTA file of promoters</option>
            </param>
            <when value="annotation">
                <expand macro="annotation"/>
                <expand macro="genome_of" dataset="annotation"/>
                <param argument="--upstream" type="integer" value="1000" min="0" max="100000" label="Bases before the transcription start"/>
                <param argument="--downstream" type="integer" value="100" min="0" max="100000" label="Bases from the transcription start on"/>
            </when>
            <when value="promoters">
                <param argument="--promoters" type="data" format="@FASTA_FORMATS@" label="Promoters"
                    help="Each header begins with the gene's id, which its symbol may follow.">
                    <expand macro="offer_sequences"/>
                </param>
            </when>
        </conditional>
        <section name="advanced" title="Advanced options">
            <param argument="--no-genes" type="data" format="txt" optional="true" label="No genes"
                help="A list to use instead of the table's unchanged genes, or of all genes outside the Yes list."/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="no_regions" file="no.bed" format="bed" label="No regions" role="regions">
            <filter>known['kind'] == 'annotation'</filter>
        </expand>
        <expand macro="output" name="yes_regions" file="yes.bed" format="bed" label="Yes regions" role="regions">
            <filter>known['kind'] == 'annotation'</filter>
        </expand>
        <collection name="directions" type="list" label="${tool.name} on ${on_string}: up and down promoters">
            <data name="up" format="fasta" from_work_dir="out/up.fa"/>
            <data name="down" format="fasta" from_work_dir="out/down.fa"/>
            <filter>regulated['kind'] == 'expression'</filter>
        </collection>
        <expand macro="output" name="gene_table" file="genes.tsv" label="genes"/>
        <expand macro="output" name="no_promoters" file="no.fa" format="fasta" label="No promoters"/>
        <expand macro="output" name="yes_promoters" file="yes.fa" format="fasta" label="Yes promoters"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="11">
            <conditional name="regulated">
                <param name="kind" value="expression"/>
                <param name="expression" value="inputs/genes/deseq2_galaxy.tabular" ftype="tabular"/>
            </conditional>
            <conditional name="known">
                <param name="kind" value="annotation"/>
                <param name="annotation" value="inputs/genes/clean.gtf" ftype="gtf" dbkey="hg19"/>
                <expand macro="toy_history_genome" file="soft_masked.2bit" format="twobit"/>
            </conditional>
            <expand macro="has_rows" output="yes_promoters" format="fasta" pattern="[ACGTN]{1100}" rows="8"/>
            <expand macro="has_rows" output="no_promoters" format="fasta" pattern="&gt;ENSTOYG\d+.*" rows="11"/>
            <expand macro="has_rows" output="yes_regions" format="bed" pattern="chr1\t6850\t7950\tENSTOYG00000000005\t0\t-" rows="1">
                <metadata name="dbkey" value="hg19"/>
            </expand>
            <expand macro="has_rows" output="no_regions" format="bed" pattern="chr1\t550\t1650\tENSTOYG00000000001\t0\t\+" rows="1"/>
            <expand macro="has_rows" output="gene_table" pattern="ENSTOYG00000000005\tGENE5\tyes\t3\.725\t.*" rows="1"/>
            <output_collection name="directions" type="list" count="2">
                <element name="down" ftype="fasta">
                    <assert_contents>
                        <has_text text="log2FC=-" n="3"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
        <test expect_num_outputs="6">
            <conditional name="regulated">
                <param name="kind" value="genes"/>
                <param name="genes" value="inputs/genes/clean_yes.txt" ftype="txt"/>
            </conditional>
            <conditional name="known">
                <param name="kind" value="promoters"/>
                <param name="promoters" value="galaxy/promoters.fa" ftype="fasta"/>
            </conditional>
            <expand macro="has_rows" output="yes_promoters" format="fasta" pattern="&gt;ENSTOYG\d+.*" rows="8"/>
            <expand macro="has_rows" output="gene_table" pattern="ENSTOYG\d+\t\w*\tno\t.*" rows="11"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <conditional name="regulated">
                <param name="kind" value="genes"/>
                <param name="genes" value="inputs/genes/bad_other_species.txt" ftype="txt"/>
            </conditional>
            <conditional name="known">
                <param name="kind" value="annotation"/>
                <param name="annotation" value="inputs/genes/clean.gtf" ftype="gtf" dbkey="toy"/>
                <expand macro="toy_genome"/>
            </conditional>
            <expand macro="refuses" text="error: bad_other_species.txt: none of its ids"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Makes the two sets that *Site enrichment* compares: the promoters of your regulated genes (**Yes**) and those of genes
that did not change (**No**), one promoter for each gene.

**Inputs**

- An **expression table** of DESeq2 (Galaxy's, which has no header, too), edgeR or limma. Do not filter it: the No set is
  its tested genes whose adjusted p-value is not significant. Or give a **list** of Yes genes, and all other genes serve
  as No.
- A **gene annotation** with its **genome**, or a FASTA file of **promoters** named by gene.

Genes are matched by id, with or without a version, or by symbol.

**How to read the results**
@HELP_REPORT@
Check how many of your genes were matched. If many were not, the table and the annotation use different kinds of id.

Pass the **Yes promoters**, **No promoters** and **genes** to *Site enrichment*. The sequences are on each gene's strand.
For both directions in one go, give it the collection of **up and down promoters** as the Yes set. A direction without
genes is an empty dataset, and the next tools say so.

The **Yes regions** and **No regions** give their places as BED. The **genes** table accounts for every entry:

- **gene, symbol**: the gene that the entry matched
- **set**: yes, no or neither
- **log2_fold_change, padj**: from your table
- **entry, matched_by**: the entry as you gave it, and how it was matched
- **note**: why an entry was left out
- **change**: up or down, for the genes of those two sets
    ]]></help>
    <citations>
        <expand macro="cite_upstream"/>
    </citations>
</tool>
