"""How alike two motifs are, and how they line up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sitesift.core.motif import Motif

WITHIN = 0.8  # the similarity of a piece to its stretch of a wider motif
_WIDTH_STEP = 6  # targets are compared in stacks of like width
# Shapes are whole numbers of this length. Their products then sum exactly in 32-bit floats, so a tie is settled the
# same way on any machine and in any order of the targets.
_LENGTH = 4000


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
        self._widest = int(padded.max(initial=1))
        self._lengths = np.ones(len(motifs))
        self._stacks = []
        for width in np.unique(padded):
            indices = np.flatnonzero(padded == width)
            stack = np.zeros((len(indices), width, 4), np.float32)
            for row, index in zip(stack, indices.tolist(), strict=True):
                row[: self.widths[index]] = _shape(motifs[index])
            self._lengths[indices] = _length(stack)
            self._stacks.append((indices, stack.reshape(len(indices), -1)))

    def align(self, query: Motif, among: np.ndarray | None = None) -> Alignments:
        """The best alignment with each target. Targets outside the mask `among` get 0."""
        shape = _shape(query)
        shifts = _shifts(shape, self._widest)
        products = np.zeros(len(self.widths))
        best = np.zeros(len(self.widths), int)
        for indices, stack in self._stacks:
            if among is not None:
                stack = stack[among[indices]]
                indices = indices[among[indices]]
            unneeded = 2 * (self._widest - stack.shape[1] // 4)  # shifts at which this stack ends before the query
            all_products = stack @ shifts[unneeded:, : stack.shape[1]].T
            columns = all_products.argmax(axis=1)
            products[indices] = all_products[np.arange(len(columns)), columns]
            best[indices] = columns + unneeded
        minus = best % 2 == 1
        # Where no overlap has a positive cosine, the best shift can be one that meets only a stack's padding.
        start = np.maximum(best // 2 - (self._widest - 1), 1 - self.widths)
        offset = np.where(minus, query.width - start - self.widths, start)
        similarity = products / (self._lengths * _length(shape))
        return Alignments(similarity.round(4).clip(0, 1), offset, minus)


def lies_within(piece: Motif, whole: Motif) -> bool:
    """Whether a motif resembles a stretch of one that is at least as wide, as the half sites of REST do."""
    # Every stretch is tried, since an alignment with the whole is drawn to its sharpest positions.
    starts = range(whole.width - piece.width + 1)
    stretches = [Motif("", "", whole.frequencies[start : start + piece.width]) for start in starts]
    return bool(Targets(stretches).align(piece).similarity.max() >= WITHIN)


def _shape(motif: Motif) -> np.ndarray:
    """The frequencies less 0.25, scaled to one length."""
    centred = motif.frequencies - 0.25
    return np.rint(centred * (_LENGTH / max(np.sqrt(np.vdot(centred, centred)), 1e-9)))


def _length(shapes: np.ndarray) -> np.ndarray:
    """The length of each shape [position, ACGT] after rounding; 1 for a blank one."""
    return np.sqrt(np.maximum((shapes**2).sum(axis=(-2, -1), dtype=float), 1))


def _shifts(shape: np.ndarray, width: int) -> np.ndarray:
    """Every stretch of `width` positions that overlaps the shape, flattened. The plus and minus strands alternate."""
    margin = 4 * (width - 1)
    strands = np.zeros((2, shape.size + 2 * margin), np.float32)
    strands[0, margin : margin + shape.size] = shape.ravel()
    strands[1] = strands[0, ::-1]
    stretches = sliding_window_view(strands, 4 * width, axis=1)[:, ::4]
    return stretches.transpose(1, 0, 2).reshape(-1, 4 * width)
