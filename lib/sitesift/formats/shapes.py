"""Telling a table without a header by the shape of its rows: which cells are numbers, strands and places."""

import re
from collections import Counter
from dataclasses import replace

from sitesift.core.wording import counted
from sitesift.formats.headers import Wanted, with_named
from sitesift.formats.layouts import LAYOUTS, PLACE, Cells, Kind, Layout
from sitesift.formats.table import MISSING, Row, Table, key, usual_width, whole_number

_NAMELESS = re.compile(r"(v|x|c|col|column|unnamed)?\d*")  # what R, pandas and spreadsheets call a nameless column


def by_shape(table: Table, kind: Kind, wanted: Wanted) -> Table | None:
    """The table in the first layout that its rows fit, unless a header or the user says what its columns are."""
    rows = [row for row in table.rows if not re.match(f"#|{kind.skipped}", row[1][0])]
    header, titles = header_of_numbers(rows), _titles(rows)
    has_names = header is not None and not all(_NAMELESS.fullmatch(key(name)) for name in rows[header][1])
    table = replace(table, rows=rows[titles:])
    layout = _fitting([cells for _, cells in table.rows], kind)
    if layout is None or has_names or any(needs <= wanted.keys() for needs in kind.needed):
        return None
    if layout.refusal:
        raise table.error(layout.refusal, 0)
    columns = {role: at for at, role in enumerate(layout.order.split()) if role != "-"}
    notices = (f"Skipped {counted(titles, 'line')} of text above the first row.",) if titles else ()
    table = replace(table, columns=columns, layout=layout.name, base=layout.base, first_line=table.rows[0][0])
    return with_named(replace(table, notices=notices), wanted)


def header_of_numbers(rows: list[Row]) -> int | None:
    """The row that must be a header, whatever its names, because it has text where all rows below have numbers."""
    at = _titles(rows) - 1
    if at < 0 or len(rows[at][1]) < max(2, usual_width(rows) - 1):
        return None
    columns = zip(*(_shape(cells).ljust(30, "m") for _, cells in rows[at + 1 :]), strict=True)
    return at if any("t" not in column and {"n", "p"} & set(column) for column in columns) else None


def _titles(rows: list[Row]) -> int:
    """How many rows stand above the first one with data. pandas' header 0, 1, 2... is among them."""
    least = min(3, usual_width(rows))
    for at, (_, cells) in enumerate(rows):
        shape = _shape(cells)
        counts_columns = cells == tuple(map(str, range(len(cells))))
        if shape[0] == "p" or "n" in shape and len(shape) >= least and not counts_columns:
            return at
    return 0


def _shape(cells: Cells) -> str:
    """A letter for each of the first cells.

    >>> _shape(["chr1", "1,000", "2.5", "NA", "+", "chr1:101-200"])
    'tnnmsp'
    """

    def letter(cell: str) -> str:
        if cell in ("+", "-", ".", "*"):
            return "s"
        if cell.lower() in MISSING:
            return "m"
        is_number = whole_number(cell) is not None or re.fullmatch(r"\d+(;\d+)+", cell)  # TRRUST lists PubMed ids
        return "n" if is_number else "p" if PLACE.fullmatch(cell) else "t"

    return "".join(map(letter, cells[:30]))


def _fitting(rows: list[Cells], kind: Kind) -> Layout | None:
    """The first layout that most of the whole rows fit. A damaged row is reported later, with its line."""
    widths = Counter(map(len, rows))
    width = max((width for width, count in widths.items() if 10 * count >= max(widths.values())), default=0)
    shaped = [(cells, _shape(cells)) for cells in rows if len(cells) == width]
    for layout in (one for one in LAYOUTS if one.shape and kind in one.kinds):
        fitting = [cells for cells, shape in shaped if re.fullmatch(layout.shape, shape)]
        if fitting and 2 * len(fitting) >= len(shaped) and (layout.check is None or layout.check(fitting)):
            return layout
    return None
