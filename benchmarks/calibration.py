"""How often the default tests call something on real data in which there is nothing to find."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import sitesift
from sitesift import GeneList
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.affinity import AffinityModels, affinity, odds_sums
from sitesift.motifs.factors import genes_of
from sitesift.motifs.lookalikes import group_leaders
from sitesift.regions.composition import Composition
from sitesift.scan.engine import Hits, Target, scan
from sitesift.scan.tallies import Cells
from sitesift.stats.adjusted import Design
from sitesift.stats.multiple import q_values
from sitesift.stats.ranking import upper_tail

LIBRARY = sitesift.jaspar()


def show(condition: str, p_values: list[np.ndarray]) -> None:
    called = sum(q_values(run).min() < 0.05 for run in p_values)
    print(f"| {condition} | {np.mean(np.concatenate(p_values) < 0.05):.3f} | {called} of {len(p_values)} |", flush=True)


@one_blas_thread
def promoters(path: Path) -> None:
    """Site enrichment on random splits of promoters. A sequence's affinities are its own, so they are computed once."""
    pool, models = sitesift.read_sequences(path), AffinityModels.of(list(LIBRARY))
    composition, features = Composition.of(pool), np.empty((len(LIBRARY), len(pool)))

    def keep(indices: np.ndarray, batches: Iterator[Hits]) -> None:
        cells = Cells(len(pool), np.arange(len(pool)))
        features[indices] = affinity(odds_sums(batches, models.take(indices).levels(), cells), composition.sizes)

    scan(Target.of(pool), models.models, models.floors, keep)
    random = np.random.default_rng(0)
    for skewed in (False, True):
        for size in (10, 50, 200, 2000):
            runs, gaps = [], []
            for run in range(200):
                rows = random.choice(len(pool), size + max(size, 600), replace=False)
                rows = rows[np.argsort(skewed * (-1) ** run * composition.gc[rows] + random.normal(0, 0.25, len(rows)))]
                drawn, yes = Composition(composition.pairs[rows], composition.sizes[rows]), np.arange(len(rows)) < size
                runs.append(
                    upper_tail(Design.adjusted(yes, drawn.covariates()).test(features.take(rows, axis=1)).z[:, 0])
                )
                gaps.append(abs(drawn.gc[yes].mean() - drawn.gc[~yes].mean()))
            show(f"{size} Yes, " + (f"GC {100 * np.mean(gaps):.0f} points apart" if skewed else "no skew"), runs)


def network(path: Path) -> None:
    """Upstream regulators for random factors, whole groups of look-alikes, and well-connected nodes."""
    graph, random, options = sitesift.read_network(path), np.random.default_rng(0), sitesift.RegulatorsOptions(draws=10)
    members: dict[str, str] = {}
    for motif, leader in zip(LIBRARY, group_leaders(list(LIBRARY)), strict=True):
        members |= {gene.upper(): str(leader) for gene in genes_of(motif) if gene.upper() not in members}
    genes = np.array([gene for gene, node in zip(members, graph.find(tuple(members)), strict=True) if node >= 0])
    groups = np.array([members[gene] for gene in genes])
    hubs = np.setdiff1d(graph.nodes[np.bincount(graph.edges.target, minlength=len(graph.nodes)) >= 5], genes)

    def whole_groups(choices: np.ndarray) -> GeneList:
        chosen = np.isin(groups, random.choice(choices, random.integers(1, 8)))
        return GeneList(tuple(genes[chosen].tolist()), tuple(groups[chosen].tolist()))

    for condition, draw in {
        "3 to 30 factors": lambda: GeneList(
            tuple(random.choice(genes, random.integers(3, 31), replace=False).tolist())
        ),
        "1 to 7 whole groups": lambda: whole_groups(np.unique(groups)),
        "1 to 7 whole groups, large ones more often": lambda: whole_groups(groups),
        "12 well-connected other nodes": lambda: GeneList(tuple(random.choice(hubs, 12, replace=False))),
    }.items():
        runs = [sitesift.regulators(draw(), graph, LIBRARY, options).regulators.q_value for _ in range(200)]
        print(f"| {condition} | | {sum((run < 0.05).any() for run in runs)} of {len(runs)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for task in (promoters, network):
        parser.add_argument(f"--{task.__name__}", type=Path, help=task.__doc__)
    print("| Condition | Share of p < 0.05 | Runs with any q < 0.05 |\n|---|---|---|")
    for name, path in vars(parser.parse_args()).items():
        if path:
            globals()[name](path)
