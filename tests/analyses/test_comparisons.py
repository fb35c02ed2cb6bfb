"""Summary on AUCs and Peak finders comparison."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import sitesift
from sitesift.analyses.auc_summary.analysis import MEASURES
from sitesift.stats import paired
from worlds import DEMO, INPUTS, PEAKS, ROOT, table

BLOCKS = np.array([(0.80, 0.78, 0.75), (0.70, 0.72, 0.69), (0.90, 0.85, 0.85), (0.66, 0.60, 0.62), (0.75, 0.75, 0.71)])
MODELS = ["additive", "multiplicative", "match"]


def aucs(dataset, values, regions=500):
    columns = {"dataset": dataset, "motif_id": f"M{dataset}", "model": MODELS, "tau": 25, "n_regions": regions}
    return pd.DataFrame(columns | {"matrix": "given"} | dict.fromkeys(MEASURES, values))


def test_worked_example(cli, tmp_path):
    tables = [aucs(index, values) for index, values in enumerate(BLOCKS)] + [aucs("small", BLOCKS[0], 199)]
    for index, one in enumerate(tables):
        one.to_csv(tmp_path / f"{index}.csv", sep=";", decimal=",", index=False)
    run = cli("auc-summary", *tmp_path.glob("*.csv"), tmp_path / "0.csv")
    tests = table(run.out / "tests.tsv").query("measure == 'matched_auc'").set_index(["test", "models"])
    assert tests.loc["friedman"][["statistic", "p_value"]].to_numpy().ravel() == pytest.approx(
        [5.444444, 0.065729], abs=1e-5
    )
    wilcoxon = tests.loc["wilcoxon", "additive,multiplicative"]
    assert (wilcoxon.statistic, wilcoxon.n, wilcoxon.normal_p, wilcoxon.p_value) == pytest.approx(
        (8.5, 4, 0.197466, 0.375)
    )
    assert tests.p_value["sign", "additive,multiplicative"] == 0.625
    wins = table(run.out / "wins.tsv").query("measure == 'union_auc'").set_index("model").wins
    assert wins.to_dict() == {"additive": 3, "multiplicative": 1, "match": 0, "all_equal": 0, "partial_tie": 1}
    assert "1 set with fewer than 200 regions" in run.stderr
    assert "1 set given twice" in run.stderr


@pytest.mark.parametrize(("statistic", "p_value"), [(17.556, 1.541e-4), (15.165, 5.093e-4), (51.732, 5.84e-12)])
def test_published_friedman_p_values(statistic, p_value):
    assert paired.friedman_p(statistic, 3) == pytest.approx(p_value, rel=1e-3)


@given(st.integers(0, 10**6), st.sampled_from([7, 9, 40]))
def test_tests_agree_with_scipy(seed, count):
    blocks = np.random.default_rng(seed).integers(0, 9, (count, 3)).astype(float)
    differences = (blocks[:, 0] - blocks[:, 1])[blocks[:, 0] != blocks[:, 1]]
    assert paired.friedman(blocks).p_value == pytest.approx(stats.friedmanchisquare(*blocks.T).pvalue)
    ours = paired.wilcoxon(blocks[:, 0] - blocks[:, 1])
    assert ours.normal_p == pytest.approx(stats.wilcoxon(differences, method="asymptotic").pvalue)
    if count < 10:
        assert ours.p_value == pytest.approx(stats.wilcoxon(differences, method=stats.PermutationMethod()).pvalue)
    assert paired.sign_test(differences).p_value == pytest.approx(
        stats.binomtest((differences > 0).sum(), len(differences)).pvalue
    )


def test_identical_samples_give_p_of_1(tmp_path):
    result = sitesift.auc_summary([aucs(index, 0.5 + index / 50) for index in range(20)])
    sitesift.save(result, tmp_path)
    assert set(result.tests.p_value) == {1}
    assert result.answer.count("no model is clearly the best") == 2


def test_a_clear_winner_is_recommended():
    result = sitesift.auc_summary([aucs(index, np.array([0.5, 0.5, 0.6 + index / 100])) for index in range(12)])
    assert result.answer.count("use the MATCH model") == 2


def test_one_outlying_set_does_not_turn_the_advice():
    tables = [aucs(index, np.array([0.05, 0.01, 0.051 + index / 1e5])) for index in range(29)]
    assert "use the MATCH model" in sitesift.auc_summary([*tables, aucs("odd", np.array([0.1, 0.01, 0.02]))]).answer


def test_a_stored_table_of_format_1_still_opens_and_a_newer_one_is_refused(cli, tmp_path):
    stored = ROOT / "test-data/stored/aucs_v1.tsv"
    means = table(cli("auc-summary", stored, "--min-regions", 0).out / "models.tsv").set_index(
        ["measure", "tau", "model"]
    )
    assert means["mean"]["matched_auc", 100, "match"] == pytest.approx(
        table(stored).query("tau == 100 and model == 'match'").matched_auc.mean(), abs=1e-6
    )
    table(stored).assign(format=2).to_csv(tmp_path / "newer.tsv", sep="\t", index=False)
    assert "newer version" in cli("auc-summary", tmp_path / "newer.tsv", code=1).stderr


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
    assert run.stdout.startswith("By the sites in their peaks, the second finder is the better.")
    assert "1 file without a partner: lone" in run.stderr


def test_points_have_no_length_and_an_empty_call_counts_as_zero(cli):
    points, empty = INPUTS / "peaks/sissrs_points.bsites", INPUTS / "peaks/bad_no_peaks.xls"
    run = cli("peak-finders", "--first", PEAKS, "--first", PEAKS, "--second", points, "--second", empty, report=True)
    experiments = table(run.out / "experiments.tsv")
    assert (experiments.second_peaks.tolist(), experiments.second_mean_length.count()) == ([30, 0], 0)
