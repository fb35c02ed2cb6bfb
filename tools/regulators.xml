<tool id="sitesift_regulators" name="Upstream regulators" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>finds the signalling proteins that drive a set of factors</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $library = $chance.library
#set $files = [('factors', $factors), ('network', $signalling.network), ('phospho', $phospho), ('genes', $genes)]
#silent $files.extend([('expressed', $advanced.expressed), ('universe', $chance.universe)])
@LIBRARY_FILES@
@LINK_FILES@
@SITESIFT@ regulators
@LIBRARY_OPTIONS@
--radius='$radius'
--phospho-cutoff='$columns.phospho_cutoff'
--draws='$chance.draws'
--direction='$advanced.direction'
--max-q='$advanced.max_q'
--rank-by='$advanced.rank_by'
--top='$advanced.top'
--penalty='$advanced.penalty'
$advanced.keep_transcriptional
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#silent $words.append($label($factors))
#silent $words.extend($one('--source-column=', $columns.source_column) + $one('--target-column=', $columns.target_column))
#silent $words.extend($one('--condition=', $condition))
#silent $words.extend($one('--phospho-gene-column=', $columns.phospho_gene_column))
#silent $words.extend($each('--phospho-value-column=', $columns.phospho_value_column))
#silent $words.extend($each('--phospho-significance-column=', $columns.phospho_significance_column))
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <expand macro="before_filtered_field"/>
        <param argument="--factors" type="data" format="tabular,txt" label="Transcription factors"
            help="The factors table from Site enrichment or Factor activity, or a list of gene symbols.">
            <expand macro="offer_text" role="factors"/>
        </param>
        <expand macro="text" argument="--condition" label="Condition to use" help="Only for the factors of Factor activity, if it had several."/>
        <conditional name="signalling">
            <param name="source" type="select" label="Take the signalling network from">
                <option value="history" selected="true">The history</option>
                <option value="server">This server's networks</option>
            </param>
            <when value="history">
                <param argument="--network" type="data" format="sif,tabular,txt" label="Network"
                    help="SIF, a SIGNOR or OmniPath table as downloaded, or a table with source and target columns.">
                    <expand macro="offer_text"/>
                </param>
            </when>
            <when value="server">
                <param argument="--network" type="select" label="Network">
                    <options from_data_table="sitesift_networks"/>
                    <validator type="no_options" message="This server has no networks. Upload one to the history."/>
                </param>
            </when>
        </conditional>
        <param argument="--radius" type="integer" value="2" min="1" max="20" label="Most steps from a regulator to a factor"
            help="More steps find more distant regulators, but less specific ones."/>
        <param argument="--phospho" type="data" format="@TABLE_FORMATS@" optional="true" label="Phosphoproteomics table"
            help="Gene symbols with log2 fold changes or labels, by protein or by site. Sites with positions also give kinase activities. It does not change the ranking."/>
        <param argument="--genes" type="data" format="@TABLE_FORMATS@" optional="true" label="Genes with fold changes"
            help="The genes table of Promoter sets, or an expression table with gene symbols. It shows whether a regulator's own expression agrees."/>
        <section name="columns" title="How to read the network and phosphoproteomics tables">
            <param argument="--phospho-cutoff" type="float" value="1" min="0" max="100" label="Least log2 fold change of a site that counts as up or down"/>
            <expand macro="text" argument="--phospho-gene-column" label="Phosphoproteomics: column of gene symbols"
                help="Columns with usual names are found without being named here."/>
            <expand macro="text" argument="--phospho-value-column" label="Phosphoproteomics: column of values"
                help="For cytoplasm and nucleus, name two, separated by a comma."/>
            <expand macro="text" argument="--phospho-significance-column" label="Phosphoproteomics: column of significance" help="One for each column of values."/>
            <expand macro="text" argument="--source-column" label="Network: column of the acting proteins" help=""/>
            <expand macro="text" argument="--target-column" label="Network: column of the proteins acted on" help=""/>
        </section>
        <section name="chance" title="Which factors could have been found by chance">
            <expand macro="library"/>
            <param argument="--universe" type="data" format="txt" optional="true" label="Instead of the library's factors, these genes"/>
            <param argument="--draws" type="integer" value="1000" min="10" max="100000" label="Random sets of factors for Z and the empirical p-value"/>
        </section>
        <section name="advanced" title="Advanced options">
            <param argument="--direction" type="select" label="Search">
                <option value="upstream" selected="true">Upstream, for regulators</option>
                <option value="downstream">Downstream, for effectors</option>
            </param>
            <expand macro="max_q" label="A regulator is significant up to a q-value of"/>
            <param argument="--rank-by" type="select" label="Order the regulators by">
                <option value="evidence" selected="true">The factors' scores and the links to them</option>
                <option value="published">The published rank sum</option>
            </param>
            <param argument="--top" type="integer" value="20" min="1" max="1000" label="Regulators in the subnetwork and the phosphorylation test"/>
            <param argument="--penalty" type="float" value="0.1" min="0" max="100" label="Penalty in the score for reaching many other proteins"/>
            <param argument="--expressed" type="data" format="txt" optional="true" label="Restrict the network to these expressed genes"/>
            <param argument="--keep-transcriptional" type="boolean" truevalue="--keep-transcriptional" falsevalue=""
                label="Keep the edges that the network marks as transcriptional"/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="phospho_test" file="phospho_test.tsv" label="phosphorylation test">
            <filter>phospho</filter>
        </expand>
        <expand macro="output" name="kinases" file="kinases.tsv" label="kinase activity">
            <filter>phospho</filter>
        </expand>
        <expand macro="output" name="nodes" file="nodes.tsv" label="subnetwork nodes"/>
        <expand macro="output" name="subnetwork" file="subnetwork.sif" format="sif" label="subnetwork"/>
        <expand macro="output" name="factor_table" file="factors.tsv" label="factors in the network"/>
        <expand macro="output" name="regulators" file="regulators.tsv" label="ranked regulators"/>
        <expand macro="report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="9">
            <param name="factors" value="galaxy/factors.txt" ftype="txt"/>
            <conditional name="signalling">
                <param name="source" value="history"/>
                <param name="network" value="inputs/networks/signor.tsv" ftype="tabular"/>
            </conditional>
            <param name="phospho" value="galaxy/phospho.tsv" ftype="tabular"/>
            <expand macro="has_rows" output="regulators" pattern="KIN2\t2\t0\.926244\t.*\tTFA,TFB\tp-up\t.*\tactivated\t.*" rows="1"/>
            <expand macro="has_rows" output="factor_table" pattern="TFA\t.*\ttrue\tp-dn\t.*" rows="1"/>
            <expand macro="has_rows" output="subnetwork" format="sif" pattern="KIN2\tactivates\tTF[AB]" rows="2"/>
            <expand macro="has_rows" output="nodes" pattern="KIN[12]\tregulator\t.*" rows="2"/>
            <expand macro="has_rows" output="phospho_test" pattern="2\t1\t1\t3\t1\t.*" rows="1"/>
        </test>
        <test expect_num_outputs="7">
            <param name="factors" value="galaxy/factors.txt" ftype="txt"/>
            <conditional name="signalling">
                <param name="source" value="server"/>
                <param name="network" value="toy_network"/>
            </conditional>
            <param name="radius" value="1"/>
            <section name="advanced">
                <param name="direction" value="downstream"/>
            </section>
            <expand macro="has_rows" output="subnetwork" format="sif" pattern="TFB\tinhibits\tPHOS1" rows="1"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <param name="factors" value="galaxy/factors.txt" ftype="txt"/>
            <conditional name="signalling">
                <param name="source" value="history"/>
                <param name="network" value="inputs/networks/bad_no_shared_nodes.sif" ftype="sif"/>
            </conditional>
            <expand macro="refuses" text="none of the factors"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Goes upstream from your transcription factors through a signalling network, and ranks the proteins whose specific,
well-supported links lead to the strongest factors. One driving family of factors is enough. It says whether each is
probably activated or inhibited, and whether its own expression and phosphorylation agree.

**Inputs**

- The **factors** table from *Site enrichment* or *Factor activity*, or a list of gene symbols. Mouse symbols match a human network.
- A directed **network** named by gene symbols. None comes with the tool: SIGNOR and OmniPath publish open ones, and their
  tables can be uploaded as they are.
- Optionally a **phosphoproteomics** table, for the whole cell or for cytoplasm and nucleus.

**How to read the results**
@HELP_REPORT@
A regulator is a hypothesis to test. Most responses have one or two families of factors, and then no test can single
out a node: the order by **evidence** is the answer, and the p-values are NA.

The table of **ranked regulators** has a row for every candidate, best first:

- **node, evidence, leading_factors**: the protein, how well it explains the factors, and those that speak most for it
- **state**: activated, inhibited or unclear, by the signs of its paths
- **is_factor**: one of your own factors. These come last.
- **significant_factors**: how many of the factors that it reaches are significant. With none, it is only a hint.
- **p_value, q_value**: the test of reaching more groups of look-alike factors than factors of like degree would give
- **reached, groups_reached, factors, reachable, steps**: the factors, groups and proteins that it reaches, and how far
- **score, z, empirical_p, published_fdr, rank_sum, ungrouped_p**: the published key-node statistics, and a plain test.
  They flag some nodes for any set of factors.
- **phosphorylation**: p for detected, p-up or p-dn for changed; **kinase_z, kinase_q**: its activity on its substrates
- **expression_agrees, phosphorylation_agrees**: yes or no, where there is a change to compare with the state

**Kinase activity** lists each kinase and phosphatase with three or more measured substrate **sites**, most activated
first, with **z** and **q_value**. It needs a network with residues, such as SIGNOR's table.

**Factors in the network** says which of your factors were found there. The **subnetwork** holds the shortest paths from
the top regulators; open it in Cytoscape, with the **subnetwork nodes** as the node table. The **phosphorylation test**
asks whether the top regulators changed more often than the network's other detected proteins.
    ]]></help>
    <citations>
        <expand macro="cite_models"/>
        <expand macro="cite_upstream"/>
    </citations>
</tool>
