"""Summary on AUCs."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import sitesift
from sitesift.analyses.auc_summary.comparison import best_p
from sitesift.analyses.auc_summary.sets import MEASURES
from sitesift.stats import paired
from worlds import ROOT, table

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
    assert set(result.winners.values()) == {None}


def test_one_outlying_set_does_not_turn_the_advice():
    tables = [aucs(index, np.array([0.05, 0.01, 0.051 + index / 1e5])) for index in range(29)]
    result = sitesift.auc_summary([*tables, aucs("odd", np.array([0.1, 0.01, 0.02]))])
    assert result.winners["matched_pauc_fp"] == "match"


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


def test_six_sets_can_name_a_winner_and_five_cannot():
    tables = [aucs(index, np.array([0.5, 0.51, 0.6 + index / 100])) for index in range(6)]
    result = sitesift.auc_summary(tables)
    assert set(result.winners.values()) == {"match"}
    assert result.models.query("model == 'match'").best_p.to_numpy() == pytest.approx(3 / 2**6)
    assert set(sitesift.auc_summary(tables[:5]).winners.values()) == {None}


def test_a_winner_must_beat_every_other_model():
    tables = [aucs(index, np.array([0.1, 0.6 + (-1) ** index * index / 100, 0.6])) for index in range(12)]
    assert set(sitesift.auc_summary(tables).winners.values()) == {None}


def test_a_winner_is_seldom_named_by_chance():
    """The hardest null: two equal models, and a third far behind."""
    draws = np.random.default_rng(0).normal([0, 0, -9], 1, (600, 10, 3))
    named = [min(best_p(pd.DataFrame(draw), model) for model in (0, 1)) <= 0.05 for draw in draws]
    assert 0.01 < np.mean(named) <= 0.05


@pytest.mark.parametrize(("lacking", "tau", "sets"), [(2, 25, 6), (7, 15, 7)])
def test_sets_without_the_headline_tau_are_named(lacking, tau, sets):
    tables = [aucs(f"set{index}", BLOCKS[0]).assign(tau=15 if index < lacking else 25) for index in range(8)]
    result = sitesift.auc_summary(tables)
    assert (result.tau, len(result.areas)) == (tau, sets)
    assert ("set0, set1" if tau == 25 else "set7") in result.notices[-1]


def test_sets_without_the_wanted_matrix_or_repeated_within_a_table_are_named():
    twice = pd.concat([aucs("doubled", BLOCKS[0])] * 2)
    result = sitesift.auc_summary([twice, aucs("trained", BLOCKS[1]).assign(matrix="revised")])
    assert [notice.rpartition(" ")[2] for notice in result.notices] == ["trained.", "doubled."]


def test_pairwise_p_values_have_holms_adjustment():
    result = sitesift.auc_summary([aucs(index, np.array([0.5, 0.55, 0.6]) * (1 + index / 99)) for index in range(8)])
    pairwise = result.tests.query("test != 'friedman'")
    assert pairwise.adjusted_p.to_numpy() == pytest.approx(3 * 2 / 2**8)
    assert (pairwise.mean_difference < 0).all()
