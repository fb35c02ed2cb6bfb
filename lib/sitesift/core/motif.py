"""Motifs, libraries of them, and the models that turn a motif into scores."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike

from sitesift.core import limits
from sitesift.core.brief import Brief
from sitesift.core.errors import InputError
from sitesift.core.wording import counted, examples, shortened


@dataclass(frozen=True, eq=False)
class Motif(Brief):
    """A position frequency matrix. Make one with `from_counts`."""

    id: str
    name: str
    frequencies: np.ndarray  # [position, ACGT]; each row sums to 1
    sites: float | None = None  # how many sites the matrix was counted from, if known
    family: str = ""
    genes: tuple[str, ...] = ()  # the factors' symbols, where they are not to be read from the name
    totals: tuple[float, ...] = ()  # each position's sum of counts, which often differ; empty for frequencies

    @classmethod
    def from_counts(cls, id: str, counts: ArrayLike, name: str = "", family: str = "") -> Self:
        """A motif from counts or frequencies, [position, ACGT]. No pseudocount is added.

        >>> Motif.from_counts("M1", [[8, 1, 1, 0], [0, 6, 2, 2]]).consensus
        'AC'
        """
        matrix = np.asarray(counts, dtype=np.float64)
        if matrix.ndim != 2 or matrix.shape[1] != 4 or not len(matrix):
            raise InputError(f"motif {id} needs four numbers (A, C, G, T) for each position.")
        limits.refuse_past(limits.MOTIF_WIDTH, len(matrix), f"positions in motif {id}", "")
        if matrix.min() < 0:
            raise InputError(f"motif {id} has negative values, so it is a log-odds matrix. Give counts or frequencies.")
        if not matrix.max() < 1e300:
            raise InputError(f"motif {id} has a value that is not a finite number.")
        totals = matrix.sum(axis=1, keepdims=True)
        if not totals.all():
            raise InputError(f"position {totals.argmin() + 1} of motif {id} sums to zero.")
        # Rounding makes counts and the frequencies written from them give the very same numbers.
        frequencies = (matrix / totals).round(12)
        if totals.max() <= 1.5:
            return cls(id, name or id, frequencies, None, family)
        return cls(id, name or id, frequencies, float(totals.max()), family, totals=tuple(totals.ravel().tolist()))

    @property
    def counts(self) -> np.ndarray:
        """The counts that were read or, if only frequencies were, those times the number of sites."""
        totals = self.totals if len(self.totals) == self.width else (self.sites or 1,)
        counts = self.frequencies * np.array(totals)[:, None]
        is_whole = self.sites and np.allclose(counts, counts.round(), rtol=0, atol=1e-5 * self.sites)
        return counts.round() if is_whole else counts

    def __repr__(self) -> str:
        return f"<Motif {shortened(self.label)}: {self.consensus}>"

    @property
    def width(self) -> int:
        return len(self.frequencies)

    @property
    def consensus(self) -> str:
        return "".join("ACGT"[base] for base in self.frequencies.argmax(axis=1))

    @property
    def entropies(self) -> np.ndarray:
        """The Shannon entropy of each position, in bits."""
        return -(self.frequencies * np.log2(np.maximum(self.frequencies, 1e-300))).sum(axis=1)

    @property
    def label(self) -> str:
        """The name with the id, for sentences and figures."""
        return self.id if self.name in self.id else f"{self.name} ({self.id})"

    @property
    def bed_name(self) -> str:
        """The name with the id as one word, for a genome browser."""
        return "_".join((self.id if self.name in self.id else f"{self.name}|{self.id}").split())


@dataclass(frozen=True, eq=False)
class MotifLibrary(Brief):
    """Motifs with distinct ids."""

    motifs: tuple[Motif, ...]
    source: str = "motifs"
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.motifs)

    def __iter__(self) -> Iterator[Motif]:
        return iter(self.motifs)

    def __repr__(self) -> str:
        return f"<MotifLibrary of {self.summary}: {examples(motif.label for motif in self)}>"

    def __contains__(self, wanted: object) -> bool:
        return bool(self._called(wanted)) if isinstance(wanted, str) else wanted in self.motifs

    @overload
    def __getitem__(self, key: SupportsIndex | str) -> Motif: ...

    @overload
    def __getitem__(self, key: slice | Iterable[Any]) -> "MotifLibrary": ...

    def __getitem__(self, key: Any) -> "Motif | MotifLibrary":
        """A motif by its place, id or name; or a library, by a slice, a list of such keys, or a mask."""
        if isinstance(key, slice):
            return replace(self, motifs=self.motifs[key])
        if isinstance(key, str):
            return self._only(key)
        if not isinstance(key, Iterable):
            return self.motifs[key]
        keys = list(key)
        if keys and all(isinstance(one, bool | np.bool_) for one in keys):
            return replace(self, motifs=tuple(motif for motif, kept in zip(self, keys, strict=True) if kept))
        return replace(self, motifs=tuple(dict.fromkeys(self[one] for one in keys)))

    def _called(self, word: str) -> list[Motif]:
        with_id = [motif for motif in self if motif.id == word]
        return with_id or [motif for motif in self if motif.name.upper() == word.upper()]

    def _only(self, word: str) -> Motif:
        found = self._called(word)
        if not found:
            raise InputError(f"there is no motif with the id or name {word!r}.", self.source)
        if len(found) > 1:
            ids = examples((motif.id for motif in found), 6)
            raise InputError(f"{word!r} names {ids}. Give one id, or use select_motifs for all.", self.source)
        return found[0]

    @property
    def summary(self) -> str:
        return f"{counted(len(self), 'motif')} from {shortened(self.source)}"

    @property
    def narrowest(self) -> int:
        """The least width. Every analysis asks for it first, so this is where an empty library is refused."""
        if not self.motifs:
            raise InputError("there are no motifs.", self.source)
        return min(motif.width for motif in self.motifs)


@dataclass(frozen=True, eq=False)
class SiteModel(Brief):
    """A way to score words: the sum of one weight per position, perhaps followed by a rescoring step."""

    motif: Motif
    kind: str
    weights: np.ndarray  # [position, ACGT], on a binary grid, so that sums are exact in any order
    window: int = 0  # IPS: the bases around a word whose composition standardises its score
    gate: float = -np.inf  # IPS: a word whose sum is below this scores 0
    core_cutoff: float = 0.0  # MATCH: a word whose core similarity is below this is no site

    @property
    def width(self) -> int:
        return len(self.weights)

    @cached_property
    def lowest(self) -> float:
        return float(self.weights.min(axis=1).sum())

    @cached_property
    def highest(self) -> float:
        return float(self.weights.max(axis=1).sum())
