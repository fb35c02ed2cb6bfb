"""Co-TF adjacency and Locations of best sites."""

import numpy as np
import pytest
from scipy.stats import false_discovery_control

import oracles
from sitesift import CotfOptions, GeneList, cotf, site_model
from sitesift.analyses.cotf.adjacency import adjacency
from sitesift.scan.pvalues import ScoreDistribution
from sitesift.stats import density
from worlds import library, plant, random_dna, random_motifs, sequences, word_motif

PRIMARY, PARTNER, DECOY = "TGTTTACTCA", "GATAAGGCTA", "GCCGCGCCGC"
MOTIFS = library(
    *random_motifs(1, 20),
    *(word_motif(id, word) for id, word in (("primary", PRIMARY), ("partner", PARTNER), ("decoy", DECOY))),
    word_motif("overlapping", "CGGTGTTTA"),
)


def peaks(seed=1, count=600, gap=None):
    """Regions whose GC content rises to the summit, with the primary in half of them and the partner in a fifth."""
    random, gc = np.random.default_rng(seed), 0.42 + 0.15 * np.exp(-(((np.arange(2000) - 1000) / 200) ** 2))
    letters = random_dna(seed, count, 2000, gc)
    offsets = 995 + random.normal(0, 15, count).astype(int)
    beside = (
        offsets + 10 + gap
        if gap is not None
        else offsets + random.choice([-1, 1], count) * random.integers(12, 80, count)
    )
    plant(letters, PARTNER, range(count // 5), beside[: count // 5])
    plant(letters, PRIMARY, range(count // 2), offsets[: count // 2])
    return letters


@pytest.fixture(scope="module")
def result():
    return cotf(sequences(peaks()), MOTIFS, known=GeneList(("partner",)))


def test_worked_adjacency_score():
    found = adjacency(np.array([[1, 0.9, 0.5], [0.8, 0.6, 0.55], [0.7, 0.65, 0.4]]), 2, 4)
    assert (found.rows, found.second_differences.item()) == (3, pytest.approx(2 / 3))
    assert (found.first_order, found.second_order, found.score(0.5)) == pytest.approx(
        (0.040858, 0.660756, 0.350807), abs=1e-6
    )


def test_worked_density_and_smoothed_mean():
    sample, points = np.array([0, 1, 3]), np.array([0, 1, 2, 3, 5])
    assert density.density(sample, 2, points).tolist() == [0.21875, 0.21875, 0.1875, 0.125, 0]
    assert density.smoothed_mean(sample, np.array([7.0, 0, 4]), 2, points) == pytest.approx(
        [4, 3, 2, 4, np.nan], nan_ok=True
    )


def test_the_adjacency_score_equals_a_naive_one():
    regions, motif = sequences(peaks(count=40)[:, 690:1310]), MOTIFS[-4]
    model = site_model(motif, "log_odds")
    floor, bins = ScoreDistribution.of(model).reachable_cutoff(3e-3), [[] for _ in range(12)]
    for letters in regions.strings():
        for start, *scores in oracles.all_sites(model.weights, letters):
            if -300 <= (offset := start + 5 - 310) < 300:
                bins[max(offset, -offset - 1) // 25].append(
                    (max(*scores, floor) - model.lowest) / (model.highest - model.lowest)
                )
    expected = adjacency(np.array([sorted(scores, reverse=True)[:10] for scores in bins]), 2, 4).first_order
    assert cotf(regions, library(motif)).cofactors.adjacency_score.item() == pytest.approx(expected)


def test_the_planted_partner_is_the_only_independent_cofactor(result):
    table = result.cofactors.set_index("motif_id")
    assert list(table.index[table.primary]) == ["primary"]
    assert list(table.index[table.independent]) == ["primary", "partner"]
    assert table.q_value["overlapping"] < 0.05


def test_the_planted_partner_ranks_first_after_the_primary():
    motifs = library(*MOTIFS.motifs[:-1])
    for rank_by in ("adjusted_test", "adjacency_score"):
        table = cotf(sequences(peaks()), motifs, CotfOptions(rank_by=rank_by)).cofactors
        assert table.motif_id[~table.primary].iloc[0] == "partner"


def test_a_gc_gradient_raises_the_decoys_score_but_is_not_called(result):
    table = result.cofactors.set_index("motif_id")
    assert table.adjacency_score["decoy"] > table.adjacency_score.median()
    assert table.q_value["decoy"] > 0.05


def test_known_cofactors_are_judged_without_the_primary(result):
    assert "primary" not in set(result.evaluation.table.motif_id)
    assert result.evaluation.auc > 0.9


def test_a_loose_partner_has_no_spacing(result):
    assert result.spacings.adjusted_p.min() > 0.05


def test_a_planted_spacing_is_found_on_either_strand():
    letters = peaks(gap=7)
    letters[::2] = 3 - letters[::2, ::-1]
    best = cotf(sequences(letters), MOTIFS).spacings.iloc[0]
    assert (best.motif_id, best.gap, best.side, best.strand) == ("partner", 7, "downstream", "same")
    assert best["count"] >= 115


def test_copies_of_a_repeat_do_not_fake_a_spacing():
    letters, random = peaks(), np.random.default_rng(0)
    repeat = peaks(seed=2, gap=20)[0, 940:1090]
    for row in letters[-60:]:  # copies that differ at 8% of their bases, at any place near the summit
        start = random.integers(910, 970)
        row[start : start + 150] = np.where(random.random(150) < 0.08, random.integers(0, 4, 150), repeat)
    spacings = cotf(sequences(letters), MOTIFS).spacings
    assert spacings.adjusted_p.min() > 0.05
    assert spacings.copies.max() > 30


def test_the_named_primary_is_marked_and_masked_first():
    table = cotf(sequences(peaks()), MOTIFS, primary=library(MOTIFS[-3])).cofactors.set_index("motif_id")
    assert (list(table.index[table.primary]), table.masked_p["primary"] < 1e-20) == (["partner"], True)


def test_the_central_test_is_calibrated_under_a_gradient():
    gc, motifs = 0.42 + 0.15 * np.exp(-(((np.arange(1400) - 700) / 200) ** 2)), library(*random_motifs(2, 64, 8))
    p_values = [cotf(sequences(random_dna(seed, 200, 1400, gc)), motifs).cofactors.p_value for seed in range(10)]
    assert 0.02 < np.mean(np.array(p_values) < 0.05) < 0.075


@pytest.mark.parametrize("lengths", [(200, 201), (600, 601), (80, 400)], ids=["200", "600", "ragged"])
def test_the_ends_of_short_regions_fake_no_centre(lengths):
    sizes = np.random.default_rng(0).integers(*lengths, 6000)
    regions = sequences([row[:size] for row, size in zip(random_dna(4, 6000, lengths[1]), sizes, strict=True)])
    z = cotf(regions, library(*random_motifs(3, 32, 24))).cofactors.z
    assert abs(z.mean()) < 0.5
    assert z.max() < 3.5


def test_a_primary_motif_of_a_library_id_replaces_nothing():
    other = library(word_motif("partner", PRIMARY[:-1]))
    table = cotf(sequences(peaks()), MOTIFS, primary=other).cofactors.set_index("motif_id")
    assert (list(table.index[table.primary]), table.independent["partner"]) == (["partner_primary"], True)


def test_row_order_and_threads_change_nothing(result):
    other = cotf(sequences(peaks()[::-1]), library(*MOTIFS.motifs[::-1]), CotfOptions(threads=2))
    assert result.cofactors.equals(other.cofactors)
    assert result.spacings.equals(other.spacings)


def test_q_values_allow_for_the_library(result):
    table = result.cofactors[result.cofactors.p_value > 1e-299]
    expected = false_discovery_control(result.cofactors.p_value)[table.index]
    assert table.q_value.tolist() == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("named", [True, False])
def test_a_composite_motif_does_not_hide_its_partner(named):
    pou, sox = word_motif("pou", PRIMARY, "POU5F1"), word_motif("sox", PARTNER, "SOX2")
    motifs = library(*random_motifs(1, 20), pou, sox, word_motif("both", PRIMARY + "A" + PARTNER, "Pou5f1::Sox2"))
    letters = random_dna(5, 400, 1400)
    plant(letters, PRIMARY + "A" + PARTNER, range(200), 690)
    found = cotf(sequences(letters), motifs, primary=library(pou if named else motifs[-1]))
    assert "sox" in set(found.signals.motif_id)
    assert found.spacings.independent[0] or not named


def test_replicates_joined_without_merging_have_no_cofactor():
    wide = random_dna(6, 300, 1440)
    joined = sequences(np.vstack([wide[:, shift : shift + 1400] for shift in (0, 17, 28, 40)]))
    found = cotf(joined, library(*random_motifs(2, 200, 8)))
    assert (found.regions, found.cofactors.q_value.min() > 0.05) == (300, True)


def test_regions_of_unequal_length_have_flat_profiles():
    sizes = np.random.default_rng(0).integers(100, 1000, 4000)
    regions = sequences([row[:size] for row, size in zip(random_dna(4, 4000, 1000), sizes, strict=True)])
    profile = cotf(regions, library(*random_motifs(3, 16))).bins.groupby("distance").sites_per_kb.mean()
    assert profile.to_numpy() == pytest.approx(profile.mean(), rel=0.15)


def test_a_half_site_of_the_primary_is_no_cofactor():
    whole = PRIMARY + "GC" + PARTNER
    letters = random_dna(7, 800, 1400)
    plant(letters, whole, range(500), 690)
    plant(letters, PARTNER, range(500, 560), 700)
    found = cotf(sequences(letters), library(word_motif("1-whole", whole), word_motif("2-half", PARTNER)))
    assert found.cofactors.set_index("motif_id").masked_p["2-half"] < 1e-4
    assert found.signals.empty


def test_the_answer_names_no_group_that_only_repeats_the_primarys_name():
    found = cotf(sequences(peaks()), library(word_motif("1-x", PRIMARY, "FOX-like"), word_motif("2-y", PRIMARY[:-1])))
    assert found.cofactors.group.nunique() == 1
    assert "group" not in found.answer
