<tool id="sitesift_auc_summary" name="Summary on AUCs" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>shows which site model wins across many experiments</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files, $lists = [], [('tables', $tables)]
@LINK_FILES@
@LINK_LISTS@
@SITESIFT@ auc-summary
#for $number, $dataset in enumerate($tables, 1)
    '$link("tables/%d" % $number, $title($dataset))'
#end for
--min-regions='$min_regions'
--tau='$advanced.tau'
--matrix='$advanced.matrix'
#for $kind in $advanced.model or []
    --model='$kind'
#end for
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#silent $words.extend($one('--name=', $advanced.name))
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <expand macro="before_filtered_field"/>
        <param argument="tables" type="data" format="tabular,tsv" multiple="true" label="AUC tables"
            help="The AUCs from ROC curves for best sites union: several datasets, or a collection.">
            <expand macro="offer_text" role="aucs"/>
        </param>
        <param argument="--min-regions" type="integer" value="200" min="0" max="10000000" label="Leave out experiments with fewer regions than"
            help="The AUCs of small sets are noisy."/>
        <section name="advanced" title="Advanced options">
            <param argument="--tau" type="integer" value="25" min="1" max="100" label="Tau of the report's headline"
                help="The nearest tau that most sets have is taken. All of them are tested."/>
            <param argument="--matrix" type="select" label="Compare the models on">
                <option value="given" selected="true">The given matrices</option>
                <option value="revised">The revised matrices</option>
            </param>
            <param argument="--model" type="select" multiple="true" optional="true" label="Site models to compare"
                help="By default, those that most tables have.">
                <expand macro="model_options" usual="false"/>
            </param>
            <expand macro="name" help="It is shown in the report."/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="differences" file="differences.tsv" label="curve points"/>
        <expand macro="output" name="wins" file="wins.tsv" label="wins"/>
        <expand macro="output" name="models" file="models.tsv" label="means"/>
        <expand macro="output" name="tests" file="tests.tsv" label="tests"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="7">
            <param name="tables" value="galaxy/aucs_TFA.tsv,galaxy/aucs_TFC.tsv" ftype="tabular"/>
            <param name="min_regions" value="30"/>
            <section name="advanced">
                <param name="model" value="additive,match"/>
            </section>
            <expand macro="has_rows" output="tests" pattern="matched_auc\t(25|100)\t(friedman|wilcoxon|sign)\tadditive,match\t.*" rows="6"/>
            <expand macro="has_rows" output="models" pattern="union_auc\t25\tadditive\t2\t1\t0\t1" rows="1"/>
            <expand macro="has_rows" output="wins" pattern="union_auc\t25\tall_equal\t2\t2" rows="1"/>
            <expand macro="says" text="Over 2 sets at tau 25"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <param name="tables" value="galaxy/aucs_TFA.tsv" ftype="tabular"/>
            <expand macro="refuses" text="fewer than 200 regions"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Compares site models over many ChIP-seq experiments, with paired tests, and says which model to use for a genome-wide
search and which for a single promoter.

**Inputs**

- The **AUC tables** of *ROC curves for best sites union*. Run that tool on a collection of peak files, and give its
  collection of AUCs here. Each experiment with each of its matrices is one set. A test needs at least six sets
  (seven for four or five models).

**How to read the results**
@HELP_REPORT@
A genome-wide search needs few false positives, so it is judged by **matched_pauc_fp**. In a single promoter no true site
should be missed, so it is judged by **matched_pauc_tp**. The **union** measures are the published ones, which the
selection of regions inflates. Look at the size of a difference as well as its p-value.

Every table has rows for each **measure** (a column of the AUC tables) and **tau**. In the **tests**:

- **test, models**: friedman compares all models; wilcoxon and sign compare two
- **statistic, p_value, adjusted_p**: the result, and its p-value after allowing for the number of pairs (Holm)
- **n, z, normal_p**: the sets used, which leaves out ties for two models, and the normal approximation
- **mean_difference**: the first model less the second

The **means** give each model's n, mean and sd, and **best_p**, the p-value of the claim that it beats all others, which
decides the advice. The **wins** count the sets in which a model is highest, or in which all or some tie.
The **curve points** are the densities of the differences between two models.
    ]]></help>
    <citations>
        <expand macro="cite_models"/>
    </citations>
</tool>
