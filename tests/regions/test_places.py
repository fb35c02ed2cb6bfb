"""Copies within a set, and each place counted once."""

import numpy as np
import pytest

from sitesift import SequenceSet
from sitesift.core.sequences import UNKNOWN, reverse_complement
from sitesift.regions import repeats
from sitesift.regions.places import Places
from sitesift.regions.repeats import Copies, tandem_repeats, without_repeats
from worlds import plant, random_dna, sequences


def mutated(letters, share, seed=0):
    random = np.random.default_rng(seed)
    changed = random.random(letters.shape) < share
    return np.where(changed, (letters + random.integers(1, 4, letters.shape)) % 4, letters).astype(np.uint8)


def test_unrelated_sequences_and_their_shared_sites_are_no_copies():
    letters = random_dna(0, 2000, 200)
    plant(letters, "TTCAGCACCATGGACAGCGCC", range(300), 90)
    assert (Copies.of(sequences(letters)).identity > 0).mean() < 1e-3
    assert Places.of(sequences(letters)).kept.all()


@pytest.mark.parametrize("seeded_bases", [repeats.FULLY_SEEDED_BASES, 1], ids=["all words", "few words"])
@pytest.mark.parametrize("strand", [np.asarray, reverse_complement])
def test_a_copy_is_found_with_its_identity_on_either_strand(strand, seeded_bases, monkeypatch):
    monkeypatch.setattr(repeats, "FULLY_SEEDED_BASES", seeded_bases)
    letters = random_dna(1, 3, 600)
    letters[2, 100:400] = strand(mutated(letters[0, 200:500], 0.1))
    found = Copies.of(joined := sequences(letters))
    identity = joined.with_letters(found.identity).rows(600)
    assert found.originals.tolist() == [-1, -1, 0]
    assert identity[2, 120:380] == pytest.approx(90, abs=5)
    assert not np.r_[identity[:2].ravel(), identity[2, :80], identity[2, 420:]].any()


def test_shifted_windows_are_one_place_in_any_order():
    [chromosome] = random_dna(2, 1, 50_000)
    starts = [start + shift for start in range(100, 49_000, 500) for shift in (-17, 0, 11)]
    windows = np.array([chromosome[start : start + 200] for start in starts])
    places = Places.of(sequences(windows))
    assert places.kept.reshape(-1, 3).sum(axis=1).tolist() == [1] * 98
    assert np.ptp(places.numbers.reshape(-1, 3), axis=1).max() == 0
    assert len(set(places.numbers)) == 98
    assert Places.of(sequences(windows[::-1])).kept[::-1].tolist() == places.kept.tolist()


def test_a_partial_overlap_is_masked_in_one_of_the_two():
    [chromosome] = random_dna(3, 1, 330)
    places = Places.of(sequences([chromosome[:200], chromosome[130:]]))
    assert sorted(places.sequences.known_bases()) == [130, 200]


def test_paralogues_count_once_unless_repeats_are_kept():
    family = mutated(np.tile(random_dna(4, 1, 500), (12, 1)), 0.06)
    assert Places.of(sequences(family)).kept.sum() == 1
    assert Places.of(sequences(family), keep_repeats=True).sequences.strings() == sequences(family).strings()


@pytest.mark.parametrize("unit", ["A", "CA", "CAG", "GGAA", "TTTTA", "TTAGGG"])
def test_tandem_repeats_are_masked_from_their_shortest_length_on(unit):
    shortest = repeats.SHORTEST_TANDEM[len(unit) - 1]
    both = SequenceSet.from_strings([(unit * 20)[: shortest - 1], (unit * 20)[:shortest]])
    assert tandem_repeats(both).sum() == shortest
    assert (without_repeats(both)[1] == UNKNOWN).all()
