"""Regulatory potential (Wang et al. 2013, Nature Protocols 8:2502): each gene's peaks, weighted by their nearness."""

import numpy as np
import pandas as pd

from sitesift.genes.nearest import GeneStarts

DECAY = 4.0  # over the whole reach
NEAREST_WEIGHT = np.exp(-0.5)
REACHES = {20_000: 100_000, 3_000: 20_000, 0: 5_000}  # by the least mean spacing of genes: mammals, flies, yeasts
GENES_FOR_SPACING = 1000  # fewer are an excerpt, whose spacing says little about the genome
PEAKS_AT_ONCE = 20_000


def usual_reach(starts: GeneStarts) -> int:
    """100 kb as published, but less where genes lie so close that it would cover dozens of them."""
    genes = len(starts.annotation.table)
    if genes < GENES_FOR_SPACING:
        return max(REACHES.values())
    positions = starts.table.groupby("chrom").start
    spacing = (positions.max() - positions.min()).sum() / genes
    return next(reach for least, reach in REACHES.items() if spacing >= least)


def weight(distances: np.ndarray, reach: int) -> np.ndarray:
    return NEAREST_WEIGHT * np.exp(-DECAY * distances / reach)


class Domains:
    """The DNA within reach of any of a gene's starts. Genes are in the order of the annotation's table."""

    def __init__(self, starts: GeneStarts, reach: int) -> None:
        self.reach = reach
        self.count = len(starts.annotation.table)
        table = starts.table.drop_duplicates(["row", "chrom", "start"], ignore_index=True)
        # A piece of a domain is the DNA that is nearer to one start than to the gene's others.
        same_locus = (table.row == table.row.shift()) & (table.chrom == table.chrom.shift())
        gaps = table.start.diff().where(same_locus, 2 * reach + 2).to_numpy(np.int64)
        before = np.minimum((gaps - 1) // 2, reach)
        after = np.minimum(np.append(gaps[1:], 2 * reach) // 2, reach)
        self.pieces = table.assign(tss=table.start, start=table.start - before, end=table.start + after + 1)

    def genes(self, summits: pd.DataFrame) -> pd.DataFrame:
        """From `points` with has_site to each gene's potential, peaks, peaks_with_site and nearest_peak."""
        import bioframe

        rows = self.pieces.row.to_numpy()
        potential = np.zeros(self.count)
        peaks = np.zeros(self.count, int)
        with_site = np.zeros(self.count, int)
        nearest = np.full(self.count, self.reach + 1)
        for first in range(0, len(summits), PEAKS_AT_ONCE):
            part = summits.iloc[first : first + PEAKS_AT_ONCE]
            pieces = self.pieces[self.pieces.chrom.isin(part.chrom.unique())]
            if pieces.empty:
                continue
            pairs = bioframe.overlap(part, pieces, how="inner", return_input=False, return_index=True)
            peak, piece = pairs["index"].to_numpy(int), pairs["index_"].to_numpy(int)
            distances = np.abs(summits.start.to_numpy()[peak] - self.pieces.tss.to_numpy()[piece])
            np.add.at(potential, rows[piece], weight(distances, self.reach))
            np.add.at(peaks, rows[piece], 1)
            np.add.at(with_site, rows[piece], summits.has_site.to_numpy()[peak])
            np.minimum.at(nearest, rows[piece], distances)
        return pd.DataFrame(
            {
                "potential": potential,
                "peaks": peaks,
                "peaks_with_site": with_site,
                "nearest_peak": pd.arrays.IntegerArray(nearest, peaks == 0),
            }
        )

    def mean_weights(self) -> np.ndarray:
        """For each gene, the weight to be expected of a peak that lies anywhere in its domain."""
        sides = np.concatenate([self.pieces.tss - self.pieces.start, self.pieces.end - 1 - self.pieces.tss]) + 0.5
        areas = (NEAREST_WEIGHT - weight(sides, self.reach)) * self.reach / DECAY
        rows = np.tile(self.pieces.row, 2)
        return np.bincount(rows, areas, self.count) / np.bincount(rows, sides, self.count)
