<tool id="sitesift_search" name="Site search" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>lists every site of motifs in peaks, sequences or a genome</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@REGION_FILES@
#silent $files.append(('annotation', $annotation))
#if $wanted.kind == 'profile'
    #silent $files.extend([('profile', $wanted.profile), ('motif-genes', $advanced.motif_genes)])
#else
    #set $library, $choice = $wanted.library, $wanted.choice
    @LIBRARY_FILES@
    @CHOICE_FILES@
#end if
@LINK_FILES@
@SITESIFT@ search
#if $wanted.kind == 'motifs'
    @LIBRARY_OPTIONS@
    #if $wanted.rule.by == 'p_value'
        #if str($wanted.rule.p_value) not in ('', 'None')
            --p-value='$wanted.rule.p_value'
        #end if
        --background-gc='$wanted.rule.background_gc'
    #else
        --matrix-cutoff='$wanted.rule.matrix_cutoff'
        --core-cutoff='$wanted.rule.core_cutoff'
    #end if
    $wanted.each_strand
#end if
$table
@WINDOW_OPTIONS@
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
@REGION_NAME@
#if $regions.kind == 'genome' and ($advanced.name or $regions.reference.source == 'history')
    #silent $words.append($label($regions.reference.genome))
#end if
#if $wanted.kind == 'profile'
    #silent $words.extend($each('--motif=', $wanted.motif))
#else
    #set $choice = $wanted.choice
    @CHOICE_WORDS@
#end if
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <expand macro="regions">
            <token name="more_kinds"><option value="genome">A whole genome</option></token>
            <when value="genome">
                <expand macro="genome_sources"/>
            </when>
        </expand>
        <conditional name="wanted">
            <param name="kind" type="select" label="Search for">
                <option value="motifs" selected="true">Motifs of a library</option>
                <option value="profile">The motifs that Site enrichment found, at its cut-offs</option>
            </param>
            <when value="motifs">
                <expand macro="library"/>
                <expand macro="motif_choice" unnamed="All of the library"/>
                <conditional name="rule">
                    <param name="by" type="select" label="A site is defined by">
                        <option value="p_value" selected="true">A p-value</option>
                        <option value="match">MATCH cut-offs</option>
                    </param>
                    <when value="p_value">
                        <param argument="--p-value" type="float" optional="true" min="1e-30" max="1" label="Largest p-value"
                            help="If empty: 0.0001, which gives about one site by chance in every 5 kb, and the best word of a motif too short to reach that."/>
                        <param argument="--background-gc" type="float" value="0.5" min="0.05" max="0.95" label="GC content of the random DNA that p-values refer to"/>
                    </when>
                    <when value="match">
                        <param argument="--matrix-cutoff" type="float" value="0.9" min="0" max="1" label="Least matrix similarity"/>
                        <param argument="--core-cutoff" type="float" value="0" min="0" max="1" label="Least core similarity"
                            help="The core is the five adjacent positions with the most information."/>
                    </when>
                </conditional>
                <param argument="--each-strand" type="boolean" truevalue="--each-strand" falsevalue="" label="List a palindromic site twice, once for each strand"/>
            </when>
            <when value="profile">
                <param argument="--profile" type="data" format="tabular,tsv" label="Profile from Site enrichment">
                    <expand macro="offer_text" role="profile"/>
                </param>
                <expand macro="text" argument="--motif" label="Only these motifs of the profile" help="Names or ids, separated by commas."/>
            </when>
        </conditional>
        <param argument="--table" type="boolean" truevalue="--table" falsevalue="" label="Also give a table with each site's score, p-value and word"/>
        <param argument="--annotation" type="data" format="gtf,gtf.gz,gff3,gff3.gz,gff,bed" optional="true" label="Gene annotation"
            help="GTF, GFF3, or BED with strands; for peaks or a genome. With it, you get that table with each site's nearest gene."/>
        <section name="advanced" title="Advanced options">
            <expand macro="windows"/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="counts" file="motifs.tsv" label="sites per motif"/>
        <expand macro="output" name="site_table" file="sites.tsv" label="site table">
            <filter>table or annotation</filter>
        </expand>
        <data name="sites" format="bed" from_work_dir="out/sites.bed" label="${tool.name} on ${on_string}: sites">
            <actions>
                <expand macro="role" role="result"/>
                <!-- With a built-in genome alone, there is no input dataset to inherit the build from. -->
                <conditional name="regions.kind">
                    <when value="genome">
                        <conditional name="regions.reference.source">
                            <when value="all_fasta">
                                <action type="metadata" name="dbkey">
                                    <option type="from_data_table" name="all_fasta" column="1" offset="0">
                                        <filter type="param_value" ref="regions.reference.genome" column="0"/>
                                    </option>
                                </action>
                            </when>
                            <when value="twobit">
                                <action type="metadata" name="dbkey">
                                    <option type="from_param" name="regions.reference.genome" column="0" offset="0"/>
                                </action>
                            </when>
                        </conditional>
                    </when>
                </conditional>
            </actions>
        </data>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <expand macro="toy_history_peaks"/>
            <conditional name="wanted">
                <param name="kind" value="motifs"/>
                <expand macro="toy_history_library"/>
                <expand macro="named_motif" motif="TFA"/>
            </conditional>
            <param name="table" value="true"/>
            <expand macro="has_rows" output="sites" format="bed" pattern="chr\w\t\d+\t\d+\tTFA\|TOY0001\.1\t\d+\t[+-]" rows="26">
                <metadata name="dbkey" value="hg19"/>
            </expand>
            <expand macro="has_rows" output="site_table" pattern="chr1\t1286\t1296\tTOY0001\.1\tTFA\t-\t.*\tTGCCAGATCA\ttoy_peak_1" rows="1"/>
            <expand macro="has_rows" output="counts" pattern="TOY0001\.1\tTFA\tlog_odds\t.*\t26\t4\.33333" rows="1"/>
        </test>
        <test expect_num_outputs="5">
            <conditional name="regions">
                <param name="kind" value="genome"/>
                <expand macro="toy_genome"/>
            </conditional>
            <conditional name="wanted">
                <param name="kind" value="motifs"/>
                <expand macro="toy_library"/>
                <expand macro="named_motif" motif="TOY0001.1"/>
                <conditional name="rule">
                    <param name="by" value="match"/>
                    <param name="core_cutoff" value="0.8"/>
                </conditional>
            </conditional>
            <expand macro="has_rows" output="sites" format="bed" pattern="chr\w\t\d+\t\d+\tTFA\|TOY0001\.1\t\d+\t[+-]" rows="25">
                <metadata name="dbkey" value="toy"/>
            </expand>
        </test>
        <test expect_num_outputs="5">
            <conditional name="regions">
                <param name="kind" value="genome"/>
                <expand macro="toy_genome" source="twobit"/>
            </conditional>
            <conditional name="wanted">
                <param name="kind" value="profile"/>
                <param name="profile" value="galaxy/profile.tsv" ftype="tabular"/>
            </conditional>
            <expand macro="has_rows" output="sites" format="bed" pattern="chr1\t7008\t7016\tTFB\|TOY0002\.1\t1000\t-" rows="1">
                <metadata name="dbkey" value="toy"/>
            </expand>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <expand macro="toy_peaks" file="bad_no_shared_names.narrowPeak"/>
            <conditional name="wanted">
                <param name="kind" value="motifs"/>
                <expand macro="named_motif" motif="CTCF"/>
            </conditional>
            <expand macro="refuses" text="error: bad_no_shared_names.narrowPeak"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Lists every site of one motif, several, or a whole library, on both strands. No cap drops sites, so a whole library on a
whole genome makes a very large file.

**Inputs**
@HELP_REGIONS@
- Or a **whole genome**.
@HELP_LIBRARY@
- Or the **profile** from *Site enrichment*, which holds the enriched motifs and their cut-offs. On the same sequences it
  gives exactly the sites that were counted there.

Peaks are searched in a window around the summit. To search intervals from end to end, choose *Keep peaks whole* under
*Advanced options*.

**How to read the results**
@HELP_REPORT@
A site is a match of sequence, not proof of binding. A palindromic site is one site, on its better strand.
A motif of 6 bp or less cannot reach a p-value of 0.0001, so its perfect matches are listed, unless you set a p-value.

The **sites** are sorted BED for a genome browser. The name is the factor and the motif's id; the score runs from 0 for the
motif's worst word to 1000 for its best. For FASTA input, the first column is the sequence's name.

The **site table**, if you ask for it:

- **chrom, start, end, strand, region**: where the site is, and in which of your regions
- **motif_id, name**: its motif
- **score, p_value, word**: its score, the chance that a random word scores as high, and its letters on its own strand
- **gene, symbol, distance**: with an annotation, the nearest transcription start; negative upstream of it

The table of **sites per motif**:

- **motif_id, name, model, cutoff**: the motif, and the score from which a word counts
- **best_p_value**: the smallest p-value that the motif can reach
- **sites, sites_per_kb**: how many were found
    ]]></help>
    <citations>
        <expand macro="cite_match"/>
        <expand macro="cite_upstream"/>
    </citations>
</tool>
