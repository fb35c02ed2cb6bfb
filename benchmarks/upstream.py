"""From genes to factors to regulators on real data: known pathways, whole chains, kinases, and nothing to find."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

import sitesift
from sitesift import GeneList, PromotersOptions, RegulatorsOptions, SequenceSet
from sitesift.analyses.enrich.factors import as_gene_list, factor_ranking
from sitesift.analyses.regulators import chance, inputs
from sitesift.analyses.regulators.reach import Graph
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.testing import AffinityTest
from sitesift.motifs.factors import genes_of
from sitesift.motifs.lookalikes import group_leaders
from sitesift.regions.composition import Composition
from sitesift.regions.controls import ComparedSets, Control
from sitesift.stats.adjusted import Design
from sitesift.stats.multiple import q_values
from sitesift.stats.ranking import best_first, significance

LIBRARY = sitesift.jaspar()
QUICK = RegulatorsOptions(draws=10)  # the draws serve only the published Z
RUNS = 200
CHAINS = {
    "interferon, up": ("interferon_E-MTAB-6598", "up", "JAK1,TYK2"),
    "nutlin, up": ("nutlin_HCT116", "up", "MDM2"),
    "nutlin, down": ("nutlin_HCT116", "down", "CDK1,CDK2,CDK4,CDK6,RB1,RBL1,RBL2"),
}


class Data:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.network = sitesift.read_network(folder / "network/signor_human.tsv.gz")
        self.regulons = sitesift.read_regulons(folder / "network/collectri_human.csv.gz")
        self.promoters = sitesift.read_sequences(folder / "promoters/human_hg38_m400_p100.fa.gz", whole_headers=True)

    def expression(self, name: str) -> sitesift.Expression:
        return sitesift.read_expression(self.folder / f"promoters/deg/{name}.tsv.gz")

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.network, QUICK.radius)

    def chain(self, sets: sitesift.PromotersResult, expected: str, with_genes: bool) -> str:
        """The first factor, and the best expected regulator with its rank, without and with regulons."""
        genes = sitesift.Expression(sets.genes) if with_genes else None
        cells = []
        for regulons in (None, self.regulons):
            found = sitesift.enrich(sets.yes, sets.no, LIBRARY, genes=genes, regulons=regulons)
            nodes = sitesift.regulators(found.factor_list, self.network, LIBRARY, QUICK).regulators
            best = nodes[nodes.node.isin(expected.split(","))].head(1)
            cells.append(found.factors.gene[0])
            cells.append("".join(f"{row.node}, {row.Index + 1}, {row.state}" for row in best.itertuples()) or "none")
        return " | ".join(cells)


def pathways(data: Data) -> None:
    for row in pd.read_csv(data.folder / "perturbations/pathways.tsv.gz", sep="\t").itertuples():
        sets = sitesift.promoters(GeneList(tuple(row.genes.split(","))), data.promoters)
        print(f"| {row.pathway} | {data.chain(sets, row.regulators, False)} |", flush=True)


def chains(data: Data) -> None:
    for name, (table, direction, expected) in CHAINS.items():
        sets = sitesift.promoters(data.expression(table), data.promoters, PromotersOptions(direction=direction))
        print(f"| {name} | {data.chain(sets, expected, True)} |", flush=True)


def kinases(data: Data) -> None:
    phospho = sitesift.read_phospho(data.folder / "network/metformin_MCF7_phosphosites.tsv.gz")
    found = sitesift.regulators(GeneList(()), data.network, LIBRARY, phospho=phospho).kinases
    print(pd.concat([found.head(3), found.tail(3)])[["node", "sites", "z", "q_value"]], len(found))


def show(condition: str, least_q: Iterable[float]) -> None:
    least = np.array(list(least_q))
    print(f"| {condition} | {np.isfinite(least).sum()} | {(least <= 0.05).sum()} of {len(least)} |", flush=True)


def random_factors(data: Data) -> None:
    """The tool's own test, with the distances measured once for all runs."""
    random = np.random.default_rng(0)
    network = data.network
    members = np.setdiff1d(network.find(tuple(gene for motif in LIBRARY for gene in genes_of(motif))), [-1])
    reach = data.graph.reach(members)
    degrees = np.bincount(data.graph.heads, minlength=len(network.nodes))[members]
    by_degree = network.nodes[members[np.argsort(-degrees, kind="stable")]]
    families = pd.Series([genes_of(motif)[0] for motif in LIBRARY]).groupby(group_leaders(LIBRARY.motifs)).agg(list)
    families = [family for family in families if (network.find(tuple(family)) >= 0).any()]

    def least_q(genes: Iterable[str]) -> float:
        table = inputs.factor_inputs(GeneList(tuple(genes)), network, LIBRARY, 0.05).table.query("in_network")
        if not chance.can_single_out(table.group.value_counts().to_numpy(), reach, 0.05):
            return np.nan
        return q_values(chance.p_values(reach, table.number.to_numpy(), pd.factorize(table.group)[0])).min()

    draws: dict[str, Callable[[], Iterable[str]]] = {
        "3 to 30 factors": lambda: random.choice(by_degree, random.integers(3, 31), replace=False),
        "15 of the 150 best connected": lambda: random.choice(by_degree[:150], 15, replace=False),
        "15 of the 60 best connected": lambda: random.choice(by_degree[:60], 15, replace=False),
        "15 of the 25 best connected": lambda: random.choice(by_degree[:25], 15, replace=False),
        "8 whole groups": lambda: [gene for at in random.choice(len(families), 8, False) for gene in families[at]],
    }
    for condition, draw in draws.items():
        show(condition, (least_q(draw()) for _ in range(RUNS)))


@one_blas_thread
def shuffled_tables(data: Data) -> None:
    """The nutlin table with its genes shuffled, through the whole chain with regulons. One scan serves all runs."""
    expression = data.expression("nutlin_HCT116")
    real = sitesift.promoters(expression, data.promoters)
    pooled = SequenceSet.concatenate([real.yes, real.no])
    random = np.random.default_rng(0)
    orders = [random.permutation(len(pooled)) for _ in range(RUNS)]
    covariates = Composition.of(pooled).covariates()
    designs = [Design.adjusted(np.argsort(order) < len(real.yes), covariates) for order in orders]
    z = AffinityTest.of(pooled, designs).evidence(LIBRARY.motifs).z

    def runs() -> Iterator[float]:
        for order, own_z in zip(orders, z.T, strict=True):
            yes, no = (pooled.take(part) for part in np.split(order, [len(real.yes)]))
            table = best_first(significance(own_z), "z")
            ranked = [LIBRARY[index] for index in table.index]
            table = table.assign(motif_id=[motif.id for motif in ranked], group=group_leaders(ranked).astype(str))
            sets = ComparedSets(yes, Control("given", no), yes, no, ())
            factors = factor_ranking(table.reset_index(drop=True), ranked, sets, None, data.regulons, 0.05).table
            with_factor.append(factors.significant.any())
            found = sitesift.regulators(as_gene_list(factors, ""), data.network, LIBRARY, QUICK)
            yield found.regulators.q_value.min()

    with_factor: list[bool] = []
    show("shuffled expression table", runs())
    print(f"A factor was significant in {sum(with_factor)} of these runs.")


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (pathways, chains, kinases, random_factors, shuffled_tables)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder with promoters/, network/ and perturbations/")
    parser.add_argument("tasks", nargs="+", choices=list(tasks))
    arguments = parser.parse_args()
    loaded = Data(arguments.data)
    for name in arguments.tasks:
        tasks[name](loaded)
