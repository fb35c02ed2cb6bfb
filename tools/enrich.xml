<tool id="sitesift_enrich" name="Site enrichment" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>finds the motifs that are enriched in peaks or promoters</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = [('yes', $regions.yes), ('no', $regions.no), ('genes', $genes), ('regulons', $getVar('known_targets.regulons', None))]
#if $regions.kind == 'peaks'
    #silent $files.append(('genome', $regions.reference.genome))
    #silent $files.append(('annotation', $regions.annotation))
#end if
@LIBRARY_FILES@
@LINK_FILES@
@SITESIFT@ enrich
#if $regions.kind == 'peaks'
    --background='$regions.background'
    @CHANGE_OPTIONS@
#end if
@LIBRARY_OPTIONS@
@WINDOW_OPTIONS@
--max-q='$advanced.max_q'
--rank-by='$published.rank_by'
--model='$published.model'
--count='$published.count'
--correction='$published.correction'
--max-site-rate='$published.max_site_rate'
$published.each_strand
--profile-cutoff='$published.profile_cutoff'
$advanced.keep_repeats
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#silent $words.append($label($regions.yes))
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <conditional name="regions">
            <param name="kind" type="select" label="The sets are">
                <option value="peaks" selected="true">Peaks or other intervals, with a genome</option>
                <option value="sequences">Sequences, such as those from Promoter sets</option>
            </param>
            <when value="peaks">
                <param argument="--yes" type="data" format="@PEAK_FORMATS@" label="Yes set: the peaks of interest"
                    help="A window is cut around each summit. Intervals with strands and no summits, such as promoters, are used whole.">
                    <expand macro="offer_text" role="regions"/>
                </param>
                <expand macro="genome_of" dataset="yes"/>
                <param argument="--no" type="data" format="@PEAK_FORMATS@" optional="true" label="No set: the peaks to compare with"/>
                <param argument="--background" type="select" label="Without a No set, compare with">
                    <option value="auto" selected="true">The peaks' flanks, where there is room for them</option>
                    <option value="flanks">The peaks' flanks</option>
                    <option value="genome">Windows of the genome with the same GC content</option>
                    <option value="shuffles">Shuffles of the Yes set that keep dinucleotides</option>
                </param>
                <expand macro="changed_peaks"/>
                <param argument="--annotation" type="data" format="gtf,gtf.gz,gff3,gff3.gz,gff,bed" optional="true" label="Gene annotation"
                    help="GTF, GFF3, or BED with strands. With it, the targets are named by the peaks' nearest genes."/>
            </when>
            <when value="sequences">
                <param argument="--yes" type="data" format="@FASTA_FORMATS@" label="Yes set: the sequences of interest"/>
                <param argument="--no" type="data" format="@FASTA_FORMATS@" optional="true" label="No set: the sequences to compare with"
                    help="For promoters, the No promoters. Without one, a motif must beat its shuffles by more than unbound DNA does."/>
            </when>
        </conditional>
        <expand macro="library"/>
        <param argument="--genes" type="data" format="@TABLE_FORMATS@" optional="true" label="Genes with fold changes"
            help="The genes table of Promoter sets, or an expression table with gene symbols. A factor's own change then counts in its rank."/>
        <expand macro="known_targets"/>
        <section name="published" title="Cut-offs and ratios of the published method">
            <param argument="--rank-by" type="select" label="Order the motifs by"
                help="The corrected ratio follows any difference in GC content between the sets.">
                <option value="adjusted_test" selected="true">The test that allows for base composition</option>
                <option value="corrected_ratio">The corrected Yes/No ratio, as published</option>
            </param>
            <param argument="--model" type="select" label="Score sites by">
                <option value="log_odds" selected="true">Log-odds</option>
                <option value="match">MATCH</option>
            </param>
            <param argument="--count" type="select" label="The ratio counts">
                <option value="sites" selected="true">Sites</option>
                <option value="sequences">Sequences with a site</option>
            </param>
            <param argument="--correction" type="select" label="Correction of the ratio"
                help="The lower bound that the search for each motif's cut-off maximises.">
                <option value="lognormal" selected="true">Log-normal</option>
                <option value="beta_quantile">Beta quantile</option>
                <option value="beta_ratio">Beta ratio (slow)</option>
                <option value="none">None</option>
            </param>
            <param argument="--max-site-rate" type="float" value="0.005" min="0.00001" max="0.05" label="Sites per base at the lowest cut-off tried"
                help="The original method has 0.05, which takes several times as long."/>
            <param argument="--each-strand" type="boolean" truevalue="--each-strand" falsevalue="" label="Count a position twice if both strands pass"
                help="The original method does. It doubles the counts of palindromic motifs."/>
            <param argument="--profile-cutoff" type="select" label="Cut-offs of the profile and the targets">
                <option value="site_cutoff" selected="true">Those that keep most true sites</option>
                <option value="published">Those that maximise the corrected ratio, as published</option>
            </param>
        </section>
        <section name="advanced" title="Advanced options">
            <expand macro="max_q" label="A motif is enriched up to a q-value of"/>
            <expand macro="windows"/>
            <param argument="--keep-repeats" type="boolean" truevalue="--keep-repeats" falsevalue="" label="Test repeats as they are"
                help="For a factor that binds microsatellites or a young transposon. Otherwise near-identical copies count once."/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="top_motif" file="top_motif.jaspar" format="txt" label="top motif" role="motifs"/>
        <expand macro="output" name="profile" file="profile.tsv" label="profile" role="profile"/>
        <expand macro="output" name="targets" file="targets.tsv" label="targets"/>
        <expand macro="output" name="enrichment" file="enrichment.tsv" label="ranked motifs"/>
        <expand macro="report"/>
        <expand macro="output" name="factors" file="factors.tsv" label="factors" role="factors"/>
    </outputs>
    <tests>
        <test expect_num_outputs="8">
            <conditional name="regions">
                <param name="kind" value="sequences"/>
                <param name="yes" value="galaxy/yes.fa" ftype="fasta"/>
                <param name="no" value="galaxy/no.fa" ftype="fasta"/>
            </conditional>
            <expand macro="toy_history_library"/>
            <param name="genes" value="inputs/genes/clean_de.tsv" ftype="tabular"/>
            <expand macro="has_rows" output="enrichment" pattern="TOY0002\.1\tTFB\t.*\tlog_odds\ttrue\t22\t2\t.*" rows="1"/>
            <expand macro="has_rows" output="factors" pattern="TFB\tTOY0002\.1\t.*" rows="1"/>
            <expand macro="has_rows" output="targets" pattern="TFB\tTOY0002\.1\tENSTOYG00000000005\t.*\t3\.725" rows="1"/>
            <expand macro="has_rows" output="profile" pattern="TOY0002\.1\tTFB\tlog_odds\t\d+\.\d+\t.*" rows="1"/>
            <expand macro="has_rows" output="top_motif" format="txt" pattern="&gt;TOY0002\.1\tTFB" rows="1"/>
            <expand macro="says" text="The strongest signal in 8 Yes sequences against 11 No sequences is TFB"/>
        </test>
        <test expect_num_outputs="8">
            <conditional name="regions">
                <param name="kind" value="peaks"/>
                <param name="yes" value="inputs/peaks/macs2_peaks.xls" ftype="tabular" dbkey="toy"/>
                <expand macro="toy_genome" source="twobit"/>
                <param name="background" value="genome"/>
            </conditional>
            <expand macro="toy_library"/>
            <section name="published">
                <param name="model" value="match"/>
            </section>
            <expand macro="has_rows" output="enrichment" pattern="TOY000\d\.\d\t.*\tmatch\t.*" rows="3"/>
            <expand macro="has_rows" output="top_motif" format="txt" pattern="&gt;TOY0001\.1\tTFA" rows="1"/>
            <expand macro="says" text="GC-matched"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <conditional name="regions">
                <param name="kind" value="sequences"/>
                <param name="yes" value="inputs/fasta/bad_protein.fa" ftype="fasta"/>
            </conditional>
            <expand macro="refuses" text="error: bad_protein.fa"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Ranks a whole motif library by how much more each motif occurs in your sequences (**Yes**) than in others (**No**). Use it
to check that a ChIP worked, since the factor's own motif should come first, or to find the factors behind regulated
genes. The test allows for base composition, so GC-rich motifs do not win merely because the Yes set is richer in GC.

**Inputs**

- The **Yes set**: peaks (narrowPeak, BED, or the table of MACS, SISSRs, HOMER or GEM) with their genome, or FASTA.
- Optionally a **No set**. Without one, peaks are compared with their flanks. For promoters, use the No promoters of
  *Promoter sets*. Overlapping and near-identical sequences count once, and a place in both sets counts in neither.
@HELP_LIBRARY@
**How to read the results**
@HELP_REPORT@
Read the **independent signals** that the report leads with. Each is a group of look-alike motifs, which sequence cannot
tell apart, that stays enriched when the sites of stronger groups are masked.

The table of **ranked motifs** has a row for every motif, best first:

- **motif_id, name, family, group**: the motif, and its group of look-alikes
- **independent, masked_p, repeat**: whether it belongs to an independent signal, its p-value after masking, and whether
  only the copies of a repeat or gene family carry it
- **effect**: the log2 ratio of the two sets' affinities for the motif, at equal base composition
- **site_cutoff, yes_share, no_share**: a cut-off that keeps most true sites, and each set's share of sequences with a site
- **depletion_p, depletion_q**: the same test the other way round, against a No set of your own
- **z, p_value, q_value**: the test that allows for composition, and its false discovery rate
- **model, cutoff, cutoff_significant**: the published method's cut-off, and whether it passed the nominal
  test
- **ratio, corrected_ratio**: the Yes/No ratio at that cut-off, and its lower bound
- **Other columns that begin with yes or no**: sites, sites per kb, and sequences with a site, in each set
- **Other ratios**: the lower bound for sites and for sequences, and by each correction
- **binomial_p, fisher_p, and their q**: the published tests. They ignore composition and the search for the cut-off, so they
  overstate.

The other outputs feed the next tools:

- **factors**, for *Upstream regulators*: the significant factors and the nearly significant, best first. The **score** adds
  **motif_z** (its best motif), **targets_z** (its known targets) and **expression_z** (its own change); **q_value** and
  **significant** come from the first two. **direction** says whether it is more or less active. A factor that is not
  **expressed** comes last.
- **targets**: for the first 50 factors and those of every independent signal, the Yes sequences with its sites, their number, and the best score.
  With an annotation, a **target** is the gene whose start is nearest to the **region**, at that **distance**.
- **profile**, for *Site search*: the enriched motifs with their cut-offs.
- **top motif**, in JASPAR format, for *ROC curves*, *Locations of best sites* and *Co-TF adjacency*. It is the first of
  the ranking even if nothing is enriched.
    ]]></help>
    <citations>
        <expand macro="cite_upstream"/>
        <citation type="doi">10.1371/journal.pone.0017738</citation>
        <expand macro="cite_match"/>
    </citations>
</tool>
