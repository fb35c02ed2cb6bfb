"""The engine against a naive scorer, bit for bit."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracles
from sitesift import Motif, SequenceSet, best_sites, jaspar, select_motifs, site_model
from sitesift.core import limits
from sitesift.core.errors import OptionError
from sitesift.scan.engine import TOLERANCE, Target, scan
from worlds import random_dna, random_motifs, sequences

dna = st.one_of(st.text("ACGT", max_size=130), st.text("ACGTN", max_size=30), st.text("AT", max_size=40))
sets = st.lists(st.lists(dna, max_size=2).map("".join), max_size=5)


@st.composite
def models(draw, kinds=("additive", "multiplicative", "match", "log_odds"), widest=limits.MOTIF_WIDTH):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    width = draw(st.one_of(st.integers(1, min(12, widest)), st.integers(1, widest), st.just(widest)))
    counts = random.integers(0, draw(st.sampled_from([1, 2, 3, 50])), (width, 4))  # small counts make ties
    counts[counts.sum(axis=1) == 0] = 1
    return site_model(Motif.from_counts("M", counts), draw(st.sampled_from(kinds)), window=max(width, 15))


def all_hits(sequence_set, site_models, cutoffs, threads=1):
    def collect(indices, batches):
        rows = ((hits.places.tolist(), hits.scores.tolist()) for hits in batches)
        return [(indices[slot], *at, *pair) for batch in rows for (*at, slot), pair in zip(*batch, strict=True)]

    bundles = scan(Target.of(sequence_set), site_models, np.array(cutoffs), collect, threads)
    return sorted(hit for bundle in bundles for hit in bundle)


def naive_hits(strings, site_models, cutoffs):
    return [
        (index, number, *site)
        for index, (model, cutoff) in enumerate(zip(site_models, cutoffs, strict=True))
        for number, string in enumerate(strings)
        for site in oracles.all_sites(model.weights, string)
        if max(site[1:]) >= cutoff - TOLERANCE
    ]


def as_tuples(best):
    columns = best.scores.tolist(), best.offsets.tolist(), best.minus.tolist()
    return [list(zip(*row, strict=True)) for row in zip(*columns, strict=True)]


@given(sets, st.lists(models(), min_size=1, max_size=4), st.integers(1, 2))
def test_best_sites_equal_the_naive_ones(strings, site_models, threads):
    best = best_sites(SequenceSet.from_strings(strings), site_models, threads)
    assert as_tuples(best) == [[oracles.best_site(model.weights, one) for one in strings] for model in site_models]


@given(sets, st.lists(st.tuples(models(), st.sampled_from([-1, 0, 0.5, 0.7, 0.9, 1, 1.1])), min_size=1, max_size=4))
def test_hits_equal_the_naive_ones(strings, pairs):
    site_models = [model for model, _ in pairs]
    cutoffs = [model.lowest + share * (model.highest - model.lowest) for model, share in pairs]
    assert all_hits(SequenceSet.from_strings(strings), site_models, cutoffs) == naive_hits(
        strings, site_models, cutoffs
    )


@settings(max_examples=40)
@given(sets, models(("ips", "multiplicative_ips"), widest=20))
def test_ips_equals_the_naive_one(strings, model):
    expected = [oracles.best_ips(model.weights, string, model.window, model.kind == "ips") for string in strings]
    assert best_sites(SequenceSet.from_strings(strings), [model]).scores[0] == pytest.approx(expected, abs=1e-6)


def test_several_bundles_tiles_and_batches():
    long = sequences(random_dna(1, 2, 1300))
    site_models = [site_model(motif, "log_odds") for width in (3, 9) for motif in random_motifs(width, 20, width)]
    cutoffs = [-np.inf] * 36 + [0] * 4
    assert all_hits(long, site_models, cutoffs, threads=2) == naive_hits(long.strings(), site_models, cutoffs)
    expected = [[oracles.best_site(model.weights, one) for one in long.strings()] for model in site_models]
    assert as_tuples(best_sites(long, site_models, threads=2)) == expected


def test_sums_that_differ_only_by_rounding_tie():
    [rel] = select_motifs(jaspar(), ["MA0101.1"])
    both, model = SequenceSet.from_strings(["GGGAATTTCCNTGGGATTTCC"]), site_model(rel, "additive")
    assert best_sites(both, [model]).offsets.item() == 0
    assert {best_sites(both, [model], tie_seed=seed).offsets.item() for seed in range(20)} == {0, 11}


def test_best_sites_refuse_a_core_cutoff():
    model = site_model(Motif.from_counts("M", [[8, 1, 1, 0]] * 6), "match", core_cutoff=0.9)
    with pytest.raises(OptionError, match="core cut-off"):
        best_sites(SequenceSet.from_strings(["ACGTACGT"]), [model])


def test_random_ties_are_spread_evenly_and_ignore_row_order():
    flat = site_model(Motif.from_counts("flat", [[1, 1, 1, 1]] * 3), "additive")
    letters = random_dna(2, 4000, 22)
    best = best_sites(sequences(letters), [flat], tie_seed=0)
    assert np.bincount(best.offsets[0]) == pytest.approx([200] * 20, abs=50)
    assert best.minus.mean() == pytest.approx(0.5, abs=0.03)
    assert (best_sites(sequences(letters[::-1]), [flat], tie_seed=0).offsets[0, ::-1] == best.offsets[0]).all()
