"""Small tables that map one name to others: a dataset's motif, a motif's genes, an experiment's control."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar
from unicodedata import normalize

from sitesift.core.wording import shortened
from sitesift.formats.columns import Columns, read_table
from sitesift.formats.files import PathLike, name_of
from sitesift.formats.layouts import CONTROLS, DATASET_MOTIFS, MOTIF_GENES, Kind
from sitesift.formats.table import TRUTH, Table

Value = TypeVar("Value")


def _two_columns(path: PathLike, kind: Kind, columns: Columns | None) -> tuple[Table, list[str], list[str]]:
    """The columns with this kind's two roles or, in a table without a header, the first two."""
    table = read_table(path, kind, columns)
    first, second = kind.roles
    if not table.header:
        first_full = next((index for index, (_, row) in enumerate(table.rows) if len(row) > 1), len(table))
        rows = table.rows[first_full:]  # a lone cell above them is a title
        table = replace(table, rows=rows, columns={first: 0, second: 1, **table.columns})
    if not table.rows:
        raise table.error(f"expected rows with two columns, {first} and {second}.")
    pairs = table.texts(first), table.texts(second)
    for index, pair in enumerate(zip(*pairs, strict=True)):
        if not all(pair):
            raise table.error(f"this row needs both a {first} and a {second}.", index)
    return table, *pairs


def _grouped(keys: list[str], values: list[str], separators: str) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, cell in zip(keys, values, strict=True):
        groups.setdefault(name, []).extend(part.strip() for part in re.split(separators, cell) if part.strip())
    return groups


def look_up(table: Mapping[str, Value], dataset: str) -> Value | None:
    """A dataset's entry, by its exact name or else in any case and with or without its file's extension.

    The dataset may also go by the `safe_name` of its entry.

    >>> look_up({"My peaks (rep 1)": 1, "rep2.broadPeak": 2}, "my_peaks_rep_1_.bed"), look_up({"A+": 1}, "A*")
    (1, None)
    """

    def plain(name: str) -> str:
        # macOS stores a file name's accents apart from their letters.
        return normalize("NFC", name_of(name)).casefold().strip("._")

    if dataset in table:
        return table[dataset]
    alike = [name for name in table if plain(name) == plain(dataset)]
    alike = alike or [name for name in table if plain(safe_name(name)) == plain(dataset)]
    return table[alike[0]] if len(alike) == 1 else None


def safe_name(name: str) -> str:
    """The file name under which the Galaxy wrappers link a dataset."""
    return re.sub("[^A-Za-z0-9_.-]+", "_", name).strip("._")[:100]


def read_dataset_motifs(path: PathLike, *, columns: Columns | None = None) -> dict[str, list[str]]:
    """Each dataset's motif ids or names."""
    _, datasets, motifs = _two_columns(path, DATASET_MOTIFS, columns)
    return _grouped(datasets, motifs, "[,;]")


def read_motif_genes(path: PathLike, *, columns: Columns | None = None) -> dict[str, list[str]]:
    """Each motif's gene symbols, from a table with one or more rows per motif."""
    _, motifs, genes = _two_columns(path, MOTIF_GENES, columns)
    return _grouped(motifs, genes, r"[,;\s]|::")


def read_controls(path: PathLike, *, columns: Columns | None = None) -> dict[str, bool]:
    """Whether each experiment had a control, from a table of names and yes or no."""
    table, names, answers = _two_columns(path, CONTROLS, columns)
    controls: dict[str, bool] = {}
    for index, (name, answer) in enumerate(zip(names, answers, strict=True)):
        if answer.lower() not in TRUTH:
            raise table.error(f"expected yes or no, but found {shortened(answer)!r}.", index)
        if controls.setdefault(name, TRUTH[answer.lower()]) != TRUTH[answer.lower()]:
            raise table.error(f"{name} is listed both with and without a control.", index)
    return controls
