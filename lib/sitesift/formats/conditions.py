"""All contrasts, clusters or conditions of a table of genes or regions at once."""

import re
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.core import limits
from sitesift.core.conditions import Conditions, distinct_rows
from sitesift.core.genes import GeneList
from sitesift.core.regions import Regions
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples
from sitesift.formats.columns import Columns, read_table
from sitesift.formats.comparisons import Change, adjusted_p, changes, choose, contrasts, refuse_unnamed_contrasts
from sitesift.formats.files import PathLike
from sitesift.formats.genes import gene_names, read_gene_list
from sitesift.formats.layouts import CHANGES, PEAKS
from sitesift.formats.peaks import places, read_regions
from sitesift.formats.table import MISSING, Table, key, whole_number

_LABELS = re.compile(r".*(cluster|kmeans|module)(s|id|number)?|group|label|class|state|set")
_NO_CONDITIONS = re.compile(r"width|length|gc|basemean|aveexpr|logcpm|start|end|entrez.*|(log)?p(val|value)?")
_PLAIN_LAYOUTS = ("", "BED", "positions", "table with a header", "GRanges", "SAF, featureCounts")
_SAMPLE = 200  # rows by which a column's kind is told
_ROWS_PER_LABEL = 3  # on average; a column with more labels than this allows holds names
_MOSTLY_CHANGED = 0.9  # of a contrast's rows at adjusted p <= 0.1: the others were filtered out


def read_conditions(
    path: PathLike,
    of: Literal["genes", "regions"] | None = None,
    *,
    columns: Columns | None = None,
    contrast: str | None = None,
) -> Conditions:
    """A table with fold changes, with cluster labels, or with a column of values for each condition; or peaks alone.

    Unless `of` says what the rows are, they are regions if the table gives places, and else genes.
    """
    table = read_table(path, CHANGES if of == "genes" else PEAKS, columns)
    if of is None and not (table.has("chrom") and table.has("start") or table.has("place")):
        return read_conditions(path, "genes", columns=columns, contrast=contrast)
    if not len(table):
        raise table.error(f"there are no {of or 'regions'} in this table.")
    rows = gene_names(table) if of == "genes" else places(table)
    found = changes(table)
    conditions = _of_changes(table, rows, found) if found else _of_other_columns(table, rows)
    if contrast is None:
        return conditions
    return replace(conditions, values=conditions.values[[choose(table, list(conditions.values), contrast)]])


def read_set(
    path: PathLike, of: Literal["genes", "regions"], *, columns: Columns | None = None, contrast: str | None = None
) -> Regions | SequenceSet | GeneList | Conditions:
    """Peaks, sequences or a list of genes. A table of fold changes is no set, as its rises and falls must not mix."""
    if of == "regions":
        regions = read_regions(path, columns=columns, contrast=contrast)
        if isinstance(regions, SequenceSet) or "log2_fold_change" not in regions.table:
            return regions
    elif not changes(read_table(path, CHANGES, columns)):
        return read_gene_list(path, columns=columns, contrast=contrast)
    return read_conditions(path, of, columns=columns, contrast=contrast)


def _of_changes(table: Table, rows: pd.DataFrame, found: list[Change]) -> Conditions:
    if not table.has("contrast"):
        refuse_unnamed_contrasts(table, list(rows.iloc[:, :2].itertuples(index=False, name=None)))
    distinct, which = distinct_rows(rows)
    every = contrasts(table, found)
    _refuse_large(table, len(distinct), len(every))
    values = {}
    selections = []
    for name, (own, change) in sorted(every.items()):
        assert change is not None
        part = table.take(own)
        means = pd.Series(_finite(change.log2(part))).groupby(which[own]).mean()
        # Seurat lists only each cluster's markers, and many tables are cut down to their significant rows.
        is_selection = 2 * len(means) <= len(distinct) or (adjusted_p(part, change) <= 0.1).mean() >= _MOSTLY_CHANGED
        values[name or change.label or "change"] = means.reindex(distinct.index, fill_value=0 if is_selection else None)
        selections.append(is_selection)
    notices = table.notices
    if all(selections) and ("gene" in rows or len(every) > 1):
        notices += ("The table lists only what changed, so all that a contrast does not list counts as unchanged.",)
    return Conditions(distinct, pd.DataFrame(values), "change", table.source, notices, all(selections))


def _of_other_columns(table: Table, rows: pd.DataFrame) -> Conditions:
    if table.has("contrast"):
        return _of_labels(table, rows, table.column("contrast"))
    if table.has("strength") and table.layout not in _PLAIN_LAYOUTS:
        return _of_strength(table, rows)

    free = _free_columns(table, rows)
    numeric = [at for at in free if _is_numeric(table, at) and not _NO_CONDITIONS.fullmatch(key(table.title(at)))]
    labels = [at for at in free if _LABELS.fullmatch(key(table.title(at)))]
    if not labels and (not numeric or not table.header):
        labels = [at for at in free if not _is_numeric(table, at) and _has_few_values(table, at)]
    if len(labels) > 1:
        raise table.lacks(f"the clusters may be in any of {examples(map(table.title, labels))}", "contrast")
    if labels:
        return _of_labels(table, rows, labels[0])
    if numeric == [table.columns.get("strength")]:
        return _of_strength(table, rows)
    if not numeric:
        raise table.lacks("there are no fold changes, cluster labels or columns of values", "contrast")
    if empty := [table.title(at) for at in free if at not in numeric and _is_empty(table, at)]:
        table = replace(table, notices=(*table.notices, f"Left out the columns without any value: {examples(empty)}."))
    return _of_values(table, rows, numeric)


def _free_columns(table: Table, rows: pd.DataFrame) -> list[int]:
    """Those that do not tell the gene or the place. Whatever follows a BED file's third column may be a value."""
    taken = {at for role, at in table.columns.items() if role not in ("name", "strength", "strand")}
    if table.header and table.has("name"):
        taken.add(table.column("name"))
    if table.has("strand") and set(table.texts("strand")) <= {"+", "-", ".", "*", ""}:
        taken.add(table.column("strand"))
    is_row_names = "gene" in rows and not table.has("gene") and not table.has("symbol")
    if is_row_names or table.has_row_names:
        taken.add(0)
    width = len(table.header) or max(len(cells) for _, cells in table.rows)
    return [at for at in range(width) if at not in taken]


def _of_values(table: Table, rows: pd.DataFrame, columns: list[int]) -> Conditions:
    names = pd.Index([table.header[at] if any(table.header[at : at + 1]) else table.title(at) for at in columns])
    if names.has_duplicates:
        raise table.error(f"several columns are named {examples(names[names.duplicated()])}.")
    _refuse_large(table, len(rows), len(columns))
    values = pd.DataFrame(_finite(_numbers(table, columns)), columns=names)
    distinct, which = distinct_rows(rows)
    notices = table.notices
    if repeats := len(rows) - len(distinct):
        notices += (f"Averaged {counted(repeats, 'row')} with another of the same gene or region.",)
    return Conditions(distinct, values.groupby(which).mean(), "value", table.source, notices)


def _numbers(table: Table, columns: list[int]) -> np.ndarray:
    """[row, column]. Plain numbers are read row by row, as they lie in memory, which is several times faster."""
    try:
        cells = [row[at] for _, row in table.rows for at in columns]
        return np.array(cells, float).reshape(len(table), len(columns))
    except (ValueError, IndexError):
        texts = [table.texts(at) for at in columns]
    if _are_counts([cell for column in texts for cell in column]):
        return np.array([[whole_number(cell) for cell in column] for column in texts], float).T
    return np.column_stack([table.numbers(at) for at in columns])


def _are_counts(cells: list[str]) -> bool:
    """Whether 2,520 is a count among others such as 771, and no number with a decimal comma."""
    wholes = (whole_number(cell) for cell in cells if cell.lower() not in MISSING)
    are_whole = all(value is not None and value.is_integer() for value in wholes)
    return are_whole and any(cell.isdecimal() and int(cell) > 0 for cell in cells)


def _of_labels(table: Table, rows: pd.DataFrame, column: int) -> Conditions:
    """Rows without a label are in no cluster, and so among the rest for each."""
    written = pd.Series(table.texts(column))
    usual = written.value_counts().sort_index().sort_values(kind="stable").index  # the commonest spelling comes last
    labels = written.str.casefold().map({label.casefold(): label for label in usual})
    codes, names = pd.factorize(labels.mask(labels.isin(["", "NA", "."])), sort=True)
    distinct, which = distinct_rows(rows)
    _refuse_large(table, len(distinct), len(names))
    members = np.zeros((len(distinct), len(names)))
    members[which[codes >= 0], codes[codes >= 0]] = 1
    notices = table.notices
    if len(respelled := written[written != labels]):
        notices += (f"Labels that differ only in letter case were taken as one: {examples(sorted(respelled))}.",)
    if unlabelled := (codes < 0).sum():
        notices += (f"There is no label in {counted(unlabelled, 'row')}; they count as outside every cluster.",)
    return Conditions(distinct, pd.DataFrame(members, columns=names), "label", table.source, notices)


def _of_strength(table: Table, rows: pd.DataFrame) -> Conditions:
    distinct, which = distinct_rows(rows)
    return Conditions(distinct, rows[["strength"]].groupby(which).max(), "strength", table.source, table.notices)


def _finite(values: np.ndarray) -> np.ndarray:
    """An infinite change, from a count of 0, becomes the largest finite one."""
    largest = np.abs(values).max(axis=0, initial=1, where=np.isfinite(values))
    return values.clip(-largest, largest)


def _is_numeric(table: Table, column: int) -> bool:
    spread = table.take(range(0, len(table), -(-len(table) // _SAMPLE)))
    cells = [cell for cell in spread.texts(column) if cell.lower() not in MISSING]
    cells = cells or [cell for cell in table.texts(column) if cell.lower() not in MISSING]
    return 2 * sum(whole_number(cell) is not None for cell in cells) > len(cells)


def _is_empty(table: Table, column: int) -> bool:
    """Whether it has a name, and nothing below it."""
    return any(table.header[column : column + 1]) and all(cell.lower() in MISSING for cell in table.texts(column))


def _has_few_values(table: Table, column: int) -> bool:
    return 1 < len(set(table.texts(column))) <= len(table) / _ROWS_PER_LABEL


def _refuse_large(table: Table, rows: int, conditions: int) -> None:
    limits.refuse_past(limits.CONDITIONS, conditions, "conditions", table.source)
    limits.refuse_past(limits.CONDITION_VALUES, rows * conditions, "rows times conditions", table.source)
