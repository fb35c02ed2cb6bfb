"""Site enrichment: the published figures, the adjusted test's calibration, and the hand-over to Site search."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta, binom

import oracles
import sitesift
from sitesift import EnrichOptions, Motif, SequenceSet, enrich, search, site_model
from sitesift.analyses.enrich import cutoffs
from sitesift.motifs.lookalikes import group_leaders
from sitesift.stats.ratios import Counts, best_candidate
from worlds import GENOME, INPUTS, MOTIFS, library, plant, random_dna, random_motifs, sequences, table, word_motif

SITE = "TGACTCAGCA"


def counts(yes, no, yes_sequences=100, no_sequences=200):
    share = np.array(yes_sequences / (yes_sequences + no_sequences))
    return Counts(np.array([yes]), np.array([no]), yes_sequences, no_sequences, share)


def test_worked_example():
    sites = counts(30, 20)
    figures = sites.ratio(), sites.lognormal(), sites.beta_quantile(), sites.beta_low(), sites.beta_ratio()
    assert np.ravel(figures) == pytest.approx([3, 1.337532, 1.181669, 1.545008, 1.24796], abs=5e-6)
    assert (sites.binomial_p().item(), counts(25, 18).fisher_p().item()) == pytest.approx((1.000123e-4, 2.702518e-4))


def test_ratios_without_sites_in_one_set():
    assert (counts(0, 9).lognormal().item(), counts(0, 9).binomial_p().item()) == (0, 1)
    assert counts(9, 0).ratio().item() == np.inf
    assert counts(9, 0).lognormal().item() == pytest.approx(38 * np.exp(-2.576 * np.sqrt(1 / 9.5 + 2 + 0.015)))


@pytest.mark.parametrize("sites", [(0, 0), (3, 900), (20_000, 30_000)])
def test_beta_ratio_agrees_with_simulation(sites):
    drawn = beta.rvs(sites[0] + 1, sites[1] + 1, size=10**6, random_state=1) / beta.rvs(
        101, 201, size=10**6, random_state=2
    )
    assert counts(*sites).beta_ratio().item() == pytest.approx(np.quantile(drawn, 0.01), rel=0.02)


def test_the_search_takes_the_best_significant_cutoff_and_the_higher_of_equals():
    corrected, p_values = np.array([[2, 2, 5], [1, 3, 2.0]]), np.array([[0.01, 0.01, 0.2], [0.3, 0.3, 0.3]])
    assert [one.tolist() for one in best_candidate(corrected, p_values)] == [[1, 1], [True, False]]


@pytest.mark.parametrize("kind", ["log_odds", "match"])
@pytest.mark.parametrize("margins", [cutoffs.MARGINS, (0.1, np.inf)], ids=["usual", "floor too high"])
def test_candidates_equal_a_naive_count(kind, margins, monkeypatch):
    monkeypatch.setattr(cutoffs, "MARGINS", margins)
    yes, no = sequences(random_dna(1, 20, 300, 0.6)), sequences(random_dna(2, 30, 150))
    models = [site_model(motif, kind) for motif in (*random_motifs(1, 2), word_motif("short", "CACGTG"))]
    found, step = cutoffs.candidates(yes, no, models, 0.005, False, 1), {"log_odds": 100, "match": 10_000}[kind]
    for index, model in enumerate(models):
        scores = [
            np.array([[max(s[1:]) for s in oracles.all_sites(model.weights, one)] for one in side.strings()])
            for side in (yes, no)
        ]
        pooled = np.sort(np.concatenate([side.ravel() for side in scores]))[::-1]
        ranks = np.ceil(np.array(cutoffs.SITE_RATES[3:]) * len(pooled) - 1e-9).astype(int)
        assert found.cutoffs[index] == pytest.approx(np.floor((pooled[ranks - 1] + 1e-7) * step) / step)
        passing = [side[..., None] >= found.cutoffs[index] - 1e-7 for side in scores]
        assert [found.sites.yes[index].tolist(), found.sites.no[index].tolist()] == [
            p.sum(axis=(0, 1)).tolist() for p in passing
        ]
        assert found.sequences.no[index].tolist() == passing[1].any(axis=1).sum(axis=0).tolist()
        assert found.sites.yes_share[index].item() == pytest.approx(scores[0].size / len(pooled))


def planted(yes_length=200, no_length=200):
    yes = random_dna(3, 80, yes_length, 0.45)
    plant(yes, SITE, range(30), 50)
    return yes, random_dna(4, 240, no_length, 0.45)


def toy_library():
    return library(
        *random_motifs(5, 40), word_motif("true", SITE, "FOS::JUN"), word_motif("twin", "GCTGAGTCA", "Bach1")
    )


@pytest.mark.parametrize("lengths", [(200, 200), (200, 1000), (600, 150), (200, None)])
def test_a_planted_motif_comes_first_whatever_the_lengths(lengths):
    yes, no = planted(lengths[0], lengths[1] or 200)
    result = enrich(sequences(yes), sequences(no) if lengths[1] else None, toy_library())
    top = result.enrichment.head(2)
    assert (set(top.motif_id), top.group.nunique()) == ({"true", "twin"}, 1)
    assert top.q_value.max() < 1e-6
    assert {"FOS", "JUN", "Bach1"} <= set(result.factors.gene)


@pytest.mark.parametrize("size", [10, 100])
def test_a_gc_difference_fools_the_published_test_but_not_ours(size):
    motifs, ours, published = library(*random_motifs(6, 96, 8)), [], []
    for seed in range(10):
        gc = (
            np.random.default_rng(seed).normal(0.5, 0.08, (size + 300, 1))
            + 0.06 * (np.arange(size + 300) < size)[:, None]
        )
        letters = random_dna(seed, size + 300, 300, gc)
        result = enrich(sequences(letters[:size]), sequences(letters[size:]), motifs).enrichment
        ours.append(result.p_value < 0.05)
        published.append(result.binomial_p < 0.05)
    assert 0.02 < np.mean(ours) < 0.07
    assert np.mean(published) > 0.15


def test_shuffles_are_calibrated():
    motifs = library(*random_motifs(7, 96, 8))
    p_values = [enrich(sequences(random_dna(seed, 40, 200, 0.4)), None, motifs).enrichment.p_value for seed in range(8)]
    assert 0.02 < np.mean(np.array(p_values) < 0.05) < 0.07


def test_n_in_one_set_costs_no_power():
    yes, no = planted()
    for row, masked in zip(yes, np.random.default_rng(0).integers(10, 60, len(yes)), strict=True):
        row[120 : 120 + masked] = 4
    assert enrich(sequences(yes), sequences(no), toy_library()).enrichment.q_value[0] < 1e-6


@pytest.mark.parametrize("shuffled", [False, True])
def test_repeated_sequences_add_no_evidence(shuffled):
    yes, no = planted()
    no = None if shuffled else sequences(no)
    once, thrice = (enrich(sequences(np.tile(yes, (copies, 1))), no, toy_library()) for copies in (1, 3))
    assert thrice.enrichment.z[0] == pytest.approx(once.enrichment.z[0], rel=0.03)
    assert "leaves out 160" in thrice.notices[0]


def test_a_single_sequence_gets_a_report(tmp_path):
    sitesift.save(enrich(sequences(random_dna(7, 1, 500, 0.38)), None, toy_library()), tmp_path)
    assert (tmp_path / "report.pdf").exists()


def test_sets_that_composition_separates_are_reported():
    result = enrich(sequences(random_dna(1, 50, 300, 0.7)), sequences(random_dna(2, 50, 300, 0.3)), toy_library())
    assert "little power" in result.notices[0]
    assert result.enrichment.q_value.min() > 0.05


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"model": "match", "count": "sequences"},
        {"each_strand": True, "correction": "beta_ratio", "max_site_rate": 0.05},
    ],
)
def test_search_with_the_profile_finds_exactly_the_counted_sites(options, tmp_path):
    yes, no = map(sequences, planted())
    motifs = library(*toy_library(), word_motif("palindrome", "CACGTG"))
    result = enrich(yes, no, motifs, EnrichOptions(max_q=1, profile_cutoff="published", **options))
    sitesift.save(result, tmp_path, report=False)
    counted, profile = result.enrichment.set_index("motif_id"), sitesift.read_profile(tmp_path / "profile.tsv")
    for side, regions in (("yes", yes), ("no", no)):
        bed = search(regions, profile).sites.bed
        found = bed.groupby(pd.Categorical(bed["name"].str.split("|").str[-1], counted.index), observed=False)
        assert found.size().to_dict() == counted[f"{side}_sites"].to_dict()
        assert found.chrom.nunique().to_dict() == counted[f"{side}_sequences"].to_dict()
    assert result.targets.query("factor == 'FOS'").sites.sum() == counted.yes_sites["true"]
    share = 80 / 320
    assert counted.binomial_p.to_numpy() == pytest.approx(
        binom.sf(counted.yes_sites - 1, counted.yes_sites + counted.no_sites, share)
    )


def test_row_order_and_threads_change_nothing():
    (yes, no), motifs = planted(), toy_library()
    first = enrich(sequences(yes), sequences(no), motifs)
    second = enrich(sequences(yes[::-1]), sequences(no[::-1]), library(*motifs.motifs[::-1]), EnrichOptions(threads=2))
    assert first.enrichment.equals(second.enrichment)


def test_ranking_by_the_corrected_ratio():
    result = enrich(*map(sequences, planted()), toy_library(), EnrichOptions(rank_by="corrected_ratio"))
    assert result.enrichment.corrected_ratio.is_monotonic_decreasing


def test_flat_motifs_and_poly_a_give_no_evidence():
    motifs = library(
        Motif.from_counts("flat", [[1] * 4] * 8), word_motif("A", "AAAAAAAA"), word_motif("wide", "ACGT" * 20)
    )
    result = enrich(SequenceSet.from_strings(["A" * 60] * 20), None, motifs)
    assert result.enrichment.p_value.tolist() == [1, 1, 1]


def test_lookalikes_join_across_strands_and_offsets():
    words = ["TGACTCAGCA", "CCGGAAGT", "GCTGAGTCA", "ACTTCCGGTT", "TTTTTTT"]
    assert group_leaders([word_motif(word, word) for word in words]).tolist() == [0, 1, 0, 1, 4]


def test_from_a_table_to_factors_with_their_fold_changes(cli, tmp_path):
    genes = INPUTS / "genes"
    made = cli(
        "promoters", "--expression", genes / "clean_de.tsv", "--annotation", genes / "clean.gtf", "--genome", GENOME
    ).out
    (tmp_path / "map.csv").write_text("motif,gene\nTOY0002.1,gene17\n")
    common = "--motifs", MOTIFS, "--motif-genes", tmp_path / "map.csv", "--genes", made / "genes.tsv"
    from_fasta = cli("enrich", "--yes", made / "yes.fa", "--no", made / "no.fa", *common).out
    from_bed = cli("enrich", "--yes", made / "yes.bed", "--no", made / "no.bed", "--genome", GENOME, *common).out
    assert table(from_fasta / "factors.tsv")[["gene", "log2_fold_change"]].to_numpy().tolist() == [["GENE17", 3.543]]
    assert table(from_fasta / "targets.tsv").symbol.nunique() == 8
    assert table(from_bed / "enrichment.tsv").z.tolist() == pytest.approx(
        table(from_fasta / "enrichment.tsv").z.tolist(), abs=0.05
    )
