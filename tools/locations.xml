<tool id="sitesift_locations" name="Locations of best sites" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>shows whether a motif's sites gather at the peak summits</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@REGION_FILES@
@LIBRARY_FILES@
@CHOICE_FILES@
@LINK_FILES@
@SITESIFT@ locations
@LIBRARY_OPTIONS@
@WINDOW_OPTIONS@
@MODEL_OPTIONS@
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
@REGION_NAME@
@CHOICE_WORDS@
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <expand macro="regions"/>
        <expand macro="library"/>
        <expand macro="motif_choice"/>
        <section name="advanced" title="Advanced options">
            <expand macro="windows"/>
            <expand macro="models"/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="density" file="density.tsv" label="curve points"/>
        <expand macro="output" name="sites" file="sites.bed" format="bed" label="best sites"/>
        <expand macro="output" name="site_table" file="sites.tsv" label="site table"/>
        <expand macro="output" name="centrality" file="centrality.tsv" label="centrality"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="7">
            <expand macro="toy_sequences"/>
            <expand macro="toy_history_library"/>
            <expand macro="named_motif" motif="TFA"/>
            <expand macro="has_rows" output="site_table" pattern="toy_peak_1\t100\tTOY0001\.1\t\w+\t99\t109\t-\t\S+\t4\tTGCCAGATCA\t.*" rows="3"/>
            <expand macro="has_rows" output="sites" format="bed" pattern="toy_peak_\d+\t\d+\t\d+\tTFA\|TOY0001\.1\|match\t0\t[+-]" rows="30"/>
            <expand macro="has_rows" output="centrality" pattern="TOY0001\.1\t\w+\tTFA\t30\t.*\tdirect\t\w+" rows="3"/>
            <expand macro="has_rows" output="density" pattern="TOY0001\.1\tadditive\tdistance\t-102\t0" rows="1"/>
        </test>
        <test expect_num_outputs="7">
            <expand macro="toy_peaks"/>
            <expand macro="toy_library"/>
            <conditional name="choice">
                <param name="by" value="none"/>
            </conditional>
            <section name="advanced">
                <param name="model" value="additive"/>
            </section>
            <expand macro="has_rows" output="sites" format="bed" pattern="chr\w\t.*\|additive\t0\t[+-]" rows="90">
                <metadata name="dbkey" value="toy"/>
            </expand>
            <expand macro="says" text="TFA (TOY0001.1), the best of 3 matrices"/>
        </test>
        <test expect_failure="true">
            <expand macro="toy_sequences"/>
            <expand macro="named_motif" motif="CTFC"/>
            <expand macro="refuses" text="CTFC"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Finds the best site of a motif in every peak, under each site model, and shows how far these sites lie from the summits.
A factor that binds the DNA itself has its sites sharply at the summits. A broad or flat curve fits a co-factor, or a
factor that another protein tethers to the DNA.

**Inputs**
@HELP_REGIONS@@HELP_LIBRARY@
- The **motifs** to place. If you do not know which motif to expect, run *Site enrichment* first.

**How to read the results**
@HELP_REPORT@
The verdict looks at 700 bp on each side of the summits, or as far as given sequences go, whatever the window and models.

The **centrality** table has a row for each motif and model:

- **binding**: the verdict: direct, weakly central, not independent (its sites lie within those of a stronger motif that
  you named, or in a repeat) or not central
- **spike**: true if the sites peak sharply within 10 bp of the summit
- **n_regions, z, p_value, q_value**: the regions, and the test of the centre against the flanks, which allows for
  composition
- **width, sites, expected**: the central window that stands out most, its best sites, and their number by chance
- **excess_share, half_excess_width**: the share of regions with a central site beyond chance, and the window that
  holds half of these
- **binomial_p**: the test of that window's count; unlike p_value, it is misled by a GC gradient

The **site table** has a row for each region, motif and model, and the **best sites** are the same as BED:

- **chrom, summit, region, region_start, region_end**: the region
- **motif_id, model, start, end, strand, score, word**: its best site
- **distance**: from the summit to the site's centre, in bp
- **relative_position**: from 0 at the region's start to 100 at its end

The **curve points** (x, value) give the densities of distance and of relative position, and the mean score by distance.
    ]]></help>
    <citations>
        <expand macro="cite_models"/>
    </citations>
</tool>
