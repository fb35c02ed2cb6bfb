"""Site models, p-values and shuffles against worked examples and enumeration."""

from collections import Counter
from itertools import pairwise, permutations, product

import numpy as np
import pytest
from Bio.motifs.matrix import PositionWeightMatrix
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import oracles
from sitesift import Motif, SequenceSet, best_sites, site_model
from sitesift.scan.models import core_weights
from sitesift.scan.pvalues import ScoreDistribution
from sitesift.scan.shuffles import shuffler
from worlds import EXAMPLE, random_dna, random_motifs, sequences


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("ACG", (1.9, -1.617737, 1, 1)),
        ("AGT", (1.3, -3.227175, 0.769697, 0.706341)),
        ("TCG", (1.1, -3.697178, 0.368485, 0.620584)),
        ("TAA", (0.1, -7.098376, 0, 0)),
    ],
)
def test_worked_scores(word, expected):
    models = [site_model(EXAMPLE, kind) for kind in ("additive", "multiplicative", "match")]
    scores = [oracles.word_score(model.weights, word) for model in models]
    relative = (scores[1] - models[1].lowest) / (models[1].highest - models[1].lowest)
    assert [*scores, relative] == pytest.approx(expected, abs=1e-6)


def test_worked_information():
    assert (2 - EXAMPLE.entropies) * np.log(2) == pytest.approx([0.747263, 0.436024, 0.218012], abs=1e-6)


def test_worked_best_site():
    best = best_sites(SequenceSet.from_strings(["TTCGTA"]), [site_model(EXAMPLE, "additive")])
    assert (best.scores.item(), best.offsets.item(), best.minus.item()) == (pytest.approx(1.9), 2, True)


@pytest.mark.parametrize(("kind", "expected"), [("ips", 2.498861), ("multiplicative_ips", 2.415541)])
def test_worked_ips(kind, expected):
    even = SequenceSet.from_strings(["ACGT" * 5])
    assert best_sites(even, [site_model(EXAMPLE, kind, window=8)]).scores.item() == pytest.approx(expected, abs=1e-6)


def test_ips_does_not_underflow():
    model = site_model(Motif.from_counts("C", [[0, 1, 0, 0]] * 40), "ips", window=2000)
    assert best_sites(SequenceSet.from_strings(["A" * 1000 + "C" * 40 + "A" * 1000]), [model]).scores.item() > 400


def test_a_matrix_of_zeros_and_ones_still_ranks_words():
    model = site_model(Motif.from_counts("M", np.eye(4)), "multiplicative")
    assert oracles.word_score(model.weights, "ACGT") - oracles.word_score(model.weights, "ACGA") == pytest.approx(
        np.log(10)
    )


def test_the_core_is_the_leftmost_most_informative_run():
    sharp, flat = [9, 1, 0, 0], [1, 1, 1, 1]
    weights = core_weights(Motif.from_counts("M", [flat] + [sharp] * 6 + [flat]))
    assert weights[:, 0] == pytest.approx([0, 0.2, 0.2, 0.2, 0.2, 0.2, 0, 0])


def test_log_odds_agree_with_biopython():
    [motif] = random_motifs(3, 1)
    theirs = PositionWeightMatrix("ACGT", dict(zip("ACGT", (motif.frequencies + 0.01).T, strict=True))).log_odds()
    expected = np.array([theirs[letter] for letter in "ACGT"]).T
    assert site_model(motif, "log_odds").weights == pytest.approx(expected, abs=0.00501)


@pytest.mark.parametrize("gc", [0.5, 0.36])
def test_p_values_equal_enumeration(gc):
    model = site_model(random_motifs(4, 1, width=6)[0], "log_odds", background_gc=gc)
    words = ["".join(letters) for letters in product("ACGT", repeat=6)]
    scores = np.array([oracles.word_score(model.weights, word) for word in words])
    chances = np.array([np.prod([(gc if letter in "CG" else 1 - gc) / 2 for letter in word]) for word in words])
    distribution = ScoreDistribution.of(model, gc)
    exact = np.array([chances[scores >= score - 1e-6].sum() for score in scores])
    assert distribution.p_values(scores) == pytest.approx(exact)
    assert ((scores >= distribution.cutoff(0.01) - 1e-6) == (exact <= 0.01)).all()
    assert distribution.cutoff(1e-9) > model.highest == pytest.approx(distribution.reachable_cutoff(1e-9))


@given(st.lists(st.text("ACGTN", max_size=40), max_size=4), st.sampled_from(["letter", "dinucleotide"]))
def test_shuffles_keep_their_counts_within_each_stretch(strings, kind):
    shuffled = shuffler(SequenceSet.from_strings(strings), kind, 0)(0)
    units = Counter if kind == "letter" else lambda run: (run[:1], Counter(pairwise(run)))
    for before, after in zip(strings, shuffled.strings(), strict=True):
        assert [units(run) for run in before.split("N")] == [units(run) for run in after.split("N")]


def test_dinucleotide_shuffles_are_uniform():
    word = "ACAGCATCA"
    alike = {one for one in map("".join, permutations(word)) if Counter(pairwise(one)) == Counter(pairwise(word))}
    alike = {one for one in alike if one[0] == word[0]}
    shuffled = shuffler(SequenceSet.from_strings([word]), "dinucleotide", 1)
    drawn = Counter(shuffled(replicate).strings()[0] for replicate in range(3000))
    assert set(drawn) == alike
    assert chisquare(list(drawn.values())).pvalue > 0.01


def test_a_shuffle_depends_only_on_its_own_sequence():
    letters = random_dna(5, 6, 50)
    first, second = map(shuffler(sequences(letters), "dinucleotide", 7), range(2))
    alone = shuffler(sequences(letters[3:4]), "dinucleotide", 7)(0)
    assert alone.strings()[0] == first.strings()[3] != second.strings()[3]
