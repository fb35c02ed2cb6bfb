"""The report of Upstream regulators."""

from pathlib import PurePath

from sitesift.analyses.regulators.analysis import RegulatorsResult
from sitesift.analyses.regulators.diagram import draw_diagram
from sitesift.core.wording import counted, probability
from sitesift.report import frame
from sitesift.report.document import Column, Document
from sitesift.report.style import fixed

STRATIFIED = " Phosphorylation was compared among proteins with like numbers of measured sites."


def draw(result: RegulatorsResult) -> Document:
    options, network = result.options, result.network
    document = frame.begin("Upstream regulators" if options.direction == "upstream" else "Downstream effectors", result)
    if len(result.paths):
        draw_diagram(document, result)
        halves = " The band's left half is {}, and its right half {}." if len(result.compartments) == 2 else ""
        document.caption(
            "The best few nodes, each with one shortest path to the factors that they reach most; subnetwork.sif has "
            f"every shortest path of the top {options.top}.{halves.format(*result.compartments)}"
        )
        document.heading("The best nodes")
        _table(document, result)
        document.caption(
            "Decide by the q-value. The published score and Z stand beside it, but they flag some nodes for any set of "
            "factors. Nodes that reach the factors through the same few links cannot be told apart."
        )
    frame.end(
        document,
        result,
        f"Nodes within {counted(options.radius, 'step')} {options.direction} of {result.factors.in_network.sum()} "
        f"factors were sought in {PurePath(network.source).name} ({len(network.nodes):,} nodes, "
        f"{len(network.edges):,} edges). Each was tested for reaching more groups of factors than sets drawn from "
        f"{result.universe} would, by an exact test with Bonferroni's correction over radii and Benjamini-Hochberg "
        f"q-values. The key-node score and its Z over {options.draws:,} random sets follow {{Kondrakhin}}."
        + (STRATIFIED if result.compartments else ""),
    )
    return document


def _table(document: Document, result: RegulatorsResult) -> None:
    top = result.regulators.head(min(result.options.top, 40))
    states = top.filter(like="phosphorylation").to_numpy()
    columns = [Column("Node", 1.35), Column("q-value", 0.65, True), Column("Score", 0.55, True), Column("Z", 0.5, True)]
    columns += [Column("Phospho", 0.95)] if result.compartments else []
    rows = [
        [
            *(row.node, probability(row.q_value), fixed(row.score), fixed(row.z, 1)),
            *([" / ".join(state or "-" for state in own)] if result.compartments else []),
            f"{row.reached}: {row.factors.replace(',', ', ')}",
        ]
        for row, own in zip(top.itertuples(), states, strict=True)
    ]
    document.table([*columns, Column("Factors reached", 6.87 - sum(column.width for column in columns))], rows, 0.16)
