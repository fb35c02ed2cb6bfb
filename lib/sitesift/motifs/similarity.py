"""How alike two motifs are, and how they line up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sitesift.core.motif import Motif

_WIDTH_STEP = 6  # targets are compared in stacks of like width
_GRID = 2.0**24  # on this grid the sums are exact, so a tie is settled the same way in any order of the targets


@dataclass(frozen=True)
class Alignments:
    """A query's best alignment with each target."""

    similarity: np.ndarray  # from 0 to 1
    offset: np.ndarray  # the query position under the first position of the target, as turned; may be negative
    minus: np.ndarray  # whether the target is reverse complemented


class Targets:
    """Motifs that queries are compared with.

    Similarity is the cosine of two matrices' frequencies, less 0.25, at their best offset and strand. Positions
    outside the overlap count in the norms, so half of a motif is not the same as the whole.
    """

    def __init__(self, motifs: Sequence[Motif]) -> None:
        self.widths = np.array([motif.width for motif in motifs], int)
        padded = -(-self.widths // _WIDTH_STEP) * _WIDTH_STEP
        self._stacks = []
        for width in np.unique(padded):
            indices = np.flatnonzero(padded == width)
            stack = np.zeros((len(indices), width, 4))
            for row, index in zip(stack, indices, strict=True):
                row[: self.widths[index]] = _shape(motifs[index])
            self._stacks.append((indices, stack.reshape(len(indices), -1)))

    def align(self, query: Motif, among: np.ndarray | None = None) -> Alignments:
        """The best alignment with each target, the plus strand on a tie. Targets outside the mask `among` get 0."""
        count = len(self.widths)
        similarity = np.zeros(count)
        start = np.zeros(count, int)  # of the target, on the query or on the query's reverse complement
        minus = np.zeros(count, bool)
        shape = _shape(query)
        for indices, stack in self._stacks:
            if among is not None:
                stack = stack[among[indices]]
                indices = indices[among[indices]]
            width = stack.shape[1] // 4
            cosines = stack @ _shifts(shape, width).T
            best = cosines.argmax(axis=1)
            similarity[indices] = cosines[np.arange(len(best)), best]
            minus[indices], shift = np.divmod(best, query.width + width - 1)
            start[indices] = shift - (width - 1)
        # Where no overlap has a positive cosine, the best shift can be one that meets only a stack's padding.
        start = np.maximum(start, 1 - self.widths)
        offset = np.where(minus, query.width - start - self.widths, start)
        return Alignments(similarity.round(6).clip(0, 1), offset, minus)


def _shape(motif: Motif) -> np.ndarray:
    """The frequencies less 0.25, scaled to length 1."""
    centred = motif.frequencies - 0.25
    return np.rint(centred * (_GRID / max(np.sqrt((centred**2).sum()), 1e-9))) / _GRID


def _shifts(shape: np.ndarray, width: int) -> np.ndarray:
    """Every stretch of `width` positions that overlaps the shape, on the plus and then the minus strand, flattened."""
    margin = 4 * (width - 1)
    strands = np.zeros((2, shape.size + 2 * margin))
    strands[0, margin : margin + shape.size] = shape.ravel()
    strands[1] = strands[0, ::-1]
    cells = 4 * np.arange(len(shape) + width - 1)[:, None] + np.arange(4 * width)
    return strands.take(cells, axis=1).reshape(-1, 4 * width)


def aligned(query: Motif, target: Motif, offset: int, strand: str) -> tuple[Motif, Motif]:
    """Both motifs padded with blank positions to one width, so that their logos line up.

    >>> query, target = Motif.from_counts("q", np.eye(4)[[1, 1, 2]]), Motif.from_counts("t", np.eye(4)[[3, 1, 2]])
    >>> [motif.entropies.round().astype(int).tolist() for motif in aligned(query, target, 1, "-")]
    [[0, 0, 0, 2], [2, 0, 0, 0]]
    """
    first = min(offset, 0)
    end = max(query.width, offset + target.width)

    def padded(motif: Motif, frequencies: np.ndarray, start: int) -> Motif:
        margins = (start - first, end - start - motif.width)
        return replace(motif, frequencies=np.pad(frequencies, (margins, (0, 0)), constant_values=0.25))

    turned = target.frequencies[::-1, ::-1] if strand == "-" else target.frequencies
    return padded(query, query.frequencies, 0), padded(target, turned, offset)
