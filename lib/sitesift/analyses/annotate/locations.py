"""What part of a gene a summit lies in."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from sitesift.genes.nearest import GeneStarts, plain_chromosomes, points

PROMOTER, EXON, INTRON, GENE_BODY, INTERGENIC = LOCATIONS = "promoter", "exon", "intron", "gene body", "intergenic"
CHANCE_PLACES = 50_000


class Features:
    """The intervals of each location on some chromosomes. Where they overlap, the earlier of LOCATIONS holds."""

    def __init__(self, starts: GeneStarts, chroms: ArrayLike, upstream: int, downstream: int) -> None:
        transcripts, exons = starts.annotation.transcripts, starts.annotation.exons
        assert transcripts is not None and exons is not None
        table = starts.table
        first = np.where(table.strand == "+", table.start - upstream, table.start + 1 - downstream)
        intervals = {
            PROMOTER: table.assign(start=first, end=first + upstream + downstream),
            EXON: exons,
            INTRON: transcripts[transcripts.has_exons],
            GENE_BODY: transcripts[~transcripts.has_exons],  # the annotation does not say which part it is
        }
        lengths = transcripts.end.groupby(plain_chromosomes(transcripts.chrom)).max()
        self._lengths = lengths[lengths.index.isin(chroms)]
        merged = {location: _merged(one, self._lengths.index) for location, one in intervals.items()}
        self._merged = {location: one for location, one in merged.items() if len(one)}

    def locate(self, places: pd.DataFrame) -> np.ndarray:
        """The location of each of these `points`."""
        import bioframe

        locations = np.full(len(places), INTERGENIC, object)
        for location, intervals in reversed(self._merged.items()):
            pairs = bioframe.overlap(places, intervals, how="inner", return_input=False, return_index=True)
            locations[pairs["index"].to_numpy(int)] = location
        return locations

    def chance_shares(self) -> pd.Series:
        """The share of each location among evenly spaced places on the chromosomes, up to their last genes."""
        lengths = self._lengths
        step = max(lengths.sum() // CHANCE_PLACES, 1)
        positions = [np.arange(0, length, step) for length in lengths]
        places = points(np.repeat(lengths.index, [len(one) for one in positions]), np.concatenate(positions))
        return pd.Series(self.locate(places)).value_counts(normalize=True).reindex(LOCATIONS, fill_value=0)


def _merged(intervals: pd.DataFrame, chroms: pd.Index) -> pd.DataFrame:
    """Those on these plain chromosomes, merged. As categories, the names cost no memory for each interval."""
    import bioframe

    codes = chroms.get_indexer(plain_chromosomes(intervals.chrom))
    own = intervals[["start", "end"]].assign(chrom=pd.Categorical.from_codes(codes, chroms))
    own = own[(codes >= 0) & (own.end > own.start)]
    return bioframe.merge(own).astype({"chrom": object}) if len(own) else own
