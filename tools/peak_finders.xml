<tool id="sitesift_peak_finders" name="Peak finders comparison" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>shows how two callers' peaks differ and which are better</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $sides = [('first', $calls.first), ('second', $calls.second)]
#if $calls.kind == 'collections'
    #set $files, $lists = [('controls', $calls.controls)], $sides
#else
    #set $files, $lists = $sides, []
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
@LINK_LISTS@
@SITESIFT@ peak-finders
#if $sites.wanted == 'yes'
    @LIBRARY_OPTIONS@
    --top-peaks='$sites.top_peaks'
#end if
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#if $calls.kind == 'collections'
    #for $side in ('first', 'second')
        #for $number, $dataset in enumerate($calls[$side], 1)
            #set $experiment = $title($dataset)
            #silent $words.append('--%s=%s=%s' % ($side, $experiment, $link('%s/%d' % ($side, $number), $experiment)))
        #end for
    #end for
#end if
#if $sites.wanted == 'yes'
    #set $choice = $sites.choice
    @CHOICE_WORDS@
#end if
#for $side, $given in [('first', str($first_label or 'first')), ('second', str($second_label or 'second'))]
    #if $given == $side and $calls.kind == 'collections'
        #set $given = $getattr($calls[$side], 'name', None) or $side
    #end if
    #silent $words.append('--%s-label=%s' % ($side, $given))
#end for
#silent $words.extend($one('--name=', $advanced.name))
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <conditional name="calls">
            <param name="kind" type="select" label="Compare the finders on">
                <option value="collections" selected="true">Several experiments, in two collections</option>
                <option value="pair">One experiment, in two datasets</option>
            </param>
            <when value="collections">
                <param argument="--first" type="data_collection" collection_type="list" format="@PEAK_FORMATS@" label="Peaks of the first finder"/>
                <param argument="--second" type="data_collection" collection_type="list" format="@PEAK_FORMATS@" label="Peaks of the second finder"
                    help="Elements with the same name, whatever its extension, are the same experiment."/>
                <param argument="--controls" type="data" format="@TABLE_FORMATS@" optional="true" label="Which experiments had a control"
                    help="Two columns: the element's name, and yes or no."/>
            </when>
            <when value="pair">
                <param argument="--first" type="data" format="@PEAK_FORMATS@" label="Peaks of the first finder">
                    <expand macro="offer_text"/>
                </param>
                <param argument="--second" type="data" format="@PEAK_FORMATS@" label="Peaks of the second finder">
                    <expand macro="offer_text"/>
                </param>
            </when>
        </conditional>
        <expand macro="text" argument="--first-label" value="first" label="Name of the first finder" help="For the report, such as MACS2. If unchanged, the name of the collection or dataset is taken."/>
        <expand macro="text" argument="--second-label" value="second" label="Name of the second finder" help=""/>
        <conditional name="sites">
            <param name="wanted" type="select" label="Also judge the finders by the motif sites in their peaks?"
                help="This tells which finder is better. It needs the genome and each experiment's motif.">
                <option value="no" selected="true">No</option>
                <option value="yes">Yes</option>
            </param>
            <when value="no"/>
            <when value="yes">
                <expand macro="genome_sources"/>
                <expand macro="library"/>
                <expand macro="motif_choice"/>
                <param argument="--top-peaks" type="integer" value="500" min="10" max="100000" label="Strongest peaks of each file to look in"/>
            </when>
        </conditional>
        <section name="advanced" title="Advanced options">
            <expand macro="motif_genes"/>
            <expand macro="name" help="It is shown in the report."/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="density" file="density.tsv" label="curve points"/>
        <expand macro="output" name="experiments" file="experiments.tsv" label="experiments"/>
        <expand macro="output" name="tests" file="tests.tsv" label="tests"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <conditional name="calls">
                <param name="kind" value="collections"/>
                <param name="first">
                    <collection type="list">
                        <element name="a" value="inputs/peaks/clean.narrowPeak" ftype="encodepeak"/>
                        <element name="b" value="inputs/peaks/homer_peaks.txt" ftype="txt"/>
                    </collection>
                </param>
                <param name="second">
                    <collection type="list">
                        <element name="b" value="inputs/peaks/sissrs.bsites" ftype="txt"/>
                        <element name="a" value="inputs/peaks/macs14_peaks.xls" ftype="tabular"/>
                    </collection>
                </param>
            </conditional>
            <param name="first_label" value="wide"/>
            <param name="second_label" value="narrow"/>
            <expand macro="has_rows" output="experiments" pattern="b\tNA\t30\t30\t309\.867\t41\t1\t1\t0\t.*\tHOMER\tSISSRs" rows="1"/>
            <expand macro="has_rows" output="tests" pattern="mean_length\tall\twilcoxon\t2\t309\.867\t0\t175\.433\t.*" rows="1"/>
            <expand macro="says" text="wide and narrow"/>
        </test>
        <test expect_num_outputs="6">
            <conditional name="calls">
                <param name="kind" value="pair"/>
                <param name="first" value="inputs/peaks/clean.narrowPeak" ftype="encodepeak"/>
                <param name="second" value="inputs/peaks/gem_events.txt" ftype="txt"/>
            </conditional>
            <conditional name="sites">
                <param name="wanted" value="yes"/>
                <expand macro="toy_genome"/>
                <expand macro="toy_library"/>
                <expand macro="named_motif" motif="TFA"/>
            </conditional>
            <expand macro="has_rows" output="experiments" pattern="clean\t.*\tTOY0001\.1\t30\t0\.8\t0\.8\t6\t6\t.*" rows="1"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <conditional name="calls">
                <param name="kind" value="pair"/>
                <param name="first" value="inputs/peaks/clean.narrowPeak" ftype="encodepeak"/>
                <param name="second" value="inputs/peaks/bad_truncated.narrowPeak" ftype="txt"/>
            </conditional>
            <expand macro="refuses" text="error: bad_truncated.narrowPeak, line "/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Compares two peak finders, or two settings of one, on the same ChIP-seq experiments: how many peaks they call, how long
these are, and how far they agree. With a genome and motifs it also tells which is better, by how many of the strongest
peaks have a site and how near the summit it lies.

**Inputs**

- Two **collections** of peak files whose elements are named by experiment, or just two files. Each may be narrowPeak, BED,
  or the table that MACS, SISSRs, HOMER or GEM wrote.
- Optionally, a table of which experiments had a **control**. The tests are then repeated for those with and without.
- Optionally, the **genome** and the **motif**: one for all experiments, or a table with each experiment's own.

**How to read the results**
@HELP_REPORT@
More peaks are not better peaks; judge by the sites. With fewer than six experiments, a finder is called better only
if the peaks of every one show it.

The **experiments** table has a row for each pair, with columns for the first and the second finder:

- **peaks, mean_length, format**: the number and length of the peaks, and the format that was recognised
- **shared, summit_distance**: the share of peaks that overlap one of the other finder's, and the median distance of
  their summits
- **motif_id, top_peaks**: the motif, and how many of the strongest peaks were searched
- **site_share, site_distance**: the share of these with a site within 50 bp of the summit, and the median distance to a
  site
- **site_share_p, site_distance_p**: tests of these two within the experiment

The **tests** table has a paired Wilcoxon test for each of those measures and each group of experiments, with both finders'
mean and sd, the statistic and its **p_value**. The **curve points** are the densities that the report draws.
    ]]></help>
    <citations>
        <expand macro="cite_models"/>
    </citations>
</tool>
