"""The factors as the search uses them, and the nodes that they could have been."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import ndtri

from sitesift.analyses.regulators.reach import Graph
from sitesift.core.errors import InputError
from sitesift.core.genes import DIRECTIONS, GeneList
from sitesift.core.motif import MotifLibrary
from sitesift.core.network import Network
from sitesift.core.wording import counted, examples
from sitesift.genes.symbols import are_vertebrate, find_factors
from sitesift.motifs.factors import genes_of
from sitesift.motifs.lookalikes import group_leaders, group_names

NOISE = 2.0  # a factor counts by how far its score is above this
LEAST_STRENGTH = 0.5  # of a significant factor
DEGREE_STRATA = [1, 2, 3, 5, 9, 17]
FEWEST_ALIKE, MOST_ALIKE = 5, 100  # nodes of like degree in the universe, for each factor
COLUMNS = ["gene", "group", "weight", "node", "in_network"]
ADDED_COLUMNS = ["strength", "direction", "significant"]


@dataclass(frozen=True)
class Inputs:
    """`table` has the columns above, number (the node, or -1), sign, and is_cofactor (known by its targets alone)."""

    table: pd.DataFrame
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Universe:
    members: np.ndarray  # sorted nodes, the factors among them
    description: str


def expressed_part(network: Network, expressed: GeneList) -> Network:
    listed = np.isin(np.arange(len(network.nodes)), network.find(expressed.entries))
    if not listed.any():
        problem = f"none of its genes ({examples(expressed.entries)}) is in the network ({examples(network.nodes)})."
        raise InputError(f"{problem} Give gene symbols.", expressed.source)
    kept = listed | ~network.is_gene
    notice = f"Left out {counted((~kept).sum(), 'node')} not among the expressed genes."
    return replace(network.among(kept), notices=(*network.notices, *expressed.notices, notice))


def factor_inputs(factors: GeneList, network: Network, universe: MotifLibrary | GeneList, max_q: float) -> Inputs:
    """Each factor once, strongest first. Of a ranking, only those that are significant or stand above the noise."""
    table = pd.DataFrame({"gene": pd.Series(factors.entries, dtype=object)})
    table = table.assign(group=factors.groups or "", weight=factors.weights or 1.0, sign=factors.signs or 0)
    table["significant"] = np.less_equal(factors.q_values or 0.0, max_q)
    table["strength"] = table.weight
    if factors.q_values:
        # Version 0.1 wrote no score. The z of a q-value is about as much below that of its p-value as NOISE.
        from_q = -ndtri(np.maximum(factors.q_values, 1e-300))
        above_noise = np.subtract(factors.scores, NOISE) if factors.scores else from_q
        table["strength"] *= np.maximum(above_noise, LEAST_STRENGTH * table.significant)
        table = table[table.strength > 0]
    table = table.sort_values(["strength", "gene", "group"], ascending=[False, True, True], ignore_index=True)
    repeats = table.gene.str.upper().duplicated()
    table = table[~repeats].reset_index(drop=True)

    table["is_cofactor"] = (table.group == "") & bool(factors.scores and factors.groups)
    if not factors.groups and isinstance(universe, MotifLibrary):
        table["group"] = _lookalike_groups(table.gene.tolist(), universe)
    table["group"] = table.group.where(table.group != "", table.gene.str.upper())
    by_any_name = are_vertebrate(table.gene)
    table["number"] = find_factors(table.gene, network.nodes) if by_any_name else network.find(tuple(table.gene))
    table.loc[table.number.duplicated(), "number"] = -1  # two names of one gene
    table["in_network"] = table.number >= 0
    table["node"] = np.where(table.in_network, network.nodes[table.number], "")
    table["direction"] = table.sign.map(DIRECTIONS)
    if len(table) and not table.in_network.any() and not factors.q_values:
        problem = f"none of the factors ({examples(table.gene)}) is in the network {network.source}"
        raise InputError(f"{problem} ({examples(network.nodes)}). Both must use gene symbols.", factors.source)

    notices = [f"Counted {counted(repeats.sum(), 'repeated factor')} once."] if repeats.any() else []
    if len(missing := table.gene[~table.in_network]):
        notices.append(f"{len(missing)} of {len(table)} factors are not in the network: {examples(missing, 8)}.")
    if len(respelled := table[table.in_network & (table.node != table.gene)]):
        pairs = examples(respelled.gene + " as " + respelled.node)
        notices.append(f"Matched {counted(len(respelled), 'factor')} ignoring case, or by another name: {pairs}.")
    return Inputs(table, (*factors.notices, *notices))


def _lookalike_groups(genes: list[str], library: MotifLibrary) -> list[str]:
    """For a plain list: relatives share their regulators, so they are no separate pieces of evidence."""
    single = [motif for motif in library if len(genes_of(motif)) == 1]
    places = find_factors(genes, (genes_of(motif)[0] for motif in single))
    motifs = [single[place] for place in places if place >= 0]
    names = iter(group_names(motifs, group_leaders(motifs)) if motifs else ())
    return [next(names) if place >= 0 else "" for place in places]


def universe_of(
    factors: np.ndarray, given: MotifLibrary | GeneList, network: Network, graph: Graph, random: np.random.Generator
) -> Universe:
    """The listed genes, else the library's factors, else (for inputs that are no factors) nodes of like degree."""
    if isinstance(given, GeneList):
        members = np.union1d(np.setdiff1d(network.find(given.entries), [-1]), factors)
        if len(members) == len(factors):
            raise InputError("it adds no node of the network to the factors themselves.", given.source)
        return Universe(members, f"{len(members):,} listed genes in the network")

    members = np.setdiff1d(network.find(tuple(gene for motif in given for gene in genes_of(motif))), [-1])
    if np.isin(factors, members).mean() > 0.5 and len(members) >= 2 * FEWEST_ALIKE + len(factors):
        members = np.union1d(members, factors)
        return Universe(members, f"{len(members):,} factors in the network")

    degrees = np.bincount(graph.heads[graph.heads != graph.tails], minlength=len(network.nodes))
    strata = np.digitize(degrees, DEGREE_STRATA)
    used, counts = np.unique(strata[factors], return_counts=True)
    each = np.clip((np.bincount(strata)[used] / counts).min(), FEWEST_ALIKE, MOST_ALIKE)
    alike = [
        random.permutation(np.setdiff1d(np.flatnonzero(strata == stratum), factors))[: int((each - 1) * count)]
        for stratum, count in zip(used, counts, strict=True)
    ]
    members = np.union1d(factors, np.concatenate(alike))
    return Universe(members, f"{len(members):,} nodes with like numbers of edges")
