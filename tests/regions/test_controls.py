"""Which control stands in for a No set, and what a test gets to see of both sets."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from sitesift import InputError, OptionError, Regions, open_genome
from sitesift.regions.composition import Composition
from sitesift.regions.controls import ControlOptions, compared_sets
from sitesift.regions.flanks import GAP, flanks
from sitesift.regions.gc_matched import gc_matched
from worlds import random_dna, sequences

GC = np.repeat(np.random.default_rng(0).uniform(0.3, 0.7, 3000), 500)
CHROMOSOME = sequences(random_dna(8, 1, len(GC), GC))
SUMMITS = np.r_[300, 5000, 5550, np.arange(10_000, 600_000, 6000), len(GC) - 300]


@pytest.fixture(scope="module")
def genome(tmp_path_factory):
    path = tmp_path_factory.mktemp("genome") / "genome.fa"
    path.write_text(f">chr1\n{CHROMOSOME.strings()[0]}\n")
    return open_genome(path)


def peaks(summits=SUMMITS, reach=150):
    table = pd.DataFrame({"chrom": "chr1", "start": summits - reach, "end": summits + reach, "summit": summits})
    return Regions(table.assign(has_summit=True, name=".", strand=".", strength=summits / 10))


def windows(summits=SUMMITS, named=None):
    cut = sequences([CHROMOSOME[0][summit - 100 : summit + 100] for summit in summits])
    return replace(cut, names=np.array([named(summit) for summit in summits], object)) if named else cut


def compared(yes, no=None, genome=None, **options):
    return compared_sets(yes, no, genome, 6, ControlOptions(**options))


@pytest.mark.parametrize("reach", [150, 290])
def test_flanks_are_real_dna_beside_the_peaks_and_touch_none(genome, reach):
    sets = compared(peaks(reach=reach), genome=genome)
    beside = sets.control.sequences
    assert (sets.control.kind, len(beside) > 5 * len(SUMMITS)) == ("flanks", True)
    distances = np.abs(beside.origins[:, None] + 100 - SUMMITS)
    assert reach + 100 <= distances.min()
    assert np.median(distances.min(axis=1)) == GAP + 400
    inside = np.flatnonzero(beside.origins + 200 <= len(GC))
    assert all((beside[row] == CHROMOSOME[0][beside.origins[row] :][:200]).all() for row in inside)


def test_large_sets_get_one_flank_each_from_either_side_in_turn():
    summits = 200 + 5000 * np.arange(7001)  # the first has no room on its left
    regions = peaks(summits, 100)
    offsets = flanks(regions, regions).table.summit.to_numpy() - summits
    assert offsets.tolist() == [GAP + 200, *[GAP + 200, -GAP - 200] * 3500]


def test_sequences_keep_their_regions_own_columns(genome):
    yes = compared(peaks(), genome=genome).yes
    assert (yes.columns.strength.to_numpy() == (yes.origins + 100) / 10).all()


@pytest.mark.parametrize("first_base", [0, 1])
def test_named_sequences_get_flanks(genome, first_base):
    named = windows(named=lambda summit: f"peak::chr1:{summit - 100 + first_base}-{summit + 100}(+)")
    assert compared(named, genome=genome).control.kind == "flanks"


@pytest.mark.parametrize("named", [None, "chr1:{}-{}", "chr9:{}-{}"], ids=["no places", "shifted", "elsewhere"])
def test_other_sequences_get_matched_windows_that_do_not_hold_them(genome, named):
    yes = windows(named=named and (lambda summit: named.format(summit, summit + 200)))
    sets = compared(yes, genome=genome)
    assert sets.control.kind == "genome"
    assert len(sets.tested_yes) == len(yes)
    assert np.abs(gc_matched(yes, genome, 0).origins[:, None] + 100 - SUMMITS).min() < 100
    assert np.abs(sets.control.sequences.origins[:, None] + 100 - SUMMITS).min() >= 100
    assert np.abs(sets.tested_no.origins[:, None] + 100 - SUMMITS).min() >= 100


def test_gc_matched_windows_follow_yes_and_avoid_it(genome):
    yes = compared(peaks(250 + 500 * np.flatnonzero(GC[::500] > 0.58)[:40]), genome=genome, width=100).yes
    no = gc_matched(yes, genome, 0)
    assert Composition.of(no).gc.mean() == pytest.approx(Composition.of(yes).gc.mean(), abs=0.02)
    assert len(set(no.origins)) == len(no) > 2000
    assert np.abs(no.origins[:, None] - yes.origins).min() >= 100


def test_a_no_set_takes_the_place_of_any_background(genome):
    assert compared(peaks(), peaks(SUMMITS[3:-1] + 2000), genome, background="genome").control.kind == "given"


def test_without_a_genome_there_are_only_shuffles():
    assert compared(windows()).control.kind == "shuffles"
    with pytest.raises(OptionError, match="genome"):
        compared(windows(), background="flanks")


def test_a_place_in_both_sets_counts_in_neither():
    summits = np.arange(1000, 101_000, 1000)
    sets = compared(windows(summits[:70]), windows(summits[30:] + 20))
    assert (len(sets.tested_yes), len(sets.tested_no), len(sets.yes)) == (30, 30, 70)


def test_a_no_set_of_all_peaks_loses_the_yes_peaks_only():
    summits = np.arange(1000, 101_000, 1000)
    sets = compared(windows(summits[:20]), windows(summits))
    assert (len(sets.tested_yes), len(sets.tested_no)) == (20, 80)
    with pytest.raises(InputError, match="same places"):
        compared(windows(summits), windows(summits + 5))
