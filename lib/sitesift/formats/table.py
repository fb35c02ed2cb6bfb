"""Delimited text as programs and spreadsheets save it: any separator, quotes, titles, decimal commas."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from statistics import median_high
from unicodedata import normalize

import numpy as np

from sitesift.core.errors import InputError
from sitesift.core.options import argument
from sitesift.core.wording import shortened

Row = tuple[int, tuple[str, ...]]  # a line's number and its cells
MISSING = {"", "na", "nan", "-nan", "n/a", "#n/a", "#num!", "#div/0!", "<na>", "null", "none", "-", "."}
TRUTH = dict.fromkeys(("yes", "y", "true", "t", "1"), True) | dict.fromkeys(("no", "n", "false", "f", "0"), False)
FORMULA_START = re.compile(r"[=@]|[+-](?!$|[\d.]+$)")  # text that a spreadsheet would evaluate
_GROUPED = re.compile(r"-?\d{1,3}([., '\xa0\u202f])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+")  # as in 1,091.5
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, '\xa0\u202f]\d{3})+")
_QUOTED = re.compile(r'"[^"]*"')


def key(name: str) -> str:
    """A column's name without case, spaces or punctuation.

    >>> key("adj.P.Val"), key("#PeakID")
    ('adjpval', 'peakid')
    """
    # Perseus may put a column's type before its name, and R writes X. for a leading - or #.
    return re.sub(r"^[CNTcnt]: |^X\.(?!\d)|[\W_]", "", normalize("NFKC", name)).lower()


def number(cell: str) -> float | None:
    """A cell's number, with a decimal point or comma; None for any other text.

    >>> number("1,5"), number("1,091.5"), number("1.091,5"), number("1_0")
    (1.5, 1091.5, 1091.5, None)
    """
    if len(cell) > 5 and (grouped := _GROUPED.fullmatch(cell)):
        cell = cell.replace(grouped[1], "")
    try:
        return None if "_" in cell else float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None


def is_measurement(cell: str) -> bool:
    """Whether it is a number that can be no id: one with a sign, a fraction or an exponent."""
    return not cell.isalnum() and number(cell) is not None


def whole_number(cell: str) -> float | None:
    """A coordinate's value. Unlike in a measurement, a comma before three digits marks thousands."""
    return float(re.sub(r"\D", "", cell)) if _THOUSANDS.fullmatch(cell) else number(cell)


def separators(sample: list[tuple[int, str]]) -> list[str]:
    """The separators that most of the later lines have, likeliest first. Titles stand among the earlier lines."""
    lines = [_QUOTED.sub("x", line.strip(" ")) for _, line in sample if not line.startswith("#")]
    body = lines[len(lines) // 2 :]
    least = {"\t": 1, ";": 1, ",": 1, "|": 2, " ": 1}  # a lone bar joins an id and a symbol
    found = [*(one for one in least if 2 * sum(line.count(one) >= least[one] for line in body) > len(body)), "\t"]
    if all(re.search("[ :|]", line) and not re.search(r"\D,|,\D", line) for line in body):
        found.sort(key=lambda one: one == ",")  # every comma is within a number
    return list(dict.fromkeys(found))


def split_rows(lines: Iterable[tuple[int, str]], separator: str, sample: list[tuple[int, str]]) -> Iterator[Row]:
    """Each line's stripped cells, less the empty ones at its end. Rows without any cell are left out."""
    usual = median_high([line.count(separator) for _, line in sample] or [0])
    lines = iter(lines)
    for at, line in lines:
        # A short row with an open quote goes on in the next line. In a whole row the quote is just a stray one.
        while '"' in line and line.count('"') % 2 and line.count(separator) < usual and (more := next(lines, None)):
            line = f"{line} {more[1]}"
        cells = [cell.strip() for cell in _split(normalize("NFC", line), separator)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield at, tuple(cells)


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = line.replace("\t", " ").strip()
    if '"' in line:  # one line at a time, so that a stray quote cannot swallow the rows below it
        try:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            pass
    return line.split(None if separator == " " else separator)


def usual_width(rows: list[Row]) -> int:
    """How many cells most of the later rows have."""
    return Counter(len(cells) for _, cells in rows[len(rows) // 2 :]).most_common(1)[0][0] if rows else 0


@dataclass(frozen=True)
class Table:
    """Rows of text, and the role of each column that has one. A column is asked for by its role or its index."""

    source: str
    rows: list[Row]
    header: tuple[str, ...] = ()
    columns: Mapping[str, int] = field(default_factory=dict)  # by role
    layout: str = ""
    first_line: int = 0  # of the data
    base: int | None = None  # the coordinate of a chromosome's first base, if the layout says
    names: Mapping[str, str] = field(default_factory=dict)  # the role of each known column name, by its key
    named: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # the columns that the user gave each role
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, indices: Iterable[int]) -> "Table":
        return replace(self, rows=[self.rows[index] for index in indices])

    def has(self, role: str) -> bool:
        return role in self.columns

    @property
    def has_row_names(self) -> bool:
        """Whether the first column has no name, or the one that R, pandas or readr give such a column."""
        return bool(self.header) and (not key(self.header[0]) or self.header[0] in ("X", "Unnamed: 0", "...1"))

    def title(self, column: int) -> str:
        return shortened(self.header[column]) if any(self.header[column : column + 1]) else f"column {column + 1}"

    def column(self, role: str | int) -> int:
        if isinstance(role, str) and role not in self.columns:
            raise self.lacks(f"no column is known to be the {role}", role)
        return self.columns[role] if isinstance(role, str) else role

    def texts(self, role: str | int) -> list[str]:
        column = self.column(role)
        cells = [row[column] if column < len(row) else "" for _, row in self.rows]
        if "'" not in "".join(cells):
            return cells
        return [cell[1:] if cell[:1] == "'" and FORMULA_START.match(cell, 1) else cell for cell in cells]

    def optional(self, role: str, default: str = "") -> list[str]:
        """A column's cells, with the default where a cell or the whole column is missing."""
        return [cell or default for cell in self.texts(role)] if self.has(role) else [default] * len(self)

    def numbers(self, role: str | int, low: float = -np.inf, high: float = np.inf) -> np.ndarray:
        """A column's numbers, NaN where they are missing."""
        cells = self.texts(role)
        with suppress(ValueError):  # the usual case, many times faster
            values = np.array(["nan" if cell in MISSING or cell == "NA" else cell for cell in cells], float)
            if not ((values < low) | (values > high)).any() and "_" not in "".join(cells):
                return values
        values = np.full(len(self), np.nan)
        for index, cell in enumerate(cells):
            if cell.lower() not in MISSING:
                value = number(cell)
                if value is None or not low <= value <= high:
                    wanted = "a number" if value is None else f"between {low:g} and {high:g}"
                    problem = f"{self.title(self.column(role))} is {shortened(cell)!r}, which is not {wanted}."
                    raise self.error(problem, index)
                values[index] = value
        return values

    def error(self, problem: str, index: int | None = None) -> InputError:
        """An error about the table, or about its row `index`."""
        return InputError(problem, self.source, None if index is None else self.rows[index][0])

    def lacks(self, problem: str, *roles: str) -> InputError:
        """The refusal of a table whose columns are unknown. It lists them, and says how to name them."""
        width = usual_width(self.rows)
        first = self.header or next((cells for _, cells in self.rows if len(cells) >= width - 1), ())
        found = "Its columns are" if self.header else "Its first row is"
        return self.error(
            f"{problem}. {found} {shortened(', '.join(first), 300) or 'missing'}. Name columns by header or number "
            f"with {argument('column')}, as in {' and '.join(f'{role}=NAME' for role in roles)}."
        )
