"""A motif's sites by distance from the summit: their density, and the top scores that the adjacency score orders."""

from dataclasses import dataclass

import numpy as np

from sitesift.core.motif import SiteModel
from sitesift.core.sequences import SequenceSet
from sitesift.scan.tallies import Cells

FEWEST_BINS = 10
SITES_PER_KB = 0.5  # the density profile counts the best sites of each motif, about this many


@dataclass(frozen=True)
class DistanceBins:
    """Bins of absolute distance from the summit, both sides pooled, in sequences that all have the same reach."""

    width: int
    cells: Cells

    @classmethod
    def of(cls, sequences: SequenceSet, most: int, width: int, widest: int) -> "DistanceBins":
        """The bins within `most` bases that are complete for every motif; narrower ones if they would be too few."""
        reach = int(sequences.lengths[0]) // 2
        complete = max(min(most, reach - (widest + 1) // 2), reach // 2)
        width = max(min(width, complete // FEWEST_BINS), 1)
        offsets = np.arange(2 * reach + 1) - reach
        bins = np.where(offsets >= 0, offsets, -offsets - 1) // width
        count = complete // width
        return cls(width, Cells(count, np.zeros(len(sequences), np.int64), np.where(bins < count, bins, -1)))

    def words(self, sequences: SequenceSet, widths: set[int]) -> dict[int, np.ndarray]:
        """By width, how many words without an unknown letter each bin has. Short regions miss the outer bins."""
        sequence, starts, lengths = sequences.known_runs()
        starts = starts - sequences.starts[sequence]
        offsets = len(self.cells.by_offset)
        counts = {}
        for width in widths:
            first_centres = starts[lengths >= width] + width // 2
            begun = np.bincount(first_centres, minlength=offsets + 1)
            ended = np.bincount(first_centres + lengths[lengths >= width] - width + 1, minlength=offsets + 1)
            counts[width] = np.bincount(self.cells.by_offset + 1, np.cumsum(begun - ended)[:offsets])[1:]
        return counts


def site_density(histogram: np.ndarray, words: np.ndarray) -> np.ndarray:
    """From counts [bin, level]: each bin's sites per kb above the score that a motif's best SITES_PER_KB reach."""
    from_top = histogram.sum(axis=0)[::-1].cumsum()
    depth = np.searchsorted(from_top, SITES_PER_KB * words.sum() / 1000)
    sites = histogram[:, max(len(from_top) - 1 - depth, 0) :].sum(axis=1)
    return 1000 * sites / np.maximum(words, 1)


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
