"""Sets of like length. If length alone told Yes from No, allowing for it would leave nothing to test."""

import numpy as np

from sitesift.core.sequences import SequenceSet
from sitesift.stats.roc import RocCurve

TOLERATED_AUC = 0.6  # of length as a predictor of the set


def like_lengths(yes: SequenceSet, no: SequenceSet) -> tuple[SequenceSet, SequenceSet]:
    """Both sets with like numbers of known bases. If one has to be cut for it, it gets a notice."""
    chance_yes_is_longer = RocCurve.of(yes.known_bases(), no.known_bases()).auc
    standard_error = np.sqrt((1 / len(yes) + 1 / len(no)) / 12)
    if abs(chance_yes_is_longer - 0.5) <= max(TOLERATED_AUC - 0.5, 2 * standard_error):
        return yes, no
    yes, no = _without_gaps(yes), _without_gaps(no)
    notice = "The {} sequences have more known bases; the adjusted test cut them to match the others."
    if chance_yes_is_longer > 0.5:
        return _pieces_like(yes, no).with_notice(notice.format("Yes")), no
    return yes, _pieces_like(no, yes).with_notice(notice.format("No"))


def _without_gaps(sequences: SequenceSet) -> SequenceSet:
    """Each run of N shrunk to one between known bases, and to none at the ends."""
    parts: list[list[np.ndarray]] = [[] for _ in range(len(sequences))]
    for sequence, start, length in zip(*(array.tolist() for array in sequences.known_runs()), strict=True):
        parts[sequence].append(sequences.letters[start : start + length + 1])
    return SequenceSet.from_letters([np.concatenate(runs)[:-1] for runs in parts], sequences.names, sequences.source)


def _pieces_like(longer: SequenceSet, shorter: SequenceSet) -> SequenceSet:
    """Each sequence gives, from its middle, pieces as long as the shorter set's sequence of the same rank."""
    ranks = (np.argsort(np.argsort(longer.lengths, kind="stable")) + 0.5) / len(longer)
    sizes = np.minimum(np.sort(shorter.lengths)[(ranks * len(shorter)).astype(int)], longer.lengths)
    fitting = longer.lengths // sizes
    # Nearly all sequences give the same number of pieces. Otherwise those with short pieces would give the most.
    counts = np.minimum(fitting, int(np.quantile(fitting, 0.1)))
    sequence = np.repeat(np.arange(len(longer)), counts)
    piece = np.arange(len(sequence)) - np.searchsorted(sequence, sequence)
    margins = (longer.lengths - counts * sizes) // 2
    return longer.cut(sequence, margins[sequence] + piece * sizes[sequence], sizes[sequence])
