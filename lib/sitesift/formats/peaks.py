"""Peak files of any caller, as 0-based half-open intervals with one absolute summit each."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from sitesift.core.changes import ALL_PEAKS_COUNT
from sitesift.core.regions import Regions
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import shortened
from sitesift.formats.columns import Columns, parse_table
from sitesift.formats.comparisons import Change, adjusted_p, changes, one_contrast, refuse_unnamed_contrasts
from sitesift.formats.fasta import is_fasta, parse_sequences
from sitesift.formats.files import PathLike, Text, open_text
from sitesift.formats.layouts import PEAKS, PLACE
from sitesift.formats.table import MISSING, Table, number, whole_number

_CENTRED = ("HOMER", "SISSRs")  # these callers mean the midpoint to be the binding site


def read_peaks(
    path: PathLike, may_be_empty: bool = False, *, columns: Columns | None = None, contrast: str | None = None
) -> Regions:
    """Peaks in BED, narrowPeak or any known layout. Those of a differential table keep log2_fold_change and padj."""
    with open_text(path) as text:
        return parse_peaks(text, may_be_empty, columns, contrast)


def read_regions(
    path: PathLike, *, columns: Columns | None = None, contrast: str | None = None
) -> Regions | SequenceSet:
    """Peaks or FASTA sequences, whichever the file holds."""
    with open_text(path) as text:
        return parse_sequences(text) if is_fasta(text) else parse_peaks(text, False, columns, contrast)


def parse_peaks(
    text: Text, may_be_empty: bool = False, columns: Columns | None = None, contrast: str | None = None
) -> Regions:
    if is_fasta(text):
        raise text.error("this is FASTA, not a peak file. Give it as sequences, or as the genome if it is one.")
    table = _unpacked(parse_table(text, PEAKS, columns))
    if not len(table) and not may_be_empty:
        raise text.error("there are no peaks in this file.")
    found = changes(table)
    is_differential = any(_is_differential(table, one) for one in found)
    table, change = one_contrast(table, found if is_differential else [], contrast)
    peaks, layout, notices = places(table), table.layout or "BED", table.notices
    if change:
        peaks["log2_fold_change"] = change.log2(table)
        if "padj" in change.tests:
            peaks["padj"] = adjusted_p(table, change)
        notices += (ALL_PEAKS_COUNT,)
        refuse_unnamed_contrasts(table, list(zip(peaks.chrom, peaks.start, strict=True)))
    if layout == "narrowPeak" and not table.header and not table.named and _summits_are_counts(peaks):
        peaks, layout = peaks.assign(summit=(peaks.start + peaks.end) // 2, has_summit=False), "BED"
        notices += ("Column 10 would put nearly every summit at its peak's start, so it was not taken for one.",)
    first = ["chrom", "summit", "start", "end", "strength"]
    peaks = peaks.sort_values([*first, *peaks.columns.drop(first)], ignore_index=True)
    return Regions(peaks, text.source, layout, notices)


def _is_differential(table: Table, change: Change) -> bool:
    """Whether the peaks rise and fall, or have a tested log fold change. A peak caller's enrichments only rise."""
    is_ratio = change.role == "fold_change"
    values = np.array([number(cell) for cell in table.texts(change.column)], float)
    unchanged = 1 if is_ratio else 0
    goes_both_ways = (values > unchanged).any() and (values < unchanged).any()
    return bool(goes_both_ways) or ("padj" in change.tests and not is_ratio)


def _unpacked(table: Table) -> Table:
    """Galaxy's DiffBind packs its results into one cell: width, three concentrations, Fold, p-value and FDR."""
    results = [cell.split("|") for cell in table.optional("packed_results")] if table.has("packed_results") else []
    if not results or set(table.optional("name")) != {"DiffBind"} or min(map(len, results)) < 7:
        return table
    width = max(len(table.header), *(len(cells) for _, cells in table.rows))
    rows = [
        (line, (*cells, *[""] * (width - len(cells)), own[4], own[6]))
        for (line, cells), own in zip(table.rows, results, strict=True)
    ]
    columns = {**table.columns, "log2_fold_change": width, "padj": width + 1}
    return replace(table, rows=rows, columns=columns)


def _summits_are_counts(peaks: pd.DataFrame) -> bool:
    """Whether this is BED6 with four more columns, such as read counts, which has the shape of narrowPeak."""
    wide = peaks[peaks.has_summit & (peaks.end - peaks.start >= 50)]
    return len(wide) >= 10 and ((wide.summit - wide.start) / (wide.end - wide.start)).median() < 0.15


def places(table: Table) -> pd.DataFrame:
    """The columns of Regions, in the order of the table's rows."""
    base = table.base or 0
    if table.has("chrom") and table.has("start") and table.has("end"):
        chroms, firsts, lasts = map(table.texts, ("chrom", "start", "end"))
    elif table.has("place"):
        chroms, firsts, lasts = _parts(table, "place")
        base = 1 if table.base is None else table.base
    elif table.has("chrom") and table.has("summit"):
        chroms, firsts, lasts = table.texts("chrom"), table.texts("summit"), None
    elif len(table):
        raise table.lacks("no columns are known to be the chromosome, start and end", "chrom", "start", "end")
    else:
        chroms, firsts, lasts = [], [], []

    needed = max((table.columns.get(role, 0) for role in ("chrom", "start", "end", "offset")), default=0)
    is_short = [len(cells) <= needed for _, cells in table.rows]
    _refuse(table, is_short, f"too few columns, where {table.layout or 'this table'} has at least {needed + 1}.")
    _refuse(table, [not chrom for chrom in chroms], "the chromosome is missing.")
    starts = _coordinates(table, firsts, "start") - base
    ends = starts + 1 if lasts is None or lasts is firsts else _coordinates(table, lasts, "end")
    _refuse(table, ends < starts, "the end of this peak lies before the start.")
    summits = _summits(table, starts, ends, base)
    return pd.DataFrame(
        {
            "chrom": pd.Series(chroms, dtype=object),
            "start": starts,
            "end": ends,
            "summit": np.where(summits < 0, (starts + ends) // 2, summits),
            "has_summit": (summits >= 0) | (ends - starts <= 1) | (table.layout in _CENTRED),
            "name": pd.Series(table.optional("name", "."), dtype=object),
            "strand": pd.Series([one if one in ("+", "-") else "." for one in table.optional("strand")], dtype=object),
            "strength": np.array([number(cell) for cell in table.optional("strength", "nan")], float),
        }
    )


def _parts(table: Table, role: str) -> tuple[list[str], list[str], list[str]]:
    """The chromosomes, starts and ends of places such as chr1:101-200. For points, the ends are the starts."""
    matches = [PLACE.fullmatch(cell) for cell in table.texts(role)]
    _refuse(table, [match is None for match in matches], "expected a place such as chr1:101-200.")
    chroms, firsts, lasts = (
        [one[own] or one[point] for one in matches if one] for own, point in ((1, 4), (2, 5), (3, 5))
    )
    return chroms, firsts, firsts if firsts == lasts else lasts


def _summits(table: Table, starts: np.ndarray, ends: np.ndarray, base: int) -> np.ndarray:
    """Each peak's summit, or -1."""
    role = next((role for role in ("summit", "offset", "offset_from_1") if table.has(role)), None)
    if role is None or not len(table):
        return np.full(len(table), -1)
    cells = table.texts(role)
    if PLACE.fullmatch(cells[0]):  # SEACR gives the stretch of highest signal
        _, firsts, lasts = _parts(table, role)
        values = (_coordinates(table, firsts, "summit") + _coordinates(table, lasts, "summit")) // 2
    else:
        values = _coordinates(table, ["-1" if cell.lower() in MISSING else cell for cell in cells], "summit")
    # Programs use the name summit for positions and for offsets, but a whole column fits only one of the two.
    given = values != -1
    is_position = role == "summit" and 2 * (given & (values - base >= starts)).sum() > given.sum()
    summits = values - base if is_position else starts + values - (role == "offset_from_1")
    outside = given & ((summits < starts) | (summits > ends))  # SPP puts some summits on the end itself
    _refuse(table, outside, f"the summit {'position' if is_position else 'offset'} of this row lies outside the peak.")
    return np.where(given, summits, -1)


def _coordinates(table: Table, cells: list[str], what: str) -> np.ndarray:
    def whole(index: int, cell: str) -> int:
        value = whole_number(cell)
        if value is None or not value.is_integer() or re.fullmatch(r"[1-9]\d{0,2}\.000", cell):
            raise table.error(
                f"the {what} {shortened(cell)!r} is not an integer. Was it rounded or reformatted?", index
            )
        if abs(value) >= 1e10:
            raise table.error(f"the {what} {shortened(cell)!r} is larger than any chromosome.", index)
        return int(value)

    values = [int(cell) if cell.isdecimal() and len(cell) < 11 else whole(at, cell) for at, cell in enumerate(cells)]
    return np.array(values, np.int64)


def _refuse(table: Table, is_wrong: np.ndarray | list[bool], problem: str) -> None:
    if (wrong := np.flatnonzero(is_wrong)).size:
        raise table.error(problem, int(wrong[0]))
