from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from sitesift import jaspar
from sitesift.motifs.matches import _expected_alignments, find_matches
from worlds import random_motifs, word_motif

LIBRARY = jaspar().motifs


def test_the_null_equals_a_count_over_all_possible_targets():
    scores = np.array([[3, -1, -2], [-4, 0, 5], [1, 2, -3]])
    shares = np.array([0.5, 0.3, 0.2])
    widths = np.array([1, 2, 3, 5])
    expected = np.zeros((len(widths), 11))
    for row, width in zip(expected, widths, strict=True):
        for kinds in product(range(3), repeat=width):
            for offset in range(1 - width, 3):
                total = sum(scores[offset + at, kind] for at, kind in enumerate(kinds) if 0 <= offset + at < 3)
                row[: max(total + 1, 0)] += 2 * shares[list(kinds)].prod()
    assert _expected_alignments(scores, shares, widths) == pytest.approx(expected)


def test_a_turned_piece_of_a_motif_finds_it():
    ctcf = next(motif for motif in LIBRARY if motif.id == "MA0139.2")
    piece = replace(ctcf, id="piece", frequencies=ctcf.frequencies[:-2][::-1, ::-1])
    best = find_matches([piece], LIBRARY).iloc[0]
    assert (best.motif_id, best.offset, best.strand, best.overlap) == ("MA0139.2", -2, "-", ctcf.width - 2)
    assert best.q_value < 1e-4


def test_shuffled_positions_seldom_match_after_the_correction():
    random = np.random.default_rng(0)
    shuffled = [replace(motif, frequencies=random.permutation(motif.frequencies)) for motif in LIBRARY]
    best = find_matches([motif for motif in shuffled if motif.width >= 10], LIBRARY).drop_duplicates("query")
    assert len(best) > 400
    assert (best.q_value <= 0.05).mean() <= 0.07


def test_p_values_hold_for_unrelated_motifs():
    p = find_matches(random_motifs(1, 40), random_motifs(2, 200, width=12), max_q=1).p_value
    assert len(p) == 8000
    assert 0.02 < (p <= 0.05).mean() <= 0.055


def test_a_library_of_one_motif_still_gives_a_p_value():
    same, other = find_matches(
        [word_motif("same", "TGACGTCATT"), word_motif("other", "CCCCTAGGGG")], [word_motif("one", "TGACGTCATT")]
    ).q_value
    assert same < 1e-4 < 0.05 < other


def test_order_and_threads_change_nothing():
    queries = LIBRARY[:70]
    pd.testing.assert_frame_equal(find_matches(queries, LIBRARY), find_matches(queries, LIBRARY[::-1], threads=2))


def test_a_query_without_a_match_keeps_its_nearest_rows():
    rows = find_matches(random_motifs(1, 1), random_motifs(2, 5), max_q=0, at_least=3)
    assert len(rows) == 3
    assert rows.p_value.is_monotonic_increasing
