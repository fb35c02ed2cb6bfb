"""Locations of best sites."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

import sitesift
from sitesift import LocationsOptions, SequenceSet, locations
from sitesift.analyses.locations.binding import has_spike
from sitesift.analyses.locations.report import blocks
from sitesift.analyses.locations.spread import Spread
from sitesift.report.blocks import Methods, Plot
from worlds import library, plant, random_dna, sequences, word_motif

OWN, OTHER, DECOY = "TGTTTACTCA", "GATAAGGCTA", "GCCGCGCCGC"
MOTIFS = library(word_motif("own", OWN), word_motif("other", OTHER), word_motif("decoy", DECOY))
COUNT, LENGTH = 600, 1400


def regions(*sites, seed=1):
    """DNA whose GC content rises to the summit, with sites given as (word, rows, SD of their distances)."""
    random = np.random.default_rng(seed)
    letters = random_dna(seed, COUNT, LENGTH, 0.42 + 0.15 * np.exp(-(((np.arange(LENGTH) - 700) / 200) ** 2)))
    for word, rows, spread in sites:
        plant(letters, word, rows, 695 + random.normal(0, spread, len(rows)).round().astype(int))
    return letters


def bindings(result):
    return {verdict.motif.id: verdict.binding for verdict in result.verdicts}


@pytest.mark.parametrize("reach", [100, 700])
def test_share_and_width_are_those_planted_and_a_gc_gradient_is_no_site(reach):
    result = locations(sequences(regions((OWN, range(300), 15))[:, 700 - reach : 700 + reach]), MOTIFS)
    assert bindings(result) == {"own": "direct", "other": "not central", "decoy": "not central"}
    assert result.verdicts[0].excess_share == pytest.approx(0.5, abs=0.05)
    assert result.verdicts[0].half_excess_width == pytest.approx(2 * 0.674 * 15, abs=5)
    assert result.centrality.query("motif_id != 'own'").half_excess_width.isna().all()


def test_a_small_spike_is_direct_and_leads_a_larger_broad_hump():
    result = locations(sequences(regions((OTHER, range(280), 80), (OWN, range(540, 600), 4))), MOTIFS)
    own, other, _ = result.verdicts
    assert (own.motif.id, own.binding, own.spike, other.binding) == ("own", "direct", True, "weakly central")
    assert own.z < other.z
    assert other.excess_share == pytest.approx(280 / COUNT, abs=0.07)


def test_sites_in_most_regions_are_direct_however_broad_the_summits():
    [verdict] = locations(sequences(regions((OWN, range(480), 70))), library(MOTIFS[0])).verdicts
    assert (verdict.binding, verdict.spike, verdict.half_excess_width > 60) == ("direct", False, True)


def test_a_motif_that_overlaps_anothers_sites_is_not_independent():
    motifs = library(word_motif("own", OWN + "GG"), word_motif("fragment", "ACTCAGGCCT"))
    letters = regions((OWN + "GGC", range(400), 15))
    assert bindings(locations(sequences(letters), motifs)) == {"own": "direct", "fragment": "not independent"}
    one_factor = library(*(replace(motif, name="TF") for motif in motifs))
    assert bindings(locations(sequences(letters), one_factor))["fragment"] != "not independent"


def test_width_and_models_do_not_move_the_verdict(tmp_path):
    letters = regions((OTHER, range(200), 80), (OWN, range(300, 500), 15))
    texts = sequences(letters).strings()
    (tmp_path / "genome.fa").write_text(">chr1\n" + "".join(texts) + "\n")
    starts = LENGTH * np.arange(COUNT) + 650
    (tmp_path / "peaks.bed").write_text("".join(f"chr1\t{start}\t{start + 100}\n" for start in starts))
    genome, peaks = sitesift.open_genome(tmp_path / "genome.fa"), sitesift.read_peaks(tmp_path / "peaks.bed")
    named = SequenceSet.from_strings([text[650:750] for text in texts], [f"chr1:{at}-{at + 100}" for at in starts])
    runs = [
        locations(peaks, MOTIFS, LocationsOptions(width=60), genome=genome),
        locations(peaks, MOTIFS, LocationsOptions(width=1000, model=("match",)), genome=genome),
        locations(sequences(letters), MOTIFS, LocationsOptions(width=60)),
        locations(named, MOTIFS, genome=genome),
    ]
    columns = ["binding", "z", "excess_share", "half_excess_width"]
    first, *others = (run.centrality.groupby("motif_id")[columns].first() for run in runs)
    assert first.binding.to_dict() == {"own": "direct", "other": "weakly central", "decoy": "not central"}
    assert all(other.equals(first) for other in others)
    assert runs[0].sites.distance.abs().max() <= 25 < runs[1].sites.distance.abs().max()


def test_unequal_lengths_make_no_hump():
    lengths = np.random.default_rng(2).integers(40, 600, 4000)
    uneven = SequenceSet.from_letters([row[:size] for row, size in zip(random_dna(2, 4000, 600), lengths, strict=True)])
    [verdict] = locations(uneven, library(word_motif("short", "ACGTA"))).verdicts
    assert (verdict.binding, verdict.spike) == ("not central", False)
    assert verdict.spread.enrichment(np.array([0, 20, 60, 200])) == pytest.approx(1, abs=0.15)


def test_worked_spread():
    """Words of 1 bp in 121 positions: a site at every distance, and 60 more at the summit."""
    spread = Spread(np.arange(-60, 61), np.ones(121) + 60 * (np.arange(121) == 60), np.full(121, 181 / 121))
    assert (spread.excess().sites, spread.excess().half_width) == pytest.approx((60, 0))
    assert spread.rise(10, 40) == pytest.approx(
        (81 / 21, binomtest(81, 141, 21 / 81, "greater").pvalue), rel=1e-6, abs=0
    )
    window = spread.richest_window()
    assert (window.width, window.sites, window.expected) == pytest.approx((10, 71, 11 * 181 / 121))
    assert window.binomial_p == pytest.approx(4 * binomtest(71, 181, 11 / 121, "greater").pvalue, rel=1e-6, abs=0)


@pytest.mark.parametrize(("floor", "rise", "spike"), [(10, 2, True), (0.2, 2, False), (1000, 1.3, False)])
def test_a_spike_is_both_steep_and_significant(floor, rise, spike):
    distances = np.arange(-100, 101)
    sites = np.diff(np.cumsum(floor * np.where(np.abs(distances) <= 10, rise, 1)).round(), prepend=0)
    assert has_spike(Spread(distances, sites, np.ones(201))) == spike


def test_short_sequences_do_not_make_a_broad_hump_direct():
    letters = regions((OTHER, range(400), 55))[:, 600:800]
    [verdict] = locations(sequences(letters), library(MOTIFS[1])).verdicts
    assert (verdict.binding, verdict.excess_share > 0.15, verdict.half_excess_width < 60) == (
        "weakly central",
        True,
        True,
    )


def test_ties_pull_sites_to_neither_side():
    result = locations(sequences(random_dna(3, 3000, 200)), library(word_motif("short", "ACG")))
    assert abs(result.sites.distance.mean()) < 3
    assert result.centrality.binomial_p.min() > 0.01
    for _, curve in result.density.query("curve != 'mean_score'").groupby(["model", "curve"]):
        assert np.trapezoid(curve.value, curve.x) == pytest.approx(1, abs=0.01)


def test_the_report_has_one_position_plot_and_names_the_window():
    report = blocks(locations(sequences(regions((OWN, range(300), 15))), MOTIFS, LocationsOptions(width=150)))
    [methods] = [block for block in report if isinstance(block, Methods)]
    assert [block.name for block in report if isinstance(block, Plot)] == ["positions"]
    assert ("150" in methods.window, list(methods.unused)) == (True, ["ips_window"])
