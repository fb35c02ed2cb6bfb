"""No sets that fit a Yes set: GC-matched windows of a genome, and pieces of like length."""

from zlib import crc32

import numpy as np

from sitesift.core.errors import InputError
from sitesift.core.regions import Genome, plain_chromosome
from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.core.work import tracked
from sitesift.regions.composition import C, Composition, G
from sitesift.stats.roc import RocCurve

GC_BINS = 40
WINDOWS_WANTED = 5000  # and at least two for each Yes sequence
PIECE_BASES = 5_000_000


def gc_matched(yes: SequenceSet, genome: Genome, seed: int) -> SequenceSet:
    """Random windows of the genome that overlap neither each other nor Yes, with the GC distribution of Yes."""
    length = int(np.quantile(yes.lengths, 0.95, method="lower"))
    quota = np.bincount(_gc_bin(Composition.of(yes).gc), minlength=GC_BINS) * max(2, WINDOWS_WANTED // len(yes))
    # Every window gets a random key, and the smallest keys of each bin are kept while the genome streams past.
    keys, bins, windows = np.empty(0), np.empty(0, np.int64), np.empty(0, object)
    worst = np.where(quota > 0, 1.0, 0.0)
    step = max(PIECE_BASES // length, 1) * length
    yes_chroms = np.array([plain_chromosome(name) for name in yes.chroms])
    for chromosome in tracked(genome, "Drawing GC-matched windows"):
        name, count = plain_chromosome(chromosome.name), chromosome.length // length
        chrom_keys = np.random.default_rng([seed, crc32(name.encode())]).random(count)
        here = yes_chroms == name
        for start, size in zip(yes.origins[here].tolist(), yes.lengths[here].tolist(), strict=True):
            chrom_keys[max(start, 0) // length : (start + size - 1) // length + 1] = np.inf
        for first in range(0, count * length, step):
            letters = chromosome.read(first, min(first + step, count * length)).reshape(-1, length)
            new_bins = _gc_bin(((letters == C) | (letters == G)).mean(axis=1))
            new_keys = chrom_keys[first // length :][: len(letters)]
            fresh = np.flatnonzero((new_keys < worst[new_bins]) & (letters.max(axis=1) < UNKNOWN))
            if len(fresh):
                keys, bins = np.append(keys, new_keys[fresh]), np.append(bins, new_bins[fresh])
                windows = np.append(windows, np.array([row.tobytes() for row in letters[fresh]], object))
                order = np.lexsort((keys, bins))
                kept = order[np.arange(len(order)) - np.searchsorted(bins[order], bins[order]) < quota[bins[order]]]
                keys, bins, windows = keys[kept], bins[kept], windows[kept]
                full = np.flatnonzero((np.bincount(bins, minlength=GC_BINS) == quota) & (quota > 0))
                worst[full] = keys[np.searchsorted(bins, full, "right") - 1]
    if not len(windows):
        raise InputError(f"it has no free window of {length} bp with the GC content of the Yes set.", genome.source)
    no = SequenceSet.from_letters([np.frombuffer(window, np.uint8) for window in windows], source=genome.source)
    if len(no) < 0.9 * quota.sum():
        notice = f"The genome has only {len(no):,} of the {quota.sum():,} GC-matched windows that were sought."
        return no.with_notice(notice)
    return no


def _gc_bin(gc: np.ndarray) -> np.ndarray:
    return np.minimum((gc * GC_BINS).astype(np.int64), GC_BINS - 1)


def like_lengths(yes: SequenceSet, no: SequenceSet) -> tuple[SequenceSet, SequenceSet, str]:
    """Both sets with like numbers of known bases, and which one was cut for it, if any.

    If length alone told the sets apart, allowing for it would leave nothing to test.
    """
    yes_longer = RocCurve.of(Composition.of(yes).sizes, Composition.of(no).sizes).auc
    if abs(yes_longer - 0.5) <= max(0.1, np.sqrt(1 / (3 * len(yes)) + 1 / (3 * len(no)))):  # two standard errors
        return yes, no, ""
    yes, no = _without_gaps(yes), _without_gaps(no)
    return (_pieces_like(yes, no), no, "Yes") if yes_longer > 0.5 else (yes, _pieces_like(no, yes), "No")


def _without_gaps(sequences: SequenceSet) -> SequenceSet:
    """Each run of N shrunk to one between known bases, and to none at the ends."""
    parts: list[list[np.ndarray]] = [[] for _ in range(len(sequences))]
    for sequence, start, length in zip(*(array.tolist() for array in sequences.known_runs()), strict=True):
        parts[sequence].append(sequences.letters[start : start + length + 1])
    return SequenceSet.from_letters([np.concatenate(runs)[:-1] for runs in parts])


def _pieces_like(longer: SequenceSet, shorter: SequenceSet) -> SequenceSet:
    """Each sequence gives, from its middle, pieces as long as the shorter sequence of the same rank."""
    ranks = (np.argsort(np.argsort(longer.lengths, kind="stable")) + 0.5) / len(longer)
    sizes = np.minimum(np.sort(shorter.lengths)[(ranks * len(shorter)).astype(int)], longer.lengths)
    fitting = longer.lengths // sizes
    counts = np.minimum(fitting, int(np.quantile(fitting, 0.1)))  # equally many, or short pieces would prevail
    sequence = np.repeat(np.arange(len(longer)), counts)
    piece = np.arange(len(sequence)) - np.searchsorted(sequence, sequence)
    margins = (longer.lengths - counts * sizes) // 2
    return longer.cut(sequence, margins[sequence] + piece * sizes[sequence], sizes[sequence])
