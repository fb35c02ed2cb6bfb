"""The calibrated test of central enrichment: the window at each summit against windows of its flanks."""

from contextlib import suppress

import numpy as np

from sitesift.core.errors import InputError
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted
from sitesift.enrichment.testing import AffinityTest, adjusted_for
from sitesift.regions.composition import Composition
from sitesift.regions.places import Places
from sitesift.scan.tallies import Cells

WINDOW = 200
FLANK_WINDOWS = 3  # on each side; nearer flanks are the better control, as far ones differ in chromatin
TESTED_REACH = WINDOW // 2 + FLANK_WINDOWS * WINDOW
MOST_SHARED = 0.75  # of a whole tested region; neighbours that share less than that share no centre
SHORTEST_REACH = 15
FEWEST_REGIONS = 5


def common_reach(sequences: SequenceSet) -> int:
    """How far the longest quarter of the sequences go on both sides of their summits."""
    sides = np.minimum(sequences.summits, sequences.lengths - sequences.summits)
    return int(np.quantile(sides, 0.75, method="higher"))


def aligned(sequences: SequenceSet, reach: int) -> SequenceSet:
    """Each sequence cut, or padded with N, to the same reach on both sides of its summit."""
    return sequences.cut(np.arange(len(sequences)), sequences.summits - reach, 2 * reach)


def around_summits(sequences: SequenceSet, most: int, keep_repeats: bool = False) -> SequenceSet:
    """One aligned sequence for each distinct place, in an order that depends only on their letters.

    The reach is `most`, or the `common_reach` if that is less.
    """
    reach = min(most, common_reach(sequences))
    if reach < SHORTEST_REACH:
        problem = f"the regions reach only {reach} bp from their summits; at least {SHORTEST_REACH} are needed."
        raise InputError(problem, sequences.source)
    ordered = aligned(sequences, reach).in_content_order()
    # Centre and flanks have an equal say. Dropping regions for a repeat at the centre would leave it to the flanks.
    share = MOST_SHARED if reach >= TESTED_REACH else 0.5
    kept = Places.of(aligned(ordered, min(reach, TESTED_REACH)), keep_repeats, share).kept
    if kept.sum() < FEWEST_REGIONS:
        problem = f"{counted(kept.sum(), 'distinct region')} are too few; at least {FEWEST_REGIONS} are needed."
        raise InputError(problem, sequences.source)
    if kept.all():
        return ordered
    notice = f"The test counts overlapping and near-identical regions once, which leaves out {(~kept).sum():,}."
    return ordered.take(kept).with_notice(notice)


def central_window(sequences: SequenceSet) -> int:
    """The width of the central window in aligned sequences: WINDOW, or a third of short ones."""
    return min(WINDOW, int(sequences.lengths[0]) // 6 * 2)


def central_test(sequences: SequenceSet) -> AffinityTest:
    """For aligned sequences."""
    length, window = int(sequences.lengths[0]), central_window(sequences)
    count = 1 + 2 * min(FLANK_WINDOWS, (length // window - 1) // 2)
    first = (length - count * window) // 2
    starts = (sequences.starts[:, None] + first + window * np.arange(count)).ravel()
    lengths = np.full(len(starts), window)
    composition = Composition.of_stretches(sequences.letters, starts, lengths)
    usable = np.flatnonzero(composition.sizes >= window // 2)
    central = usable % count == count // 2
    if central.all() or not central.any():
        raise InputError("the regions' centres or their flanks are nearly all N.", sequences.source)
    fit = adjusted_for(central, composition.sizes[usable])

    # With words that overhang their window, the outermost windows would have fewer words than the central one.
    by_offset = np.concatenate([np.full(first, -1), np.repeat(np.arange(count), window), [-1]])
    cells = Cells(len(starts), count * np.arange(len(sequences)), by_offset, whole_words=True)
    designs = fit(composition.pairs[usable])
    return AffinityTest(sequences, designs, cells, starts, lengths, usable if len(usable) < len(starts) else None, fit)


def against_ends(sequences: SequenceSet) -> AffinityTest | None:
    """The `central_test` of any sequences, or None if they have no middles and ends to compare."""
    reach = min(common_reach(sequences), TESTED_REACH)
    if reach >= SHORTEST_REACH and len(sequences) >= FEWEST_REGIONS:
        with suppress(InputError):  # masking has left no middles, or no ends
            return central_test(aligned(sequences, reach))
    return None
