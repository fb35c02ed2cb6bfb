"""DNA as arrays: A, C, G and T are 0 to 3, and any other letter is 4."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any, Self, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from sitesift.core import limits
from sitesift.core.brief import Brief
from sitesift.core.errors import InputError
from sitesift.core.wording import counted, shortened

UNKNOWN = 4
NOT_DNA = 255
SPACER = 4  # unknown letters after each sequence: no word spans two sequences, and kernels may read a little ahead

_KNOWN = dict(zip("ACGTU", (0, 1, 2, 3, 3), strict=True)) | dict.fromkeys("NRYSWKMBDHVX-.", UNKNOWN)
CODES = bytes(_KNOWN.get(chr(byte).upper(), NOT_DNA) for byte in range(256))  # for bytes.translate
_LETTERS = b"ACGTN".ljust(256, b"N")


def encode(text: str) -> np.ndarray:
    """The codes of DNA letters in either case.

    >>> encode("ACgtR").tolist()
    [0, 1, 2, 3, 4]
    """
    codes = text.encode("ascii", "replace").translate(CODES)
    if NOT_DNA in codes:
        raise InputError(f"{text[codes.index(NOT_DNA)]!r} is not a DNA letter.")
    return np.frombuffer(codes, np.uint8)


def decode(letters: np.ndarray) -> str:
    return letters.tobytes().translate(_LETTERS).decode()


def reverse_complement(letters: np.ndarray) -> np.ndarray:
    """The other strand, along the last axis."""
    return np.array([3, 2, 1, 0, UNKNOWN], np.uint8)[letters[..., ::-1]]


@dataclass(frozen=True, eq=False)
class SequenceSet(Brief):
    """Sequences joined in one array, each with its name, its place and its summit.

    A sequence that was not cut from a genome is its own chromosome, with origin 0.
    """

    letters: np.ndarray  # all sequences, each followed by SPACER unknown letters
    lengths: np.ndarray
    names: np.ndarray  # not necessarily distinct
    chroms: np.ndarray
    chrom_lengths: np.ndarray
    origins: np.ndarray  # the coordinate of each sequence's first base
    summits: np.ndarray  # offsets within the sequences
    source: str = "sequences"
    notices: tuple[str, ...] = ()
    columns: pd.DataFrame = field(default_factory=pd.DataFrame)  # the regions' own, a row for each sequence; or empty

    @classmethod
    def unknown(cls, lengths: ArrayLike, names: ArrayLike, source: str = "sequences") -> Self:
        """Sequences of N, to be filled in place, with their summits at the centres."""
        lengths, names = np.asarray(lengths, np.int64), np.asarray(names, object)
        limits.refuse_past(limits.REGION_BASES, int(lengths.sum()), "bases in one set of regions", source)
        letters = np.full(lengths.sum() + SPACER * len(lengths), UNKNOWN, np.uint8)
        return cls(letters, lengths, names, names, lengths, np.zeros_like(lengths), lengths // 2, source)

    @classmethod
    def from_letters(
        cls, sequences: Sequence[np.ndarray], names: Iterable[str] | None = None, source: str = "sequences"
    ) -> Self:
        names = (f"sequence_{number + 1}" for number in range(len(sequences))) if names is None else names
        joined = cls.unknown([len(sequence) for sequence in sequences], list(names), source)
        for start, sequence in zip(joined.starts.tolist(), sequences, strict=True):
            joined.letters[start : start + len(sequence)] = sequence
        return joined

    @classmethod
    def from_rows(cls, letters: np.ndarray) -> Self:
        """A set from letters [sequence, position]."""
        joined = cls.unknown(np.full(len(letters), letters.shape[1]), np.full(len(letters), ""))
        joined.rows(letters.shape[1])[:] = letters
        return joined

    @classmethod
    def from_strings(cls, sequences: Iterable[str], names: Iterable[str] | None = None) -> Self:
        """A set from text.

        >>> SequenceSet.from_strings(["ACGT", "ttn"]).strings()
        ['ACGT', 'TTN']
        """
        texts = [sequences] if isinstance(sequences, str) else sequences
        return cls.from_letters([encode(text) for text in texts], names)

    @classmethod
    def concatenate(cls, sets: Sequence["SequenceSet"]) -> Self:
        arrays = ("letters", "lengths", "names", "chroms", "chrom_lengths", "origins", "summits")
        joined = {name: np.concatenate([getattr(one, name) for one in sets]) for name in arrays}
        notices = sum((one.notices for one in sets), ())
        tables = [one.columns for one in sets]
        columns = pd.DataFrame() if any(table.empty for table in tables) else pd.concat(tables, ignore_index=True)
        return cls(**joined, source=sets[0].source, notices=notices, columns=columns)

    def __len__(self) -> int:
        return len(self.lengths)

    def __repr__(self) -> str:
        size = f"{counted(len(self), 'sequence')} ({counted(int(self.lengths.sum()), 'base')})"
        return f"<SequenceSet of {size} from {shortened(self.source)}>"

    @overload
    def __getitem__(self, index: int) -> np.ndarray: ...

    @overload
    def __getitem__(self, index: slice) -> "SequenceSet": ...

    def __getitem__(self, index: Any) -> "np.ndarray | SequenceSet":
        """One sequence's letters, or the set of a slice."""
        if isinstance(index, slice):
            return self.take(np.arange(len(self))[index])
        return self.letters[self.starts[index] : self.starts[index] + self.lengths[index]]

    def rows(self, length: int) -> np.ndarray:
        """A view [sequence, position] of a set whose sequences all have this length."""
        return self.letters.reshape(len(self), length + SPACER)[:, :length]

    def strings(self) -> list[str]:
        return [decode(self[index]) for index in range(len(self))]

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each sequence begins in `letters`."""
        return np.cumsum(self.lengths + SPACER) - self.lengths - SPACER

    @cached_property
    def digests(self) -> np.ndarray:
        """A 64-bit hash of each sequence's letters. Seeds and orders built on it ignore names and row order."""
        letters = self.letters.data
        spans = zip(self.starts.tolist(), (self.starts + self.lengths).tolist(), strict=True)
        return np.frombuffer(b"".join(blake2b(letters[a:b], digest_size=8).digest() for a, b in spans), "<u8").copy()

    def known_runs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The sequence, the start in `letters` and the length of every stretch of A, C, G and T."""
        ends = np.flatnonzero(self.letters == UNKNOWN)
        lengths = np.diff(ends, prepend=-1) - 1
        ends, lengths = ends[lengths > 0], lengths[lengths > 0]
        return np.searchsorted(self.starts, ends - lengths, "right") - 1, ends - lengths, lengths

    def known_bases(self) -> np.ndarray:
        """How many of each sequence's letters are A, C, G or T."""
        return self.lengths + SPACER - self.counts(self.letters == UNKNOWN)

    def counts(self, mask: np.ndarray) -> np.ndarray:
        """How often a mask over `letters` is true in each sequence, or in the spacer after it."""
        return np.diff(np.flatnonzero(mask).searchsorted(np.append(self.starts, len(mask))))

    def longest_runs(self) -> np.ndarray:
        """Each sequence's longest stretch without an unknown letter: the widest word that can be scored in it."""
        sequence, _, lengths = self.known_runs()
        longest = np.zeros(len(self), np.int64)
        np.maximum.at(longest, sequence, lengths)
        return longest

    def in_content_order(self) -> "SequenceSet":
        """The sequences in an order that looks random but depends only on their letters."""
        return self.take(np.argsort(self.digests, kind="stable"))

    def take(self, indices: np.ndarray) -> "SequenceSet":
        """The sequences that an index array or a mask picks."""
        taken = self.cut(indices, 0, self.lengths[indices])
        if "digests" in vars(self):  # hashing is slow enough not to do it twice
            vars(taken)["digests"] = self.digests[indices]
        return taken

    def cut(self, indices: np.ndarray, offsets: ArrayLike, lengths: ArrayLike) -> "SequenceSet":
        """One part of each picked sequence, padded with N where it overhangs."""
        names = self.names[indices]
        offsets, lengths = np.broadcast_to(offsets, names.shape), np.broadcast_to(lengths, names.shape)
        parts = self.unknown(lengths, names, self.source)
        first, last = np.maximum(offsets, 0), np.minimum(offsets + lengths, self.lengths[indices])
        sources, targets = self.starts[indices] + first, parts.starts + first - offsets
        sizes = np.maximum(last - first, 0)
        for source, target, size in zip(sources.tolist(), targets.tolist(), sizes.tolist(), strict=True):
            parts.letters[target : target + size] = self.letters[source : source + size]
        return replace(
            parts,
            chroms=self.chroms[indices],
            chrom_lengths=self.chrom_lengths[indices],
            origins=self.origins[indices] + offsets,
            summits=self.summits[indices] - offsets,
            notices=self.notices,
            columns=self.columns if self.columns.empty else self.columns.iloc[indices].reset_index(drop=True),
        )

    def words(self, indices: np.ndarray, offsets: np.ndarray, minus: np.ndarray, width: int) -> np.ndarray:
        """The letters of sites as read on their own strands, [site, position]."""
        words = self.letters[(self.starts[indices] + offsets)[:, None] + np.arange(width)]
        return np.where(minus[:, None], reverse_complement(words), words)

    def with_letters(self, letters: np.ndarray) -> Self:
        return replace(self, letters=letters)

    def masked(self, mask: np.ndarray) -> Self:
        """The same sequences with N wherever a mask over `letters` is true."""
        return self.with_letters(np.where(mask, np.uint8(UNKNOWN), self.letters))

    def with_notice(self, notice: str) -> Self:
        return replace(self, notices=(*self.notices, notice))
