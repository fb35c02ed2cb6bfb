from collections import Counter
from itertools import product
from math import factorial, prod

import numpy as np
import pytest

from sitesift.analyses.discover.fits import ANYWHERE, fitted
from sitesift.analyses.discover.identity import is_part
from sitesift.analyses.discover.sample import Sample
from sitesift.analyses.discover.seeds import seed_words
from sitesift.analyses.discover.significance import may_be_central_in_control
from sitesift.analyses.discover.sketches import CLASS_SIZES, FINE, KINDS, PALINDROME_SHARE, Sketch
from sitesift.core.motif import Motif
from sitesift.core.sequences import decode, reverse_complement
from sitesift.scan.best import best_sites
from sitesift.scan.models import site_model
from worlds import plant, random_dna, sequences, word_motif


def test_the_shares_of_all_sketches_of_a_width_stay_within_that_widths_share():
    """Sketches with the same numbers of each class have one share, so one of each stands for them all."""
    of_width_six = 1 / 6
    lopsided = 0
    for classes, orders in Counter(tuple(sorted(one)) for one in product(range(4), repeat=6)).items():
        assert orders == factorial(6) // prod(map(factorial, Counter(classes).values()))
        if any(classes):
            sketch = Sketch(np.array([0, 1, 5, 9])[list(classes)])  # all of A, so that none is a palindrome
            lopsided += orders * CLASS_SIZES[list(classes)].prod() * np.exp(sketch.log_share) / 2  # two strands
    assert lopsided / of_width_six == pytest.approx(1 - PALINDROME_SHARE, abs=0.02)
    assert lopsided / of_width_six <= 1 - PALINDROME_SHARE

    halves = (KINDS[list(kinds)] for kinds in product(range(len(KINDS)), repeat=3))
    mirrored = [np.vstack([half, half[::-1, ::-1]]) for half in halves]
    kinds = [np.abs(matrix[:, None] - KINDS).sum(axis=2).argmin(axis=1) for matrix in mirrored]
    assert sum(np.exp(Sketch(one).log_share) for one in kinds) == pytest.approx(PALINDROME_SHARE * of_width_six)


def test_a_sketch_rounds_positions_and_drops_blank_ends():
    matrix = np.vstack([np.full(4, 0.25), np.eye(4), [0.5, 0, 0.5, 0], [0.6, 0.15, 0.1, 0.15], np.full(4, 0.25)])
    expected = np.vstack([0.92 * np.eye(4) + 0.02, [0.45, 0.05, 0.45, 0.05], [0.61, 0.13, 0.13, 0.13]])
    assert Sketch.of(matrix, FINE).frequencies == pytest.approx(expected)


def test_a_seed_counts_both_strands_and_each_sequence_once():
    letters = random_dna(0, 300, 100)
    plant(letters, "GATTACAG", range(20), 30)
    plant(letters, "CTGTAATC", range(20, 40), 50)
    plant(letters, "CCATGGAC", range(40, 65), 10)
    for offset in range(0, 90, 10):
        plant(letters, "TCGCGTTA", range(70, 78), offset)
    first = seed_words(Sample.with_shuffles(sequences(letters), 0), 1, 1)[0]
    assert "GATTACAG" in (decode(first), decode(reverse_complement(first)))


def test_a_fits_sites_are_the_engines_best_sites():
    letters = random_dna(1, 60, 100)
    plant(letters, "GATTACAG", range(20), np.arange(20))
    plant(letters, "CTGTAATC", range(20, 40), 50)
    sample, motif = Sample.with_shuffles(sequences(letters), 0), word_motif("M", "GATTACAG")
    [fit] = fitted(sample, [motif.frequencies], ANYWHERE, 2)
    best = best_sites(sequences(letters[:40]), [site_model(motif, "log_odds")])
    assert fit.sites[:40].tolist() == (2 * best.offsets[0] + best.minus[0]).tolist()
    assert fit.weights(fit.strict_cutoff)[:40].min() > 0.5 > fit.weights(fit.strict_cutoff)[40:60].max()


def test_a_faint_half_is_a_part_although_the_sharp_half_resembles_it():
    faint = 0.4 * word_motif("", "TCAGCACCAT").frequencies + 0.15
    whole = Motif("", "", np.vstack([faint, word_motif("", "GGACAGCGCC").frequencies]))
    assert is_part(word_motif("", "GGTGCTGAA"), whole)
    assert not is_part(word_motif("", "ATGACTCAT"), whole)


@pytest.mark.parametrize(("with_site", "is_shared"), [(50, False), (1000, True)])
def test_a_large_control_shares_a_central_motif_only_if_a_set_of_yes_size_would_show_it(with_site, is_shared):
    no = random_dna(1, 4000, 200)
    plant(no, "GATTGCAGCG", range(with_site), np.full(with_site, 95))
    sample = Sample.with_control(sequences(random_dna(2, 100, 200)), sequences(no))
    assert may_be_central_in_control(sample, [word_motif("M", "GATTGCAGCG").frequencies], 1).tolist() == [is_shared]
