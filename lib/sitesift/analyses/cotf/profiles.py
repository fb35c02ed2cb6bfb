"""A motif's sites by distance from the summit: their density, and the top scores that the adjacency score orders."""

from dataclasses import dataclass

import numpy as np

from sitesift.core.motif import SiteModel
from sitesift.scan.tallies import Cells

FEWEST_BINS = 10


@dataclass(frozen=True)
class DistanceBins:
    """Bins of absolute distance from the summit, both sides pooled, in sequences that all have the same reach."""

    width: int
    cells: Cells

    @classmethod
    def of(cls, sequences: int, reach: int, most: int, width: int, widest: int) -> "DistanceBins":
        """The bins within `most` bases that are complete for every motif; narrower ones if they would be too few."""
        complete = max(min(most, reach - (widest + 1) // 2), reach // 2)
        width = max(min(width, complete // FEWEST_BINS), 1)
        offsets = np.arange(2 * reach + 1) - reach
        bins = np.where(offsets >= 0, offsets, -offsets - 1) // width
        count = complete // width
        return cls(width, Cells(count, np.zeros(sequences, np.int64), np.where(bins < count, bins, -1)))


def top_scores(histogram: np.ndarray, scores: np.ndarray, model: SiteModel, depth: int, stride: int) -> np.ndarray:
    """Every `stride`-th of each bin's `depth` best relative scores, [bin, row], from counts [bin, level] at `scores`.

    Where a bin has too few sites above the scan's floor, the floor stands in for the rest.
    """
    rows = -(-depth // stride)
    levels = np.union1d([0], np.flatnonzero(histogram.any(axis=0)))[::-1]
    reached = np.minimum(-(-histogram[:, levels].cumsum(axis=1) // stride), rows)
    reached[:, -1] = rows
    relative = (scores[levels] - model.lowest) / max(model.highest - model.lowest, 1e-9)
    repeats = np.diff(reached, axis=1, prepend=0)
    return np.repeat(np.tile(relative, len(histogram)), repeats.ravel()).reshape(len(histogram), rows)
