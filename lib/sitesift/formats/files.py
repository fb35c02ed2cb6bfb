"""Opening inputs. Compression and encoding are told from the content, because Galaxy names every file *.dat."""

import io
import lzma
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import pandas as pd
from charset_normalizer import from_bytes
from xopen import xopen

from sitesift.core import limits
from sitesift.core.errors import InputError

PathLike = str | os.PathLike[str]
# In order of preference. Left to guess, the detector reads short lists as Big5, and a UTF-8 minus sign as cp1252.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
HEAD_BYTES = 1 << 20
TWO_BIT_SIGNATURE = b"\x43\x27\x41\x1a"


@dataclass(frozen=True)
class InMemory:
    """Text that any reader takes in place of a path."""

    source: str
    text: str

    @classmethod
    def of(cls, table: pd.DataFrame, source: str) -> "InMemory":
        """A DataFrame as its file would be: with its index if that holds names, and its header if it has one."""
        if "has_summit" in table:  # the table of a Regions, whose other summits are only midpoints
            table = table.assign(summit=table.summit.astype("Int64").where(table.has_summit)).drop(columns="has_summit")
        has_names = not pd.api.types.is_integer_dtype(table.index) or table.index.name is not None
        has_header = not pd.api.types.is_integer_dtype(table.columns)
        table = table.replace(r"[\t\r\n]", " ", regex=True)
        return cls(source, table.to_csv(sep="\t", index=has_names, header=has_header, na_rep="NA"))

    def __fspath__(self) -> str:
        return self.source


class Text:
    """An open input. Iterating gives its numbered lines that are not blank, without line ends."""

    def __init__(self, source: str, stream: TextIO, head: str) -> None:
        self.source, self.stream = source, stream
        self.head = head  # the text's beginning, by which its format is told

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return self.lines(limits.TABLE_BYTES)

    def lines(self, most_bytes: int) -> Iterator[tuple[int, str]]:
        number = size = 0
        rest = ""
        while block := self.stream.read(HEAD_BYTES) or (rest and "\n"):
            size += len(block)
            limits.refuse_past(most_bytes, size, "bytes of text", self.source)
            *lines, rest = (rest + block).split("\n")
            longest = max(len(rest), len(lines[0]) if lines else 0)
            limits.refuse_past(limits.LINE_LENGTH, longest, "characters in one line", self.source, number + 1)
            yield from ((at, line) for at, line in enumerate(lines, number + 1) if line and not line.isspace())
            number += len(lines)

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(problem, self.source, line)


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Turn the failures of reading and decompressing into messages that name the file."""
    try:
        yield
    except EOFError:
        raise InputError("the compressed file is cut short. Download or copy it again.", source) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}.", source) from None
    except Exception as error:
        # Each decompression library has its own exception class, and xopen picks among the installed ones.
        if isinstance(error, lzma.LZMAError) or any(
            word in type(error).__module__ for word in ("zlib", "igzip", "zstd")
        ):
            raise InputError(f"the compressed file is damaged ({error}).", source) from None
        raise


@contextmanager
def open_text(path: PathLike | pd.DataFrame) -> Iterator[Text]:
    """A text file, plain or compressed, in UTF-8, UTF-16 or cp1252, with any kind of line end; or a DataFrame."""
    if isinstance(path, pd.DataFrame):
        path = InMemory.of(path, "the DataFrame")
    source = os.fspath(path)
    if isinstance(path, InMemory):
        yield Text(source, io.StringIO(path.text), path.text[:HEAD_BYTES])
        return
    # Given a descriptor instead of a name, xopen goes by the content, whatever the file's extension says.
    with reading(source), os.fdopen(os.open(path, os.O_RDONLY), "rb") as file, xopen(file, "rb", threads=0) as unpacked:
        raw: Any = unpacked
        buffered = io.BufferedReader(raw, HEAD_BYTES)
        head = buffered.peek(HEAD_BYTES)
        if head.startswith(TWO_BIT_SIGNATURE):
            raise InputError("this is a 2bit genome, which can only be given as the genome, uncompressed.", source)
        matches = from_bytes(head, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
        match = min(matches, key=lambda one: ENCODINGS.index(one.encoding), default=None)
        if match is None or "\0" in str(match):
            raise InputError("this is not a text file. Save a spreadsheet as CSV or tab-separated text.", source)
        encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
        yield Text(source, io.TextIOWrapper(buffered, encoding, "replace"), str(match).replace("\r", "\n"))


def name_of(path: PathLike) -> str:
    """A dataset's default label: its file's name without the usual extensions.

    >>> name_of("data/YY1_H1-hESC.narrowPeak.gz"), name_of("rep.1")
    ('YY1_H1-hESC', 'rep.1')
    """
    name = os.fspath(path).rpartition(os.sep)[2]
    for extensions in (
        "gz bgz bz2 xz",
        "narrowpeak broadpeak bed xls bsites fa fasta fna 2bit tsv csv txt tabular dat",
    ):
        stem, _, extension = name.rpartition(".")
        name = stem if stem and extension.lower() in extensions.split() else name
    return name


def is_empty(path: Path | None) -> bool:
    """Whether it is a file of no bytes, as Promoter sets writes for a set without genes."""
    return path is not None and path.is_file() and not path.stat().st_size
