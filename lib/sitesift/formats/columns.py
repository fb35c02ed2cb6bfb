"""Reading a table. Its columns get their roles from the user, else from its header, else from its rows' shape."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

from sitesift.core import limits
from sitesift.core.errors import OptionError
from sitesift.core.options import argument
from sitesift.core.wording import counted, examples, shortened
from sitesift.formats.files import PathLike, Text, open_text
from sitesift.formats.headers import Wanted, by_header, under_header, with_named
from sitesift.formats.layouts import LAYOUTS, PEAKS, Kind
from sitesift.formats.shapes import by_shape, header_of_numbers
from sitesift.formats.table import Row, Table, separators, split_rows, usual_width

# For each role a column's name or its number from 1; several where a role has several, and "" for none.
Columns = Mapping[str, str | int | Sequence[str]]
_SAMPLE = 200  # lines by which a table is told


def read_table(path: PathLike, kind: Kind, columns: Columns | None = None) -> Table:
    with open_text(path) as text:
        return parse_table(text, kind, columns)


def parse_table(text: Text, kind: Kind, columns: Columns | None = None) -> Table:
    """The table's rows and roles. One whose layout is unknown comes whole, with no roles but those of `columns`."""
    lines = iter(text)
    sample = list(islice(lines, _SAMPLE))
    separator, table = _recognised(sample, text.source, kind, _wanted(kind, columns or {}))
    headers = table.header, table.header[not any(table.header[:1]) :]  # these recur where tables were joined
    skipped = re.compile(kind.skipped)
    rows: list[Row] = []
    for line, cells in split_rows(chain(sample, lines), separator, sample):
        if line >= table.first_line and cells not in headers and not skipped.match(cells[0]):
            rows.append((line, cells))
            if kind is PEAKS:
                limits.refuse_past(limits.REGIONS, len(rows), "peaks", text.source)
    return _without_comments(replace(table, rows=rows), separator)


def _wanted(kind: Kind, columns: Columns) -> Wanted:
    """The user's names for this kind's roles. Those of other kinds are meant for a command's other tables."""
    known = {role for layout in LAYOUTS for one in (kind, *layout.kinds) for role in one.roles}
    if unknown := columns.keys() - known:
        roles = ", ".join(kind.roles)
        raise OptionError(f"{argument('column')}: {examples(unknown)} is no role. A {kind.name} has {roles}.")
    given = {role: (names,) if isinstance(names, str | int) else names for role, names in columns.items()}
    return {role: tuple(str(name) for name in given[role] if name != "") for role in given if role in kind.roles}


def _recognised(sample: list[tuple[int, str]], source: str, kind: Kind, wanted: Wanted) -> tuple[str, Table]:
    """The separator, and what the first lines tell. A header wins over a shape, and either settles the separator."""
    tables = {one: Table(source, list(split_rows(sample, one, sample))) for one in separators(sample)}
    ways = (by_header, by_shape, _by_user)
    tried = ((separator, way(table, kind, wanted)) for way in ways for separator, table in tables.items())
    separator, table = next((separator, table) for separator, table in tried if table is not None)
    for role, found in table.named.items():
        if -1 in found:
            raise table.lacks(f"there is no column {shortened(wanted[role][found.index(-1)])!r}", role)
    return separator, table


def _by_user(table: Table, kind: Kind, wanted: Wanted) -> Table:
    """A table of no known layout."""
    table = replace(table, rows=[row for row in table.rows if not row[1][0].startswith("#")])
    at = header_of_numbers(table.rows)
    return with_named(table, wanted) if at is None else under_header(table, at, kind, wanted)


def _without_comments(table: Table, separator: str) -> Table:
    """A row that starts with # is a comment, unless it stands among the data and is as wide, as for a name like #1."""
    width = max(2, usual_width(table.rows))
    may_be_wider = not table.header or table.header[0].startswith("#")  # BED files often name their first columns only
    rows: list[Row] = []
    comments = []
    for index, (line, cells) in enumerate(table.rows):
        is_among_data = bool(table.header or rows)
        looks_like_data = is_among_data and len(cells) >= width and separator != " "
        if cells[0].startswith("#") and not looks_like_data:
            comments += [" ".join(cells)] if is_among_data else []
        elif len(cells) > len(table.header) and not may_be_wider:
            problem = f"this row has {len(cells)} cells, but the header names {len(table.header)} columns."
            raise table.error(problem, index)
        else:
            rows.append((line, cells))
    notice = f"Skipped {counted(len(comments), 'comment')} among the rows: {examples(comments)}."
    return replace(table, rows=rows, notices=(*table.notices, notice) if comments else table.notices)
