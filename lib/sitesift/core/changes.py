"""Tables of change: genes or regions under one or more contrasts, and the rule for which of them changed."""

from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from sitesift.core.brief import Brief
from sitesift.core.errors import InputError
from sitesift.core.options import Options, argument, option
from sitesift.core.regions import Regions
from sitesift.core.wording import counted


@dataclass(frozen=True, eq=False)
class Contrasts(Brief):
    """Genes or regions under every contrast, cluster or condition of a table.

    `table` has a row for each of them in each contrast: gene and symbol, or the columns of Regions, then contrast,
    value and padj (NaN if untested or not given). The value is a log2 fold change if the `measure` is "change", a
    condition's own number if it is "level", and NaN if the table only gives each row a "label".
    """

    table: pd.DataFrame
    measure: Literal["change", "level", "label"]
    source: str = "table"
    notices: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return sorted(self.table.contrast.unique())


@dataclass(frozen=True, kw_only=True)
class ChangeOptions(Options):
    direction: Literal["up", "down", "both"] = option("up", "Which changed rows of a differential table are Yes.")
    max_padj: float = option(0.05, "A changed row's adjusted p-value is below this.", 0, 1)
    min_log2_fold_change: float = option(1.0, "A changed row changes by more than this; 1 is twofold.", 0, 100)

    def changed(self, table: pd.DataFrame) -> pd.Series:
        """Which rows are Yes, by their log2_fold_change and padj."""
        change = table.log2_fold_change
        wanted = {"up": change, "down": -change, "both": change.abs()}[self.direction]
        return (table.padj < self.max_padj) & (wanted > self.min_log2_fold_change)

    def unchanged(self, table: pd.DataFrame) -> pd.Series:
        """Which rows are No. A stricter rule for Yes does not move changed rows there."""
        is_small = table.log2_fold_change.abs() <= (self.min_log2_fold_change or 1)
        return (table.padj >= max(self.max_padj, 0.05)) & is_small


def split_peaks(peaks: Regions, options: ChangeOptions | None = None) -> tuple[Regions, Regions | None]:
    """The changed and the unchanged peaks of a differential table. Other peaks are all Yes, and have no No.

    A table of changed peaks alone, as DiffBind writes by default, has no No either.
    """
    options = options or ChangeOptions()
    if "padj" not in peaks.table:
        return peaks, None
    changed, unchanged = options.changed(peaks.table), options.unchanged(peaks.table)
    verb = {"up": "gain", "down": "lose", "both": "change by"}[options.direction]
    rule = f"{verb} more than {2**options.min_log2_fold_change:.3g}-fold at adjusted p < {options.max_padj:g}"
    if not changed.any():
        choices = f"{argument('direction')}, {argument('max_padj')} and {argument('min_log2_fold_change')}"
        raise InputError(f"none of its {len(peaks):,} peaks {rule}. The rule is set by {choices}.", peaks.source)
    notice = (
        f"Of {counted(len(peaks), 'peak')} in the differential table, {changed.sum():,} {rule} and are Yes, "
        f"{unchanged.sum():,} are unchanged, and {(~changed & ~unchanged).sum():,} are neither."
    )
    yes, no = (peaks.table[rows].reset_index(drop=True) for rows in (changed, unchanged))
    no_peaks = replace(peaks, table=no, notices=()) if len(no) else None
    return replace(peaks, table=yes, notices=(*peaks.notices, notice)), no_peaks
