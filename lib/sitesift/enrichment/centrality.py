"""The calibrated test of central enrichment: the window at each summit against windows of its flanks."""

from dataclasses import dataclass, replace

import numpy as np

from sitesift.core.errors import InputError
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted
from sitesift.enrichment.affinity import AffinityModels, affinity
from sitesift.regions.composition import Composition
from sitesift.scan.engine import Target
from sitesift.scan.tallies import Cells
from sitesift.stats.adjusted import Design

WINDOW = 200
FLANK_WINDOWS = 3  # on each side; nearer flanks are the better control, as far ones differ in chromatin
SHORTEST_REACH = 15
FEWEST_REGIONS = 5


def around_summits(sequences: SequenceSet, most: int) -> SequenceSet:
    """The distinct sequences, each cut or padded with N to the same reach on both sides of its summit.

    The reach is `most`, or less if that is as far as the longest quarter of the sequences go.
    """
    sides = np.minimum(sequences.summits, sequences.lengths - sequences.summits)
    reach = min(most, int(np.quantile(sides, 0.75, method="higher")))
    if reach < SHORTEST_REACH:
        problem = f"the regions reach only {reach} bp from their summits; at least {SHORTEST_REACH} are needed."
        raise InputError(problem, sequences.source)
    aligned = sequences.cut(np.arange(len(sequences)), sequences.summits - reach, 2 * reach)
    distinct = aligned.take(np.unique(aligned.digests, return_index=True)[1])
    if len(distinct) < FEWEST_REGIONS:
        problem = f"{counted(len(distinct), 'distinct region')} are too few; at least {FEWEST_REGIONS} are needed."
        raise InputError(problem, sequences.source)
    if repeats := len(aligned) - len(distinct):
        return distinct.with_notice(f"The test counts identical regions once, which leaves out {repeats:,}.")
    return distinct


@dataclass(frozen=True)
class CentralTest:
    """For sequences from `around_summits`."""

    window: int
    cells: Cells  # one for each window of each sequence
    starts: np.ndarray  # of the windows, in the sequences' letters
    sizes: np.ndarray
    usable: np.ndarray  # the windows that are mostly not N
    design: Design

    @classmethod
    def of(cls, sequences: SequenceSet) -> "CentralTest":
        length = int(sequences.lengths[0])
        window = min(WINDOW, length // 6 * 2)
        count = 1 + 2 * min(FLANK_WINDOWS, (length // window - 1) // 2)
        first = (length - count * window) // 2
        by_offset = np.concatenate([np.full(first, -1), np.repeat(np.arange(count), window), [-1]])
        starts = (sequences.starts[:, None] + first + window * np.arange(count)).ravel()
        composition = Composition.of_stretches(sequences.letters, starts, np.full(len(starts), window))
        usable = np.flatnonzero(composition.sizes >= window // 2)
        central = usable % count == count // 2
        if central.all() or not central.any():
            raise InputError("the regions' centres or their flanks are nearly all N.", sequences.source)
        design = Design.adjusted(
            central, Composition(composition.pairs[usable], composition.sizes[usable]).covariates()
        )
        # With words that overhang their window, the outermost windows would have fewer words than the central one.
        cells = Cells(len(starts), count * np.arange(len(sequences)), by_offset, whole_words=True)
        return cls(window, cells, starts, composition.sizes, usable, design)

    def masked(self, letters: np.ndarray) -> "CentralTest":
        """The same test for the same sequences after some of their letters became N."""
        windows = np.full(len(self.starts), self.window)
        return replace(self, sizes=Composition.of_stretches(letters, self.starts, windows).sizes)

    def z_of_sums(self, sums: np.ndarray) -> np.ndarray:
        features = affinity(sums, self.sizes)
        return self.design.z(features if len(self.usable) == self.cells.count else features.take(self.usable, axis=1))

    def z(self, target: Target, library: AffinityModels, threads: int) -> np.ndarray:
        return library.tested(target, self.cells, self.z_of_sums, threads)
