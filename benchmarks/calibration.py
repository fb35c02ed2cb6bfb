"""How often the default tests call something on real data in which there is nothing to find."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import sitesift
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.affinity import AffinityModels, affinity, odds_sums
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
        sums = odds_sums(batches, models.take(indices).levels(), cells)
        features[indices] = affinity(sums, [composition.sizes] * len(sums))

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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of docs/benchmarks.md")
    folder = parser.parse_args().data
    print("| Condition | Share of p < 0.05 | Runs with any q < 0.05 |\n|---|---|---|")
    promoters(folder / "promoters/human_hg38_m400_p100.fa.gz")
