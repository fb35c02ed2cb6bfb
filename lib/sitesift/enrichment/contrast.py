"""The test that fits a Yes set and its control."""

from dataclasses import replace

import numpy as np

from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.shuffled import ShuffleTest
from sitesift.enrichment.testing import AffinityTest, MotifTest, adjusted_for
from sitesift.regions.composition import Composition
from sitesift.regions.controls import ComparedSets

LITTLE_INFORMATION = 0.3


def motif_test(sets: ComparedSets, seed: int) -> MotifTest:
    """What limits the test's power is among the notices of its `sequences`."""
    if sets.tested_no is None:
        return ShuffleTest(replace(sets.tested_yes, notices=()), seed)
    pooled = replace(SequenceSet.concatenate([sets.tested_yes, sets.tested_no]), notices=())
    is_yes = np.arange(len(pooled)) < len(sets.tested_yes)
    composition = Composition.of(pooled)
    fit = adjusted_for(is_yes, composition.sizes)
    [design] = fit(composition.pairs)
    if design.information_left < LITTLE_INFORMATION:
        pooled = pooled.with_notice(
            "Base composition alone nearly separates Yes from No, which leaves the test little power. "
            "Use a No set of like GC content, or none."
        )
    return replace(AffinityTest.of(pooled, [design]), refit=fit)
