"""The report of Upstream regulators."""

from pathlib import PurePath

from sitesift.analyses.regulators.analysis import RegulatorsResult
from sitesift.analyses.regulators.diagram import diagram
from sitesift.core.wording import counted, probability
from sitesift.report.blocks import (
    Block,
    Caption,
    Column,
    Heading,
    Listing,
    Methods,
    Table,
    Title,
)
from sitesift.report.style import fixed

STRATIFIED = " Phosphorylation was compared among proteins with like numbers of measured sites."


def blocks(result: RegulatorsResult) -> list[Block]:
    title = Title("Upstream regulators" if result.options.direction == "upstream" else "Downstream effectors")
    if not len(result.paths):
        return [title, _methods(result)]
    halves = " The band's left half is {}, and its right half {}." if len(result.compartments) == 2 else ""
    columns = {"node": "Node", "q_value": "q-value", "score": "Score", "z": "Z", "factors": "Factors reached"}
    return [
        title,
        diagram(result),
        Caption(
            "The best few nodes, each with one shortest path to the factors that they reach most; subnetwork.sif has "
            f"every shortest path of the top {result.options.top}.{halves.format(*result.compartments)}"
        ),
        Heading("The best nodes"),
        _table(result),
        Caption(
            "Decide by the q-value. The published score and Z stand beside it, but they flag some nodes for any set of "
            "factors. Nodes that reach the factors through the same few links cannot be told apart."
        ),
        Listing("All nodes", result.regulators, columns, file="regulators.tsv"),
        _methods(result),
    ]


def _methods(result: RegulatorsResult) -> Methods:
    options = result.options
    network = result.network
    return Methods(
        f"Nodes within {counted(options.radius, 'step')} {options.direction} of {result.factors.in_network.sum()} "
        f"factors were sought in {PurePath(network.source).name} ({len(network.nodes):,} nodes, "
        f"{len(network.edges):,} edges). Each was tested for reaching more groups of factors than sets drawn from "
        f"{result.universe} would, by an exact test with Bonferroni's correction over radii and Benjamini-Hochberg "
        f"q-values. The key-node score and its Z over {options.draws:,} random sets follow {{Kondrakhin}}."
        + (STRATIFIED if result.compartments else ""),
    )


def _table(result: RegulatorsResult) -> Table:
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
    return Table([*columns, Column("Factors reached")], rows)
