"""The test of many conditions: against a regression, against exact tails, and on null data."""

import numpy as np
import pytest
from scipy import stats

from sitesift.stats.conditions import ConditionDesign, normal_score


def test_effect_and_z_are_those_of_a_regression():
    random = np.random.default_rng(0)
    covariates = random.normal(size=(3000, 3))
    values = random.normal(size=(3000, 2)) + covariates[:, :1]
    feature = 0.06 * values[:, 0] + covariates[:, 0] + random.normal(size=3000)
    evidence = ConditionDesign.adjusted(values, covariates).test(feature[None])
    for condition in (0, 1):
        predictors = np.column_stack([values[:, condition], covariates, np.ones(3000)])
        weights, [squares], *_ = np.linalg.lstsq(predictors, feature)
        error = np.sqrt(squares / 2995 * np.linalg.inv(predictors.T @ predictors)[0, 0])
        assert evidence.effect[0, condition] == pytest.approx(weights[0], abs=1e-5)
        assert evidence.z[0, condition] == pytest.approx(weights[0] / error, abs=0.05)


def test_missing_values_are_as_if_their_rows_were_absent():
    random = np.random.default_rng(1)
    covariates, values = random.normal(size=(4000, 2)), random.normal(size=(4000, 1))
    features = 0.1 * values.T + covariates[:, 0] + random.normal(size=(3, 4000))
    known = covariates[:, 0] > 0
    with_gaps = ConditionDesign.adjusted(np.where(known[:, None], values, np.nan), covariates).test(features)
    without = ConditionDesign.adjusted(values[known], covariates[known]).test(features[:, known])
    assert with_gaps.effect == pytest.approx(without.effect, abs=1e-4)
    assert with_gaps.z == pytest.approx(without.z, rel=0.06)


@pytest.mark.parametrize(("ups", "downs", "steps"), [(3, 3, 10), (5, 1, 15), (5, 1, -4), (200, 100, 170)])
def test_tail_is_that_of_a_difference_of_poisson_counts(ups, downs, steps):
    exact = stats.skellam(ups, downs)
    mid_p = exact.sf(steps) + exact.pmf(steps) / 2
    value = (steps - exact.mean()) / exact.std()
    assert normal_score(value, *exact.stats("sk")) == pytest.approx(stats.norm.isf(mid_p), abs=0.1)


@pytest.mark.parametrize("kind", ["rare labels", "heavy tails", "uneven scatter"])
def test_far_tails_hold_for_rare_sites(kind):
    random = np.random.default_rng(2)
    gc = random.normal(size=(2000, 1))
    features = (random.random((300, 2000)) < 0.02 * np.exp(gc.T / 2)) * random.exponential(size=(300, 2000))
    values = {
        "rare labels": 1.0 * (random.random((2000, 400)) < 0.01),
        "heavy tails": random.standard_t(1, (2000, 400)).clip(-30, 30),
        "uneven scatter": random.normal(size=(2000, 400)) * np.exp(gc / 2),
    }[kind]
    z = ConditionDesign.adjusted(values, np.column_stack([gc, gc**2])).test(features).z
    assert 0.3e-3 < (z > stats.norm.isf(1e-3)).mean() < 1.5e-3
    assert (z < stats.norm.ppf(1e-3)).mean() < 1.5e-3


def test_what_does_not_vary_has_no_z():
    random = np.random.default_rng(3)
    values = np.column_stack([random.normal(size=50), np.ones(50), np.full(50, np.nan)])
    features = np.array([random.normal(size=50), np.full(50, 2.0)])
    z = ConditionDesign.adjusted(values, random.normal(size=(50, 1))).test(features).z
    assert np.isfinite(z).tolist() == [[True, False, False], [False, False, False]]
