"""Intervals on a genome, and the genome that they are cut from. Coordinates are 0-based and half-open."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np
import pandas as pd

from sitesift.core.brief import Brief
from sitesift.core.errors import InputError


@dataclass(frozen=True, eq=False)
class Regions(Brief):
    """Peaks or other intervals, sorted by place.

    `table` has the columns chrom, start, end, summit (the midpoint where `has_summit` is false), has_summit,
    name, strand and strength (the caller's measure, higher being stronger; missing if it gives none).
    """

    table: pd.DataFrame
    source: str = "regions"
    dialect: str = "BED"
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: slice | np.ndarray | pd.Series) -> Self:
        """The regions of a slice, or of a mask over the table."""
        return replace(self, table=self.table[rows].sort_index().reset_index(drop=True))

    @property
    def are_features(self) -> bool:
        """Whether these are stranded features, such as promoters, rather than peaks.

        Some programs give every peak the plus strand, so that alone counts only for long intervals of one length.
        """
        strands, lengths = set(self.table.strand), self.table.end - self.table.start
        like_promoters = "-" in strands or (lengths.median() == lengths.max() > 1000)
        return strands <= {"+", "-"} and like_promoters and not self.table.has_summit.any()

    @property
    def are_sites(self) -> bool:
        """Whether these are the sites of motifs: short, on both strands, and as wide as all others of their name."""
        widths = (self.table.end - self.table.start).groupby(self.table["name"]).agg(["min", "max"])
        is_named = "." not in widths.index and 2 * len(widths) <= len(self)
        like_motifs = (widths["min"] == widths["max"]).all() and widths["min"].between(4, 40).all()
        return is_named and bool(like_motifs) and set(self.table.strand) == {"+", "-"}


def refuse_sites(regions: object) -> None:
    """Where a motif's sites lie in its own sites, or how well it finds them, is no finding."""
    if isinstance(regions, Regions) and regions.are_sites:
        raise InputError("these are the sites of motifs, not peaks. Give the peaks that were searched.", regions.source)


@dataclass(frozen=True)
class Chromosome:
    name: str
    length: int
    read: Callable[[int, int], np.ndarray]  # the letters from a start to an end within the chromosome


class Genome(Protocol):
    """Chromosomes that are visited in turn, so that a compressed genome needs no index and little memory."""

    @property
    def source(self) -> str: ...

    @property
    def notices(self) -> tuple[str, ...]: ...

    def __iter__(self) -> Iterator[Chromosome]:
        """Each chromosome, readable until the next is asked for."""


def plain_chromosome(name: str) -> str:
    """A chromosome's name without the differences between UCSC's style and Ensembl's.

    >>> [plain_chromosome(name) for name in ("chr1", "1", "chrM", "MT", "Chrx")]
    ['1', '1', 'MT', 'MT', 'X']
    """
    plain = re.sub("^CHR", "", name.upper())
    return "MT" if plain in ("M", "MITO") else plain
