"""Groups of look-alike motifs, from the matrices alone."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sitesift.core.motif import Motif

SIMILARITY = 0.75
_WIDTH_STEP = 6  # motifs are compared in stacks of like width


class Similarities:
    """The cosine of two motifs' frequencies, less 0.25, at their best offset and strand."""

    def __init__(self, motifs: Sequence[Motif]) -> None:
        centred = [motif.frequencies - 0.25 for motif in motifs]
        self._shapes = [(one / max(float(np.linalg.norm(one)), 1e-9)).astype(np.float32) for one in centred]
        padded = np.array([-(-motif.width // _WIDTH_STEP) * _WIDTH_STEP for motif in motifs])
        self._stacks = []
        for width in np.unique(padded):
            indices = np.flatnonzero(padded == width)
            stack = np.zeros((len(indices), width, 4), np.float32)
            for row, index in zip(stack, indices, strict=True):
                row[: len(self._shapes[index])] = self._shapes[index]
            self._stacks.append((indices, stack.reshape(len(indices), -1)))

    def to(self, motif: int, first: int = 0) -> np.ndarray:
        """One motif's similarity to those from index `first` on; 0 for the earlier ones."""
        shape, similarities = self._shapes[motif], np.zeros(len(self._shapes))
        for indices, stack in self._stacks:
            skipped, size = np.searchsorted(indices, first), stack.shape[1]
            strands = np.zeros((2, shape.size + 2 * (size - 4)), np.float32)
            strands[:, size - 4 : size - 4 + shape.size] = shape.ravel(), shape.ravel()[::-1]
            shifts = sliding_window_view(strands, size, axis=1)[:, ::4].reshape(-1, size)
            similarities[indices[skipped:]] = (shifts @ stack[skipped:].T).max(axis=0)
        return similarities


def group_leaders(ranked: Sequence[Motif]) -> np.ndarray:
    """The index of each motif's leader. In rank order, a motif joins the first leader it resembles, or leads."""
    similarities, leaders = Similarities(ranked), np.full(len(ranked), -1)
    for index in range(len(ranked)):
        if leaders[index] < 0:
            leaders[(similarities.to(index, first=index) >= SIMILARITY) & (leaders < 0)] = index
            leaders[index] = index
    return leaders


def group_names(ranked: Sequence[Motif], leaders: np.ndarray) -> list[str]:
    """Each motif's group, named after its leader; with the leader's id if an earlier group has that name."""
    names: dict[int, str] = {}
    taken = set()
    for leader in np.unique(leaders).tolist():
        motif = ranked[leader]
        names[leader] = f"{motif.name} ({motif.id})" if motif.name.upper() in taken else motif.name
        taken.add(motif.name.upper())
    return [names[leader] for leader in leaders.tolist()]
