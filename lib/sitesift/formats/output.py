"""Writing results. Files appear whole or not at all, and a failed run leaves an earlier result as it was."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from sitesift.core.errors import SitesiftError
from sitesift.core.motif import MotifLibrary
from sitesift.core.result import Output
from sitesift.core.sequences import SequenceSet
from sitesift.formats.fasta import write_fasta
from sitesift.formats.folder import Folder
from sitesift.formats.meme import write_meme
from sitesift.formats.motifs import write_jaspar
from sitesift.formats.table import FORMULA_START

ROWS_AT_ONCE = 50_000
_BREAKS = dict.fromkeys(map(ord, "\t\n\r"), " ")


class Staging:
    """Outputs being written, under names that do not look finished, in a hidden folder within the output folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.written: dict[str, Path] = {}
        self.dataset = ""  # the label under which the folder's record will list them
        self._sections: dict[str, list[tuple[str, int]]] = {}

    def _path(self, name: str) -> Path:
        return self.written.setdefault(name, self._folder / f"{name.replace('/', '-')}.part")

    def write_bytes(self, name: str, content: bytes) -> None:
        self._path(name).write_bytes(content)

    def write_sections(self, name: str, rows: pd.DataFrame, key: str) -> None:
        """Add rows to a table that will be sorted by its `key` column. Rows with the same key keep their order."""
        self.write(name, rows[:0])
        start = self._path(name).stat().st_size
        self.write(name, rows)
        line_ends = np.flatnonzero(np.fromfile(self._path(name), np.uint8, offset=start) == ord("\n"))
        line_starts = start + np.append(0, line_ends + 1)
        firsts = np.flatnonzero(np.diff(pd.factorize(rows[key])[0], prepend=-1))
        self._sections.setdefault(name, []).extend(
            zip(rows[key].iloc[firsts], line_starts[firsts].tolist(), strict=True)
        )

    def sort_sections(self) -> None:
        for name, sections in self._sections.items():
            if sections == sorted(sections):
                continue
            path, starts = self._path(name), [start for _, start in sections]
            spans = zip((key for key, _ in sections), starts, [*starts[1:], path.stat().st_size], strict=True)
            with path.open("rb") as unsorted, path.with_suffix(".sorted").open("wb") as ordered:
                for _, start, end in [("", 0, starts[0]), *sorted(spans)]:
                    unsorted.seek(start)
                    ordered.write(unsorted.read(end - start))
            path.with_suffix(".sorted").replace(path)

    def write(self, name: str, content: Output) -> None:
        """Write a file, or add rows to a table."""
        is_new = name not in self.written
        with self._path(name).open("a", encoding="utf-8", errors="replace", newline="\n") as file:
            if isinstance(content, SequenceSet):
                write_fasta(content, file)
            elif isinstance(content, MotifLibrary):
                write_motifs = write_meme if name.endswith(".meme") else write_jaspar
                write_motifs(content, file)
            else:
                write_table(content, file, header=is_new and name.endswith(".tsv"), guard=name.endswith(".tsv"))


@contextmanager
def staging(out: Folder) -> Iterator[Staging]:
    """Collect outputs, and move them into `out` only if the block succeeds."""
    created = []
    hidden = None
    try:
        out.check()
        created = [parent for parent in (out.path, *out.path.parents) if not parent.exists()]
        out.path.mkdir(parents=True, exist_ok=True)
        hidden = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=out.path))
        staged = Staging(hidden)
        yield staged
        staged.sort_sections()
        for path in staged.written.values():
            with path.open("rb+") as file:
                os.fsync(file.fileno())  # some file systems report a full disk only now
        out.publish(staged.written, staged.dataset, hidden)
        created = []
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise MemoryError from error
        raise SitesiftError(f"cannot write to {out.path}: {error.strerror or error}.") from None
    finally:
        if hidden:
            shutil.rmtree(hidden, ignore_errors=True)
        for parent in created:
            with suppress(OSError):
                parent.rmdir()


def write_table(table: pd.DataFrame, file: TextIO, header: bool = True, guard: bool = True) -> None:
    """Tab-separated text with six significant digits and NA for missing numbers.

    With `guard`, text that a spreadsheet would take for a formula gets a leading apostrophe.
    """
    if header:
        file.write("\t".join(table.columns) + "\n")
    line = "\t".join(["%s"] * len(table.columns)) + "\n"
    for first in range(0, len(table), ROWS_AT_ONCE):
        rows = table.iloc[first : first + ROWS_AT_ONCE]
        columns = [_cells(rows[name], guard) for name in rows.columns]
        file.write(line * len(rows) % tuple(chain.from_iterable(zip(*columns, strict=True))))  # one call is fastest


def _cells(column: pd.Series, guard: bool) -> list[str] | list[int]:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iu":
        return column.tolist()
    codes, distinct = pd.factorize(column)  # formatting is the slow part, and values repeat
    cells = [_cell(value, guard) for value in distinct.tolist()]
    return np.array([*cells, "NA"], object)[codes].tolist()


def _cell(value: object, guard: bool) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"
    if not isinstance(value, str):
        return str(value)
    text = value.translate(_BREAKS)
    if guard and text.startswith('"'):
        return '"' + text.replace('"', '""') + '"'
    return "'" + text if guard and FORMULA_START.match(text) else text
