"""Tallies against a plain loop."""

import numpy as np
import pytest

from sitesift import SequenceSet, jaspar, site_model
from sitesift.scan.engine import Bundle, Target
from sitesift.scan.tallies import Cells, ScoreLevels


@pytest.mark.parametrize("each_strand", [False, True])
def test_one_pass_gives_what_a_plain_loop_over_the_hits_gives(each_strand):
    random = np.random.default_rng(0)
    target = Target.of(SequenceSet.from_rows(random.integers(4, size=(20, 300), dtype=np.uint8)))
    models, floors = [site_model(motif, "log_odds") for motif in jaspar()[:5]], np.full(5, -3.0)
    bundle, levels = Bundle.of(models, np.arange(5), floors), ScoreLevels(models, floors)
    windows = Cells(40, 2 * np.arange(20), np.repeat([-1, 0, 1, -1], [50, 100, 100, 1]), whole_words=True)
    halves = Cells(2, np.zeros(20, np.int64), np.repeat([0, 1], [150, 1]))
    values = random.random((5, levels.count))

    sums, histogram, tops = np.zeros((5, 40)), np.zeros((5, 2, levels.count)), np.full((5, 20), -1)
    for hits in bundle.hits(target):
        for (sequence, offset, slot), scores in zip(hits.places.tolist(), hits.scores.tolist(), strict=True):
            worse, better = sorted(round(100 * score) + 300 for score in scores)
            width = models[slot].width
            tops[slot, sequence] = max(tops[slot, sequence], better)
            for level in (better, worse) if each_strand and worse >= 0 else (better,):
                histogram[slot, int(offset + width // 2 >= 150), level] += 1
            for window, first in enumerate((50, 150)):
                if first <= offset <= first + 100 - width:
                    sums[slot, 2 * sequence + window] += values[slot, better]

    tally = levels.tally(bundle.hits(target), windows, values, halves, each_strand, tops_of=20)
    assert histogram.sum() > 500
    assert tally.sums == pytest.approx(sums)
    assert np.array_equal(tally.histogram, histogram)
    assert np.array_equal(tally.tops, tops)
