"""Peak finders comparison."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import sitesift
from sitesift import PeakFindersOptions, peak_finders
from sitesift.analyses.peak_finders.analysis import EXPERIMENT_COLUMNS
from sitesift.analyses.peak_finders.comparison import paired_tests, verdict_on
from sitesift.analyses.peak_finders.file_names import named_as, with_labels
from sitesift.analyses.peak_finders.peak_calls import agreement
from sitesift.analyses.peak_finders.report import blocks
from sitesift.analyses.peak_finders.sites import SiteComparison
from sitesift.report.blocks import Methods
from worlds import DEMO, EXAMPLE, GENOME, INPUTS, MOTIFS, PEAKS, table

WORLD = DEMO / "simulated"


def call(finder, number=1):
    return sitesift.read_peaks(WORLD / f"{finder}_{number}.narrowPeak.gz")


def by_sites(first, second, **options):
    motifs = {"one": sitesift.select_motifs(sitesift.jaspar(), ["FOXA2"])}
    genome = sitesift.open_genome(WORLD / "genome.fa.gz")
    return peak_finders({"one": first}, {"one": second}, PeakFindersOptions(**options), genome=genome, motifs=motifs)


def test_overlap_and_summit_distance(cli, tmp_path):
    rows = {
        "a": [("chr1", 100, 200, 50), ("chr1", 500, 600, 50), ("chr2", 100, 200, 50)],
        "b": [("1", 150, 350, 30), ("1", 600, 700, 10)],
    }
    for name, peaks in rows.items():
        (tmp_path / name).write_text("".join(f"{c}\t{a}\t{b}\t.\t0\t.\t1\t-1\t-1\t{s}\n" for c, a, b, s in peaks))
    run = cli("peak-finders", "--first", tmp_path / "a", "--second", tmp_path / "b")
    [row] = table(run.out / "experiments.tsv").itertuples()
    assert (row.first_shared, row.second_shared, row.summit_distance) == pytest.approx((1 / 3, 1 / 2, 30), abs=1e-6)
    assert (row.first_mean_length, row.second_mean_length) == (100, 150)
    assert "too few for a test" in run.stdout


def test_collections_pair_by_name_and_the_sharper_finder_wins(cli, tmp_path):
    world, names = DEMO / "simulated", [f"a=b's {number}" for number in range(1, 7)]
    first = [f"--first={name}={world}/blunt_{name[-1]}.narrowPeak.gz" for name in names]
    second = [f"--second={name}={world}/sharp_{name[-1]}.narrowPeak.gz" for name in reversed(names)]
    (tmp_path / "controls").write_text("".join(f"{name}\t{'yes' if name[-1] < '3' else 'No'}\n" for name in names))
    sites = "--genome", world / "genome.fa.gz", "--motif", "FOXA2", "--controls", tmp_path / "controls"
    run = cli("peak-finders", *first, *second, f"--second=lone={PEAKS}", *sites, report=True)
    experiments, tests = (
        table(run.out / "experiments.tsv"),
        table(run.out / "tests.tsv").set_index(["measure", "group"]),
    )
    assert (list(experiments.experiment), experiments.second_peaks[0]) == (names, 200)
    assert tests.experiments["peaks"].to_dict() == {"all": 6, "with_control": 2, "without_control": 4}
    expected = stats.wilcoxon(experiments.first_mean_length, experiments.second_mean_length).pvalue
    assert tests.p_value["mean_length", "all"] == pytest.approx(expected)
    assert run.stdout.startswith("By the sites in their peaks, sharp is the better.")
    assert "1 file without a partner: lone" in run.stderr


def test_points_have_no_length_and_an_empty_call_counts_as_zero(cli):
    points, empty = INPUTS / "peaks/sissrs_points.bsites", INPUTS / "peaks/bad_no_peaks.xls"
    run = cli("peak-finders", "--first", PEAKS, "--first", PEAKS, "--second", points, "--second", empty, report=True)
    experiments = table(run.out / "experiments.tsv")
    assert (experiments.second_peaks.tolist(), experiments.second_mean_length.count()) == ([30, 0], 0)


def test_agreement_is_that_of_a_naive_loop():
    random = np.random.default_rng(0)

    def drawn():
        starts = random.choice(3000, 60, replace=False)
        columns = {"chrom": random.choice(["chr1", "chr2"], 60), "start": starts, "end": starts + 20}
        return sitesift.Regions(pd.DataFrame(columns).assign(summit=starts + random.integers(0, 20, 60), strength=1.0))

    def naive(own, other):
        for peak in own.table.itertuples():
            theirs = other.table[other.table.chrom == peak.chrom]
            if ((theirs.start < peak.end) & (theirs.end > peak.start)).any():
                yield (theirs.summit - peak.summit).abs().min()

    for _ in range(5):
        first, second = drawn(), drawn()
        one, other = list(naive(first, second)), list(naive(second, first))
        found = agreement(first, second)
        assert (found.shares, sorted(found.summit_distances)) == ((len(one) / 60, len(other) / 60), sorted(one + other))


def test_names_pair_whatever_their_extensions_unless_that_is_ambiguous():
    first = {"rep1.narrowPeak": call("sharp"), "rep2.narrowPeak": call("sharp", 2), "rep2.bed": call("sharp", 3)}
    result = peak_finders(first, named_as(first, {"Rep1.broadPeak": call("blunt"), "rep2.broadPeak": call("blunt", 2)}))
    assert list(result.experiments.experiment) == ["rep1.narrowPeak"]


@pytest.mark.parametrize(
    ("files", "options", "labels"),
    [
        (("x/TF_macs_peaks.bed", "x/TF_homer_peaks.bed"), {}, ("macs", "homer")),
        (("x/TF.bed", "x/TF_no_control.bed"), {}, ("TF", "TF_no_control")),
        (("macs/TF.bed", "homer/TF.bed"), {"first_label": "MACS 3"}, ("MACS 3", "homer")),
        (("a", "b"), {"first_label": "MACS", "second_label": "MACS"}, ("MACS (first)", "MACS (second)")),
    ],
)
def test_the_two_sides_are_named(files, options, labels):
    sides = [
        {"one": replace(call(finder), source=file)} for finder, file in zip(("sharp", "blunt"), files, strict=True)
    ]
    result = peak_finders(*sides, with_labels(PeakFindersOptions(**options), *sides))
    assert (result.labels, result.same) == (labels, [])


def test_the_same_peaks_on_both_sides_are_noticed():
    result = by_sites(call("sharp"), call("sharp"))
    assert (result.same, result.verdict.better) == (["one"], None)


def test_one_experiment_is_decided_by_its_peaks_and_the_report_names_those_tests():
    result = by_sites(call("blunt"), call("sharp"))
    [methods] = [block.text for block in blocks(result) if isinstance(block, Methods)]
    assert (result.verdict.better, result.verdict.level) == ("second", "peaks")
    assert result.verdict.p_values["site_distance"] == result.experiments.site_distance_p[0]
    assert [test in methods for test in ("Fisher", "Mann-Whitney", "Wilcoxon")] == [True, True, False]


def test_the_top_peaks_are_the_strongest():
    peaks = call("sharp")
    strongest = replace(peaks, table=peaks.table.nlargest(40, "strength", keep="all"))
    result = by_sites(peaks, strongest)
    assert result.experiments.top_peaks[0] == len(strongest) < len(peaks)
    assert np.array_equal(*result.site_distances, equal_nan=True)


def test_worked_figures_on_sites():
    figures = SiteComparison(EXAMPLE, np.array([[1, 2, 3, 50], [40, 60, 70, np.nan]]), ()).figures()
    assert (figures["first_site_share"], figures["second_site_share"]) == (1, 0.25)
    assert (figures["first_site_distance"], figures["second_site_distance"]) == (2.5, 60)
    assert (figures["site_share_p"], figures["site_distance_p"]) == pytest.approx((2 * 5 / 70, 2 * 2 / 35))


@pytest.mark.parametrize(
    ("rows", "better"),
    [
        ([(0.9, 0.02, 20, 0.5)], "first"),
        ([(0.9, 0.04, 20, 0.5)], None),  # one of two tests needs half the level
        ([(0.9, 0.04, 10, 0.04)], "first"),
        ([(0.5, 1.0, 30, 0.01)], "second"),
        ([(0.9, 0.01, 30, 0.01)], None),  # the measures disagree
        ([(0.9, 0.01, 20, 1.0), (0.1, 0.01, 20, 1.0)], None),  # the experiments disagree
        ([(0.9, 0.01, 20, 1.0), (0.6, 0.3, 20, 1.0)], None),
        ([(0.6 + number / 100, 0.3, 20, 1.0) for number in range(7)], "first"),  # enough for a test across them
    ],
)
def test_verdicts(rows, better):
    experiments = pd.DataFrame(
        rows, columns=["first_site_share", "site_share_p", "first_site_distance", "site_distance_p"]
    )
    experiments = experiments.assign(second_site_share=0.5, second_site_distance=20).reindex(columns=EXPERIMENT_COLUMNS)
    assert verdict_on(experiments, paired_tests(experiments).set_index("measure")).better == better


def test_a_file_under_a_safe_name_finds_its_row_in_the_motif_table(cli, tmp_path):
    (tmp_path / "my_peaks_1_.bed").write_bytes(PEAKS.read_bytes())
    (tmp_path / "table").write_text("my peaks (1)\tTFA\nother\tTFB\n")
    calls = "--first", tmp_path / "my_peaks_1_.bed", "--second", INPUTS / "peaks/gem_events.txt"
    run = cli(
        "peak-finders", *calls, "--genome", GENOME, "--motifs", MOTIFS, "--motif-table", tmp_path / "table", report=True
    )
    assert table(run.out / "experiments.tsv").motif_id.tolist() == ["TOY0001.1"]
