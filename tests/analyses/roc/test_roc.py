"""ROC curves for best sites union."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu

import sitesift
from sitesift import RocOptions, roc
from sitesift.analyses.roc import union
from sitesift.analyses.roc.areas import behind_best
from sitesift.stats.roc import RocCurve, rank_auc, standardised
from worlds import (
    DEMO,
    GENOME,
    MOTIFS,
    PEAKS,
    ROOT,
    library,
    plant,
    random_dna,
    random_motifs,
    sequences,
    table,
    word_motif,
)

TOY = ("roc", "--peaks", PEAKS, "--genome", GENOME, "--motifs", MOTIFS)
SITE, BOUND = "TGACTCAGCA", "GATAAGGCTA"


def test_worked_union():
    scores = np.array([range(1, 11), [9, 2, 3, 7, 1, 7, 4, 5, 10, 6]])
    assert union.thresholds(scores, 25).ravel().tolist() == [8, 7]
    assert (np.flatnonzero(union.union(scores, 25)) + 1).tolist() == [1, 4, 6, 8, 9, 10]


def test_worked_curve():
    curve = RocCurve.of(np.array([9, 8, 6, 6, 3]), np.array([8, 7, 6, 5, 4, 3, 2, 2, 1, 1]))
    corners = curve.thinned()
    assert corners.fpr == pytest.approx([0, 0, 0.1, 0.2, 0.3, 0.5, 0.6, 1])
    assert corners.tpr == pytest.approx([0, 0.2, 0.4, 0.4, 0.8, 0.8, 1, 1])
    assert (curve.auc, curve.pauc_fp, curve.pauc_tp) == pytest.approx((0.78, 0.03, 0.09))
    assert (standardised(0.03, 0.1), standardised(0.09, 0.2)) == pytest.approx((0.631579, 0.694444), abs=1e-6)


@given(*[st.lists(st.integers(0, 8), min_size=1, max_size=30).map(np.array)] * 2)
def test_auc_agrees_with_mann_whitney(positives, negatives):
    expected = mannwhitneyu(positives, negatives, method="asymptotic").statistic / positives.size / negatives.size
    assert (RocCurve.of(positives, negatives).auc, rank_auc(positives, negatives)) == pytest.approx((expected,) * 2)


def test_selection_inflates_only_the_union_auc():
    result = roc(sequences(random_dna(1, 4000, 200)), library(*random_motifs(1, 4)), RocOptions(bootstraps=40))
    at_25 = result.aucs.query("tau == 25")
    assert at_25.matched_auc.to_numpy() == pytest.approx(0.5, abs=0.04)
    assert at_25.union_auc.mean() == pytest.approx(0.76, abs=0.04)
    assert at_25.null_auc.to_numpy() == pytest.approx(at_25.union_auc.to_numpy(), abs=0.02)
    assert result.verdict != "present"


def test_intervals_cover_chance_without_sites():
    options, motifs = RocOptions(model=("match",), bootstraps=100), library(*random_motifs(2, 10))
    aucs = [roc(sequences(random_dna(seed, 150, 100)), motifs, options).aucs for seed in range(8)]
    covered = np.mean([(one.matched_auc_low <= 0.5) & (one.matched_auc_high >= 0.5) for one in aucs])
    assert 0.9 <= covered < 1


def planted(count=400):
    letters = random_dna(3, count, 200)
    plant(letters, SITE, range(count // 4), 90)
    return letters


def test_the_planted_matrix_comes_first():
    result = roc(sequences(planted()), library(*random_motifs(3, 2), word_motif("true", SITE)))
    assert result.motifs[0].id == result.aucs.motif_id[0] == "true"
    assert result.aucs.groupby("motif_id").verdict.first().to_dict() == {
        "true": "present",
        "R000": "absent",
        "R001": "absent",
    }
    assert (result.verdict, result.control.kind) == ("present", "shuffles")
    assert result.aucs.yes_share[0] == pytest.approx(0.25, abs=0.03)


def test_the_filter_removes_regions_by_either_strand():
    other_strand = library(word_motif("filter", "TGCTGAGTCA"))
    result = roc(sequences(planted()), library(word_motif("true", SITE)), filter_motifs=other_strand)
    assert 280 < result.aucs.n_regions[0] <= 300
    assert (result.verdict, result.best_model) == ("absent", None)


def test_the_revised_matrix_learns_the_real_site():
    result = roc(sequences(planted()), library(word_motif("near", "TGACTCAGCT")), RocOptions(revise=True))
    assert result.revised[0].consensus == SITE
    assert result.aucs.groupby("matrix").motif_id.first().to_dict() == {"given": "near", "revised": "near_revised"}


def test_row_order_and_threads_change_nothing():
    letters, motifs = planted(), library(word_motif("true", SITE))
    first, second = roc(sequences(letters), motifs), roc(sequences(letters[::-1]), motifs, RocOptions(threads=2))
    assert first.aucs.equals(second.aucs)
    assert first.curves.equals(second.curves)


def test_a_width_cuts_sequences_too():
    motifs = library(word_motif("true", SITE))
    cut, trimmed = roc(sequences(planted()), motifs, RocOptions(width=50)), roc(sequences(planted()[:, 75:125]), motifs)
    assert cut.aucs.equals(trimmed.aucs)


def test_copies_and_overlapping_windows_do_not_narrow_the_intervals():
    letters, motifs = planted(), library(word_motif("true", SITE))
    once, often = (roc(sequences(np.tile(letters, (copies, 1))), motifs).aucs for copies in (1, 9))
    assert often.matched_auc_se.to_numpy() == pytest.approx(once.matched_auc_se.to_numpy())
    shifted = roc(sequences(np.vstack([letters[:, shift : shift + 190] for shift in (0, 3, 6, 9)])), motifs).aucs
    assert shifted.matched_auc_se.iloc[-1] == pytest.approx(once.matched_auc_se.iloc[-1], rel=0.25)


@pytest.mark.parametrize("count", [500, 4 * union.BOOTSTRAP_REGIONS])
def test_bootstrap_errors_are_the_rank_tests_at_any_size(count):
    random = np.random.default_rng(0)
    errors = union.bootstrap_errors(union.as_ranks(random.random((1, 4, count))), [100], 200, random)
    exact = np.sqrt((4 * count + 1) / (12 * count * 3 * count))  # Mann and Whitney's, for three shuffles of each
    assert errors["matched"].std() == pytest.approx(exact, rel=0.15)


def test_a_model_is_behind_only_beyond_the_error_of_its_paired_difference():
    shared = 0.1 * np.tile([1, 1, -1, -1], 50)
    own = 0.01 * np.tile([1, -1], 100)
    errors = np.array([shared + own, shared, shared - own])
    # Differences of 2.3 and 2.5 standard errors, either side of the 2.39 that six ordered pairs need.
    assert behind_best(np.array([0.777, 0.8, 0.775]), errors).tolist() == [False, False, True]


def test_the_model_that_suits_the_sites_leads_and_the_other_is_behind():
    """The sites keep the sure positions and break the unsure ones, which costs most under the additive model."""
    counts = [[100 * (letter == base) + 0.1 for base in "ACGT"] for letter in "TGACT"] + [[70, 10, 10, 10]] * 10
    letters = random_dna(6, 600, 100)
    plant(letters, "TGACT", range(600), 40)
    motifs = library(sitesift.Motif.from_counts("M", counts))
    result = roc(sequences(letters), motifs, RocOptions(model=("additive", "match")))
    assert result.aucs.groupby("model").behind_best.first().to_dict() == {"additive": True, "match": False}
    assert result.best_model == "match"


def peaks_in(letters, tmp_path):
    """A stranded peak in the middle of each of 200 rows of 3 kb, and the genome that the rows make."""
    (tmp_path / "genome.fa").write_text(">chr1\n" + "".join(sequences(letters).strings()) + "\n")
    (tmp_path / "peaks.bed").write_text(
        "".join(f"chr1\t{n * 3000 + 1450}\t{n * 3000 + 1550}\t.\t0\t-\n" for n in range(200))
    )
    return sitesift.read_peaks(tmp_path / "peaks.bed"), sitesift.open_genome(tmp_path / "genome.fa")


@pytest.fixture
def genome_full_of_sites(tmp_path):
    """Peaks in a genome that has SITE every 150 bp, so all of it beats its shuffles. BOUND is in the peaks alone."""
    letters = random_dna(7, 200, 3000)
    for offset in range(20, 2980, 150):
        plant(letters, SITE, range(200), offset + np.random.default_rng(offset).integers(0, 100, 200))
    plant(letters, BOUND, range(60), 1495)
    return peaks_in(letters, tmp_path)


@pytest.mark.parametrize(("background", "control"), [("auto", "flanks"), ("genome", "genome")])
def test_real_dna_decides_and_the_shuffle_auc_stands_beside_it(genome_full_of_sites, background, control):
    peaks, genome = genome_full_of_sites
    motifs = library(word_motif("everywhere", SITE), word_motif("bound", BOUND))
    result = roc(peaks, motifs, RocOptions(background=background, bootstraps=20), genome=genome)
    rows = result.aucs.query("tau == 100").groupby("motif_id", sort=False).first()
    assert list(rows.verdict.items()) == [("bound", "present"), ("everywhere", "absent")]
    assert rows.matched_auc["everywhere"] > 0.9 > rows.matched_auc["bound"]
    assert set(rows.control) == {control}
    assert set(result.regions.end - result.regions.start) == {200}


def test_the_filter_applies_to_the_control_too(genome_full_of_sites):
    peaks, genome = genome_full_of_sites
    common = library(word_motif("common", "GGCAT"))
    result = roc(peaks, common, RocOptions(bootstraps=20), genome=genome, filter_motifs=common)
    assert not any("GGCAT" in text for text in result.control.sequences.strings())
    assert not result.aucs.z[0] < -2.5


def test_a_motif_in_diverged_copies_of_a_repeat_is_not_present(tmp_path):
    letters = random_dna(8, 200, 3000)
    is_mutated = np.random.default_rng(8).random((50, 160)) < 0.3
    letters[:50, 1420:1580] = np.where(is_mutated, random_dna(9, 50, 160), random_dna(10, 1, 160))
    plant(letters, "GATAAGGCTACCA", range(50), 1495)
    peaks, genome = peaks_in(letters, tmp_path)
    verdicts = [
        roc(peaks, library(word_motif("M", BOUND)), RocOptions(bootstraps=20, keep_repeats=keep), genome=genome).verdict
        for keep in (False, True)
    ]
    assert verdicts == ["repeat", "present"]


def test_with_ips_no_model_sees_the_edges():
    letters = random_dna(4, 200, 200)
    plant(letters, SITE, range(200), 20)
    aucs = roc(sequences(letters), library(word_motif("edge", SITE)), RocOptions(model=("additive", "ips"))).aucs
    assert aucs.query("tau == 100").matched_auc.to_numpy() == pytest.approx(0.5, abs=0.07)


def test_real_ctcf_peaks():
    motifs = sitesift.select_motifs(sitesift.jaspar(), ["ctcf"])
    result = roc(sitesift.read_sequences(DEMO / "CTCF_GM12878.fa.gz"), motifs)
    assert {motif.id for motif in result.motifs} == {"MA0139.2", "MA1929.2", "MA1930.2"}
    assert result.motifs[0].id == "MA0139.2"  # all three reach 1 at tau 25, but the core motif holds at tau 100
    assert result.aucs.query("tau == 100").matched_auc.max() > 0.95


def test_command_writes_every_tau_and_model(cli):
    run = cli(*TOY, "--motif", "tfa", "--tau", 50)
    aucs = table(run.out / "aucs.tsv")
    assert (aucs.tau.tolist(), set(aucs.dataset), set(aucs.n_regions)) == ([50] * 3 + [100] * 3, {"clean"}, {30})
    assert list(aucs)[:31] == list(table(ROOT / "test-data/stored/aucs_v1.tsv"))
    assert sitesift.read_aucs(run.out / "aucs.tsv").matched_auc.tolist() == aucs.matched_auc.tolist()
    assert len((run.out / "regions.bed").read_text().splitlines()) == aucs.n_kept[0]


def test_a_tau_that_keeps_too_few_regions_is_reported():
    result = roc(sequences(random_dna(5, 60, 200)), library(*random_motifs(5, 1)), RocOptions(tau=(1,)))
    assert set(result.aucs.tau) == {100}
    assert "no result at tau 1" in result.notices[0]


def test_a_table_gives_the_motif(cli, tmp_path):
    (tmp_path / "motifs.csv").write_text("Our experiments\n\nMotif;Dataset\nTFB;other\nTFC;Clean.narrowPeak\n")
    assert set(table(cli(*TOY, "--motif-table", tmp_path / "motifs.csv").out / "aucs.tsv").motif_id) == {"TOY0003.2"}
    (tmp_path / "motifs.csv").write_text("Motif;Dataset\nTFB;other\n")
    assert "no row for the dataset 'clean'" in cli(*TOY, "--motif-table", tmp_path / "motifs.csv", code=1).stderr


@pytest.mark.parametrize(
    ("file", "label", "row", "code"),
    [
        ("my peaks (rep 1).bed", [], "My peaks (rep 1)", 0),
        ("my_peaks_rep_1_.bed", ["--name", "my own label"], "my peaks [rep 1]", 0),
        ("peaks.bed", ["--name", "my own label"], "my own label", 0),
        ("TNF", ["--name", "TNF+"], "TNF*", 1),
    ],
)
def test_a_row_is_found_by_label_or_by_file(cli, tmp_path, file, label, row, code):
    (tmp_path / file).write_bytes(PEAKS.read_bytes())
    (tmp_path / "table").write_text(f"{row}\tTFC\nother\tTFB\n")
    run = cli("roc", "--peaks", tmp_path / file, *TOY[3:], "--motif-table", tmp_path / "table", *label, code=code)
    assert code or set(table(run.out / "aucs.tsv").motif_id) == {"TOY0003.2"}
