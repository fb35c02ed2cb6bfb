"""Upstream regulators: the signalling proteins that best explain which factors act."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.analyses.regulators import inputs, ranking
from sitesift.analyses.regulators.checks import Phosphorylation, with_expression
from sitesift.analyses.regulators.options import RegulatorsOptions
from sitesift.analyses.regulators.phosphorylation import change_test
from sitesift.analyses.regulators.reach import Graph
from sitesift.analyses.regulators.verdict import Verdict, answer, kinase_answer, verdict_of
from sitesift.core.genes import Expression, GeneList
from sitesift.core.motif import MotifLibrary
from sitesift.core.network import Network, Phospho
from sitesift.core.result import Output, Result
from sitesift.core.work import one_blas_thread

RELATIONS = {1: "activates", -1: "inhibits", 0: "regulates"}
STATES = {"up": "activated", "down": "inhibited"}
NO_DIRECTION = "The factors come without a direction, so the nodes' states assume that they are more active."


@dataclass(frozen=True, kw_only=True, eq=False)
class RegulatorsResult(Result):
    TOOL = "regulators"

    options: RegulatorsOptions
    verdict: Verdict
    regulators: pd.DataFrame
    factors: pd.DataFrame
    paths: pd.DataFrame  # the shortest paths' edges for each top `regulator`; `tail` is the end nearer to it
    nodes: pd.DataFrame  # of the subnetwork, with their roles, states and phosphorylation
    compartments: tuple[str, ...]
    phospho_test: pd.DataFrame | None
    kinases: pd.DataFrame | None  # None without phosphoproteomics
    network: Network
    universe: str  # what chance draws from, in words

    @property
    def weak_factors(self) -> set[str]:
        """The nodes of the factors that add to the evidence without being significant."""
        return set(self.factors.node[~self.factors.significant])

    def files(self) -> dict[str, Output | None]:
        edges = self.paths[["source", "relation", "target"]].drop_duplicates().sort_values(["source", "target"])
        return {
            "regulators.tsv": self.regulators,
            "factors.tsv": self.factors,
            "phospho_test.tsv": self.phospho_test,
            "kinases.tsv": self.kinases,
            "subnetwork.sif": edges,
            "nodes.tsv": self.nodes,
        }


@one_blas_thread
def regulators(
    factors: GeneList,
    network: Network,
    universe: MotifLibrary | GeneList,
    options: RegulatorsOptions | None = None,
    *,
    expressed: GeneList | None = None,
    phospho: Phospho | None = None,
    genes: Expression | None = None,
    name: str = "dataset",
) -> RegulatorsResult:
    """Rank a network's nodes by the factors that they act on, beside the key-node score of Kel et al. (2006).

    The `universe` is what could have been among the factors: those of the motif library, or a list. `phospho` and
    `genes` are checked against each node's likely state, and do not change the order.
    """
    options = options or RegulatorsOptions()
    network = inputs.expressed_part(network, expressed) if expressed else network
    given = inputs.factor_inputs(factors, network, universe, options.max_q)
    used = given.table[given.table.in_network]
    graph = Graph(network, options.radius, reverse=options.direction == "downstream")
    table, described = _ranked(graph, network, used, universe, options)
    top = table.head(options.top)
    paths = _paths(graph, network, top, used.number.to_numpy())
    nodes = _nodes(paths, table, top, used)
    verdict = verdict_of(table, given.table, options.max_q)
    notices = [*given.notices, *network.notices]
    if used.significant.any() and len(table) and not used.sign.any():
        notices.append(NO_DIRECTION)

    # Columns of earlier versions keep their places, so the labels come before the newer ones.
    first = table[ranking.COLUMNS]
    factor_table = given.table[inputs.COLUMNS]
    measured = Phosphorylation.of(phospho, network, options.phospho_cutoff, options.seed) if phospho else None
    if measured:
        first = measured.labelled(first, first.node)
        factor_table = measured.labelled(factor_table, factor_table.gene)
        nodes = measured.labelled(nodes, nodes.node)
    table = first.join(table[ranking.ADDED_COLUMNS])
    nodes = _with_states(nodes, table, used)

    test = None
    if genes:
        table = with_expression(table, genes)
        notices += genes.notices
    if phospho and measured:
        table = measured.checked(table)
        nodes = measured.checked(nodes)
        test = change_test(phospho, measured.labels, top.node.tolist(), network.nodes.tolist())
        notices += measured.notices
    sentences = [answer(verdict, table, given.table, options)]
    if measured and len(measured.kinases):
        sentences.append(kinase_answer(measured.kinases, options.max_q))
    return RegulatorsResult(
        dataset=name,
        answer=" ".join(sentences),
        notices=tuple(notices),
        options=options,
        verdict=verdict,
        regulators=table,
        factors=factor_table.join(given.table[inputs.ADDED_COLUMNS]),
        paths=paths,
        nodes=nodes,
        compartments=tuple(measured.labels.columns) if measured else (),
        phospho_test=test,
        kinases=measured.kinases if measured else None,
        network=network,
        universe=described,
    )


def _ranked(
    graph: Graph, network: Network, factors: pd.DataFrame, given: MotifLibrary | GeneList, options: RegulatorsOptions
) -> tuple[pd.DataFrame, str]:
    """The candidates, and the universe in words."""
    nothing = pd.DataFrame(columns=[*ranking.COLUMNS, *ranking.ADDED_COLUMNS, "number"])
    if not np.isin(graph.heads[graph.heads != graph.tails], factors.number).any():
        return nothing, ""
    random = np.random.default_rng(options.seed)
    universe = inputs.universe_of(factors.number.to_numpy(), given, network, graph, random)
    reach = graph.reach(universe.members)
    if not len(reach.nodes):
        return nothing, ""
    return ranking.rank_nodes(graph, reach, network.nodes, factors, options, random), universe.description


def _paths(graph: Graph, network: Network, top: pd.DataFrame, factors: np.ndarray) -> pd.DataFrame:
    columns = ["regulator", "source", "target", "tail", "head"]
    parts = [graph.shortest_path_edges(number, factors).assign(regulator=number) for number in top.number]
    edges = pd.concat(parts) if parts else pd.DataFrame(columns=[*columns, "sign", "evidence"], dtype=np.int64)
    named = pd.DataFrame({column: network.nodes[edges[column]] for column in columns}, dtype=object)
    return named.assign(relation=edges.sign.map(RELATIONS).to_numpy(), evidence=edges.evidence.to_numpy())


def _nodes(paths: pd.DataFrame, table: pd.DataFrame, top: pd.DataFrame, factors: pd.DataFrame) -> pd.DataFrame:
    nodes = pd.DataFrame({"node": sorted({*paths.source, *paths.target})}, dtype=object)
    is_regulator = nodes.node.isin(top.node[~top.is_factor.astype(bool)])
    roles = {
        "regulator": is_regulator,
        "factor": nodes.node.isin(factors.node[factors.significant]),
        "weak factor": nodes.node.isin(factors.node),
    }
    nodes["role"] = np.select(list(roles.values()), list(roles), "link")
    return nodes.join(table.set_index("node")[["score", "q_value"]], on="node")


def _with_states(nodes: pd.DataFrame, table: pd.DataFrame, factors: pd.DataFrame) -> pd.DataFrame:
    """A significant factor's state is what was measured, and another node's what the paths imply."""
    nodes = nodes.join(table.set_index("node")[["evidence", "state"]], on="node")
    measured = nodes.node.map(factors.set_index("node").direction.map(STATES))
    return nodes.assign(state=measured.where(nodes.role == "factor", nodes.state).fillna("unclear"))
