"""All contrasts, clusters or conditions of a table of genes or regions at once."""

from typing import Literal

import numpy as np
import pandas as pd

from sitesift.core.changes import Contrasts
from sitesift.formats.columns import Columns, read_table
from sitesift.formats.comparisons import adjusted_p, changes, contrasts, refuse_unnamed_contrasts
from sitesift.formats.files import PathLike
from sitesift.formats.genes import gene_names
from sitesift.formats.layouts import CHANGES, PEAKS
from sitesift.formats.peaks import places
from sitesift.formats.table import MISSING, Table, key, number

_NO_CONDITIONS = ("width", "length", "basemean", "aveexpr", "logcpm")


def read_contrasts(path: PathLike, of: Literal["genes", "regions"], *, columns: Columns | None = None) -> Contrasts:
    """A table with fold changes, with a column of cluster labels, or with one column of values for each condition."""
    table = read_table(path, CHANGES if of == "genes" else PEAKS, columns)
    if not len(table):
        raise table.error(f"there are no {of} in this table.")
    rows = gene_names(table) if of == "genes" else places(table)
    if found := changes(table):
        if not table.has("contrast"):
            refuse_unnamed_contrasts(table, list(rows.iloc[:, :2].itertuples(index=False, name=None)))
        parts = []
        for name, (own, change) in contrasts(table, found).items():
            assert change is not None
            values, padj = change.log2(table.take(own)), adjusted_p(table.take(own), change)
            parts.append(rows.iloc[own].assign(contrast=name or change.label or "change", value=values, padj=padj))
        return Contrasts(pd.concat(parts, ignore_index=True), "change", table.source, table.notices)

    has_names = not table.has("gene") and not table.has("symbol") and of == "genes" or table.title(0) == "column 1"
    others = [at for at in range(has_names, len(table.header)) if at not in table.columns.values()]
    levels = [at for at in others if _is_numeric(table, at) and key(table.title(at)) not in _NO_CONDITIONS]
    if table.has("contrast") or len(others) == 1 and not levels:
        labels = table.texts("contrast" if table.has("contrast") else others[0])
        return Contrasts(rows.assign(contrast=labels, value=np.nan, padj=np.nan), "label", table.source, table.notices)
    if not levels:
        raise table.lacks("there are no fold changes, cluster labels or columns of values", "contrast")
    parts = [rows.assign(contrast=table.title(at), value=table.numbers(at), padj=np.nan) for at in levels]
    return Contrasts(pd.concat(parts, ignore_index=True), "level", table.source, table.notices)


def _is_numeric(table: Table, column: int) -> bool:
    cells = [cell for cell in table.texts(column) if cell.lower() not in MISSING]
    return 2 * sum(number(cell) is not None for cell in cells) > len(cells)
