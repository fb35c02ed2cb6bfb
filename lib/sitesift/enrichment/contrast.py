"""The adjusted test of a library's motifs in Yes sequences, against a No set or against shuffles."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.affinity import AffinityModels, affinity
from sitesift.regions.composition import Composition
from sitesift.regions.controls import like_lengths
from sitesift.scan.engine import Target
from sitesift.scan.tallies import Cells
from sitesift.stats.adjusted import Design, against_library

LITTLE_INFORMATION = 0.3
RING_EDGES, RING_WEIGHTS = (15, 40), np.array([1, 0.5, 0.15])  # by a site's distance from the summit


def z_against_no(
    yes: SequenceSet, no: SequenceSet, motifs: Sequence[Motif], threads: int
) -> tuple[np.ndarray, list[str]]:
    """Each motif's z, and notices."""
    firsts = {"Yes": _first_copies(yes), "No": _first_copies(no)}
    notices = _notices_of_copies(firsts)
    yes, no, longer = like_lengths(yes.take(firsts["Yes"]), no.take(firsts["No"]))
    if longer:
        notices.append(f"The {longer} sequences have more known bases; the adjusted test cut them to match the others.")
    tested = SequenceSet.concatenate([yes, no])
    composition = Composition.of(tested)
    design = Design.adjusted(np.arange(len(tested)) < len(yes), composition.covariates())
    if design.information_left < LITTLE_INFORMATION:
        notices.append(
            "Base composition alone nearly separates Yes from No, which leaves the test little power. "
            "Use a No set of like GC content, or none."
        )
    cells = Cells(len(tested), np.arange(len(tested)))
    return _library_z(tested, cells, motifs, lambda sums: design.z(affinity(sums, composition.sizes)), threads), notices


def z_against_shuffles(
    yes: SequenceSet, shuffled: SequenceSet, motifs: Sequence[Motif], threads: int
) -> tuple[np.ndarray, list[str]]:
    """Each motif's z, and notices. `shuffled` holds the replicates of `yes` one after another.

    Such sets are mostly peaks, so if all have their summit in one place, sites near it are also tried with more weight.
    """
    first, replicates = _first_copies(yes), len(shuffled) // len(yes)
    tested = SequenceSet.concatenate([yes, shuffled])
    tested = tested if first.all() else tested.take(np.tile(first, replicates + 1))
    design, sizes = Design.paired(int(first.sum()), replicates), Composition.of(tested).sizes
    if np.ptp(yes.summits):
        cells = Cells(len(tested), np.arange(len(tested)))
        z = _library_z(tested, cells, motifs, lambda sums: design.z(affinity(sums, sizes)), threads)
        return against_library(z), _notices_of_copies({"Yes": first})

    rings = np.digitize(np.abs(np.arange(yes.lengths.max()) - yes.summits[0]), RING_EDGES, right=True)
    count, central = len(RING_WEIGHTS), RING_WEIGHTS / RING_WEIGHTS[rings].mean()

    def test(sums: np.ndarray) -> np.ndarray:
        by_ring = sums.reshape(len(sums), len(tested), count)
        even, weighted = (affinity(by_ring @ weights, sizes) for weights in (np.ones(count), central))
        return design.better_z(even, weighted)

    z = _library_z(tested, Cells(count * len(tested), count * np.arange(len(tested)), rings), motifs, test, threads)
    return against_library(z), _notices_of_copies({"Yes": first})


def _library_z(
    sequences: SequenceSet,
    cells: Cells,
    motifs: Sequence[Motif],
    test: Callable[[np.ndarray], np.ndarray],
    threads: int,
) -> np.ndarray:
    return AffinityModels.of(motifs).tested(Target.of(sequences), cells, test, threads, "Testing motifs")


def _first_copies(sequences: SequenceSet) -> np.ndarray:
    """A mask of each sequence's first copy. Further ones would make the test too bold."""
    return ~pd.Index(sequences.digests).duplicated()


def _notices_of_copies(firsts: dict[str, np.ndarray]) -> list[str]:
    return [
        f"{side}: the adjusted test counts identical sequences once, which leaves out {(~first).sum():,}."
        for side, first in firsts.items()
        if not first.all()
    ]
