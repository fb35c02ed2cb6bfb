from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesift import Motif
from sitesift.motifs.similarity import Targets
from sitesift.motifs.sites import letter_counts, motif_from_sites
from worlds import random_motifs, word_motif


def naive_cosine(query, target, offset, minus):
    first = query.frequencies - 0.25
    second = (target.frequencies[::-1, ::-1] if minus else target.frequencies) - 0.25
    total = sum(first[offset + at] @ row for at, row in enumerate(second) if 0 <= offset + at < len(first))
    return total / np.linalg.norm(first) / np.linalg.norm(second)


@given(st.integers(0, 1000), st.integers(1, 20), st.lists(st.integers(1, 26), min_size=1, max_size=4))
def test_alignments_are_the_best_of_all_offsets_and_strands(seed, width, widths):
    [query] = random_motifs(seed, 1, width)
    targets = [random_motifs(seed + 1 + index, 1, one)[0] for index, one in enumerate(widths)]
    found = Targets(targets).align(query)
    for target, similarity, offset, minus in zip(targets, found.similarity, found.offset, found.minus, strict=True):
        offsets = range(1 - target.width, width)
        best = max(naive_cosine(query, target, at, turned) for at in offsets for turned in (False, True))
        assert offset in offsets
        assert similarity == pytest.approx(max(best, 0), abs=1e-3)
        if best > 0.01:
            assert naive_cosine(query, target, offset, minus) == pytest.approx(best, abs=1e-3)


def test_worked_example_lines_up():
    query, target = word_motif("q", "GGATTACA"), word_motif("t", "CCTGTAAT")
    found = Targets([target]).align(query)
    assert (found.offset[0], found.minus[0], found.similarity[0]) == (2, True, pytest.approx(6 / 8, abs=1e-3))


def test_a_blank_matrix_resembles_nothing():
    blank = Motif.from_counts("blank", np.ones((5, 4)))
    word = word_motif("word", "ACGTA")
    assert Targets([blank, word]).align(blank).similarity.tolist() == [0, 0]
    assert Targets([blank, replace(word, id="copy")]).align(word).similarity.tolist() == [0, 1]


def test_sites_give_their_counts():
    words = np.array([[0, 1, 2], [0, 1, 3], [0, 2, 4]], np.uint8)
    motif = motif_from_sites("m", words)
    assert motif.sites == 3
    assert motif.frequencies * 3 == pytest.approx(np.array([[3, 0, 0, 0], [0, 2, 1, 0], [0.25, 0.25, 1.25, 1.25]]))
    assert letter_counts(words, np.array([2.0, 1, 0]))[1].tolist() == [0, 3, 0, 0]
