"""The gene whose transcription start is nearest to a place."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from sitesift.core.errors import InputError, OptionError
from sitesift.core.genes import Annotation
from sitesift.core.options import argument
from sitesift.core.regions import Regions, plain_chromosome
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples


def plain_chromosomes(names: ArrayLike) -> np.ndarray:
    """Each name in the form in which chr1 and 1 are the same."""
    codes, distinct = pd.factorize(np.asarray(names, object))
    return np.array([plain_chromosome(name) for name in distinct], object)[codes]


def points(chroms: ArrayLike, positions: ArrayLike) -> pd.DataFrame:
    """Single bases as bioframe's intervals, on plain chromosome names."""
    starts = np.asarray(positions, np.int64)
    return pd.DataFrame({"chrom": plain_chromosomes(chroms), "start": starts, "end": starts + 1})


@dataclass(frozen=True)
class GeneStarts:
    """The distinct transcription starts of all transcripts."""

    annotation: Annotation
    table: pd.DataFrame  # `points`, with strand and row (the gene's, in the annotation's table); sorted by row

    @classmethod
    def of(cls, annotation: Annotation) -> Self:
        transcripts = annotation.transcripts
        if transcripts is None:
            raise InputError("it has no coordinates of genes. Give a GTF, GFF3 or BED file.", annotation.source)
        starts = np.where(transcripts.strand == "+", transcripts.start, transcripts.end - 1)
        table = points(transcripts.chrom, starts).assign(
            strand=transcripts.strand.to_numpy(object),
            row=pd.Index(annotation.table.gene).get_indexer(transcripts.gene),
        )
        return cls(annotation, table.drop_duplicates().sort_values(["row", "chrom", "start"], ignore_index=True))

    @classmethod
    def for_regions(cls, annotation: Annotation | None, regions: Regions | SequenceSet | None) -> Self | None:
        """For a tool in which the annotation is optional, and whose regions may have no places in a genome."""
        if annotation and isinstance(regions, SequenceSet) and len(regions):
            raise OptionError(f"{argument('annotation')} needs intervals and their genome; sequences have no places.")
        return cls.of(annotation) if annotation else None

    @cached_property
    def _distinct(self) -> pd.DataFrame:
        return self.table.drop_duplicates(["chrom", "start"])

    def nearest(self, chroms: ArrayLike, positions: ArrayLike) -> pd.DataFrame:
        """For each place: gene, symbol, and distance from the start, which is negative upstream of it.

        On a chromosome without genes, the first two are empty and the distance is missing. Of genes that share a start,
        the first by id is given.
        """
        import bioframe

        places = points(chroms, positions)
        starts = self._distinct[self._distinct.chrom.isin(places.chrom.unique())]
        on_known = places.chrom.isin(starts.chrom.unique()).to_numpy()
        found = np.zeros(len(places), int)
        if on_known.any():
            known = places[on_known].reset_index(drop=True)
            pairs = bioframe.closest(known, starts, return_input=False, return_index=True, return_distance=False)
            found[np.flatnonzero(on_known)[pairs["index"].to_numpy(int)]] = pairs["index_"].to_numpy(int)
        nearest = self.table.take(found)
        genes = self.annotation.table.take(nearest.row)
        distance = (places.start.to_numpy() - nearest.start.to_numpy()) * np.where(nearest.strand == "+", 1, -1)
        return pd.DataFrame(
            {
                "gene": np.where(on_known, genes.gene, ""),
                "symbol": np.where(on_known, genes.symbol, ""),
                "distance": pd.arrays.IntegerArray(distance, ~on_known),
            }
        )

    def check(self, chroms: ArrayLike, source: str, noun: str) -> tuple[str, ...]:
        """A notice of those of these chromosomes that have no genes; an error if that is all of them."""
        names = np.asarray(chroms, object)
        absent = ~pd.Index(plain_chromosomes(names)).isin(self.table.chrom.unique())
        if not absent.any():
            return ()
        if absent.all():
            raise InputError(
                f"none of its chromosome names ({examples(names)}) occurs in the annotation {self.annotation.source} "
                f"({examples(self.annotation.table.chrom)}). Use an annotation of the same genome.",
                source,
            )
        amount = counted(len(set(names[absent])), "chromosome")
        return (f"The annotation lacks {amount}, whose {noun}s get no gene: {examples(names[absent])}.",)
