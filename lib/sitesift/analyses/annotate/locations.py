"""What part of a gene a summit lies in."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from sitesift.genes.nearest import GeneStarts, plain_chromosomes, points

PROMOTER, EXON, INTRON, GENE_BODY, INTERGENIC = LOCATIONS = "promoter", "exon", "intron", "gene body", "intergenic"
CHANCE_PLACES = 50_000


class Features:
    """The intervals of each location but the last. Where they overlap, the earlier of LOCATIONS holds."""

    def __init__(self, starts: GeneStarts, upstream: int, downstream: int) -> None:
        import bioframe

        transcripts, exons = starts.annotation.transcripts, starts.annotation.exons
        assert transcripts is not None and exons is not None
        table = starts.table
        first = np.where(table.strand == "+", table.start - upstream, table.start + 1 - downstream)
        intervals = {
            PROMOTER: table.assign(start=first, end=first + upstream + downstream),
            EXON: exons.assign(chrom=plain_chromosomes(exons.chrom)),
        }
        transcripts = transcripts.assign(chrom=plain_chromosomes(transcripts.chrom))
        intervals[INTRON] = transcripts[transcripts.has_exons]
        intervals[GENE_BODY] = transcripts[~transcripts.has_exons]  # the annotation does not say which part it is
        self._lengths = transcripts.groupby("chrom").end.max()
        self._merged = {
            location: bioframe.merge(one[["chrom", "start", "end"]].reset_index(drop=True))
            for location, one in intervals.items()
            if (one.end > one.start).any()
        }

    def locate(self, places: pd.DataFrame) -> np.ndarray:
        """The location of each of these `points`."""
        import bioframe

        locations = np.full(len(places), INTERGENIC, object)
        for location, intervals in reversed(self._merged.items()):
            pairs = bioframe.overlap(places, intervals, how="inner", return_input=False, return_index=True)
            locations[pairs["index"].to_numpy(int)] = location
        return locations

    def chance_shares(self, chroms: ArrayLike) -> pd.Series:
        """The share of each location among evenly spaced places on these chromosomes, up to their last genes."""
        lengths = self._lengths[self._lengths.index.isin(chroms)]
        step = max(lengths.sum() // CHANCE_PLACES, 1)
        positions = [np.arange(0, length, step) for length in lengths]
        places = points(np.repeat(lengths.index, [len(one) for one in positions]), np.concatenate(positions))
        return pd.Series(self.locate(places)).value_counts(normalize=True).reindex(LOCATIONS, fill_value=0)
