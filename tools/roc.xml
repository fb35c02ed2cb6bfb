<tool id="sitesift_roc" name="ROC curves for best sites union" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>shows whether a motif is in ChIP-seq peaks and which site model suits it</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@REGION_FILES@
@LIBRARY_FILES@
@CHOICE_FILES@
@LINK_FILES@
@SITESIFT@ roc
@LIBRARY_OPTIONS@
@WINDOW_OPTIONS@
@MODEL_OPTIONS@
--background='$advanced.background'
$advanced.keep_repeats
--shuffle='$advanced.shuffle'
--shuffles='$advanced.shuffles'
--bootstraps='$advanced.bootstraps'
$advanced.revise
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
@REGION_NAME@
@CHOICE_WORDS@
#silent $words.extend($each('--tau=', $tau) + $each('--filter-motif=', $advanced.filter_motif))
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <expand macro="regions"/>
        <expand macro="library"/>
        <expand macro="motif_choice"/>
        <param argument="--tau" type="text" value="25" optional="false" label="Percentage of regions that each model selects (tau)"
            help="Separate several with commas; the first is the headline. 100, which keeps every region, is always added.">
            <validator type="regex" message="Give whole numbers from 1 to 100, separated by commas.">^ *(100|[1-9][0-9]?) *(, *(100|[1-9][0-9]?) *)*$</validator>
        </param>
        <section name="advanced" title="Advanced options">
            <expand macro="windows"/>
            <expand macro="models"/>
            <param argument="--background" type="select" label="To decide whether a motif is present, compare with">
                <option value="auto" selected="true">The first of these that the inputs allow</option>
                <option value="flanks">The DNA beside the peaks</option>
                <option value="genome">Windows of the genome with the same GC content</option>
                <option value="shuffles">Shuffles of the regions</option>
            </param>
            <param argument="--keep-repeats" type="boolean" truevalue="--keep-repeats" falsevalue="" label="Test repeats as they are"
                help="For a factor that binds microsatellites or other repeats."/>
            <param argument="--shuffle" type="select" label="Shuffles keep"
                help="Letter shuffles are the published choice, but they lose the CpG depletion of real DNA.">
                <option value="dinucleotide" selected="true">Dinucleotides</option>
                <option value="letter">Only the letters</option>
            </param>
            <param argument="--shuffles" type="integer" value="10" min="2" max="100" label="Shuffles of each region"/>
            <param argument="--bootstraps" type="integer" value="200" min="20" max="10000" label="Resamplings for the 95% intervals"/>
            <expand macro="text" argument="--filter-motif" label="Leave out regions with a strong site of these motifs"
                help="Names or ids from the same library, separated by commas."/>
            <param argument="--revise" type="boolean" truevalue="--revise" falsevalue="" label="Also build a revised matrix from the selected sites"
                help="It is measured on the regions that it was built from, so its AUCs are optimistic."/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="curves" file="curves.tsv" label="curve points"/>
        <expand macro="output" name="kept" file="regions.bed" format="bed" label="selected regions"/>
        <expand macro="output" name="revised" file="revised.jaspar" format="txt" label="revised matrices" role="motifs">
            <filter>advanced['revise']</filter>
        </expand>
        <expand macro="output" name="aucs" file="aucs.tsv" label="AUCs" role="aucs"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <expand macro="toy_history_peaks"/>
            <expand macro="toy_history_library"/>
            <expand macro="named_motif" motif="tfa"/>
            <expand macro="has_rows" output="aucs" pattern="clean\.narrowPeak\tTOY0001\.1\t\w+\t25\t30\t18\t40\t1\t0\.1\t0\.2\t1\t.*" rows="3"/>
            <expand macro="has_rows" output="curves" pattern="TOY0001\.1\tmatch\t100\tmatched\t1\t1" rows="1"/>
            <expand macro="has_rows" output="kept" format="bed" pattern="chr\w\t\d+\t\d+\tTFA\|TOY0001\.1\t0\t\." rows="18">
                <metadata name="dbkey" value="hg19"/>
            </expand>
            <expand macro="says" text="TFA (TOY0001.1) is in these regions"/>
        </test>
        <test expect_num_outputs="7">
            <expand macro="toy_peaks"/>
            <expand macro="toy_library"/>
            <expand macro="named_motif" motif="TFB, TFA"/>
            <param name="tau" value="50, 35"/>
            <section name="advanced">
                <param name="model" value="match,ips"/>
                <param name="revise" value="true"/>
                <param name="name" value="mine"/>
            </section>
            <expand macro="has_rows" output="aucs" pattern="mine\tTOY000[12]\.1\t(match|ips)\t(50|35|100)\t30\t.*" rows="12"/>
            <expand macro="has_rows" output="revised" format="txt" pattern="&gt;TOY0001\.1_revised\sTFA" rows="1"/>
            <expand macro="says" text="It is the best of 2 matrices"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <expand macro="toy_peaks" file="bad_end_before_start.narrowPeak"/>
            <expand macro="named_motif" motif="CTCF"/>
            <expand macro="refuses" text="error: bad_end_before_start.narrowPeak, line "/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Tests whether a motif is in your ChIP-seq peaks, and which way of scoring sites (the site model) tells the peaks best from
shuffled DNA. Many peaks hold no site of the factor, so each model first selects its best *tau* percent of the regions, and
all models are compared on the union of these. Name several motifs to find the best matrix for a factor.

**Inputs**
@HELP_REGIONS@@HELP_LIBRARY@
- The **motifs** to test. If you do not know which motif to expect, run *Site enrichment* first.

To compare models over many experiments, run this tool on a collection, with a table that gives each element's motif, and
pass the AUCs to *Summary on AUCs*.

**How to read the results**
@HELP_REPORT@
The **verdict** says whether a motif is in the regions. Peaks are compared with the DNA beside them; with sequences alone,
a motif must beat their shuffles by more than unbound DNA does.

Compare matrices and models by the **matched AUC**: 0.5 is chance and 1 is perfect. The **union AUC** is the published
statistic. It compares selected regions with unselected shuffles, so it reaches about 0.76 at tau 25 without any site.

The **AUCs** table has a row for each motif, model and tau:

- **dataset, motif_id, name, family, model, tau**: what the row is about
- **verdict**: present (q-value up to 0.01), uncertain (up to 0.05), repeat (its sites lie in copies of a repeat) or absent
- **control, z, p_value, q_value, yes_share, no_share**: what the regions were compared with, the test, and the shares of
  regions and of control sequences that have a site
- **n_regions, n_kept, percent_empty**: regions scored, regions in the union, and the percentage outside it
- **matched_auc**: selected regions against shuffles that were selected in the same way
- **union_auc, null_auc**: the published AUC, and what it would be without any site
- **Columns with pauc_fp or pauc_tp**: partial areas at a false-positive rate under 0.1 (at most 0.1) and at a true-positive rate
  over 0.8 (at most 0.2); with std, scaled so that 0.5 is chance
- **Columns that end in low, high or se**: the 95% interval and the standard error, from resampling the regions
- **mean_matched_auc**: the mean over all tau, by which models and matrices are ranked
- **behind_best**: true if the best model beats this one beyond the sampling error
- **motif_length, motif_entropy, matrix, format**: the matrix's width and entropy, whether it is given or revised, and
  the version of this table's layout

The **curve points** (fpr, tpr) let you redraw each curve. The **selected regions** are the union at the first tau, as
BED. The **revised matrices**, if you ask for them, are in JASPAR format.
    ]]></help>
    <citations>
        <expand macro="cite_models"/>
        <expand macro="cite_match"/>
    </citations>
</tool>
