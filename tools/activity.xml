<tool id="sitesift_activity" name="Factor activity" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>shows which motifs and factors mark each of many sets, clusters or conditions</description>
    <macros>
        <import>macros.xml</import>
        <xml name="table" tokens="help">
            <param argument="--table" type="data" format="@TABLE_FORMATS@,bed,encodepeak,interval" label="Table" help="@HELP@">
                <yield/>
            </param>
            <param argument="--values" type="select" label="Columns of values are"
                help="Only for a table with neither fold changes nor cluster labels.">
                <option value="auto" selected="true">Whatever they look like</option>
                <option value="changes">Changes or scores: test each as it is</option>
                <option value="levels">Levels in several samples: test each against their mean</option>
            </param>
        </xml>
        <xml name="promoter_sources">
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
            <expand macro="known_targets"/>
        </xml>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $kind = str($conditions.kind)
#if $kind.endswith('table')
    #set $files, $lists = [('table', $conditions.table)], []
#else
    #set $files, $lists = [], [('set', $conditions['set'])]
#end if
#if $kind.startswith('gene')
    #silent $files.append(('regulons', $getVar('conditions.known_targets.regulons', None)))
    #if $conditions.known.kind == 'annotation'
        #silent $files.extend([('annotation', $conditions.known.annotation), ('genome', $conditions.known.reference.genome)])
    #else
        #silent $files.append(('promoters', $conditions.known.promoters))
    #end if
#elif $kind != 'sequence_sets'
    #silent $files.append(('genome', $conditions.reference.genome))
#end if
@LIBRARY_FILES@
@LINK_FILES@
@LINK_LISTS@
@SITESIFT@ activity
#if $kind.endswith('table')
    --values='$conditions['values']'
#end if
#if $kind.startswith('gene') and $conditions.known.kind == 'annotation'
    --upstream='$conditions.known.upstream'
    --downstream='$conditions.known.downstream'
#end if
@LIBRARY_OPTIONS@
@WINDOW_OPTIONS@
$advanced.keep_repeats
--max-q='$advanced.max_q'
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#if str($conditions.kind).endswith('table')
    #silent $words.append($label($conditions.table))
#else
    #for $number, $dataset in enumerate($conditions['set'], 1)
        #silent $words.append('--set=%s=%s' % ($title($dataset), $link('set/%d' % $number, $title($dataset))))
    #end for
    #silent $words.extend($one('--name=', $advanced.name))
#end if
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <conditional name="conditions">
            <param name="kind" type="select" label="The conditions are in">
                <option value="peak_sets" selected="true">A collection of peak files</option>
                <option value="sequence_sets">A collection of FASTA files</option>
                <option value="gene_sets">A collection of gene lists or expression tables</option>
                <option value="region_table">One table of regions, or one peak file</option>
                <option value="gene_table">One table of genes</option>
            </param>
            <when value="peak_sets">
                <param argument="--set" type="data_collection" collection_type="list" format="@PEAK_FORMATS@" label="Sets of peaks"
                    help="Each element is tested against the others, and its name labels it."/>
                <expand macro="genome_of" dataset="set"/>
            </when>
            <when value="sequence_sets">
                <param argument="--set" type="data_collection" collection_type="list" format="@FASTA_FORMATS@" label="Sets of sequences"
                    help="Each element is tested against the others, and its name labels it."/>
            </when>
            <when value="gene_sets">
                <param argument="--set" type="data_collection" collection_type="list" format="@TABLE_FORMATS@" label="Gene lists or expression tables"
                    help="A list is tested against all other genes, and a table by its fold changes. Its name labels it."/>
                <expand macro="promoter_sources"/>
            </when>
            <when value="region_table">
                <expand macro="table" help="Regions with cluster labels, a column for each condition or sample, or the fold changes of DiffBind, DESeq2 or edgeR. A plain peak file is tested by its peaks' strength.">
                    <expand macro="offer_text" role="regions"/>
                </expand>
                <expand macro="genome_of" dataset="table"/>
            </when>
            <when value="gene_table">
                <expand macro="table" help="Genes with cluster labels, a column for each condition or sample, or the fold changes of DESeq2, edgeR, limma or Seurat. Do not filter it.">
                    <expand macro="offer_tables"/>
                </expand>
                <expand macro="promoter_sources"/>
            </when>
        </conditional>
        <expand macro="library"/>
        <section name="advanced" title="Advanced options">
            <expand macro="max_q" label="Count motifs and factors as found up to this q-value"/>
            <expand macro="windows"/>
            <param argument="--keep-repeats" type="boolean" truevalue="--keep-repeats" falsevalue="" label="Test repeats as they are"
                help="For a factor that binds microsatellites or a young transposon. Otherwise near-identical copies count once."/>
            <expand macro="motif_genes"/>
            <expand macro="name" help="By default, the name of the table, or the number of sets."/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="condition_table" file="conditions.tsv" label="conditions"/>
        <expand macro="output" name="factor_table" file="factors.tsv" label="factors" role="factors"/>
        <expand macro="output" name="motif_table" file="motifs.tsv" label="motifs"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <conditional name="conditions">
                <param name="kind" value="sequence_sets"/>
                <param name="set">
                    <collection type="list">
                        <element name="induced" value="galaxy/yes.fa" ftype="fasta"/>
                        <element name="unchanged" value="galaxy/no.fa" ftype="fasta"/>
                    </collection>
                </param>
            </conditional>
            <expand macro="toy_history_library"/>
            <expand macro="has_rows" output="motif_table" pattern="induced\tTOY0002\.1\tTFB\tTFB\ttrue\t\d.*" rows="1"/>
            <expand macro="has_rows" output="factor_table" pattern="unchanged\tTFB\t-\d.*" rows="1"/>
            <expand macro="has_rows" output="condition_table" pattern="induced\t8\t[\d.]+\tTFB\t.*" rows="1"/>
        </test>
        <test expect_num_outputs="6">
            <conditional name="conditions">
                <param name="kind" value="gene_table"/>
                <param name="table" value="inputs/genes/deseq2_galaxy.tabular" ftype="tabular"/>
                <conditional name="known">
                    <param name="kind" value="annotation"/>
                    <param name="annotation" value="inputs/genes/clean.gtf" ftype="gtf" dbkey="toy"/>
                    <expand macro="toy_genome"/>
                </conditional>
            </conditional>
            <expand macro="toy_library"/>
            <expand macro="has_rows" output="motif_table" pattern="deseq2_galaxy[^\t]*\tTOY0002\.1\tTFB\tTFB\ttrue\t\d.*" rows="1"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <conditional name="conditions">
                <param name="kind" value="peak_sets"/>
                <param name="set">
                    <collection type="list">
                        <element name="first" value="inputs/peaks/clean.narrowPeak" ftype="encodepeak" dbkey="toy"/>
                        <element name="again" value="inputs/peaks/clean.narrowPeak" ftype="encodepeak" dbkey="toy"/>
                    </collection>
                </param>
                <expand macro="toy_history_genome"/>
            </conditional>
            <expand macro="toy_history_library"/>
            <expand macro="refuses" text="all regions are in the same sets"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Shows which motifs and factors mark each of many conditions, in one clustered heat map. It needs no threshold, and it
allows for base composition and length.

**Inputs**

- A **collection** of peak files, FASTA files or gene lists. Each set is tested against the rest. Tables of
  fold changes, one for each contrast, may also come as a collection.
- Or one **table** of regions or genes: with a column of cluster labels, with a column of values for each condition or
  sample, or with fold changes as DESeq2, edgeR, limma, DiffBind or Seurat wrote them. All contrasts are tested at once.
  Samples are compared with their mean. One plain peak file is tested by its peaks' strength.
- Regions need their **genome**. Genes need an **annotation** with its genome, or a FASTA file of **promoters**, and may
  come with factors' **known targets**, which name the acting factor twice as often as motifs alone.
@HELP_LIBRARY@

**How to read the results**
@HELP_REPORT@
A positive **z** means more sites in the set, or where the values are high. A negative one means more in the rest, or
where they are low. The **motifs** table has every motif in every condition, the strongest first:

- **condition, motif_id, name**
- **group**: the look-alike motifs, which bind the same sites
- **independent**: whether the group is significant here, and not explained by a stronger one
- **effect**: the change in log2 affinity with membership, or with one standard deviation of the values
- **z, p_value, q_value**: the two-sided test, with the false discovery rate within the condition

The **factors** table goes to *Upstream regulators*, where you choose a condition:

- **condition, gene**
- **z, q_value, p_value**: the test of motif and known targets together; z is positive if the factor is more active
- **score**: the order, which also counts targets that move the other way, and the factor's own change
- **motif_id, group, motif_z**: its best motif
- **targets_z, known_targets**: the test of its known targets, and their number
- **expression_z, expressed**: its own change, and whether the table has it

The **conditions** table has each condition's number of **sequences**, the share of its variance that composition
explains (**composition_share**), its independent signals (**more_sites**, **fewer_sites**) and its first factors
(**factors_up**, **factors_down**).
    ]]></help>
    <citations>
        <expand macro="cite_upstream"/>
    </citations>
</tool>
