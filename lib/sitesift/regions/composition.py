"""The base composition of sequences, as covariates of the adjusted test."""

from dataclasses import dataclass

import numpy as np

from sitesift.core.sequences import SequenceSet
from sitesift.scan.letter_counts import dinucleotide_counts

A, C, G, T = range(4)


@dataclass(frozen=True)
class Composition:
    pairs: np.ndarray  # dinucleotide frequencies [sequence, first, second], the same on both strands
    sizes: np.ndarray  # dinucleotides without an unknown letter

    @classmethod
    def of(cls, sequences: SequenceSet) -> "Composition":
        return cls.of_stretches(sequences.letters, sequences.starts, sequences.lengths)

    @classmethod
    def of_stretches(cls, letters: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> "Composition":
        counts = dinucleotide_counts(letters, starts, lengths)
        sizes = counts.sum(axis=(1, 2))
        both_strands = counts + counts[:, ::-1, ::-1].transpose(0, 2, 1)
        return cls(both_strands / np.maximum(2 * sizes, 1)[:, None, None], sizes)

    @property
    def gc(self) -> np.ndarray:
        return self.pairs[:, [C, G]].sum(axis=(1, 2))

    @property
    def cpg(self) -> np.ndarray:
        return self.pairs[:, C, G]

    def covariates(self) -> np.ndarray:
        """[sequence, covariate], the most important first. Dinucleotides that the others determine are left out."""
        gc, cpg, size = self.gc, self.cpg, np.log(np.maximum(self.sizes, 1))
        others = [self.pairs[:, first, second] for first, second in ((A, A), (C, C), (T, A), (C, A), (A, G), (A, T))]
        # A few N change no sequence's length enough to matter, but would give those sequences all the leverage.
        size = size - np.median(size) if size.std() > 0.02 else np.zeros_like(size)
        return np.column_stack([gc, size, cpg, gc**2, *others, gc**3, cpg**2, size**2])
