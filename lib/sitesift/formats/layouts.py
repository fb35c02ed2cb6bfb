"""The one table of what sitesift knows about tables: each kind's roles, and each program's layout.

docs/formats.md is made from it. Lists of names are written "first, second", best first; names are compared without
case and punctuation.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from sitesift.formats.table import number

Cells = Sequence[str]
PLACE = re.compile(r"([^\s:,;]+?)[:_-](\d[\d,]*)[_-](\d[\d,]*)|([^\s:,;]+):(\d+)")  # chr1:101-200, chr1-101-200, 1:150


@dataclass(frozen=True, eq=False)
class Kind:
    """What a reader asks of a table."""

    name: str
    needs: str  # a header has all the roles of one of these, as in "chrom start end, place"
    roles: Mapping[str, str]  # each role's usual column names
    skipped: str = "#!"  # a pattern for the start of lines that are never data, such as Perseus's annotations
    ours: bool = False  # only sitesift writes it

    @property
    def needed(self) -> list[set[str]]:
        return [set(roles.split()) for roles in self.needs.split(", ")]


@dataclass(frozen=True)
class Layout:
    """One program's table. It is told by names in its header or, if it never has one, by the shape of its rows.

    All layouts that a header shows apply, the earlier first, since programs add their columns to those of others.
    """

    name: str
    kinds: tuple[Kind, ...]
    marks: str = ""  # the names that tell it; "a|b" is either, "^a" must come first, and "*a" ends a name
    roles: Mapping[str, str] = field(default_factory=dict)  # these come before the usual names
    base: int | None = None  # the coordinate of a chromosome's first base
    order: str = ""  # without a header: the columns' roles, "-" for none
    shape: str = ""  # a pattern over a row's cells: n(umber), s(trand), m(issing), p(lace) or t(ext)
    check: Callable[[list[Cells]], bool] | None = None  # what its first rows must show besides
    told_by: str = ""  # the shape and the check in words
    refusal: str = ""  # why it cannot be used
    ours: bool = False  # one of our own results, which is refused as any other kind


def _is_homer(rows: list[Cells]) -> bool:
    """BED5 has the same shape if HOMER's chromosomes and strands are numbers, but its second column is larger."""
    second = [number(row[1]) for row in rows]
    is_chromosome = all(value is None or value < 100 for value in second) and len({row[0] for row in rows}) == len(rows)
    return all(row[4] in ("+", "-") or number(row[4]) in (0, 1) and (None in second or is_chromosome) for row in rows)


def _is_no_bed(rows: list[Cells]) -> bool:
    """A scaffold's name may look like a place, as scaffold_12_300 does, but then a start and an end follow."""
    return all(":" in row[0] or len(row) < 3 or not (row[1].isdecimal() and row[2].isdecimal()) for row in rows)


def _has_length(rows: list[Cells]) -> bool:
    return all(number(row[3]) == (number(row[2]) or 0) - (number(row[1]) or 0) + 1 for row in rows)


def _has_blocks(rows: list[Cells]) -> bool:
    return all(number(row[9]) == len(row[11].rstrip(",").split(",")) and row[11][:1] == "0" for row in rows)


def _has_thick_part(rows: list[Cells]) -> bool:
    places = ([number(row[column]) or 0 for column in (1, 6, 7, 2)] for row in rows)
    return all(place == sorted(place) or place[1] == place[2] == 0 for place in places)


def _has_modes(rows: list[Cells]) -> bool:
    return all(row[2].lower() in ("activation", "repression", "unknown", "1", "-1") for row in rows)


def _is_diffbind(rows: list[Cells]) -> bool:
    return all(row[3] == "DiffBind" for row in rows)


def _is_deseq2(rows: list[Cells]) -> bool:
    """Unlike in edgeR's columns, means and errors are never negative, and a significant change exceeds its error."""
    means, changes, errors, p_values = (np.array([number(row[at]) for row in rows], float) for at in (1, 2, 3, 5))
    is_within_error = np.abs(changes[p_values < 0.01]) < errors[p_values < 0.01]
    return not ((means < 0).any() or (errors < 0).any() or 2 * is_within_error.sum() > len(is_within_error))


_IDS = (
    "gene_id, ensembl_gene_id, ensembl_id, ensembl, gene_stable_id, gene, genes, id, entrez_id, feature, row_names, "
    "names"
)
_SYMBOLS = "symbol, gene_symbol, hgnc_symbol, mgi_symbol, external_gene_name, gene_name, gene_names"
_DATASETS = "dataset, experiment, sample, name, element, element_identifier, file"
_MOTIFS = "motif_id, motif, matrix_id, matrix, jaspar_id, id"
_LOG2 = (
    "log2_fold_change, log2FC, logFC, avg_log2FC, LFC, log2_ratio, log_fold_change, log_fold_changes, L2FC, "
    "fold_change_log2, FC_log2, ratio_log2"
)
_ADJUSTED = (
    "padj, adj.P.Val, adj_p_value, adjusted_p_value, adj_p, p_val_adj, p_value_adj, pvals_adj, p.adjust, p_adjusted, "
    "FDR, FDR_p_value, FDR_p_val, FDR_step_up, false_discovery_rate, q_value, qval, corrected_p_value"
)
_CONTRASTS = "contrast, comparison, cluster, condition, cell_type, cluster_id, group_name, time_point, deepTools_group"
_CHANGE = {
    "log2_fold_change": _LOG2,
    "ln_fold_change": "ln_fold_change, lnFC, avg_logFC, avg_diff",
    "log10_fold_change": "log10_fold_change, log10FC",
    "fold_change": "fold_change, FC, ratio",
    "padj": _ADJUSTED,
    "contrast": _CONTRASTS,
}

PEAKS = Kind(
    "peak file",
    "chrom start end, chrom summit, place",
    {
        "chrom": "chr, chrom, chromosome, seqnames, seqname, chromosome_name",
        "start": "start, chromStart, peak_start, start_position",
        "end": "end, chromEnd, stop, peak_end, end_position",
        "place": "place, position, region, peak, peak_id, interval, gene, gene_id, feature, names, name, id",
        "summit": "summit, abs_summit, peak_summit, max_signal_region",
        "offset": "offset, summit_offset, point_source",
        "name": "name, peak_id, id",
        "strand": "strand",
        "strength": "strength, signalValue, signal, fold_enrichment, score",
        **_CHANGE,
    },
    skipped=r"#|(track|browser)(\s|$)|[=-]{3}",
)
CHANGES = Kind(
    "expression table",
    "log2_fold_change padj, fold_change padj, ln_fold_change padj, log2_fold_change, gene, symbol",
    {"gene": _IDS, "symbol": _SYMBOLS, **_CHANGE, "mean_expression": "baseMean, logCPM, AveExpr"},
)
GENES = Kind(
    "gene list",
    "gene",
    {
        "gene": f"{_IDS}, {_SYMBOLS}, name, factor, factors, TFs, protein, x, TF",
        "symbol": _SYMBOLS,
        "weight": "weight",
        "padj": _ADJUSTED,
        "contrast": _CONTRASTS,
    },
)
NETWORK = Kind(
    "network",
    "source target",
    {
        "source": "source_genesymbol, source, from, regulator, kinase, upstream, participant_a, node1, src",
        "target": "target_genesymbol, target, to, substrate, downstream, participant_b, node2, dest",
        "relation": "relation, effect, sign, interaction, interaction_type, mor, subtype, type",
        "direction": "direction",
        "directed": "directed, is_directed",
        "mechanism": "mechanism, modification, type",
        "residue": "residue, residue_type, site",
        "position": "position, residue_offset",
        "direct": "direct",
        "source_type": "source_type",
        "target_type": "target_type",
        "cost": "cost, edge_cost",
    },
)
REGULONS = Kind(
    "table of regulons",
    "source target",
    {
        "source": "source_genesymbol, TF, TF_symbol, transcription_factor, factor, source, regulator, from, Name.TF",
        "target": "target_genesymbol, target_symbol, target, target_gene, gene, to, Name.Target",
        "relation": "mor, weight, effect, sign, mode_of_regulation, mode, regulation, relation, interaction",
        "mechanism": "mechanism",
        "confidence": "confidence, dorothea_level",
    },
)
PHOSPHO = Kind(
    "phosphoproteomics table",
    "protein",
    {
        "protein": f"{_SYMBOLS}, gene, genes, PG.Genes, protein, protein_name, name, gene_id",
        **_CHANGE,
        "log2_fold_change": f"{_LOG2}, difference, t-test difference, Student's t-test difference, "
        "Welch's t-test difference, AVG log2 ratio, abundance ratio (log2)",
        "fold_change": "fold_change, FC, ratio, abundance ratio",
        "significant": "significant, significance, sig, t-test significant, Student's t-test significant, "
        "Welch's t-test significant",
        "padj": f"abundance ratio adj. p-value, {_ADJUSTED}, Student's t-test q-value, Welch's t-test q-value",
        "p_value": "p_value, pval, p, Student's t-test p-value, Welch's t-test p-value, abundance ratio p-value",
        "log_p": "log_p, logpval, -log p-value, -log10 p, -log10 p-value, -log t-test p-value, "
        "-log Student's t-test p-value, -log Welch's t-test p-value, -log10 padj, -log10 adj.P.Val, -log10 FDR, "
        "-log10 q-value, neg log10 p-value",
        "site": "site, phosphosite, p_site, site_id, modsite",
        "residue": "residue, amino_acid, aa, Residue.Both",
        "position": "position, positions_within_proteins, site_position, pos",
        "compartment": "compartment, fraction",
    },
)
DATASET_MOTIFS = Kind("table of motifs", "dataset motif", {"dataset": _DATASETS, "motif": f"{_MOTIFS}, TF, factor"})
MOTIF_GENES = Kind(
    "table of motifs' genes", "motif gene", {"motif": _MOTIFS, "gene": f"gene, genes, {_SYMBOLS}, factor, factors, TF"}
)
CONTROLS = Kind(
    "table of controls",
    "dataset control",
    {"dataset": _DATASETS, "control": "control, had_control, has_control, with_control"},
)

_FACTORS = {role: role for role in ("group", "score", "z", "direction", "q_value")}
_HOMER = {"strength": "Normalized Tag Count, Peak Score, Stat", "unused": "strand"}
_TESTED = (CHANGES, PEAKS)
_DESEQ2 = "log2_fold_change - - - padj"
_SHRUNK = "log2_fold_change - - padj"
_BED = "chrom start end name strength strand"
_NUMBERS = "[nm]"
_DIFFBIND = "- - - log2_fold_change - padj"

# fmt: off
LAYOUTS = (
    # Our own results. Galaxy offers the newest table for any input, so they are often given by mistake.
    Layout("table of sites", (), "motif_id, start, strand", ours=True),
    Layout("table of target genes", (), "motif_id, target", ours=True),
    Layout("table of regulators", (), "node, reached|sites, q_value", ours=True),
    Layout("table of factor activities", (GENES,), "condition, gene, z, q_value", _FACTORS, ours=True),
    Layout("table of factors", (GENES, MOTIF_GENES), "gene, motif_id|in_network, group", _FACTORS, ours=True),
    Layout("table of motifs", (), "motif_id, name|consensus, q_value|cutoff|model|representative|gap", ours=True),
    Layout("gene table of Peak targets", (CHANGES,), "gene, potential, peaks", ours=True),
    Layout("gene table of Promoter sets", (CHANGES, GENES), "gene, set, entry, matched_by", ours=True),

    Layout("MACS2/3 xls", (PEAKS,), "abs_summit", {"strength": "-log10(pvalue)"}, base=1),
    Layout("MACS2/3 broad xls", (PEAKS,), "length, pileup", {"strength": "-log10(pvalue)"}, base=1),
    Layout("MACS 1.4 xls", (PEAKS,), "summit, tags", {"offset_from_1": "summit", "strength": "-10*log10(pvalue)"}, 1),
    Layout("SISSRs", (PEAKS,), "NumTags",
           {"start": "cStart, rStart", "end": "cEnd, rEnd", "summit": "Bsite", "strength": "NumTags"}, base=0),
    Layout("GEM", (PEAKS,), "Position, IP", {"strength": "IP"}, base=0),
    Layout("HOMER", (PEAKS,), "^PeakID, chr, strand", _HOMER, base=1),
    Layout("HOMER", (PEAKS,), "Parent files, Total subpeaks", _HOMER, base=1),
    Layout("epic2", (PEAKS,), "ChIPCount, InputCount", {"strength": "log2FoldChange"}),
    Layout("Signac's CallPeaks", (PEAKS,), "relative_summit_position",
           {"offset": "relative_summit_position", "strength": "fold_change"}),
    Layout("ChIPpeakAnno", (PEAKS,), "peak, insideFeature|start_position", {"name": "peak"}),
    Layout("narrowPeak", (PEAKS,), "peak, signalValue|signal|qValue|qval",
           {"offset": "peak", "unused": "qValue, qval"}),
    Layout("DiffBind's data frame", (PEAKS,), "Chr, Conc, Fold, FDR", base=1),
    Layout("DiffBind", _TESTED, "Conc, Fold, FDR", {"log2_fold_change": "Fold"}),
    Layout("Galaxy's DiffBind interval", (PEAKS,), "^Chrom, Name, Comment", {"packed_results": "Comment"}),
    Layout("csaw", _TESTED, "rep.logFC|best.logFC", {"log2_fold_change": "rep.logFC, best.logFC"}),
    Layout("MAnorm", (PEAKS,), "M_value, A_value", {"log2_fold_change": "M_value"}, base=1),
    Layout("MAnorm2", (PEAKS,), "Mval, Mval.se", {"log2_fold_change": "Mval"}),
    Layout("GRanges", (PEAKS,), "seqnames", base=1),
    Layout("SAF, featureCounts", (PEAKS,), "^GeneID, Chr, Strand", {"name": "GeneID", "unused": "Length"}, base=1),

    Layout("Cuffdiff", (CHANGES, GENES), "sample_1, sample_2, status",
           {"gene": "gene_id", "symbol": "gene", "contrast": "sample_2", "against": "sample_1", "status": "status"}),
    Layout("scanpy", (*_TESTED, GENES), "logfoldchanges, pvals_adj", {"contrast": "group"}),
    Layout("presto", (*_TESTED, GENES), "auc, pct_in", {"ln_fold_change": "logFC", "contrast": "group"}),
    Layout("sleuth", (CHANGES,), "target_id, se_b",
           {"gene": "target_id", "symbol": "ext_gene", "ln_fold_change": "b"}),
    Layout("Cell Ranger", (CHANGES, GENES), "Feature ID, Feature Name",
           {"gene": "Feature ID", "symbol": "Feature Name"}),
    Layout("BaseSpace's DESeq2", (CHANGES, GENES), "status, control, comparison", {"unused": "comparison"}),
    Layout("muscat", (CHANGES,), "p_adj.loc", {"padj": "p_adj.loc"}),
    Layout("DEP", (CHANGES,), "name, ID, *centered", {"log2_fold_change": "ratio", "symbol": "name"}),
    Layout("DEP", (PHOSPHO,), "name, ID, *centered", {"log2_fold_change": "ratio"}),
    Layout("Perseus's expanded sites", (PHOSPHO,), "Multiplicity", {"multiplicity": "Multiplicity"}),
    Layout("Perseus", (CHANGES,), "Difference, Significant", {"log2_fold_change": "Difference"}),
    Layout("MSstats", (PHOSPHO, CHANGES), "Label, Tvalue|adj.pvalue", {"contrast": "Label"}),
    Layout("Spectronaut", (PHOSPHO,), "AVG Log2 Ratio", {"contrast": "Comparison (group1/group2)"}),
    Layout("identification scores", (PHOSPHO,), "PEP|Score|Qvality PEP|Percolator PEP|PG.Q.Value|Precursor.Id",
           {"unused": "q-value, Qvality q-value, Percolator q-value, PG.Q.Value, EG.Qvalue"}),

    Layout("SIGNOR", (NETWORK, REGULONS), "ENTITYA, ENTITYB",
           {"source": "ENTITYA", "target": "ENTITYB", "source_type": "TYPEA", "target_type": "TYPEB"}),
    Layout("OmniPath", (NETWORK, REGULONS), "is_stimulation",
           {"activates": "is_stimulation", "inhibits": "is_inhibition", "mechanism": "mechanism, modification, type"}),
    Layout("OmniPath enzymes", (NETWORK,), "enzyme, substrate",
           {"source": "enzyme_genesymbol, enzyme", "target": "substrate_genesymbol"}),
    Layout("PhosphoSitePlus", (NETWORK,), "KINASE, SUB_GENE",
           {"source": "GENE", "target": "SUB_GENE", "phosphorylated": "SUB_MOD_RSD"}),
    Layout("GENIE3", (REGULONS,), "regulatoryGene", {"source": "regulatoryGene", "unused": "weight"}),
    Layout("Reactome FI", (NETWORK,), "Gene1, Gene2, Direction",
           {"source": "Gene1", "target": "Gene2", "mechanism": "Annotation"}),
    Layout("STRING", (NETWORK,), "node1|protein1|preferredName_A|from, combined_score|escore",
           {"source": "node1, protein1, preferredName_A", "target": "node2, protein2, preferredName_B"}),
    Layout("BioGRID", (NETWORK,), "Official Symbol Interactor A|OFFICIAL_SYMBOL_A",
           {"source": "Official Symbol Interactor A, OFFICIAL_SYMBOL_A", "mechanism": "Experimental System Type",
            "target": "Official Symbol Interactor B, OFFICIAL_SYMBOL_B"}),

    # Without a header. The first layout that fits is taken.
    Layout("SIGNOR", (NETWORK, REGULONS),
           order="source source_type - - target target_type - - relation mechanism residue",
           shape="t{2}..t{2}..t.*", check=lambda rows: any("-regulates" in row[8] for row in rows),
           told_by="an effect such as up-regulates in c9"),
    Layout("TRRUST", (REGULONS,), order="source target relation", shape="tt[tn].?", check=_has_modes,
           told_by="Activation, Repression, Unknown, 1 or -1 in c3"),
    Layout("RegNetwork", (REGULONS,), order="source - target", shape="t[nt]tn",
           check=lambda rows: any(row[1].isdecimal() for row in rows), told_by="two symbols, each before its number"),
    Layout("DESeq2", (CHANGES,), order=f"gene mean_expression {_DESEQ2} - - - - - symbol", check=_is_deseq2,
           shape=f".n{_NUMBERS}{{5}}(.nn.*|[tm].*)?",
           told_by="an id and six numbers, as Galaxy writes it, perhaps annotated"),
    Layout("DESeq2, shrunk", (CHANGES,), order=f"gene mean_expression {_SHRUNK} - - - - - symbol", check=_is_deseq2,
           shape=f".n{_NUMBERS}{{4}}(.nns.*)?", told_by="an id and five numbers, after lfcShrink"),
    Layout("DESeq2", (PEAKS,), order=f"place - {_DESEQ2}", shape=f"pn{_NUMBERS}{{5}}", check=_is_deseq2,
           told_by="a place and six numbers"),
    Layout("DESeq2, shrunk", (PEAKS,), order=f"place - {_SHRUNK}", shape=f"pn{_NUMBERS}{{4}}", check=_is_deseq2,
           told_by="a place and five numbers"),
    Layout("DESeq2", (PEAKS,), order=f"name - {_DESEQ2} chrom start end", shape=f".n{_NUMBERS}{{5}}.nns[tm].",
           check=_is_deseq2, told_by="an id, six numbers and the six columns of Galaxy's annotation"),
    Layout("DiffBind", (PEAKS,), order=f"chrom start end - - {_DIFFBIND}", shape=".nnnsn{6}", check=_has_length, base=1,
           told_by="the width, a strand and six numbers"),
    Layout("Galaxy's DiffBind", (PEAKS,), order=f"chrom start end name - - {_DIFFBIND}", shape=".nntnsn{6}",
           check=_is_diffbind, told_by="DiffBind in c4, and six numbers"),
    Layout("Galaxy's DiffBind interval", (PEAKS,), order=f"{_BED} packed_results", shape=".nntnst", check=_is_diffbind,
           told_by="DiffBind in c4, and results in c7"),
    Layout("HOMER", (PEAKS,), order="name chrom start end - strength", shape="..nn[sn].*", check=_is_homer, base=1,
           told_by="a strand (+, -, 0 or 1) in c5"),
    Layout("positions", (PEAKS,), order="place", shape="p.*", check=_is_no_bed, told_by="a place in c1"),
    Layout("MACS xls", (PEAKS,), shape=".n{7}.*", check=_has_length, told_by="the length in c4",
           refusal="this is not narrowPeak. It looks like a MACS table, which needs its header."),
    Layout("SEACR", (PEAKS,), order="chrom start end strength - summit", shape=".nnnnp", told_by="a place in c6"),
    Layout("gappedPeak", (PEAKS,), order="chrom start end name - strand - - - - - - strength", shape=".nn..s.{6}n{3}",
           check=_has_blocks, told_by="15 columns with blocks"),
    Layout("BED12", (PEAKS,), order=_BED, shape=".nn..s.{6,}", check=_has_blocks, told_by="as many blocks as c10 says"),
    Layout("narrowPeak", (PEAKS,), order="chrom start end name - strand strength - - offset",
           shape=f".nn..s({_NUMBERS}|s){{3}}[ns].*", told_by="a strand and four numbers from c6 on; also IDR's output"),
    Layout("BED", (PEAKS,), order=_BED, shape=".nn..snn.", check=_has_thick_part, told_by="nine columns, a thick part"),
    Layout("broadPeak", (PEAKS,), order="chrom start end name - strand strength", shape=".nn..snnn",
           told_by="nine columns"),
    Layout("BED", (PEAKS,), order=_BED, shape=".nn.*", told_by="numbers in c2 and c3"),
)
# fmt: on
