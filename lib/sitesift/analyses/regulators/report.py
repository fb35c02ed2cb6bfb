"""The report of Upstream regulators."""

from functools import partial
from pathlib import PurePath

import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.regulators.analysis import RegulatorsResult
from sitesift.analyses.regulators.diagram import diagram
from sitesift.core.options import output
from sitesift.core.wording import counted, probability, shortened, stated
from sitesift.report.blocks import Block, Caption, Column, Heading, Listing, Methods, Paragraph, Plot, Table, Title
from sitesift.report.style import BLUE, LIGHT, RED, fixed

MOST_NODES, HINTS = 40, 5
ENZYMES_A_SIDE = 6
AGREEMENT = {"yes": "agrees", "no": "disagrees", "": ""}
LISTED = {
    **{"node": "Node", "evidence": "Evidence", "state": "Probably", "leading_factors": "Leading factors"},
    **{"q_value": "q-value", "score": "Published score", "z": "Published Z", "rank_sum": "Rank sum"},
}


def blocks(result: RegulatorsResult) -> list[Block]:
    title = Title("Upstream regulators" if result.options.direction == "upstream" else "Downstream effectors")
    return [title, *_nodes(result), *_enzymes(result), _methods(result)]


def _nodes(result: RegulatorsResult) -> list[Block]:
    if result.regulators.empty:
        return []
    listing = Listing("All nodes", result.regulators, LISTED, file="regulators.tsv")
    if result.verdict == "weak factors":
        return [
            Heading("Hints from weak factors"),
            _table(result, result.regulators.head(HINTS)),
            Caption("Any set of genes gives such a list. Follow a hint up only if other data point the same way."),
            listing,
        ]
    top = result.regulators.head(min(result.options.top, MOST_NODES))
    return [
        *diagram(result),
        _diagram_caption(result),
        Heading("The best candidates"),
        _table(result, top),
        _table_caption(result, top),
        *_phosphorylation_test(result),
        listing,
    ]


def _diagram_caption(result: RegulatorsResult) -> Caption:
    sentences = [
        "Paths from the best nodes to the factors that speak most for them.",
        "An arrow beside a name says whether it is probably more or less active.",
    ]
    if result.verdict == "significant":
        sentences.append("Bold names are significant.")
    if len(result.compartments) == 2:
        sentences.append("The band's left half is {}, and its right half {}.".format(*result.compartments))
    sentences.append(f"{output('subnetwork.sif')} has every shortest path of the top {result.options.top}.")
    return Caption(" ".join(sentences))


def _table_caption(result: RegulatorsResult, top: pd.DataFrame) -> Caption:
    sentences = [
        "Evidence is high for a node whose specific and well-supported links lead to strong factors, and is no test.",
        "It orders the rows." if result.options.rank_by == "evidence" else "The published rank sum orders the rows.",
    ]
    if result.weak_factors.intersection(top.leading_factors.str.split(",").explode()):
        sentences.append("Factors in brackets are weak: they are not significant.")
    if result.verdict == "significant":
        sentences.append("The q-value tests for reaching more groups of factors than chance would.")
    if "expression_agrees" in result.regulators:
        sentences.append("A pathway often induces its own inhibitors, so their expression may disagree.")
    if result.compartments:
        sentences.append(
            "A node's own sites are detected (p), up (p-up) or down (p-dn). It is checked against its substrates' "
            "sites (z) if those changed, and else against its own."
        )
    return Caption(" ".join(sentences))


def _leading_factors(weak: set[str], cell: str) -> str:
    return ", ".join(f"({factor})" if factor in weak else factor for factor in cell.split(",") if factor)


def _phosphorylation(row: pd.Series) -> str:
    """Such as "p-up, z +3.5, agrees"."""
    own = row.filter(regex="^phosphorylation(?!_agrees)")
    parts = [
        "/".join(own.replace("", "-")) if own.any() else "",
        f"z {row.kinase_z:+.1f}" if pd.notna(row.get("kinase_z")) else "",
        AGREEMENT[row.phosphorylation_agrees],
    ]
    return ", ".join(filter(None, parts))


def _table(result: RegulatorsResult, top: pd.DataFrame) -> Table:
    cells = {
        Column("Node", 1.1): top.node,
        Column("Evidence", 0.6, True): top.evidence.map(partial(fixed, digits=1)),
        Column("Probably", 0.7): top.state,
        Column("Leading factors"): top.leading_factors.map(partial(_leading_factors, result.weak_factors)),
    }
    if result.verdict == "significant":
        cells[Column("q-value", 0.55, True)] = top.q_value.map(probability)
    if "expression_agrees" in top:
        changes = top.log2_fold_change.map("{:+z.1f} ".format).where(top.padj.notna(), "")
        cells[Column("Own log2\nfold change", 0.95)] = changes + top.expression_agrees.map(AGREEMENT)
    if result.compartments:
        cells[Column("Phosphorylation", 1.4)] = top.apply(_phosphorylation, axis=1)
    published = top.score.map(fixed) + ", " + top.z.map(partial(fixed, digits=1))
    cells[Column("Published\nscore, Z", 0.7, True)] = published
    return Table(list(cells), list(zip(*cells.values(), strict=True)))


def _phosphorylation_test(result: RegulatorsResult) -> list[Block]:
    if result.phospho_test is None:
        return []
    row = next(result.phospho_test.itertuples())
    return [
        Paragraph(
            f"Of the top {row.top_regulators}, {row.top_detected} are detected as phosphoproteins and "
            f"{row.top_changed} changed, against {row.others_changed / max(row.others_detected, 1):.0%} of the "
            f"network's other detected proteins ({stated('p', row.p_value)})."
        )
    ]


def _enzymes(result: RegulatorsResult) -> list[Block]:
    kinases = result.kinases
    if kinases is None or kinases.empty:
        return []
    ends = pd.concat([kinases.head(ENZYMES_A_SIDE), kinases.tail(ENZYMES_A_SIDE)]).drop_duplicates()
    columns = {"node": "Enzyme", "sites": "Sites", "z": "z", "q_value": "q-value", "leading_sites": "Leading sites"}
    return [
        Heading("Kinase and phosphatase activity"),
        Plot("kinases", partial(_activities, ends, result), height=0.3 + 0.16 * len(ends), left=2.0),
        Caption(f"The most changed of {counted(len(kinases), 'enzyme')}, judged by the sites of their substrates."),
        Listing("All enzymes", kinases, columns, file="kinases.tsv"),
    ]


def _activities(kinases: pd.DataFrame, result: RegulatorsResult, axes: Axes) -> None:
    kinases = kinases[::-1].reset_index(drop=True)
    max_q = result.options.max_q
    is_significant = kinases.q_value <= max_q
    for rows, colour, label in (
        (is_significant & (kinases.z > 0), RED, f"up at q < {max_q:g}"),
        (is_significant & (kinases.z < 0), BLUE, f"down at q < {max_q:g}"),
        (~is_significant, LIGHT, "not significant"),
    ):
        if rows.any():
            axes.barh(kinases.index[rows], kinases.z[rows], color=colour, label=label)
    where = ", " + kinases.compartment if len(result.compartments) > 1 else ""
    names = kinases.node.map(partial(shortened, length=16)) + " (" + kinases.sites.astype(str) + " sites" + where + ")"
    axes.set_yticks(kinases.index, names)
    axes.set(xlabel="Activity (z)")


def _methods(result: RegulatorsResult) -> Methods:
    options = result.options
    network = result.network
    sentences = [
        f"Nodes within {counted(options.radius, 'step')} {options.direction} of "
        f"{counted(result.factors.in_network.sum(), 'factor')} were sought in {PurePath(network.source).name} "
        f"({len(network.nodes):,} nodes, {len(network.edges):,} edges)."
    ]
    unused = [] if result.compartments else ["phospho_cutoff"]
    if len(result.regulators):
        sentences.append(
            "Their evidence is the sum of the factors' scores, weighted by the support and specificity of the paths "
            f"to them and standardised over {result.universe}. The paths' signs give each node's likely state. "
            f"The key-node score and its Z over {options.draws:,} random sets follow {{Kondrakhin}}."
        )
    else:
        unused += ["top", "rank_by", "penalty", "draws"]
    if result.regulators.q_value.notna().any():
        sentences.append(
            "Each node was tested for reaching more groups of look-alike factors than it would if each factor were "
            "another of like degree, with Bonferroni's correction over radii and Benjamini-Hochberg q-values."
        )
    if result.compartments and len(result.regulators):
        sentences.append("Phosphorylation was compared among proteins with like numbers of measured sites.")
    if result.kinases is not None and len(result.kinases):
        sentences.append(
            "An enzyme's activity is the standardised mean change of three or more substrate sites (Casado et al. "
            "2013, Science Signaling), tested against random sets of sites."
        )
    return Methods(" ".join(sentences), unused=unused)
