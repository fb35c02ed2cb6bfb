"""Which groups of central motifs stand on their own sites, rather than on those of a better group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sitesift.core.motif import Motif
from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.enrichment.affinity import AffinityModels
from sitesift.enrichment.centrality import CentralTest
from sitesift.scan.engine import Hits, Target, scan
from sitesift.scan.tables import SLOTS
from sitesift.stats.adjusted import upper_tail

MASKED_MEMBERS, MASK_P = 5, 1e-3


def masked_p_values(
    sequences: SequenceSet, test: CentralTest, groups: Sequence[Sequence[Motif]], levels: np.ndarray, threads: int
) -> np.ndarray:
    """Each group leader's p-value with the sites of the independent groups before it masked.

    A group is independent if that p-value is within its level. The first is, and its p-value is NaN: nothing is masked
    for it. Masking more can only take evidence away, so a group that has failed is not tested again.
    """
    leaders = AffinityModels.of([group[0] for group in groups])
    masked, p_values = replace(sequences, letters=sequences.letters.copy()), np.full(len(groups), np.nan)
    target = Target.of(masked)
    independent, waiting = 0, np.arange(1, len(groups))
    while len(waiting):
        _mask(masked, target, groups[independent][:MASKED_MEMBERS])
        del target
        target, retest = Target.of(masked), test.masked(masked.letters)
        passed = waiting[:0]
        while len(waiting) and not len(passed):
            tried, waiting = waiting[:SLOTS], waiting[SLOTS:]
            p_values[tried] = upper_tail(retest.z(target, leaders.take(tried), threads))
            passed = tried[p_values[tried] <= levels[tried]]
        if len(passed):
            independent, waiting = passed[0], np.concatenate([passed[1:], waiting])
    return p_values


def _mask(sequences: SequenceSet, target: Target, motifs: Sequence[Motif]) -> None:
    library = AffinityModels.of(motifs, MASK_P)

    def mask(indices: np.ndarray, batches: Iterator[Hits]) -> None:
        widths = np.array([motifs[index].width for index in indices])
        for hits in batches:
            starts, lengths = sequences.starts[hits.places[:, 0]] + hits.places[:, 1], widths[hits.places[:, 2]]
            for position in range(widths.max()):
                sequences.letters[starts[lengths > position] + position] = UNKNOWN

    scan(target, library.models, library.floors, mask, label="")
