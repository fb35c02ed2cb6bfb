"""Which column of a table has which role: by the user's word, else by the header, else by a known shape."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, islice

from sitesift.core import limits
from sitesift.core.errors import OptionError
from sitesift.core.options import argument
from sitesift.core.wording import counted, examples, shortened
from sitesift.formats.files import PathLike, Text, open_text
from sitesift.formats.layouts import LAYOUTS, PEAKS, PLACE, Cells, Kind, Layout
from sitesift.formats.table import MISSING, Row, Table, key, number, separators, split_rows, usual_width

# For each role a column's name or its number from 1; several where a role has several, and "" for none.
Columns = Mapping[str, str | int | Sequence[str]]
_SAMPLE = 200  # lines by which a table is told
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, '\xa0\u202f]\d{3})+")
_NAMELESS = re.compile(r"(v|x|c|col|column|unnamed)?\d*")  # what R, pandas and spreadsheets call a column without name


def read_table(path: PathLike, kind: Kind, columns: Columns | None = None) -> Table:
    with open_text(path) as text:
        return parse_table(text, kind, columns)


def parse_table(text: Text, kind: Kind, columns: Columns | None = None) -> Table:
    """The table's rows and roles. One whose layout is unknown comes whole, with no roles but those of `columns`."""
    lines = iter(text)
    sample = list(islice(lines, _SAMPLE))
    wanted = _wanted(kind, columns or {})
    tries = [(one, list(split_rows(sample, one, sample))) for one in separators(sample)]
    # A header wins over a shape, and either tells the separator.
    found = ((one, find(Table(text.source, rows), kind, wanted)) for find in _WAYS for one, rows in tries)
    separator, (start, table) = next((one, known) for one, known in found if known)
    headers = table.header, table.header[not any(table.header[:1]) :]  # repeated where tables were joined
    skipped = re.compile(kind.skipped)
    rows: list[Row] = []
    for row in split_rows(chain(sample, lines), separator, sample):
        if row[0] >= start and row[1] not in headers and not skipped.match(row[1][0]):
            rows.append(row)
            if kind is PEAKS:
                limits.refuse_past(limits.REGIONS, len(rows), "peaks", text.source)
    return _without_comments(replace(table, rows=rows), separator)


def labelled(name: str, known: Mapping[str, str]) -> tuple[str, str]:
    """The role of a column whose name is a known one, perhaps with a contrast's label before or after it.

    >>> [labelled(name, {"logfc": "value"}) for name in ("logFC", "logFC.A_B", "day 2: log FC", "analogFC")]
    [('value', ''), ('value', 'A_B'), ('value', 'day 2'), ('', '')]
    """
    cuts = [gap.span() for gap in islice(re.finditer(r"[\W_]+", name), 30)]
    ways = [(name, ""), *((name[:a], name[b:]) for a, b in cuts), *((name[b:], name[:a]) for a, b in cuts)]
    fitting = [(key(own), label) for own, label in ways if key(own) in known and (len(key(own)) > 1 or not label)]
    own, label = max(fitting, key=lambda way: len(way[0]), default=("", ""))
    return known[own] if own else "", label


def whole_number(cell: str) -> float | None:
    """A coordinate's value. Unlike in a measurement, a comma before three digits marks thousands."""
    return float(re.sub(r"\D", "", cell)) if _THOUSANDS.fullmatch(cell) else number(cell)


def _wanted(kind: Kind, columns: Columns) -> dict[str, tuple[str, ...]]:
    """The user's names for this kind's roles. Those of other kinds are meant for a command's other tables."""
    known = {role for layout in LAYOUTS for one in (kind, *layout.kinds) for role in one.roles}
    if unknown := columns.keys() - known:
        roles = ", ".join(kind.roles)
        raise OptionError(f"{argument('column')}: {examples(unknown)} is no role. Those of a {kind.name} are {roles}.")
    given = {role: (names,) if isinstance(names, str | int) else names for role, names in columns.items()}
    return {role: tuple(str(name) for name in given[role] if name != "") for role in given if role in kind.roles}


@cache
def _keys(names: str) -> list[str]:
    return [key(name) for name in re.split(r", |\|", names)]


def _under_header(table: Table, at: int, kind: Kind, wanted: Mapping[str, tuple[str, ...]]) -> Table:
    """The table as it would be if row `at` were its header."""
    header, below = table.rows[at][1], [row for row in table.rows[at + 1 :] if not row[1][0].startswith("#")]
    longer = {cells[0] for _, cells in below if len(cells) == len(header) + 1}
    if 2 * len(longer) > len(below) and not header[0].startswith("#"):
        header = ("", *header)  # R leaves the column of row names out of the header
    # HOMER writes its command line into the first name, and pandas calls a column without name "Unnamed: 0".
    keys = [key(re.sub(r"(?i)\(cmd=.*|^unnamed: 0$|^\.\.\.1$", "", name)) for name in header]
    shown = [
        one for one in LAYOUTS if one.marks and all(set(_keys(mark)) & set(keys) for mark in one.marks.split(", "))
    ]
    layouts = [one for one in shown if kind in one.kinds]
    if shown and shown[0].only and not layouts[:1] == shown[:1] and any(kind in one.kinds for one in LAYOUTS):
        raise table.error(f"this is sitesift's {shown[0].name}, which is no {kind.name}.")

    table = replace(table, header=header, rows=below)
    named = {role: tuple(_place_of(name, table, role) for name in names) for role, names in wanted.items()}
    columns = {role: found[0] for role, found in named.items() if found}
    names: dict[str, str] = {}
    for roles in (*(layout.roles for layout in layouts), kind.roles):
        taken = set(columns.values())
        for role, usual in roles.items():
            names |= {name: role for name in _keys(usual) if name not in names}
            found = (keys.index(name) for name in _keys(usual) if name in (keys if name else keys[:1]))
            fitting = (at for at in found if at not in taken and (role != "place" or _holds_places(table, at)))
            if role not in columns and role not in named and (column := next(fitting, None)) is not None:
                columns[role] = column
    base = next((layout.base for layout in layouts if layout.base is not None), None)
    name = layouts[0].name if layouts else "table with a header"
    return replace(table, columns=columns, layout=name, base=base, names=names, named=named)


def _holds_places(table: Table, column: int) -> bool:
    return any(PLACE.fullmatch(cell) for cell in table.texts(column)[:3])


def _place_of(name: str, table: Table, role: str) -> int:
    """The column that the user means, or -1."""
    for same in (lambda one: one == name, lambda one: key(one) == key(name) != ""):
        if found := [at for at, one in enumerate(table.header) if same(one)]:
            return found[0]
    counted_from_1 = re.fullmatch(r"c?([1-9]\d{0,5})", name)
    width = max(len(table.header), *(len(cells) for _, cells in table.rows), 0)
    return int(counted_from_1[1]) - 1 if counted_from_1 and int(counted_from_1[1]) <= width else -1


def _checked(table: Table, wanted: Mapping[str, tuple[str, ...]]) -> Table:
    for role, found in table.named.items():
        if -1 in found:
            raise table.lacks(f"there is no column {shortened(wanted[role][found.index(-1)])!r}", role)
    return table


def _by_header(table: Table, kind: Kind, wanted: Mapping[str, tuple[str, ...]]) -> tuple[int, Table] | None:
    """The first line of data and the table, if a row names the columns that this kind needs."""
    width, is_below_data = usual_width(table.rows), False
    for at, (line, cells) in enumerate(table.rows):
        if len(cells) < min(2, width) or 2 * sum(number(cell) is not None for cell in cells[:4]) > len(cells[:4]) + 1:
            continue
        known = _under_header(table, at, kind, wanted)
        numbered = {role for role, names in wanted.items() if all(re.fullmatch(r"c?\d+", name) for name in names)}
        by_name = {role for role, column in known.columns.items() if column >= 0 and role not in numbered}
        by_name |= {labelled(name, known.names)[0] for name in cells[:_SAMPLE] if len(cells) > 1} & {*_WIDE_ROLES}
        for needs in (set(one.split()) for one in kind.needs.split(", ")):
            # Words such as gene, ID and X also occur as data and in titles, so one name alone is weak evidence.
            is_plausible = not is_below_data and len(cells) >= width - 1 and not _recurs(known, needs)
            if needs <= by_name | numbered and len(needs & by_name) >= (1 if is_plausible else 2):
                return line + 1, _checked(known, wanted)
        is_title = cells[0].startswith("#") or any(" " in cell or not cell for cell in cells) or len(cells) < width
        is_below_data |= not is_title
    return None


def _recurs(table: Table, roles: set[str]) -> bool:
    """Whether what looks like the name of a role's column is a gene or a value of that column."""
    names = {table.header[at]: table.texts(at) for role, at in table.columns.items() if role in roles and at >= 0}
    is_gene = table.header == ("TF",) or "X" in names
    return is_gene or any(name and name in cells and len(table.header) > 1 for name, cells in names.items())


def _by_shape(table: Table, kind: Kind, wanted: Mapping[str, tuple[str, ...]]) -> tuple[int, Table] | None:
    """The same, if its rows have the shape of a layout without header."""
    skipped = re.compile(f"#|{kind.skipped}")
    rows = [row for row in table.rows if not skipped.match(row[1][0])]
    titles, header = _titles(rows)
    layout = _fitting([cells for _, cells in rows[len(titles) :]], kind)
    is_named = any(wanted.keys() >= set(needs.split()) for needs in kind.needs.split(", "))
    if layout is None or is_named or not all(_NAMELESS.fullmatch(key(name)) for name in header):
        return None
    start = rows[len(titles)][0]
    if layout.refusal:
        raise replace(table, rows=rows).error(layout.refusal, len(titles))
    named = _by_user(replace(table, rows=rows[len(titles) :]), kind, wanted)[1].named
    columns = {role: at for at, role in enumerate(layout.order.split()) if role != "-" and role not in named}
    columns |= {role: found[0] for role, found in named.items() if found}
    notices = (f"Skipped {counted(len(titles), 'line')} of text above the first row.",) if titles else ()
    return start, replace(table, columns=columns, layout=layout.name, base=layout.base, named=named, notices=notices)


def _titles(rows: list[Row]) -> tuple[list[Row], Cells]:
    """The rows above the first one with numbers, and the last of them if it is as wide as a header would be."""
    shapes = (_shape(cells) for _, cells in rows)
    is_data = (
        "p" in shape[:1] or "n" in shape and len(shape) > 2 and not _counts(row)
        for shape, row in zip(shapes, rows, strict=True)
    )
    titles = rows[: next((at for at, found in enumerate(is_data) if found), 0)]
    return titles, titles[-1][1] if titles and len(titles[-1][1]) >= max(3, usual_width(rows) - 1) else ()


def _counts(row: Row) -> bool:
    """Whether it is the header 0, 1, 2... that pandas gives to unnamed columns."""
    return row[1] == tuple(map(str, range(len(row[1]))))


def _shape(cells: Cells) -> str:
    def letter(cell: str) -> str:
        if cell in ("+", "-", ".", "*"):
            return "s"
        if cell.lower() in MISSING:
            return "m"
        return "n" if whole_number(cell) is not None else "p" if PLACE.fullmatch(cell) else "t"

    return "".join(map(letter, cells[:30]))


def _fitting(rows: list[Cells], kind: Kind) -> Layout | None:
    """The first layout that most of the whole rows fit. A damaged row is reported later, with its line."""
    width = max(map(len, rows), default=0)
    shaped = [(cells, _shape(cells)) for cells in rows if len(cells) == width]
    for layout in (one for one in LAYOUTS if one.shape and kind in one.kinds):
        fitting = [cells for cells, shape in shaped if re.fullmatch(layout.shape, shape)]
        if fitting and 2 * len(fitting) >= len(shaped) and (layout.check is None or layout.check(fitting)):
            return layout
    return None


def _by_user(table: Table, kind: Kind, wanted: Mapping[str, tuple[str, ...]]) -> tuple[int, Table]:
    """The same for any other table, whose columns have only the roles that the user gives them."""
    rows = [row for row in table.rows if not row[1][0].startswith("#")]
    titles, header = _titles(rows)
    if header and not _is_list(kind):
        return titles[-1][0] + 1, _checked(
            _under_header(replace(table, rows=rows), len(titles) - 1, kind, wanted), wanted
        )
    named = {role: tuple(_place_of(name, table, role) for name in names) for role, names in wanted.items()}
    columns = {role: found[0] for role, found in named.items() if found}
    return 0, _checked(replace(table, columns=columns, named=named), wanted)


def _is_list(kind: Kind) -> bool:
    return kind.needs == "gene"


def _without_comments(table: Table, separator: str) -> Table:
    """A row that starts with # is a comment, unless it stands among the data and is as wide, as for a name like #1."""
    width = usual_width(table.rows)
    rows: list[Row] = []
    comments = []
    for line, cells in table.rows:
        is_among_data = bool(table.header or rows)
        if cells[0].startswith("#") and not (is_among_data and len(cells) >= max(2, width) and separator != " "):
            comments += [" ".join(cells)] * is_among_data
        elif len(cells) > len(table.header) > 0 and not table.header[0].startswith("#"):
            problem = f"this row has {len(cells)} cells, but the header names {len(table.header)} columns."
            raise replace(table, rows=[(line, cells)]).error(problem, 0)
        else:
            rows.append((line, cells))
    notice = f"Skipped {counted(len(comments), 'comment')} among the rows: {examples(comments)}."
    return replace(table, rows=rows, notices=(*table.notices, notice) if comments else table.notices)


_WAYS = (_by_header, _by_shape, _by_user)
_WIDE_ROLES = ("log2_fold_change", "ln_fold_change", "fold_change", "padj")
