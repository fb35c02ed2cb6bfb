"""Genomes: 2bit, FASTA with an index that fits it, or any FASTA in one pass. Nothing is written beside them."""

import os
import struct
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, BinaryIO

import numpy as np

from sitesift.core import limits
from sitesift.core.errors import InputError
from sitesift.core.regions import Chromosome, Genome
from sitesift.core.sequences import encode
from sitesift.formats.fasta import Record, records
from sitesift.formats.files import HEAD_BYTES, TWO_BIT_SIGNATURE, PathLike, open_text, reading

DAMAGED_TWO_BIT = "the 2bit file is damaged or cut short."
MAPPED_BASES = 200_000_000


def open_genome(path: PathLike) -> Genome:
    """A genome, whose sequence is read only when and where it is needed."""
    source, real = os.fspath(path), Path(path).resolve()
    if Path(path).is_fifo():
        return PipedGenome(source)
    with reading(source), real.open("rb") as file:
        start = file.read(4)
        if start == TWO_BIT_SIGNATURE[::-1] or start == TWO_BIT_SIGNATURE and file.peek(4)[:4] == b"\1\0\0\0":
            kind = "has 64-bit offsets (version 1)" if start == TWO_BIT_SIGNATURE else "is in big-endian byte order"
            raise InputError(f"this 2bit file {kind}, which cannot be read. Give the genome as FASTA.", source)
        if start == TWO_BIT_SIGNATURE:
            if not _two_bit_is_whole(file):
                raise InputError(DAMAGED_TWO_BIT, source)
            return TwoBitGenome(source)
        index = next((name for name in (f"{source}.fai", f"{real}.fai") if os.access(name, os.R_OK)), None)
        if index is None or not start.startswith(b">"):
            return StreamedGenome(source)
        if _index_fits(index, file):
            return IndexedGenome(source, index)
    return StreamedGenome(source, (f"The index {Path(index).name} does not fit the genome file and was ignored.",))


class PipedGenome:
    """A pipe can be read only once, and some analyses visit a genome twice, so it is kept in a temporary file."""

    notices: tuple[str, ...] = ()

    def __init__(self, source: str) -> None:
        self.source = source
        self._copy = NamedTemporaryFile(prefix="genome-")  # noqa: SIM115, it is deleted with this object
        with reading(source), Path(source).open("rb") as pipe:
            while block := pipe.read(HEAD_BYTES):
                self._copy.write(block)
                limits.refuse_past(limits.PIPED_GENOME_BYTES, self._copy.tell(), "bytes from a pipe", source)
            self._copy.flush()

    def __iter__(self) -> Iterator[Chromosome]:
        try:
            yield from open_genome(self._copy.name)
        except InputError as error:
            raise InputError(str(error).replace(self._copy.name, self.source)) from None


@dataclass(frozen=True)
class StreamedGenome:
    source: str
    notices: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Chromosome]:
        seen = set()
        with open_text(self.source) as text:
            for record in records(text):
                if record.name in seen:
                    raise text.error(f"the name {record.name} occurs twice in this genome.", record.line)
                seen.add(record.name)
                yield Chromosome(record.name, len(record.codes), partial(_slice, record))
                record.codes = bytearray()  # the caller may still hold this chromosome while the next is read


def _slice(record: Record, start: int, end: int) -> np.ndarray:
    return record.letters[start:end]


@dataclass(frozen=True)
class IndexedGenome:
    source: str
    index: str
    notices: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Chromosome]:
        from pyfaidx import Faidx

        with Faidx(self.source, self.index, as_raw=True, build_index=False, rebuild=False) as fasta:
            for name, entry in fasta.index.items():
                yield Chromosome(name, entry.rlen, partial(self._read, fasta, name))

    def _read(self, fasta: Any, name: str, start: int, end: int) -> np.ndarray:
        try:
            letters = encode(fasta.fetch(name, start + 1, end))
        except (InputError, UnicodeError) as error:
            raise InputError(f"{name}:{start}-{end} is not DNA: {error}", self.source) from None
        if len(letters) != end - start:
            raise InputError(f"the index does not fit the file within {name}. Delete it or make it anew.", self.source)
        return letters


def _index_fits(index: str, fasta: BinaryIO) -> bool:
    """Whether each indexed sequence follows its own header, has the stated lines, and the last ends the file."""
    end, names = 0, set()
    try:
        with open_text(index) as text:
            entries = [line.split("\t") for _, line in text]
        for name, *numbers in entries:
            length, offset, line_bases, line_bytes = map(int, numbers[:4])
            if name in names or not 0 < offset - end < limits.LINE_LENGTH or min(length, line_bases) < 1:
                return False
            names.add(name)
            fasta.seek(end)
            header = fasta.read(offset - end)
            if header.split()[:1] != [b">" + name.encode()] or b"\n" in header.strip() or header[-1:] != b"\n":
                return False
            full_lines = (length - 1) // line_bases
            for line in {0, full_lines // 2, full_lines - 1} if full_lines else ():
                fasta.seek(offset + line * line_bytes + line_bases - 1)
                ending = fasta.read(line_bytes - line_bases + 1)
                if not ending[:1].strip() or ending[1:] not in (b"\n", b"\r\n"):
                    return False
            end = offset + full_lines * line_bytes + length - full_lines * line_bases
    except (InputError, ValueError):
        return False
    fasta.seek(max(end - 1, 0))
    return len(fasta.read(limits.LINE_LENGTH).rstrip()) == 1


def _two_bit_is_whole(file: BinaryIO) -> bool:
    """Whether every record lies within the file. py2bit trusts the counts and offsets, and crashes on wrong ones."""
    size = os.fstat(file.fileno()).st_size

    def numbers(count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}I", file.read(min(4 * count, size)))

    try:
        version, count, _ = numbers(3)
        offsets = {file.read(ord(file.read(1))).decode(): numbers(1)[0] for _ in range(count)}
        for offset in offsets.values():
            file.seek(offset)
            length, gaps = numbers(2)
            gap_ends = np.reshape(numbers(2 * gaps), (2, -1)).sum(axis=0)
            masks = numbers(1)[0]
            if gap_ends.max(initial=0) > length or file.tell() + 8 * masks + 4 + -(-length // 4) > size:
                return False
    except (struct.error, TypeError, UnicodeError):
        return False
    return version == 0 and len(offsets) == count > 0


@dataclass(frozen=True)
class TwoBitGenome:
    source: str
    notices: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Chromosome]:
        import py2bit

        with closing(self._checked(py2bit.open, self.source)) as genome:
            lengths = genome.chroms()
        # What py2bit has read stays mapped in memory until the file is closed, so it is opened anew now and then.
        turns = np.cumsum(list(lengths.values())) // MAPPED_BASES
        for _, chromosomes in groupby(zip(turns, lengths, strict=True), key=itemgetter(0)):
            with closing(self._checked(py2bit.open, self.source)) as genome:
                for _, name in chromosomes:
                    yield Chromosome(name, lengths[name], partial(self._read, genome, name))

    def _read(self, genome: Any, name: str, start: int, end: int) -> np.ndarray:
        return encode(self._checked(genome.sequence, name, start, end))

    def _checked(self, function: Any, *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except RuntimeError:
            raise InputError(DAMAGED_TWO_BIT, self.source) from None
