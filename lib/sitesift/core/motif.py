"""Motifs, libraries of them, and the models that turn a motif into scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from sitesift.core import limits
from sitesift.core.errors import InputError


@dataclass(frozen=True, eq=False)
class Motif:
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
class MotifLibrary:
    """Motifs with distinct ids."""

    motifs: tuple[Motif, ...]
    source: str = "motifs"
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.motifs)

    def __iter__(self) -> Iterator[Motif]:
        return iter(self.motifs)

    def __getitem__(self, index: int) -> Motif:
        return self.motifs[index]

    @property
    def narrowest(self) -> int:
        """The least width. Every analysis asks for it first, so this is where an empty library is refused."""
        if not self.motifs:
            raise InputError("there are no motifs.", self.source)
        return min(motif.width for motif in self.motifs)


@dataclass(frozen=True, eq=False)
class SiteModel:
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

    @property
    def lowest(self) -> float:
        return float(self.weights.min(axis=1).sum())

    @property
    def highest(self) -> float:
        return float(self.weights.max(axis=1).sum())
