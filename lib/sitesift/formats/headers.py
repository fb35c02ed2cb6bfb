"""Finding a table's header, and the role of each name in it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import islice

from sitesift.formats.layouts import GENES, LAYOUTS, PLACE, Kind, Layout
from sitesift.formats.table import Table, is_measurement, key, number, usual_width

Wanted = Mapping[str, tuple[str, ...]]  # the user's column names or numbers, by role
_COLUMN_NUMBER = re.compile(r"c?([1-9]\d{0,5})")
# HOMER writes its command line into the first name, and pandas and readr make one up for the row names.
_NO_NAME = re.compile(r"(?i)^#cmd=.*?\||\(cmd ?=.*|^unnamed: 0$|^\.\.\.1$")
# Words that make another measure of a known name, as in abs_logFC, and so label no contrast.
_NO_LABELS = {"abs", "absolute", "natural", "log", "log10", "neglog10"}
_ROLES_OF_CONTRASTS = {"log2_fold_change", "ln_fold_change", "fold_change", "padj"}


def by_header(table: Table, kind: Kind, wanted: Wanted) -> Table | None:
    """The table below the first row that names the columns which this kind needs."""
    width, is_below_data = usual_width(table.rows), False
    numbered = {role for role, names in wanted.items() if all(map(_COLUMN_NUMBER.fullmatch, names))}
    for at, (_, cells) in enumerate(table.rows):
        has_numbers = sum(number(cell) is not None for cell in cells[1:3]) == 2 and is_below_data
        if len(cells) >= min(2, width) and not has_numbers:
            known = under_header(table, at, kind, wanted)
            named = {role for role, column in known.columns.items() if column >= 0} - numbered
            if len(cells) > 1 and not is_below_data:
                named |= {labelled(name, known.names)[0] for name in cells} & _ROLES_OF_CONTRASTS
            for needs in kind.needed:
                # Words such as gene, ID and X also occur as data and in titles, so one name alone is weak evidence.
                is_plausible = not is_below_data and len(cells) >= width - 1 and not _is_data(known, needs)
                if needs <= named | numbered and len(needs & named) >= (1 if is_plausible else 2):
                    return known
        is_title = cells[0].startswith("#") or any(" " in cell or not cell for cell in cells) or len(cells) < width
        is_below_data |= not is_title
    return None


def _is_data(table: Table, roles: set[str]) -> bool:
    """Whether the supposed name of a role's column is a gene or a place, or recurs among that column's values."""
    names = {table.header[at]: table.texts(at) for role, at in table.columns.items() if role in roles and at >= 0}
    recurs = len(table.header) > 1 and any(name and name in cells for name, cells in names.items())
    return recurs or table.header == ("TF",) or "X" in names or any(map(PLACE.fullmatch, names))


def under_header(table: Table, at: int, kind: Kind, wanted: Wanted) -> Table:
    """The table as it would be if row `at` were its header."""
    line, header = table.rows[at]
    below = [row for row in table.rows[at + 1 :] if not row[1][0].startswith("#")]
    firsts = [cells[0] for _, cells in below if len(cells) == len(header) + 1]
    if 2 * len(firsts) > len(below) and not header[0].startswith("#"):
        if any(map(is_measurement, firsts)):
            header = (*header, "")
        elif 2 * len(set(firsts)) > len(below):
            header = ("", *header)  # R leaves the column of row names, which are distinct, out of the header
    table = with_named(replace(table, header=header, rows=below, first_line=line + 1), wanted)
    keys = [key(_NO_NAME.sub("", name)) for name in header]
    layouts = _layouts(keys, kind, table)

    columns = dict(table.columns)
    names: dict[str, str] = {}
    for roles in (*(layout.roles for layout in layouts), kind.roles):
        taken = set(columns.values())
        for role, usual in roles.items():
            names |= {name: role for name in _keys(usual) if name not in names}
            found = [keys.index(name) for name in _keys(usual) if name in keys]
            if role == "place":  # its cells tell it, so it may be the first column, or one without name
                nameless = [at for at, name in enumerate(keys) if at == 0 or not name]
                found = [at for at in (*found, *nameless) if any(map(PLACE.fullmatch, table.texts(at)[: len(header)]))]
            free = [at for at in found if at not in taken]
            if free and role not in columns and role not in wanted:
                columns[role] = free[0]
    base = next((layout.base for layout in layouts if layout.base is not None), None)
    name = layouts[0].name if layouts else "table with a header"
    return replace(table, columns=columns, layout=name, base=base, names=names)


def _layouts(keys: list[str], kind: Kind, table: Table) -> list[Layout]:
    """Those of this kind that the header's names show. One of our own results is refused as any other kind."""
    every = set(keys)

    def shows(mark: str) -> bool:
        if mark.startswith("*"):
            return any(name.endswith(tuple(_keys(mark))) for name in every)
        return keys[0] in _keys(mark) if mark.startswith("^") else not every.isdisjoint(_keys(mark))

    shown = [layout for layout in LAYOUTS if layout.marks and all(map(shows, layout.marks.split(", ")))]
    if shown and shown[0].ours and kind not in shown[0].kinds and not kind.ours:
        lists = "Its list of targets" if shown[0].name.endswith("Peak targets") else "Site enrichment's factors table"
        advice = f" {lists} has the chosen genes." if kind is GENES else ""
        raise table.error(f"this is sitesift's {shown[0].name}, which is no {kind.name}.{advice}")
    return [layout for layout in shown if kind in layout.kinds]


@cache
def _keys(names: str) -> list[str]:
    return [key(name) for name in re.split(r", |\|", names)]


def with_named(table: Table, wanted: Wanted) -> Table:
    """The table with the roles that the user gave, whose column is -1 if there is none such."""
    named = {role: tuple(_column(name, table) for name in names) for role, names in wanted.items()}
    columns = {role: at for role, at in table.columns.items() if role not in named}
    return replace(table, named=named, columns=columns | {role: found[0] for role, found in named.items() if found})


def _column(name: str, table: Table) -> int:
    keys = [key(one) for one in table.header]
    if name in table.header:
        return table.header.index(name)
    if key(name) and key(name) in keys:
        return keys.index(key(name))
    width = max(len(table.header), *(len(cells) for _, cells in table.rows), 0)
    counted_from_1 = _COLUMN_NUMBER.fullmatch(name)
    return int(counted_from_1[1]) - 1 if counted_from_1 and int(counted_from_1[1]) <= width else -1


def labelled(name: str, known: Mapping[str, str]) -> tuple[str, str]:
    """The role of a column whose name is a known one, perhaps with a contrast's label before or after it.

    >>> [labelled(name, {"logfc": "value"}) for name in ("logFC", "logFC.A_B", "day 2: log FC", "analogFC")]
    [('value', ''), ('value', 'A_B'), ('value', 'day 2'), ('', '')]
    """
    gaps = [gap.span() for gap in islice(re.finditer(r"[\W_]+", name[:200]), 30)]
    ways = [(name, ""), *((name[:a], name[b:]) for a, b in gaps), *((name[b:], name[:a]) for a, b in gaps)]
    fitting = [(key(own), label) for own, label in ways if key(own) in known and (len(key(own)) > 1 or not label)]
    own, label = max(fitting, key=lambda way: len(way[0]), default=("", ""))
    return ("", "") if key(label) in _NO_LABELS else (known.get(own, ""), label)
