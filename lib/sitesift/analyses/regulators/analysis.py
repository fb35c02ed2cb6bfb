"""Upstream regulators: the signalling proteins that a set of factors have in common."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.regulators import key_nodes
from sitesift.analyses.regulators.phosphorylation import change_test, statuses
from sitesift.analyses.regulators.reach import Graph, Reach
from sitesift.core.errors import InputError
from sitesift.core.genes import GeneList
from sitesift.core.motif import MotifLibrary
from sitesift.core.network import Network, Phospho
from sitesift.core.options import Options, option
from sitesift.core.result import Output, Result
from sitesift.core.wording import counted, examples, listed, stated
from sitesift.core.work import one_blas_thread, tracked
from sitesift.motifs.factors import genes_of
from sitesift.stats.multiple import q_values

DEGREE_STRATA = [1, 2, 3, 5, 9, 17]
FEWEST_ALIKE, MOST_ALIKE = 5, 100  # nodes of like degree in the universe, for each factor
PUBLISHED_CUTOFFS = "score >= 0.2 and published_fdr <= 0.05 and z >= 1"
ONE_GROUP = (
    " Factors of one motif group count as one piece of evidence. If you know from other data which of them act, give "
    "those as a plain list."
)
RELATIONS = {1: "activates", -1: "inhibits", 0: "regulates"}


@dataclass(frozen=True, kw_only=True)
class RegulatorsOptions(Options):
    radius: int = option(2, "Most steps, or the highest path cost, between a regulator and a factor.", 1, 20)
    direction: Literal["upstream", "downstream"] = option("upstream", "Seek regulators, or the factors' effectors.")
    max_q: float = option(0.05, "Nodes with a q-value up to this count as significant.", 0, 1)
    top: int = option(20, "Best nodes to put in the subnetwork and the phosphorylation test.", 1, 1000)
    penalty: float = option(0.1, "Key-node score: penalty for reaching many other nodes.", 0, 100)
    draws: int = option(1000, "Random sets of factors for Z and the empirical p-value.", 10, 100_000)
    phospho_cutoff: float = option(1.0, "Least log2 fold change of a site that counts as up or down.", 0, 100)


@dataclass(frozen=True, kw_only=True, eq=False)
class RegulatorsResult(Result):
    TOOL = "regulators"

    options: RegulatorsOptions
    regulators: pd.DataFrame
    factors: pd.DataFrame
    paths: pd.DataFrame  # the shortest paths' edges for each top `regulator`; `tail` is the end nearer to it
    nodes: pd.DataFrame  # of the subnetwork, with their roles and phosphorylation
    compartments: tuple[str, ...]
    phospho_test: pd.DataFrame | None
    network: Network
    universe: str  # what chance draws from, in words

    def files(self) -> dict[str, Output | None]:
        edges = self.paths[["source", "relation", "target"]].drop_duplicates().sort_values(["source", "target"])
        tables = {"regulators.tsv": self.regulators, "factors.tsv": self.factors, "phospho_test.tsv": self.phospho_test}
        return {**tables, "subnetwork.sif": edges, "nodes.tsv": self.nodes}


@one_blas_thread
def regulators(
    factors: GeneList,
    network: Network,
    universe: MotifLibrary | GeneList,
    options: RegulatorsOptions | None = None,
    *,
    expressed: GeneList | None = None,
    phospho: Phospho | None = None,
    name: str = "dataset",
) -> RegulatorsResult:
    """Nodes that reach more of the factors than chance would have it (Kel et al. 2006; Kondrakhin et al. 2016).

    The `universe` is what could have been among the factors: those of the motif library, or a list.
    """
    options = options or RegulatorsOptions()
    notices = [*factors.notices, *network.notices]
    network = _expressed_part(network, expressed, notices) if expressed else network
    table = _factor_table(factors, network, notices)
    inputs = table[table.in_network]
    graph = Graph(network, options.radius, reverse=options.direction == "downstream")
    random = np.random.default_rng(options.seed)
    members, described = _universe(inputs.number.to_numpy(), universe, network, graph, random)
    ranking = _rank(graph.reach(members), members, inputs, network, options, random)

    top = ranking.head(options.top)
    paths = _paths(graph, network, top, inputs.number.to_numpy())
    nodes = pd.DataFrame({"node": sorted({*paths.source, *paths.target})}, dtype=object)
    nodes["role"] = np.select(
        [nodes.node.isin(inputs.node), nodes.node.isin(top.node)], ["factor", "regulator"], "link"
    )
    nodes = nodes.merge(ranking[["node", "score", "q_value"]], how="left")
    ranking, table = ranking.drop(columns="number"), table.drop(columns="number")
    compartments, test = (), None
    if phospho:
        labels = statuses(phospho, options.phospho_cutoff)
        if not labels.index.isin([node.upper() for node in network.nodes]).any():
            problem = f"none of its genes ({examples(labels.index)}) is in the network ({examples(network.nodes)})."
            raise InputError(problem, phospho.source)
        test = change_test(phospho, labels, top.node.tolist(), network.nodes.tolist())
        names = (
            ["phosphorylation"] if len(labels.columns) == 1 else [f"phosphorylation_{one}" for one in labels.columns]
        )
        for rows, symbols in ((ranking, ranking.node), (nodes, nodes.node), (table, table.gene)):
            rows[names] = labels.reindex([symbol.upper() for symbol in symbols], fill_value="").to_numpy()
        compartments = tuple(labels.columns)
        notices += phospho.notices
    return RegulatorsResult(
        dataset=name,
        answer=_answer(ranking, inputs, test, options),
        notices=tuple(notices),
        options=options,
        regulators=ranking,
        factors=table,
        paths=paths,
        nodes=nodes,
        compartments=compartments,
        phospho_test=test,
        network=network,
        universe=described,
    )


def _expressed_part(network: Network, expressed: GeneList, notices: list[str]) -> Network:
    listed_nodes = np.isin(np.arange(len(network.nodes)), network.find(expressed.entries))
    if not listed_nodes.any():
        problem = f"none of its genes ({examples(expressed.entries)}) is in the network ({examples(network.nodes)})."
        raise InputError(f"{problem} Give gene symbols.", expressed.source)
    kept = listed_nodes | ~network.is_gene
    notices += [*expressed.notices, f"Left out {counted((~kept).sum(), 'node')} not among the expressed genes."]
    return network.among(kept)


def _factor_table(factors: GeneList, network: Network, notices: list[str]) -> pd.DataFrame:
    """Each factor once, with its group, weight and node."""
    table = pd.DataFrame({"gene": factors.entries, "group": factors.groups or "", "weight": factors.weights or 1.0})
    table["number"] = network.find(factors.entries)
    table["node"] = np.where(table.number >= 0, network.nodes[table.number], "")
    table["group"] = table.group.where(table.group != "", table.gene.str.upper())
    table["in_network"] = table.number >= 0
    table = table.assign(key=table.gene.str.upper()).sort_values(["key", "group", "gene", "weight"], ignore_index=True)
    if not table.in_network.any():
        problem = f"none of the factors ({examples(table.gene)}) is in the network {network.source}"
        raise InputError(f"{problem} ({examples(network.nodes)}). Both must use gene symbols.", factors.source)
    repeats = table.key.duplicated()
    table = table[~repeats].drop(columns="key")
    if repeats.any():
        notices.append(f"Counted {counted(repeats.sum(), 'repeated factor')} once.")
    if len(missing := table.gene[~table.in_network]):
        notices.append(f"{len(missing)} of {len(table)} factors are not in the network: {examples(missing, 8)}.")
    if len(recased := table[table.in_network & (table.node != table.gene)]):
        pairs = examples(recased.gene + " as " + recased.node)
        notices.append(
            f"Matched {counted(len(recased), 'factor')} ignoring case, as mouse symbols match human ones: {pairs}."
        )
    return table.reset_index(drop=True)


def _universe(
    inputs: np.ndarray, universe: MotifLibrary | GeneList, network: Network, graph: Graph, random: np.random.Generator
) -> tuple[np.ndarray, str]:
    """The nodes that chance draws from. They must be as well connected as the factors, or hubs would seem special."""
    is_list = isinstance(universe, GeneList)
    symbols = universe.entries if isinstance(universe, GeneList) else tuple(g for m in universe for g in genes_of(m))
    members = np.setdiff1d(network.find(symbols), [-1])
    if is_list and not len(np.setdiff1d(members, inputs)):
        raise InputError("it adds no node of the network to the factors themselves.", universe.source)
    if is_list or (np.isin(inputs, members).mean() > 0.5 and len(members) >= FEWEST_ALIKE * 2 + len(inputs)):
        members = np.union1d(members, inputs)
        return (
            members,
            f"{len(members):,} {'listed genes' if is_list else 'factors of the motif library'} in the network",
        )

    strata = np.digitize(
        np.bincount(graph.heads[graph.heads != graph.tails], minlength=len(network.nodes)), DEGREE_STRATA
    )
    used, counts = np.unique(strata[inputs], return_counts=True)
    each = np.clip((np.bincount(strata)[used] / counts).min(), FEWEST_ALIKE, MOST_ALIKE)
    alike = [
        random.permutation(np.setdiff1d(np.flatnonzero(strata == stratum), inputs))[: int((each - 1) * count)]
        for stratum, count in zip(used, counts, strict=True)
    ]
    members = np.union1d(inputs, np.concatenate(alike))
    return members, f"{len(members):,} nodes with like numbers of edges"


def _rank(
    reach: Reach,
    members: np.ndarray,
    inputs: pd.DataFrame,
    network: Network,
    options: RegulatorsOptions,
    random: np.random.Generator,
) -> pd.DataFrame:
    """Every candidate, by q-value, then by the p-value with each factor counting alone, then by score.

    Without groups that is the order of the p-values. With them, nodes that reach one whole group come before those
    that happen to touch two.
    """
    steps, groups = reach.steps[np.searchsorted(members, inputs.number)], pd.factorize(inputs.group)[0]
    scores = key_nodes.key_node_scores(steps, reach.reachable, options.penalty, inputs.weight.to_numpy())
    draws = key_nodes.RankDraws(key_nodes.score_ranks(scores))
    for _ in tracked(range(options.draws), "Drawing random factors", options.draws):
        drawn = reach.steps[random.choice(len(members), len(inputs), replace=False)]
        draws.add(key_nodes.score_ranks(key_nodes.key_node_scores(drawn, reach.reachable, options.penalty)))
    within = key_nodes.reached_within(reach.steps, options.radius)
    p_values = key_nodes.exact_p_values(steps, groups, within, len(members))

    apart = key_nodes.exact_p_values(steps, np.arange(len(steps)), within, len(members))

    near, symbols = steps <= options.radius, inputs.node.to_numpy(object)
    table = pd.DataFrame(
        {
            "node": network.nodes[reach.nodes],
            "reached": near.sum(axis=0),
            "score": scores,
            "z": draws.z,
            "p_value": p_values,
            "q_value": q_values(p_values),
            "groups_reached": [len(set(groups[column])) for column in near.T],
            "reachable": reach.reachable[-1] + (steps == 0).any(axis=0),
            "steps": (steps * near).max(axis=0),
            "empirical_p": draws.empirical_p,
            "published_fdr": draws.published_fdr,
            "rank_sum": np.nan,
            "ungrouped_p": apart,
            "factors": [",".join(symbols[column]) for column in near.T],
            "number": reach.nodes,
        }
    ).dropna(subset="score")
    passing = table.query(PUBLISHED_CUTOFFS)[["score", "z"]]
    table["rank_sum"] = (passing.rank(method="min", ascending=False) - 1).sum(axis=1)
    order = np.lexsort((table.number, -table.score, *np.log([table.ungrouped_p, table.q_value]).round(9)))
    return table.iloc[order].reset_index(drop=True)


def _paths(graph: Graph, network: Network, top: pd.DataFrame, factors: np.ndarray) -> pd.DataFrame:
    columns = ["regulator", "source", "target", "tail", "head"]
    parts = [graph.shortest_path_edges(number, factors).assign(regulator=number) for number in top.number]
    edges = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=[*columns, "sign"], dtype=np.int64)
    named = pd.DataFrame({column: network.nodes[edges[column]] for column in columns}, dtype=object)
    return named.assign(relation=edges.sign.map(RELATIONS))


def _answer(ranking: pd.DataFrame, inputs: pd.DataFrame, test: pd.DataFrame | None, options: RegulatorsOptions) -> str:
    kind, groups = "regulator" if options.direction == "upstream" else "effector", inputs.group.nunique()
    factors = counted(len(inputs), "factor") + (f" in {counted(groups, 'motif group')}" if groups < len(inputs) else "")
    if ranking.empty:
        return f"No node lies within {counted(options.radius, 'step')} {options.direction} of the {factors}."
    significant = ranking[ranking.q_value <= options.max_q]
    shown = (significant if len(significant) else ranking).head(4)
    best = shown.iloc[0]
    itself = ", itself among them" if best.node in set(inputs.node) else ""
    lead = f"{best.node}, linked to {best.reached} of them{itself} ({stated('q', best.q_value)})"
    lead += f", followed by {listed(shown.node[1:])}" if len(shown) > 1 else ""
    if len(significant):
        answer = f"The {factors} share {counted(len(significant), kind)} at q < {options.max_q:g}. The best is {lead}."
    else:
        answer = f"No {kind} of the {factors} is significant at q < {options.max_q:g}. The first candidate is {lead}."
        answer += ONE_GROUP if groups < len(inputs) else ""
    if test is None:
        return answer
    row = next(test.itertuples())
    return (
        f"{answer} Of the top {row.top_regulators}, {row.top_detected} are detected as phosphoproteins and "
        f"{row.top_changed} changed, against {row.others_changed / max(row.others_detected, 1):.0%} of the "
        f"network's other detected proteins ({stated('p', row.p_value)})."
    )
