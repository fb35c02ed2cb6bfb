"""The transcripts and exons of an annotation, gathered line by line in little memory."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from sys import intern

import numpy as np
import pandas as pd


@dataclass(slots=True)
class _Span:
    start: int
    end: int


class Structure:
    """A transcript spans all its lines. A gene's own line stands for a transcript only if the gene has no other."""

    def __init__(self) -> None:
        self._spans: dict[tuple[str, str, str, str], _Span] = {}  # by gene, chromosome, strand and transcript
        self._with_exons: set[str] = set()
        self._exons: dict[str, array] = {}  # each chromosome's starts and ends, in turn

    def add_line(self, gene: str, transcript: str, chrom: str, start: int, end: int, strand: str) -> None:
        """Any line of a transcript, or with an empty `transcript` the gene's own."""
        if span := self._spans.get((gene, chrom, strand, transcript)):
            span.start = min(span.start, start)
            span.end = max(span.end, end)
        else:
            self._spans[intern(gene), intern(chrom), strand, transcript] = _Span(start, end)

    def add_exon(self, transcripts: Iterable[str], chrom: str, start: int, end: int) -> None:
        self._with_exons.update(transcripts)
        if chrom not in self._exons:
            self._exons[chrom] = array("q")
        self._exons[chrom].extend((start, end))

    def transcripts(self, genes: pd.Series) -> pd.DataFrame:
        """The distinct transcripts of these genes at all their loci, as `Annotation.transcripts` has them."""
        known = set(genes)
        with_transcripts = {(gene, chrom, strand) for gene, chrom, strand, transcript in self._spans if transcript}
        rows = {
            (gene.removesuffix("_PAR_Y"), chrom, span.start, span.end, strand, transcript in self._with_exons)
            for (gene, chrom, strand, transcript), span in self._spans.items()
            if transcript or (gene, chrom, strand) not in with_transcripts
        }
        columns = ["gene", "chrom", "start", "end", "strand", "has_exons"]
        return pd.DataFrame(sorted(row for row in rows if row[0] in known), columns=columns)

    def exons(self) -> pd.DataFrame:
        """The distinct exons, as `Annotation.exons` has them."""
        chroms = sorted(self._exons)
        places = [np.unique(np.frombuffer(self._exons[chrom], np.int64).reshape(-1, 2), axis=0) for chrom in chroms]
        starts, ends = np.concatenate([np.zeros((0, 2), np.int64), *places]).T
        chrom = np.repeat(np.array(chroms, object), np.array([len(one) for one in places], int))
        return pd.DataFrame({"chrom": chrom, "start": starts, "end": ends})
