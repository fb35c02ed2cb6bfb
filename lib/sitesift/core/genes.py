"""Genes as users bring them: lists, expression tables and annotations."""

from dataclasses import dataclass

import pandas as pd

from sitesift.core.brief import Brief


@dataclass(frozen=True, eq=False)
class GeneList(Brief):
    """Ids or symbols, as written."""

    entries: tuple[str, ...]
    groups: tuple[str, ...] | None = None  # for factors: the group of look-alike motifs that each came from
    weights: tuple[float, ...] | None = None
    source: str = "gene list"
    notices: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Expression(Brief):
    """`table` has the columns gene, symbol (empty if not given), log2_fold_change and padj (NaN if untested).

    It may have mean_expression, on any rising scale.
    """

    table: pd.DataFrame
    source: str = "expression table"
    notices: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Annotation(Brief):
    """One row per gene: gene, symbol, chrom, tss (0-based), strand, and aliases (a tuple of its other ids)."""

    table: pd.DataFrame
    source: str = "annotation"
    notices: tuple[str, ...] = ()
    transcripts: pd.DataFrame | None = None  # gene, chrom, start, end, strand, has_exons; None for ready promoters
    exons: pd.DataFrame | None = None  # chrom, start, end
