"""Site enrichment finds what is there, once, and nothing else."""

import numpy as np
import pytest
from scipy.stats import false_discovery_control

from sitesift import EnrichOptions, Motif, enrich, search
from sitesift.enrichment.affinity import AffinityModels
from sitesift.enrichment.shuffled import ShuffleTest
from worlds import library, plant, random_dna, random_motifs, sequences, word_motif

FOX, GATA, TEAD = "TGTTTACTCA", "AGATAAGGCT", "ACATTCCAGC"
MOTIFS = library(
    *random_motifs(1, 30),
    word_motif("fox", FOX),
    word_motif("gata", GATA),
    word_motif("tead", TEAD),
    word_motif("piece", "CCGGTGTTTA"),
)


def with_sites(seed, count, **rows_of_words):
    letters = random_dna(seed, count, 200, 0.45)
    for offset, (word, rows) in enumerate(rows_of_words.items()):
        plant(letters, word, rows, 20 + 60 * offset)
    return letters


@pytest.fixture(scope="module")
def result():
    yes = with_sites(1, 400, **{FOX: range(240), GATA: range(200, 280)})
    return enrich(sequences(yes), sequences(with_sites(2, 400, **{TEAD: range(120)})), MOTIFS)


def test_signals_are_the_planted_motifs_and_not_their_pieces(result):
    table = result.enrichment.set_index("motif_id")
    assert result.signals.motif_id.tolist() == ["fox", "gata"]
    assert (table.q_value["piece"] < 0.05, table.independent["piece"]) == (True, False)


def test_depletion_has_its_own_columns_and_shares(result):
    [row] = result.depleted.itertuples()
    assert (row.motif_id, row.q_value, row.depletion_q < 1e-10) == ("tead", 1, True)
    assert row.no_share - row.yes_share == pytest.approx(0.3, abs=0.03)
    assert "tead" not in set(result.factors.motif_id)


def test_q_values_allow_for_the_library_and_effects_agree_with_z(result):
    table = result.enrichment
    assert table.q_value.tolist() == pytest.approx(false_discovery_control(table.p_value), rel=1e-9, abs=0)
    assert table.depletion_q.tolist() == pytest.approx(false_discovery_control(table.depletion_p), rel=1e-9, abs=0)
    assert (table.effect * table.z >= 0).all()


def test_shares_targets_and_the_profile_keep_most_true_sites():
    motif = Motif.from_counts("fox", word_motif("fox", FOX + "GG").frequencies - 0.02)  # 16 bits
    yes = random_dna(3, 1000, 200)
    words = (np.random.default_rng(0).random((600, 12, 1)) > motif.frequencies.cumsum(axis=1)).sum(axis=2)
    yes[:600, 50:62] = words
    found = enrich(sequences(yes), sequences(random_dna(4, 2000, 200)), library(motif))
    [row] = found.enrichment.itertuples()
    assert row.yes_share == pytest.approx(0.6, abs=0.12)
    assert row.yes_sequences < 400
    assert len(found.targets) == 1000 * row.yes_share
    assert search(sequences(yes), found.profile).sites.bed.chrom.nunique() == len(found.targets)


def test_a_motifs_z_does_not_depend_on_the_rest_of_the_library():
    random = np.random.default_rng(0)
    core = word_motif("core", "CTAATTAG").frequencies
    family = [Motif.from_counts(f"H{number:02}", core + random.random((8, 4)) / 4) for number in range(96)]
    yes = sequences(with_sites(5, 100, CTAATTAG=range(100)))
    among, alone = (enrich(yes, None, library(*motifs)).enrichment for motifs in (family, family[:1]))
    assert among.q_value.max() < 1e-6
    assert among.set_index("motif_id").z["H00"] == pytest.approx(alone.z[0])


@pytest.mark.parametrize("control", ["given", "shuffles"])
def test_replicates_joined_without_merging_find_nothing(control):
    wide = random_dna(6, 500, 240)
    joined = sequences(np.vstack([wide[:, shift : shift + 200] for shift in (0, 17, 28, 40)]))
    no = sequences(random_dna(7, 2000, 200)) if control == "given" else None
    assert enrich(joined, no, library(*random_motifs(2, 200, 8))).enrichment.q_value.min() > 0.05


@pytest.mark.parametrize("divergence", [0.08, 0.24], ids=["young", "old"])
def test_a_motif_in_one_repeat_family_is_named_as_such(divergence):
    random, yes = np.random.default_rng(0), random_dna(8, 300, 400)
    copies = np.tile(random_dna(9, 1, 250), (90, 1))
    yes[:90, :250] = np.where(random.random(copies.shape) < divergence, random.integers(0, 4, copies.shape), copies)
    plant(yes, FOX + "GGATCC", range(90), 100)
    found = enrich(sequences(yes), sequences(random_dna(10, 900, 400)), MOTIFS)
    assert found.enrichment.set_index("motif_id").repeat["fox"]
    assert "fox" not in set(found.signals.motif_id)


def test_a_microsatellite_is_found_when_repeats_are_kept():
    yes, motifs = sequences(with_sites(11, 100, **{"GGAA" * 8: range(60)})), library(word_motif("ews", "GGAA" * 4))
    masked, kept = (enrich(yes, None, motifs, EnrichOptions(keep_repeats=keep)) for keep in (False, True))
    assert (len(masked.signals), len(kept.signals)) == (0, 1)


def test_a_word_as_common_as_real_dna_has_them_is_no_finding_against_shuffles():
    letters, motif = random_dna(12, 4000, 200), word_motif("common", "TTTTCTTT")
    plant(letters, "TTTTCTTT", range(200), np.random.default_rng(0).integers(0, 192, 200))
    unadjusted = ShuffleTest(sequences(letters), seed=0).against_shuffles(AffinityModels.of([motif]), 1)
    assert unadjusted.z.item() > 5
    assert enrich(sequences(letters), None, library(motif)).signals.empty


def test_the_scan_that_counts_sites_gives_the_tests_own_z():
    yes, no = with_sites(13, 200, **{FOX: range(100)}), random_dna(14, 300, 200)
    yes[:30, :70], no[:20, 100:], no[20:25] = yes[40, :70], yes[50, 100:], yes[60:65]
    shared, apart = (enrich(sequences(yes), sequences(no), MOTIFS, model=model) for model in ("log_odds", "match"))
    assert shared.enrichment.motif_id.tolist() == apart.enrichment.motif_id.tolist()
    assert shared.enrichment.z.tolist() == pytest.approx(apart.enrichment.z.tolist())


def test_shares_leave_out_the_places_that_both_sets_have():
    both = with_sites(15, 900)
    yes = np.vstack([both, with_sites(16, 100, **{FOX: range(60)})])
    found = enrich(sequences(yes), sequences(np.vstack([both, with_sites(17, 400)])), MOTIFS)
    assert found.signals.yes_share.tolist() == pytest.approx([0.6], abs=0.03)


def test_a_depleted_signal_does_not_raise_the_bar_for_the_first_enriched_one():
    yes, no = with_sites(18, 400, **{FOX: range(7)}), with_sites(19, 400, **{TEAD: range(120)})
    twins = [word_motif(f"fox{number}", FOX) for number in range(20)]
    found = enrich(sequences(yes), sequences(no), library(*random_motifs(1, 10), word_motif("tead", TEAD), *twins))
    assert found.enrichment.set_index("motif_id").masked_p["fox0"] > 2 * 0.05 / 31
    assert (found.depleted.motif_id.tolist(), found.signals.motif_id.tolist()) == (["tead"], ["fox0"])
