"""A sequence's affinity for a motif: the feature on which the adjusted test decides.

It is log2(1 + SCALE * the mean over positions of odds ** SOFTENING). Many weak sites add up and one strong site counts
for much, so no cut-off has to be chosen or corrected for. docs/methods.md says how the constants were set.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sitesift.core.motif import Motif, SiteModel
from sitesift.scan.engine import Hits, Target, scan
from sitesift.scan.models import site_model
from sitesift.scan.pvalues import ScoreDistribution
from sitesift.scan.tallies import Cells, ScoreLevels
from sitesift.stats.adjusted import Evidence

WEAKEST_P = 3e-3  # weaker words are left out, which is what lets the engine's filter work
SOFTENING = 0.7
SCALE = 5.0


@dataclass(frozen=True)
class AffinityModels:
    """Log-odds models with the score from which each counts a word."""

    models: list[SiteModel]
    floors: np.ndarray

    @classmethod
    def of(cls, motifs: Sequence[Motif], p_value: float = WEAKEST_P) -> "AffinityModels":
        models = [site_model(motif, "log_odds") for motif in motifs]
        return cls(models, np.array([ScoreDistribution.of(model).reachable_cutoff(p_value) for model in models]))

    @property
    def widths(self) -> np.ndarray:
        return np.array([model.width for model in self.models])

    def take(self, indices: np.ndarray) -> "AffinityModels":
        return AffinityModels([self.models[index] for index in indices], self.floors[indices])

    def levels(self) -> ScoreLevels:
        return ScoreLevels(self.models, self.floors)

    def tested(
        self,
        target: Target,
        cells: Cells,
        test: Callable[[np.ndarray, np.ndarray], Evidence],
        threads: int,
        label: str = "",
    ) -> Evidence:
        """`test` of each bundle's `odds_sums` and widths, in the models' order."""

        def use(indices: np.ndarray, batches: Iterator[Hits]) -> tuple[np.ndarray, Evidence]:
            bundle = self.take(indices)
            return indices, test(odds_sums(batches, bundle.levels(), cells), bundle.widths)

        return Evidence.in_order(scan(target, self.models, self.floors, use, threads, label))


def softened_odds(levels: ScoreLevels) -> np.ndarray:
    return np.exp2(SOFTENING * levels.scores())


def odds_sums(batches: Iterator[Hits], levels: ScoreLevels, cells: Cells) -> np.ndarray:
    """The softened odds of one bundle's hits, summed [slot, cell]."""
    return levels.tally(batches, cells, softened_odds(levels)).sums


def affinity(sums: np.ndarray, sizes: Sequence[np.ndarray]) -> np.ndarray:
    """Turn sums [motif, cell] into affinities, in place. `sizes` has each motif's numbers of positions in the cells."""
    last = None
    for row, positions in zip(sums, sizes, strict=True):  # a row stays in the CPU's cache
        if positions is not last:  # motifs of one width share theirs
            last, scale = positions, SCALE / np.maximum(positions, 1)
        row *= scale
        row += 1
        np.log2(row, out=row)
    return sums
