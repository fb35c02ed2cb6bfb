<tool id="sitesift_cotf" name="Co-TF adjacency" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>finds the factors that bind beside yours</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@REGION_FILES@
@LIBRARY_FILES@
#if $primary.by == 'file'
    #silent $files.append(('primary-motifs', $primary.primary_motifs))
#end if
#silent $files.append(('known', $advanced.known))
@LINK_FILES@
@SITESIFT@ cotf
@LIBRARY_OPTIONS@
--reach='$advanced.reach'
--max-q='$advanced.max_q'
--rank-by='$published.rank_by'
--bin-width='$published.bin_width'
--gamma-shape='$published.gamma_shape'
--gamma-scale='$published.gamma_scale'
--second-order-weight='$published.second_order_weight'
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
@REGION_NAME@
#if $primary.by == 'name'
    #silent $words.extend($one('--motif=', str($primary.motif).strip()))
#end if
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <expand macro="regions"/>
        <expand macro="library"/>
        <conditional name="primary">
            <param name="by" type="select" label="The primary motif, that of the factor you pulled down, is">
                <option value="centrality" selected="true">The most central of the library</option>
                <option value="name">One that I name</option>
                <option value="file">In a motif file</option>
            </param>
            <when value="centrality"/>
            <when value="name">
                <expand macro="text" argument="--motif" optional="false" label="Name or id of the primary motif" help="Such as FOXA1.">
                    <validator type="empty_field"/>
                </expand>
            </when>
            <when value="file">
                <param argument="--primary-motifs" type="data" format="txt,memexml" label="Primary motif"
                    help="Such as the top motif from Site enrichment. Of several, the most central is taken.">
                    <expand macro="offer_text" role="motifs"/>
                </param>
            </when>
        </conditional>
        <section name="published" title="The published adjacency score">
            <param argument="--rank-by" type="select" label="Order the motifs by"
                help="The adjacency score follows gradients of GC content and has no p-value.">
                <option value="adjusted_test" selected="true">The test that allows for base composition</option>
                <option value="adjacency_score">The adjacency score</option>
            </param>
            <param argument="--bin-width" type="integer" value="25" min="5" max="1000" label="Bases in each bin of distance"/>
            <param argument="--gamma-shape" type="float" value="2" min="1" max="100" label="Shape of the gamma weights of the bins"/>
            <param argument="--gamma-scale" type="float" value="4" min="0.1" max="100" label="Scale of the gamma weights, in bins"/>
            <param argument="--second-order-weight" type="float" value="0" min="0" max="1" label="Weight of the second-order differences"/>
        </section>
        <section name="advanced" title="Advanced options">
            <param argument="--reach" type="integer" value="1000" min="50" max="10000" label="Bases on each side of the summit"
                help="Sequences are used as far as they go."/>
            <expand macro="max_q" label="A motif is central up to a q-value of"/>
            <param argument="--known" type="data" format="txt" optional="true" label="Known co-factors"
                help="Names or families, one on each line. The ranking is then judged by its ROC curve."/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="known_roc" file="known_roc.tsv" label="ROC of known co-factors">
            <filter>advanced['known']</filter>
        </expand>
        <expand macro="output" name="bins" file="bins.tsv" label="distance profiles"/>
        <expand macro="output" name="spacings" file="spacings.tsv" label="spacings"/>
        <expand macro="output" name="cofactors" file="cofactors.tsv" label="ranked motifs"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <expand macro="toy_history_peaks"/>
            <expand macro="toy_history_library"/>
            <expand macro="has_rows" output="cofactors" pattern="TOY000\d\.\d\t(TFA|TFC)\t\t\w+\ttrue\t.*" rows="2"/>
            <expand macro="has_rows" output="spacings" pattern="TOY0001\.1\tTOY0003\.2\tTFC\t.*" rows="1"/>
            <expand macro="has_rows" output="bins" pattern="TOY0001\.1\t12\.5\t16\t1\t.*" rows="1"/>
            <expand macro="says" text=": TFC."/>
        </test>
        <test expect_num_outputs="7">
            <expand macro="toy_peaks"/>
            <expand macro="toy_library"/>
            <conditional name="primary">
                <param name="by" value="name"/>
                <param name="motif" value="tfc"/>
            </conditional>
            <section name="advanced">
                <param name="known" value="galaxy/known.txt" ftype="txt"/>
            </section>
            <expand macro="has_rows" output="known_roc" pattern="TFA\tTOY0001\.1\t\S+\ttrue\t0\t1\t1" rows="1"/>
            <expand macro="says" text="The primary motif, TFC, gathers at the summits"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <expand macro="toy_peaks" file="bad_other_build.narrowPeak"/>
            <expand macro="refuses" text="error: bad_other_build.narrowPeak"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Ranks a whole motif library by how each motif's sites gather at the summits of your ChIP-seq peaks, and so finds the
factors that bind beside yours. It also looks for fixed spacings between their sites and those of your factor.

**Inputs**
@HELP_REGIONS@
  Sequences should reach about 1,000 bp to each side, because their flanks are the control.
@HELP_LIBRARY@
**How to read the results**
@HELP_REPORT@
Relatives of your own factor fill the top of any such ranking. Read the groups marked **independent**: they stay central
after the sites of all groups above them are masked.

The table of **ranked motifs** has a row for every motif, best first:

- **motif_id, name, family, group, primary**: the motif, its group of look-alikes, and whether it is
  your factor's
- **z, p_value, q_value**: the test of the centre against the flanks, which allows for composition; decide by q_value
- **independent, masked_p, repeat**: whether it belongs to an independent group, its p-value after masking, and whether
  it is central only because of repeats
- **adjacency_score, first_order, second_order, rows**: the ordered adjacency score, its two terms, and the top scores
  that it used in each bin. It is reconstructed from the paper's description, so its values need not equal the authors'.

The **spacings** table gives each leading co-factor's most frequent arrangement:

- **primary_id, motif_id, name**: the two motifs
- **gap, side, strand**: the bases between the sites, and the co-factor's side and strand relative to the primary site
- **count, expected, total, copies**: peaks with this arrangement, their number by chance, peaks with both sites, and
  near-identical peaks that were not counted
- **p_value, adjusted_p**: before and after allowing for all the arrangements tried; decide by adjusted_p

The **distance profiles** give the leading motifs' sites per kb, top scores and score differences in each bin. With known
co-factors, the **ROC** table has each family's place on the curve (fpr, tpr) and the AUC.
    ]]></help>
    <citations>
        <citation type="doi">10.1038/srep43597</citation>
    </citations>
</tool>
