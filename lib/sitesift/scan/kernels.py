"""The inner loops of the scan engine; tables.py explains what they look up.

`rows[p]` is the table row of the K-mer that starts at letter p. Indices are made unsigned (`u`) to spare numba's
handling of negative ones. Nothing checks bounds: `rows` runs on past the last sequence for the widest motif.
"""

from typing import Any

import numpy as np
from numba import uint64 as u

from sitesift.scan.jit import helper, kernel
from sitesift.scan.tables import ALPHABET, BLOCK, SLOTS, K
from sitesift.scan.vector import LANES, add, at_most, load, lowest_bit, minimum, store, swap_pairs

Array = np.ndarray
QUARTETS = 64  # one flag each in an integer
TILE = 4 * QUARTETS  # positions that are filtered before their candidates are scored
CROWDED = 2 * 24  # entries in a tile's candidates, at two for each word
PLUS_LANES = 0x5555555555555555


@kernel
def fill_rows(letters: Array, rows: Array) -> None:
    for start in range(len(letters) - K + 1):
        kmer = 0
        for offset in range(K):
            kmer = kmer * ALPHABET + letters[u(start + offset)]
        rows[u(start)] = kmer * LANES


@helper
def _four_losses(rows: Array, start: int, losses: Array) -> tuple[Any, Any, Any, Any]:
    """All lanes' losses for the words at start .. start + 3. Four at once keep the CPU's load units busy."""
    first, second = load(losses, rows[u(start)]), load(losses, rows[u(start + 1)])
    third, fourth = load(losses, rows[u(start + 2)]), load(losses, rows[u(start + 3)])
    table = BLOCK
    while table < len(losses):
        start += K
        first = add(first, load(losses, table + rows[u(start)]))
        second = add(second, load(losses, table + rows[u(start + 1)]))
        third = add(third, load(losses, table + rows[u(start + 2)]))
        fourth = add(fourth, load(losses, table + rows[u(start + 3)]))
        table += BLOCK
    return first, second, third, fourth


@helper
def _quartet_loss(rows: Array, start: int, losses: Array) -> Any:
    """Each lane's least loss among the four words from `start` on."""
    first, second, third, fourth = _four_losses(rows, start, losses)
    return minimum(minimum(first, second), minimum(third, fourth))


@helper
def _note(candidates: Array, count: int, start: int, mask: int) -> int:
    """Append a position and its passing lanes without a branch: an empty mask is overwritten by the next."""
    candidates[u(count)] = start
    candidates[u(count + 1)] = mask
    return count + 2 * (mask != 0)


@helper
def _models(mask: int) -> int:
    """One bit for each model, whichever strand passed."""
    return (mask | mask >> 1) & PLUS_LANES


@kernel
def collect_hits(
    rows: Array,
    starts: Array,
    ends: Array,
    sequence: int,
    start: int,
    losses: Array,
    limits: Array,
    ceilings: Array,
    near_best: bool,
    scores: Array,
    cutoffs: Array,
    minima: Array,
    candidates: Array,
    places: Array,
    strand_scores: Array,
) -> tuple[int, int, int]:
    """Collect, from `start` in `sequence` on, the words that reach their model's cut-off on either strand.

    A word is scored exactly only if its loss is within its lane's limit: one of `limits`, or with `near_best` that
    far above the model's least loss in the sequence so far, but not above its `ceilings`. Each hit adds a row to
    `places` (sequence, offset, slot) and to `strand_scores` (plus, minus). `minima` and `candidates` are
    scratch space for one tile.
    Returns the number of hits, and the sequence and start to go on from once the caller has used them.
    """
    found = count = 0
    limit = margin = load(limits, 0)
    least = ceiling = load(ceilings, 0)
    while sequence < len(starts) and found + TILE * SLOTS <= len(places):
        origin, end = starts[u(sequence)], ends[u(sequence)]
        if start <= origin:
            start, least = origin, ceiling
        stop = start + TILE if start + TILE < end else end

        if near_best:
            word, quartet = start, 0
            while word < stop:
                loss = _quartet_loss(rows, word, losses)
                store(minima, quartet * LANES, loss)
                least = minimum(least, loss)
                word, quartet = word + 4, quartet + 1
            limit = minimum(add(minimum(least, swap_pairs(least)), margin), ceiling)

        # Flag the quartets in which any lane passes, then note their words; a branch here would often be mispredicted.
        flags, quartet, begin = 0, 0, start
        if count > CROWDED and not near_best:  # going by the last tile, too many would be flagged to save any time
            quartet = (stop - start + 3) >> 2
            flags, start = (2 << quartet - 1) - 1 if quartet else 0, start + 4 * quartet
        while start < stop:
            loss = load(minima, quartet * LANES) if near_best else _quartet_loss(rows, start, losses)
            flags |= (at_most(loss, limit) != 0) << quartet
            start, quartet = start + 4, quartet + 1
        count = 0
        while flags:
            word = begin + 4 * lowest_bit(flags)
            flags &= flags - 1
            first, second, third, fourth = _four_losses(rows, word, losses)
            count = _note(candidates, count, word, at_most(first, limit))
            count = _note(candidates, count, word + 1, at_most(second, limit))
            count = _note(candidates, count, word + 2, at_most(third, limit))
            count = _note(candidates, count, word + 3, at_most(fourth, limit))

        # One loop over all the candidates' models: an inner loop's end would often be mispredicted.
        entry, mask = 0, _models(candidates[1])
        while entry < count:
            word, lane = candidates[u(entry)], lowest_bit(mask)
            mask &= mask - 1
            is_last = mask == 0
            mask |= _models(candidates[u(entry + 3)]) & 0 - is_last
            entry += 2 * is_last

            plus, minus, table, kmer = 0.0, 0.0, 0, word
            while table < len(scores):
                cell = table + rows[u(kmer)] + lane
                plus += scores[u(cell)]
                minus += scores[u(cell + 1)]
                table += BLOCK
                kmer += K
            hit, slot = u(found), lane >> 1
            places[hit, 0], places[hit, 1], places[hit, 2] = sequence, word - origin, slot
            strand_scores[hit, 0], strand_scores[hit, 1] = plus, minus
            found += (plus if plus > minus else minus) >= cutoffs[u(slot)]
        sequence += start >= end
    return found, sequence, start
