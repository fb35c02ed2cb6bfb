"""The rule for which genes or peaks of a differential table changed, and which did not."""

from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from sitesift.core.errors import InputError
from sitesift.core.options import Options, argument, option
from sitesift.core.regions import Regions
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, listed

ALL_PEAKS_COUNT = "This is a differential table, but all its peaks count here, whether they changed or not."
_FEWEST_UNCHANGED = 20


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


def split_peaks(
    yes: Regions | SequenceSet, no: Regions | SequenceSet | None = None, options: ChangeOptions | None = None
) -> tuple[Regions | SequenceSet, Regions | SequenceSet | None]:
    """A differential table's changed peaks as Yes and, unless a No is given, its unchanged ones as No.

    Other sets come back as they are. A table with hardly any unchanged peaks, as DiffBind's by default, gives no No.
    """
    options = options or ChangeOptions()
    if not isinstance(yes, Regions) or "log2_fold_change" not in yes.table:
        return yes, no
    if "padj" not in yes.table:
        raise InputError(
            "its peaks rise and fall, but no column is known to be their adjusted p-value. Name it with "
            f"{argument('column')}, as in padj=NAME. The entry log2_fold_change= takes all peaks as one set.",
            yes.source,
        )
    changed, unchanged = options.changed(yes.table), options.unchanged(yes.table)
    verb = {"up": "gain", "down": "lose", "both": "change"}[options.direction]
    rule = f"{verb} more than {2**options.min_log2_fold_change:.3g}-fold at adjusted p < {options.max_padj:g}"
    if not changed.any():
        choices = listed(map(argument, ("direction", "max_padj", "min_log2_fold_change")))
        raise InputError(f"none of its {counted(len(yes), 'peak')} {rule}. The rule is set by {choices}.", yes.source)
    peaks = yes.table.drop(columns=["log2_fold_change", "padj"])
    notice = f"Of the differential table's {counted(len(yes), 'peak')}, Yes are the {changed.sum():,} that {rule}"
    if no is None and unchanged.sum() >= max(_FEWEST_UNCHANGED, changed.sum() / 10):
        no = replace(yes, table=peaks[unchanged].reset_index(drop=True), notices=())
        notice += f", and No the {len(no):,} unchanged ones"
    elif no is None:
        notice += f". Its {unchanged.sum():,} unchanged ones are too few for a No set"
    notices = (*(one for one in yes.notices if one != ALL_PEAKS_COUNT), f"{notice}.")
    return replace(yes, table=peaks[changed].reset_index(drop=True), notices=notices), no
