"""Small tables in the layouts that other programs document, each with the values that it means.

Cells are parted by ";" here. Each table is read as its program writes it, and as people and spreadsheets save it again.
"""

import csv
import io
import math
import re

import pytest

import sitesift
from sitesift import InputError, OptionError

LN, NAN = 1 / math.log(2), math.nan

# Every table means the peak chr1:1000-1400 (0-based) with this summit.
PEAKS = {
    "MACS3 xls, annotated by ChIPseeker": (
        1049,
        "seqnames;start;end;width;strand;length;abs_summit;pileup;X.log10.pvalue.;annotation;geneChr;geneStart",
        "chr1;1001;1400;400;*;400;1050;31;12.5;Promoter (<=1kb);1;900",
    ),
    "Galaxy's ChIPseeker": (
        1200,
        "Chrom;Start;End;Name;Score;Strand;Comment;annotation;geneChr;geneStart;geneEnd",
        "chr1;1000;1400;p1;0;.;none;Distal Intergenic;1;5300;9100",
    ),
    "DiffBind's data frame": (1200, "Chr;Start;End;Conc;Conc_A;Conc_B;Fold;p-value;FDR", "chr1;1001;1400;7;8;5;3;0;0"),
    "counts in column 10": (1200, "#chr;start;end;id;score;strand;a1;a2;b1;b2", "chr1;1000;1400;p;0;+;150;160;170;180"),
    "narrowPeak from UCSC's table browser": (
        1070,
        "#bin;chrom;chromStart;chromEnd;name;score;strand;signalValue;pValue;qValue;peak",
        "585;chr1;1000;1400;.;500;.;8.5;-1;3.2;70",
    ),
    "narrowPeak as GRanges": (
        1070,
        "seqnames;start;end;width;strand;name;score;signalValue;pValue;qValue;peak",
        "chr1;1001;1400;400;*;p1;500;8.5;9.1;3.2;70",
    ),
    "ChIPpeakAnno of narrowPeak": (
        1200,
        "seqnames;start;end;width;strand;signalValue;qValue;peak;feature;start_position;insideFeature",
        "chr1;1001;1400;400;*;8.5;3.2;007;G1;5300;upstream",
    ),
    "HOMER's annotatePeaks": (
        1200,
        "PeakID (cmd=annotatePeaks.pl p.txt hg38);Chr;Start;End;Strand;Peak Score;Focus Ratio/Region Size",
        "chr1-1;chr1;1001;1400;+;55.5;0.8",
    ),
    "HOMER's mergePeaks": (
        1200,
        "#name (cmd = mergePeaks a b);chr;start;end;strand;Stat;Parent files;Total subpeaks",
        "Merged-chr1-1200-2;chr1;1001;1400;+;5.5;a|b;2",
    ),
    "Signac's CallPeaks": (
        1070,
        "seqnames;start;end;width;strand;name;score;fold_change;neg_log10qvalue_summit;relative_summit_position",
        "chr1;1001;1400;400;*;p1;50;4.5;7.5;70",
    ),
    "MAnorm": (1070, "chr;start;end;summit;M_value;A_value;P_value", "chr1;1001;1400;1071;2.5;7.5;1e-9"),
    "SEACR with a header": (1105, "chr;start;end;total;max;max_signal_region", "chr1;1000;1400;812;9;chr1:1100-1110"),
    "R's name for #chrom": (1200, "name;X.chrom;start;end", "p1;chr1;1000;1400"),
    "BED with HOMER's words": (1200, "chr;start;end;peak_id;score;strand", "chr1;1000;1400;p1;5;+"),
    "HOMER with numbers for strands": (1200, "a;chr1;1001;1400;1;55.5"),
    "nf-core's consensus counts": (1200, "Geneid;Chr;Start;End;Strand;Length;A_1", "Interval_1;chr1;1001;1400;+;400;7"),
    "SEACR": (1105, "chr1;1000;1400;812.5;9.25;chr1:1100-1110"),
    "IDR": (1070, "chr1;1000;1400;.;540;.;8;-1;-1;70;1.3;1.5;1000;1400;4;70;1010;1390;4;60"),
    "gappedPeak": (1200, "chr1;1000;1400;p;30;.;1000;1400;0;3;1,200,1;0,50,399;4.5;6.5;3.5"),
    "an absolute summit": (1070, "chromosome;start;stop;summit", "chr1;1000;1400;1070"),
    "a relative summit": (1070, "chromosome;start;stop;summit", "chr1;1000;1400;70"),
    "Signac's FindAllMarkers": (
        1200,
        "p_val;avg_log2FC;pct.1;pct.2;p_val_adj;cluster;gene",
        "chr1-1001-14001;1e-9;1.5;0.4;0.1;1e-5;B;chr1-1001-1400",
    ),
    "row names moved to the end": (1200, "p_val_adj;avg_log2FC;", "0.001;1.5;chr1-1001-1400"),
    "places with underscores": (1200, "peak_name;logFC;FDR", "chr1_1001_1400;2.5;0.01"),
    "Galaxy's DESeq2 of places": (1200, "chr1:1001-1400;80.5;2.5;0.3;8.3;1e-9;1e-7"),
    "R's names for nameless columns": (1070, "V1;V2;V3;V4;V5;V6;V7;V8;V9;V10", "chr1;1000;1400;p;0;.;8.5;9;3;70"),
    "pandas' names for nameless columns": (1200, "0;1;2", "chr1;1000;1400"),
}

# Each table's first row as gene, symbol, log2 fold change and adjusted p.
EXPRESSION = {
    "Galaxy's DESeq2, shrunk and annotated": (
        ("E1", "TP53", 2.5, 0.01),
        "E1;80.5;2.5;0.3;0.001;0.01;17;100;900;-;protein_coding;TP53",
    ),
    "Galaxy's DESeq2, annotated": (
        ("E1", "TP53", 2.5, 0.01),
        "E1;80.5;2.5;0.3;8.3;0.001;0.01;17;100;900;-;protein_coding;TP53",
    ),
    "DESeq2 under the names that Galaxy shows": (
        ("E1", "", 2.5, 0.01),
        "GeneID;Base mean;log2(FC);StdErr;Wald-Stats;P-value;P-adj",
        "E1;80.5;2.5;0.3;8.3;0.001;0.01",
    ),
    "Cuffdiff": (
        ("XLOC_1", "TP53", math.inf, NAN),
        "test_id;gene_id;gene;locus;sample_1;sample_2;status;value_1;value_2;log2(fold_change);test_stat;p_value;q_value",
        "XLOC_1;XLOC_1;TP53;chr17:1-900;a;b;LOWDATA;0;0.2;inf;-nan;1;1",
    ),
    "Seurat 3": (
        ("CD8A", "", 0.9 * LN, 0.01),
        "p_val;avg_logFC;pct.1;pct.2;p_val_adj;cluster;gene",
        "CD8A1;1e-6;0.9;0.5;0.1;0.01;2;CD8A",
    ),
    "Seurat 2": (("CD8A", "", 0.9 * LN, 0.01), ";p_val;avg_diff;pct.1;pct.2;p_val_adj", "CD8A;1e-6;0.9;0.5;0.1;0.01"),
    "presto": (
        ("CD8A", "", 0.9 * LN, 0.01),
        "feature;group;avgExpr;logFC;statistic;auc;pval;padj;pct_in;pct_out",
        "CD8A;T;1.5;0.9;500;0.8;1e-6;0.01;50;10",
    ),
    "scanpy": (("CD8A", "", 2.5, 0.01), ";names;scores;logfoldchanges;pvals;pvals_adj", "7;CD8A;9.5;2.5;1e-6;0.01"),
    "sleuth": (("T1", "TP53", 0.9 * LN, 0.01), "target_id;ext_gene;pval;qval;b;se_b", "T1;TP53;1e-6;0.01;0.9;0.1"),
    "cummeRbund": (
        ("TP53", "", 2, NAN),
        *("gene_id;sample_1;sample_2;status;log2_fold_change;q_value", "TP53;a;b;NOTEST;2;1"),
    ),
    "BaseSpace": (
        ("TP53", "TP53", 2, 0.01),
        *("GeneName;log2FoldChange;padj;status;control;comparison", "TP53;2;0.01;OK;20.5;82"),
    ),
    "Cell Ranger": (
        ("E1", "TP53", 2, 0.01),
        *("Feature ID;Feature Name;Cluster 1 Log2 fold change;Cluster 1 Adjusted p value", "E1;TP53;2;0.01"),
    ),
    "DEP's ratios, which are log2": (
        ("P1", "TP53", 2, 0.01),
        *("name;ID;a_vs_b_p.adj;a_vs_b_ratio;a_centered", "TP53;P1;0.01;2;1"),
    ),
    "Partek": (("TP53", "", -2, 0.01), "Gene;FDR step up (a vs b);Fold change (a vs b)", "TP53;0.01;-4"),
    "the scale after the name": (("E1", "", 4, 0.01), "Gene stable ID;Fold change (log2);FDR P-val", "E1;4;0.01"),
    "a spreadsheet's errors": (("TP53", "", NAN, NAN), "gene;FC;FDR", "TP53;#DIV/0!;#NUM!"),
    "Ballgown's plain ratios": (("G1", "", -2, 0.01), "feature;id;fc;pval;qval", "gene;G1;0.25;1e-6;0.01"),
    "signed fold changes": (("TP53", "", -2, 0.01), "Gene;Fold change;FDR p-value", "TP53;-4;0.01"),
    "a ratio beside its logarithm": (("TP53", "", 2, 0.01), "Gene;FC;log2FC;log2FC SE;padj", "TP53;4;2;0.3;0.01"),
    "one labelled contrast": (("TP53", "", 2, 0.01), "Gene;KO vs WT log2FC;KO vs WT padj", "TP53;2;0.01"),
    "row names beside symbols": (("E1", "TP53", 2, 0.01), "baseMean;log2FoldChange;padj;gene", "E1;80;2;0.01;TP53"),
    "row names read back by pandas": (("E1", "", 2, 0.01), "Unnamed: 0;log2FoldChange;padj", "E1;2;0.01"),
    "names in words": (("TP53", "TP53", 2, 0.01), "Gene Symbol;Log2 Fold Change;Adj. P-value", "TP53;2;0.01"),
    "separators within a cell": (("TP53", "", 2, 0.01), "gene;logFC;FDR;GO", "TP53;2;0.01;a|b|c, d"),
    "a name like a comment": (("#1", "", 2, 0.01), "gene;logFC;FDR", "#1;2;0.01"),
}

# Each table's rows as protein, log2 fold change and whether it is significant.
PHOSPHO = {
    "volcano labels": (
        [("A", 2, True), ("B", 2, False), ("C", -2, True)],
        *("Gene;logFC;Significant", "A;2;Up", "B;2;Not significant", "C;-2;Down"),
    ),
    "marks with their direction": (
        [("A", 2, True), ("B", 2, False), ("C", -2, True)],
        *("Gene;logFC;Significance", "A;2;Significant up", "B;2;Insignificant", "C;-2;Sig. down"),
    ),
    "a direction that is no test": (
        [("A", 2, True), ("B", 2, False)],
        *("Gene;logFC;FDR;Regulation", "A;2;0.01;Up", "B;2;0.9;Up"),
    ),
    "sites as row names": ([("AKT1", 2, True)], ";logFC;adj.P.Val", "AKT1_S473;2;0.01"),
    "DEP": ([("A", 2, False)], "name;ID;significant;a_vs_b_significant;a_vs_b_ratio;a_centered", "A;P1;TRUE;FALSE;2;1"),
    "Perseus's expanded sites": (
        [(gene, 2, True) for gene in "AABBCC"],
        "Gene names;Position;Multiplicity;Difference",
        *(f"{gene};5;___{count};2" for gene in "ABC" for count in (1, 2)),
    ),
    "marks in another language, with p-values": (
        [("A", 2, True), ("B", 2, False)],
        *("Gene;logFC;Significant;FDR", "A;2;WAHR;0.01", "B;2;FALSCH;0.5"),
    ),
    "Proteome Discoverer": (
        [("A", 2, True), ("B", -1, False)],
        "Gene Symbol;Qvality PEP;Qvality q-value;Abundance Ratio: (x) / (y);Abundance Ratio Adj. P-Value: (x) / (y)",
        *("A;1e-9;0;4;0.01", "B;1e-9;0;0.5;0.4"),
    ),
    "MaxQuant and Perseus": (
        [("A", 2, True), ("B", -1, False)],
        "Gene names;Q-value;Score;Mass error [ppm];-Log Student's T-test p-value;Student's T-test Difference",
        *("#!{Type}T;N;N;N;N;N", "A;0;99;0.5;3;2", "B;0;99;0.5;0.5;-1"),
    ),
    "Perseus with its columns' types": (
        [("A", 2, True), ("B", 3, False)],
        "T: Gene names;C: Student's T-test Significant x_y;N: Student's T-test Difference x_y",
        *("A;+;2", "B;;3"),
    ),
    "MSstats in log10": (
        [("A", math.log2(10), True)],
        *("Protein;Label;log10FC;SE;Tvalue;DF;pvalue;adj.pvalue", "A;x-y;1;0.1;9;4;0.001;0.01"),
    ),
    "Spectronaut": (
        [("A", -2, True)],
        "Comparison (group1/group2);Genes;AVG Log2 Ratio;Absolute AVG Log2 Ratio;Pvalue;Qvalue;Ratio",
        "x / y;A;-2;2;0.001;0.01;0.25",
    ),
}

# Each network's edges as source, target and sign.
NETWORKS = {
    "Reactome FI": (
        {("B", "A", -1), ("C", "D", 1), ("D", "C", 1), ("E", "F", -1), ("F", "E", 1)},
        "Gene1;Gene2;Annotation;Direction;Score",
        *("A;B;inhibited by;|-;1", "C;D;activate;<->;1", "E;F;inhibit;<-|;1", "G;H;complex;-;1"),
        "I;J;expression regulates;->;1",
    ),
    "Pathway Commons": (
        {("A", "B", 0)},
        *("A;controls-state-change-of;B", "A;interacts-with;C", "A;in-complex-with;D", "A;controls-expression-of;E"),
    ),
    "Pathway Commons with its table of nodes": (
        {("A", "B", 0)},
        *("PARTICIPANT_A;INTERACTION_TYPE;PARTICIPANT_B", "A;controls-phosphorylation-of;B"),
        *("PARTICIPANT;PARTICIPANT_TYPE;PARTICIPANT_NAME", "A;ProteinReference;A_HUMAN"),
    ),
    "KEGGgraph": (
        {("A", "B", -1)},
        *("from;to;type;subtype", "A;B;PPrel;inhibition", "A;C;GErel;repression", "A;D;PPrel;binding/association"),
    ),
    "graphite": (
        {("A", "B", -1)},
        "src_type;src;dest_type;dest;direction;type",
        *("SYMBOL;A;SYMBOL;B;directed;Process(inhibition)", "SYMBOL;A;SYMBOL;C;undirected;Binding"),
    ),
    "STRINGdb": ({("A", "B", 0), ("B", "A", 0)}, "from;to;combined_score", "A;B;900"),
    "BioGRID's first format": ({("A", "B", 0), ("B", "A", 0)}, "OFFICIAL_SYMBOL_A;OFFICIAL_SYMBOL_B", "A;B"),
    "arrows and the passive": ({("B", "A", 1), ("D", "C", -1), ("E", "F", -1)}, "A;<-;B", "C;inhibited_by;D", "E;-|;F"),
    "Cytoscape's pp and pd": ({("A", "B", 0), ("B", "A", 0)}, "A;pp;B", "A;pd;C"),
    "STRING's links": ({("A", "B", 0), ("B", "A", 0)}, "protein1;protein2;combined_score", "A;B;900"),
    "BioGRID": (
        {("A", "B", 0), ("B", "A", 0)},
        *("#BioGRID Interaction ID;Official Symbol Interactor A;Official Symbol Interactor B", "103;A;B"),
    ),
    "SIGNOR without its header": (
        {("A", "B", -1)},
        "A;protein;P1;UNIPROT;B;protein;P2;UNIPROT;down-regulates quantity by destabilization;ubiquitination;;;9606",
        "A;protein;P1;UNIPROT;C;protein;P3;UNIPROT;down-regulates quantity by repression;;;;9606",
    ),
    "PhosphoSitePlus": (
        {("PRKCD", "LCP1", 0)},
        *("GENE;KINASE;KIN_ACC_ID;SUBSTRATE;SUB_GENE;SUB_MOD_RSD", "PRKCD;PKCD;Q1;L-plastin;LCP1;S5"),
    ),
    "OmniPath's enzymes": (
        {("A", "B", 0)},
        "enzyme;enzyme_genesymbol;substrate;substrate_genesymbol;residue_type;residue_offset;modification",
        "P1;A;P2;B;Y;15;dephosphorylation",
    ),
}


def _delimited(rows, separator, **more):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **more).writerows(rows)
    return text.getvalue()


def _decimal_commas(rows):
    return [[cell.replace(".", ",") if re.fullmatch(r"-?\d+\.\d+", cell) else cell for cell in row] for row in rows]


SAVINGS = {
    "as written": lambda rows: _delimited(rows, "\t", lineterminator="\n").encode(),
    "quoted CSV": lambda rows: _delimited(rows, ",", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "German Excel": lambda rows: _delimited(_decimal_commas(rows), ";").encode("cp1252"),
    "titled": lambda rows: _delimited([["Our results", *[""] * (len(rows[0]) - 1)], [], *rows], "\t").encode("utf-16"),
}


@pytest.fixture
def write(tmp_path):
    def saved(*lines, saving="as written"):
        path = tmp_path / "dataset_1.dat"
        path.write_bytes(SAVINGS[saving]([line.split(";") for line in lines]))
        return path

    return saved


def each(cases):
    return lambda test: pytest.mark.parametrize("saving", SAVINGS)(pytest.mark.parametrize("case", cases)(test))


@each(PEAKS)
def test_peaks(case, saving, write):
    summit, *lines = PEAKS[case]
    table = sitesift.read_peaks(write(*lines, saving=saving)).table
    assert table[["chrom", "start", "end", "summit"]].values.tolist() == [["chr1", 1000, 1400, summit]]


@each(EXPRESSION)
def test_expression(case, saving, write):
    expected, *lines = EXPRESSION[case]
    table = sitesift.read_expression(write(*lines, saving=saving)).table
    [row] = table[["gene", "symbol", "log2_fold_change", "padj"]].itertuples(index=False, name=None)
    assert row == pytest.approx(expected, nan_ok=True)


@each(PHOSPHO)
def test_phosphoproteomics(case, saving, write):
    expected, *lines = PHOSPHO[case]
    table = sitesift.read_phospho(write(*lines, saving=saving)).table
    assert list(zip(table.gene, table.change, table.significant, strict=True)) == expected


@each(NETWORKS)
def test_networks(case, saving, write):
    expected, *lines = NETWORKS[case]
    network = sitesift.read_network(write(*lines, saving=saving))
    assert {(*network.nodes[[edge.source, edge.target]], edge.sign) for edge in network.edges.itertuples()} == expected


# Two contrasts, of which the one named holds the gene G with log2 fold change 2 and adjusted p 0.01.
SEVERAL = {
    "scanpy": ("1", "group;names;logfoldchanges;pvals_adj", "0;H;3;0.5", "1;G;2;0.01"),
    "Cuffdiff": (
        "c vs a",
        *("test_id;gene_id;sample_1;sample_2;status;log2(fold_change);q_value", "G;G;a;b;OK;0;1", "G;G;a;c;OK;2;0.01"),
    ),
    "muscat": (
        "stim B",
        *("gene;cluster_id;logFC;p_adj.loc;p_adj.glb;contrast", "G;B;2;0.01;0.02;stim", "H;T;1;0.5;0.6;stim"),
    ),
    "time points": ("6h", "gene;timepoint;logFC;FDR", "H;1h;0;0.9", "G;6h;2;0.01"),
    "labels after": ("6h", "gene;logFC.1h;logFC.6h;FDR.6h;FDR.1h", "G;0.1;2;0.01;0.9"),
    "labels before": ("B vs. A", "gene;B vs. A Log2 Fold Change;B vs. A adj. p-value;C log2FC;C FDR", "G;2;0.01;0;1"),
    "joined by R": ("y", "Row.names;logFC.x;adj.P.Val.x;logFC.y;adj.P.Val.y", "G;0;1;2;0.01"),
}


@pytest.mark.parametrize("case", SEVERAL)
def test_contrasts_are_chosen_and_never_pooled(case, write):
    name, *lines = SEVERAL[case]
    with pytest.raises(InputError, match=f"2 contrasts.*'{name}'.*`contrast`"):
        sitesift.read_expression(write(*lines))
    table = sitesift.read_expression(write(*lines), contrast=name.upper()).table
    assert table[["gene", "log2_fold_change", "padj"]].values.tolist() == [["G", 2, 0.01]]


def test_contrasts_under_an_unknown_name_are_noticed(write):
    path = write("gene;dose;logFC;FDR", *(f"{gene};{dose};{dose};0.01" for gene in "ABC" for dose in (1, 5)))
    with pytest.raises(InputError, match="dose.*contrast=NAME"):
        sitesift.read_expression(path)
    assert set(sitesift.read_expression(path, columns={"contrast": "dose"}, contrast="5").table.log2_fold_change) == {5}


def test_stacked_lists_of_significant_genes_are_noticed_by_their_overlap(write):
    lists = {"low": range(8), "high": range(5, 12)}
    path = write("gene;dose;logFC;FDR", *(f"G{gene};{dose};2;0.01" for dose in lists for gene in lists[dose]))
    with pytest.raises(InputError, match="dose seems to name 2 contrasts"):
        sitesift.read_expression(path)
    assert len(sitesift.read_expression(path, columns={"contrast": ""}).table) == 15


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (("gene;abs_logFC;FDR", "A;2;0.01"), "log2_fold_change=NAME"),
        (("gene;natural log fold change;FDR", "A;2;0.01"), "log2_fold_change=NAME"),
        (("gene;Ratio;FDR", "A;2;0.01", "B;-3;0.01"), "negative values"),
        (("gene;logFC;gene;FDR", "A;2;B;0.01", "B;1;A;0.9"), "several columns are named gene"),
    ],
)
def test_what_is_not_known_of_an_expression_table_is_asked_for(lines, message, write):
    with pytest.raises(InputError, match=message):
        sitesift.read_expression(write(*lines))


def test_a_subscript_in_a_name_is_a_digit(write):
    assert sitesift.read_expression(write("gene;Log₂ fold change;FDR", "A;4;0.01")).table.log2_fold_change[0] == 4


def test_the_test_of_all_coefficients_is_not_that_of_one(write):
    path = write("gene;logFC.a;logFC.b;logCPM;F;PValue;FDR", "G;2;0;5;40;1e-6;0.01")
    with pytest.raises(InputError, match="padj=NAME"):
        sitesift.read_expression(path, contrast="a")
    assert sitesift.read_expression(path, contrast="a", columns={"padj": "FDR"}).table.padj.tolist() == [0.01]


def test_clusters_of_peaks_and_of_a_list_are_not_pooled(write):
    path = write("chr;start;end;cluster", "chr1;100;400;a", "chr1;900;1400;b")
    with pytest.raises(InputError, match="2 contrasts or clusters"):
        sitesift.read_peaks(path)
    assert sitesift.read_peaks(path, contrast="b").table.start.tolist() == [900]
    assert len(sitesift.read_peaks(path, columns={"contrast": ""})) == 2
    path = write("#chrom;start;end;deepTools_group", "chr1;100;400;cluster_1", "chr1;900;1400;cluster_2")
    assert sitesift.read_peaks(path, contrast="cluster_2").table.start.tolist() == [900]
    path = write("gene;cluster", "A;1", "B;2")
    assert sitesift.read_gene_list(path, contrast="2").entries == ("B",)
    assert sitesift.read_gene_list(path, whole=True).entries == ("A", "B")


def test_significance_comes_from_the_chosen_comparison(write):
    path = write("Genes;Difference KO;Difference KD;Significant KD;Significant KO", "A;2;3;;+", "B;-2;-3;+;")
    by_label = sitesift.read_phospho(path, contrast="KD").table
    by_column = sitesift.read_phospho(path, columns={"log2_fold_change": "Difference KD"}).table
    assert by_label.significant.tolist() == by_column.significant.tolist() == [False, True]


@pytest.mark.parametrize(
    ("lines", "columns", "message"),
    [
        (("gene;log2FC;ANOVA p-value", "A;2;0.9"), {}, "ANOVA p-value.*significant=NAME"),
        (("gene;log2FC;Significant", "A;2;oui", "B;2;non"), {}, "no known mark"),
        (("gene;log2FC;threshold", "A;2;Up", "B;2;NS"), {}, "threshold is the test.*significant=NAME"),
        (("gene;H/L", "A;4", "B;0.3"), {"log2_fold_change": "H/L"}, "plain ratios.*fold_change=NAME"),
        (("gene;Ratio", "A;2", "B;-0.3"), {}, "negative values"),
        (("Hit;log2FC", "A;2"), {}, "columns are Hit, log2FC.*protein=NAME"),
    ],
)
def test_what_is_not_known_of_a_phosphoproteomics_table_is_asked_for(lines, columns, message, write):
    with pytest.raises(InputError, match=message):
        sitesift.read_phospho(write(*lines), columns=columns)


def test_sites_and_evidence_rows_are_kept(write):
    table = sitesift.read_phospho(write("Gene names;Amino acid;Position;Difference", "A;T;308;2")).table
    assert table[["gene", "residue", "position"]].values.tolist() == [["A", "T", 308]]
    for lines in (("Gene;Residue.Both;FC", "A;T308;4"), ("site;logFC", "A-T308;2"), ("Protein;logFC", "A_pT308;2")):
        assert sitesift.read_phospho(write(*lines)).table.equals(table)
    network = sitesift.read_network(
        write("source;target;mechanism;residue", "A;B;Phosphorylation;Ser15", "A;B;binding")
    )
    assert (network.edges.evidence.tolist(), network.rows.residue.tolist()) == ([2], ["", "S15"])


UNKNOWN = {
    "peaks": (sitesift.read_peaks, "seq;von;bis", "chr1;1000;1400", ("chrom", "start", "end")),
    "expression": (sitesift.read_expression, "Locus;M;BH", "G;2;0.01", ("gene", "log2_fold_change", "padj")),
    "network": (sitesift.read_network, "Actor;Patient;Score", "A;B;0.5", ("source", "target")),
    "phospho": (sitesift.read_phospho, "Hit;M;BH", "A;2;0.01", ("protein", "log2_fold_change", "padj")),
}


@pytest.mark.parametrize("kind", UNKNOWN)
def test_unknown_columns_are_listed_and_can_be_named_or_numbered(kind, write):
    read, header, row, roles = UNKNOWN[kind]
    with pytest.raises(InputError, match=f"{header.replace(';', ', ')}.*`columns`"):
        read(write(header, row))
    numbers = {role: number for number, role in enumerate(roles, 1)}
    named = read(write(header, row), columns=dict(zip(roles, header.split(";"), strict=False)))
    results = [named, read(write(header, row), columns=numbers), read(write(row), columns=numbers)]
    tables = [(one.rows if kind == "network" else one.table).to_csv() for one in results]
    assert tables == [tables[0]] * 3
    assert len(tables[0].splitlines()) == 2
    with pytest.raises(InputError, match="no column 'Nowhere'"):
        read(write(header, row), columns={**numbers, roles[0]: "Nowhere"})
    with pytest.raises(OptionError, match="colour is no role"):
        read(write(header, row), columns={"colour": "1"})


PACKED = "chr1;1000;1400;DiffBind;0;.;400|7|5|8|-2.9|1e-9|1e-7"
DIFFERENTIAL = {
    "Galaxy's DiffBind interval": ("Chrom;Start;End;Name;Score;Strand;Comment", PACKED),
    "Galaxy's DiffBind interval without its header": (PACKED,),
    "Galaxy's DiffBind table without its header": ("chr1;1000;1400;DiffBind;0;.;7;5;8;-2.9;1e-9;1e-7",),
    "DiffBind without its header": ("chr1;1001;1400;400;*;7;5;8;-2.9;1e-9;1e-7",),
    "csaw": ("seqnames;start;end;num.up.logFC;num.down.logFC;FDR;rep.logFC", "chr1;1001;1400;0;4;1e-7;-2.9"),
    "MAnorm2": ("chrom;start;end;Mval;Mval.se;pval;padj", "chr1;1000;1400;-2.9;0.3;1e-9;1e-7"),
}


@each(DIFFERENTIAL)
def test_differential_peaks(case, saving, write):
    table = sitesift.read_peaks(write(*DIFFERENTIAL[case], saving=saving)).table
    assert table[["start", "log2_fold_change", "padj"]].values.tolist() == [[1000, -2.9, 1e-7]]


@pytest.mark.parametrize(
    ("lines", "starts"),
    [
        (("chr;start;end;FoldChange;FDR", "chr1;100;400;4;0.01", "chr1;900;1400;0.25;0.01"), [100]),
        (("chr;start;end;FoldChange;FDR", "chr1;100;400;4;0.01", "chr1;900;1400;1.5;0.01"), [100, 900]),
        (("Chromosome;Start;End;ChIPCount;InputCount;FDR;log2FoldChange", "chr1;100;400;80;50;0.01;0.7"), [100]),
    ],
)
def test_a_callers_enrichments_are_no_changes(lines, starts, write):
    yes, _ = sitesift.split_peaks(sitesift.read_peaks(write(*lines)))
    assert yes.table.start.tolist() == starts


@pytest.mark.parametrize("names", ["logFC;logCPM;BH", "M_value;A_value;BH"])
def test_gained_and_lost_peaks_without_a_known_test_are_not_pooled(names, write):
    path = write(f"chr;start;end;{names}", "chr1;100;400;2;7;0.01", "chr1;900;1400;-2;7;0.01")
    with pytest.raises(InputError, match="rise and fall.*padj=NAME"):
        sitesift.split_peaks(sitesift.read_peaks(path))
    assert len(sitesift.split_peaks(sitesift.read_peaks(path, columns={"padj": "BH"}))[0]) == 1
    assert len(sitesift.split_peaks(sitesift.read_peaks(path, columns={"log2_fold_change": ""}))[0]) == 2


def test_a_gmt_file_is_a_list_only_if_it_has_one_set(write):
    assert sitesift.read_gene_list(write("SET;https://example.org;A;B")).entries == ("A", "B")
    with pytest.raises(InputError, match="2 sets of genes"):
        sitesift.read_gene_list(write("SET;https://example.org;A;B", "OTHER;na;C"))


def test_of_genes_marked_for_goseq_only_the_true_ones_count(write):
    assert sitesift.read_gene_list(write("A;true", "B;FALSE", "C;True")).entries == ("A", "C")


def test_a_drug_is_no_compartment(write):
    assert sitesift.read_phospho(write("Gene;log2FC Cytarabine", "A;2")).table.compartment.tolist() == ["cell"]


def test_genetic_interactions_are_left_out_and_counted_once(write):
    header = "Official Symbol Interactor A;Official Symbol Interactor B;Experimental System Type"
    network = sitesift.read_network(write(header, "A;B;physical", "A;C;genetic"))
    assert network.nodes.tolist() == ["A", "B"]
    assert "Left out 1 network row of genetic interaction." in network.notices


def test_an_unknown_direction_is_not_read_from_left_to_right(write):
    path = write("source;target;direction", "A;B;down")
    with pytest.raises(InputError, match="directions down.*relation=NAME"):
        sitesift.read_network(path)
    assert sitesift.read_network(path, columns={"relation": "direction"}).edges.sign.tolist() == [-1]
    assert sitesift.read_network(path, columns={"direction": ""}).edges.sign.tolist() == [0]


def test_a_list_under_an_unknown_header_needs_its_column_unless_it_is_row_names(write):
    with pytest.raises(InputError, match="measure, tau.*gene=NAME"):
        sitesift.read_gene_list(write("measure;tau", "union_auc;25"))
    assert sitesift.read_gene_list(write("baseMean;stat", "TP53;80.5;3")).entries == ("TP53",)
    assert sitesift.read_gene_list(write("Unnamed: 0;baseMean", "TP53;80.5")).entries == ("TP53",)
    assert sitesift.read_gene_list(write("E1|TP53", "E2|MDM2")).entries == ("E1|TP53", "E2|MDM2")


@pytest.mark.parametrize(
    "lines",
    [
        ("chr1;100;1200;G1;0;+",),
        ("A;UPF1;Activation", "B;C;Repression"),
        ("Actor;Kind;Patient;Database", "A;binds;B;KEGG", "A;binds;C;KEGG"),
    ],
)
def test_other_tables_are_not_sif(lines, write):
    with pytest.raises(InputError, match="not SIF"):
        sitesift.read_network(write(*lines))


def test_a_scaffold_that_looks_like_a_place_is_a_chromosome(write):
    assert sitesift.read_peaks(write("scaffold_12_300;1000;1400")).table.chrom.tolist() == ["scaffold_12_300"]


@pytest.mark.parametrize("change", ["-2.5", "1.5"])
def test_edger_without_its_header_is_not_taken_for_shrunk_deseq2(change, write):
    with pytest.raises(InputError, match="log2_fold_change=NAME"):
        sitesift.read_expression(write("A;2.5;6.1;70.5;1e-9;1e-7", f"B;{change};6.1;70.5;1e-9;1e-7"))


@pytest.mark.parametrize(
    ("read", "lines"),
    [
        (sitesift.read_peaks, ("chrom;summit;motif_id;model;start;end;strand", "chr1;50;M1;match;40;52;+")),
        (sitesift.read_network, ("node;reached;score;z;p_value;q_value", "A;3;1;2;0.1;0.1")),
        (sitesift.read_network, ("gene;symbol;set;log2_fold_change;padj;entry;matched_by", "E1;A;yes;2;0;E1;id")),
        (sitesift.read_gene_list, ("gene;symbol;set;log2_fold_change;padj;entry;matched_by", "E1;A;yes;2;0;E1;id")),
        (sitesift.read_gene_list, ("motif_id;name;family;group;z;q_value", "M1;CTCF;;CTCF;9;0")),
        (sitesift.read_expression, ("gene;motif_id;group;q_value;log2_fold_change;padj", "A;M1;A;0;2;0.01")),
    ],
)
def test_our_own_results_are_refused_in_the_wrong_place(read, lines, write):
    with pytest.raises(InputError, match="sitesift's|of Promoter sets"):
        read(write(*lines))


def test_a_whole_experiment_is_no_list_of_chosen_genes(write):
    path = write("gene;log2FoldChange;padj", *(f"G{number};0.1;0.9" for number in range(1500)))
    with pytest.raises(InputError, match="1,500 genes did not change"):
        sitesift.read_gene_list(path)
    assert len(sitesift.read_gene_list(path, whole=True).entries) == 1500


@pytest.mark.parametrize("text", ["A1, B1, C1,\nD1, E1\nF1\n", "A1; B1; C1\nD1; E1; F1", "A1 B1 C1 D1\nE1 F1\n"])
def test_a_pasted_list_may_wrap(text, tmp_path):
    (tmp_path / "list").write_text(text)
    assert sitesift.read_gene_list(tmp_path / "list").entries == ("A1", "B1", "C1", "D1", "E1", "F1")
