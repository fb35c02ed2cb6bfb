"""FASTA, streamed record by record."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TextIO

import numpy as np
import pandas as pd

from sitesift.core import limits
from sitesift.core.options import argument
from sitesift.core.sequences import CODES, NOT_DNA, SequenceSet, decode
from sitesift.core.wording import shortened
from sitesift.formats.files import PathLike, Text, open_text

BLOCK = 1 << 20
SPACE = " \t\n\r"


@dataclass
class Record:
    header: str
    line: int
    codes: bytearray = field(default_factory=bytearray)

    @property
    def name(self) -> str:
        return self.header.split()[0] if self.header else f"line_{self.line}"

    @property
    def letters(self) -> np.ndarray:
        return np.frombuffer(self.codes, np.uint8)


def is_fasta(text: Text) -> bool:
    return next((line for line in text.head.split("\n", 1000) if _has_content(line)), "").lstrip().startswith(">")


def _has_content(line: str) -> bool:
    return bool(line.strip()) and line[0] not in "#;"


def records(text: Text, longest: int | None = None) -> Iterator[Record]:
    """Each record in turn. Lines may have any length. Outside a genome, a record has at most `longest` bases."""
    record, line, carried = None, 0, "\n"
    if not is_fasta(text):
        kind = "this is FASTQ, not FASTA" if text.head.startswith("@") else "this is not FASTA"
        raise text.error(
            f"{kind}: it should begin with a line such as '>name'." if text.head.strip() else "it is empty."
        )
    while block := text.stream.read(BLOCK):
        block = carried + block
        ends_within_header = "\n" in block and block.startswith(">", block.rfind("\n") + 1)
        if ends_within_header:
            block += text.stream.readline(limits.LINE_LENGTH)
        block, carried = (block[:-1], "\n") if block.endswith("\n") else (block, "")
        for index, piece in enumerate(block.split("\n>") if ">" in block else [block]):
            if index:
                if record:
                    yield record
                header = piece.partition("\n")[0]
                line += 1
                limits.refuse_past(limits.LINE_LENGTH, len(header), "characters in a header", text.source, line)
                record, piece = Record(header.strip(), line), piece[len(header) :]
            if record:
                record.codes += _encode(piece, text, line)
                _refuse_long(record, text, longest)
            elif any(map(_has_content, piece.split("\n"))):
                raise text.error("a FASTA header must start at the beginning of its line.", line + piece.count("\n"))
            line += _line_ends(piece)
    if record:
        yield record


def _line_ends(piece: str) -> int:
    """NumPy counts them three times as fast as `str.count`, which saves a genome a second."""
    return int(np.count_nonzero(np.frombuffer(piece.encode("ascii", "replace"), np.uint8) == ord("\n")))


def _refuse_long(record: Record, text: Text, longest: int | None) -> None:
    limits.refuse_past(limits.CHROMOSOME_BASES, len(record.codes), "bases in one sequence", text.source, record.line)
    if longest and len(record.codes) > longest:
        problem = f"{shortened(record.name)} has more than {longest:,} bases, which is the limit"
        advice = f"This is a genome, not a set of sequences: give it as {argument('genome')}."
        raise text.error(f"{problem}. {advice}", record.line)


def _encode(piece: str, text: Text, line: int) -> bytes:
    codes = piece.encode("ascii", "replace").translate(CODES, SPACE.encode())
    if NOT_DNA in codes:
        wrong = piece.translate(dict.fromkeys(SPACE.encode()))[codes.index(NOT_DNA)]
        line += piece.count("\n", 0, piece.index(wrong))
        raise text.error(f"{wrong!r} is no nucleotide, so this is not DNA.", line)
    return codes


def parse_sequences(text: Text, whole_headers: bool = False, longest: int = limits.SEQUENCE_BASES) -> SequenceSet:
    found, bases = [], 0
    for record in records(text, longest):
        found.append(record)
        bases += len(record.codes)
        limits.refuse_past(limits.REGIONS, len(found), "sequences", text.source)
        limits.refuse_past(limits.REGION_BASES, bases, "bases in one set of sequences", text.source)
    if max(len(record.codes) for record in found) <= 1:
        cause = "every sequence is 1 bp long: summits were extracted without flanks" if bases else "it has no sequence"
        raise text.error(f"{cause}. Give windows around the summits, or peaks with a genome.")
    names = [record.header if whole_headers else record.name for record in found]
    sequences = SequenceSet.from_letters([record.letters for record in found], names, text.source)
    return sequences if whole_headers else replace(sequences, columns=_genes([record.header for record in found]))


def _genes(headers: list[str]) -> pd.DataFrame:
    """The symbols and fold changes in headers such as "ENSG00000135679 MDM2 log2FC=3.9"; empty if there are none."""
    if not any(" " in header for header in headers):
        return pd.DataFrame()
    words = pd.Series(headers, dtype=object)
    symbols = words.str.extract(r"^\S+ ([A-Za-z][\w.-]*)(?: |$)")[0].fillna("")
    changes = pd.to_numeric(words.str.extract(r" log2FC=(\S+)")[0], errors="coerce")
    if not symbols.any() and changes.isna().all():
        return pd.DataFrame()
    return pd.DataFrame({"symbol": symbols, "log2_fold_change": changes})


def read_sequences(path: PathLike, whole_headers: bool = False, longest: int = limits.SEQUENCE_BASES) -> SequenceSet:
    """A FASTA file's sequences, each with its summit at the centre. A name ends at the header's first space.

    A sequence of more than `longest` bases is taken for a chromosome of a genome, and refused.
    """
    with open_text(path) as text:
        return parse_sequences(text, whole_headers, longest)


def write_fasta(sequences: SequenceSet, file: TextIO) -> None:
    """A promoter's header also has its gene's symbol and fold change."""
    genes = sequences.columns.reindex(index=range(len(sequences)), columns=["symbol", "log2_fold_change"])
    for index, (name, symbol, change) in enumerate(zip(sequences.names, *(genes[one] for one in genes), strict=True)):
        words = [name, symbol if pd.notna(symbol) else "", f"log2FC={change:.3g}" if pd.notna(change) else ""]
        file.write(f">{shortened(' '.join(filter(None, words)), limits.LINE_LENGTH)}\n{decode(sequences[index])}\n")


def no_sequences(given_as: str) -> SequenceSet:
    """What an empty file stands for. A failed upload looks the same as a set without genes, so a notice says so."""
    notice = f"The file given as {argument(given_as)} is empty (0 bytes). If that is unexpected, get it again."
    return replace(SequenceSet.from_strings([]), notices=(notice,))
