"""Genes as users bring them: lists, expression tables and annotations."""

from dataclasses import dataclass

import pandas as pd

from sitesift.core.brief import Brief

DIRECTIONS = {1: "up", -1: "down", 0: ""}  # a factor's sign, as tables write it


@dataclass(frozen=True, eq=False)
class GeneList(Brief):
    """Ids or symbols, as written."""

    entries: tuple[str, ...]
    groups: tuple[str, ...] | None = None  # for factors: the group of look-alike motifs that each came from
    weights: tuple[float, ...] | None = None
    source: str = "gene list"
    notices: tuple[str, ...] = ()
    # For a ranking of factors: how strong each is, on the scale of z; 1 if more active, -1 if less, 0 if unknown.
    scores: tuple[float, ...] | None = None
    signs: tuple[int, ...] | None = None
    q_values: tuple[float, ...] | None = None


@dataclass(frozen=True, eq=False)
class Expression(Brief):
    """`table` has the columns gene, symbol (empty if not given), log2_fold_change and padj (NaN if untested).

    It may have mean_expression, on any rising scale.
    """

    table: pd.DataFrame
    source: str = "expression table"
    notices: tuple[str, ...] = ()

    def by_symbol(self) -> pd.DataFrame:
        """Each gene's most significant row, under its symbol or else its id."""
        table = self.table.assign(key=self.table.symbol.where(self.table.symbol != "", self.table.gene))
        return table.sort_values(["padj", "key", "log2_fold_change"]).drop_duplicates("key").set_index("key")


@dataclass(frozen=True, eq=False)
class Annotation(Brief):
    """One row per gene: gene, symbol, chrom, tss (0-based), strand, and aliases (a tuple of its other ids)."""

    table: pd.DataFrame
    source: str = "annotation"
    notices: tuple[str, ...] = ()
    transcripts: pd.DataFrame | None = None  # gene, chrom, start, end, strand, has_exons; None for ready promoters
    exons: pd.DataFrame | None = None  # chrom, start, end
