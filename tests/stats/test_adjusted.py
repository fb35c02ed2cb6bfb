"""The adjusted test against exact answers."""

import numpy as np
import pytest
from scipy.stats import binom, false_discovery_control, norm

from sitesift.stats.adjusted import Design, better_of
from sitesift.stats.ranking import significance, upper_tail


def without_covariates(yes_count, total):
    return Design.adjusted(np.arange(total) < yes_count, np.empty((total, 0)))


@pytest.mark.parametrize("yes_sites", [4, 6, 9])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_tail_of_a_rare_site_is_the_binomial_one(yes_sites, sign):
    """20 of 20,000 sequences have a site, and 1 in 25 is Yes. The normal tail is 30 to 10^12 times too small."""
    feature = np.zeros((1, 20_000))
    feature[0, :yes_sites] = feature[0, yes_sites - 20 :] = sign
    mid_p = binom.sf(yes_sites, 20, 0.04) + binom.pmf(yes_sites, 20, 0.04) / 2
    z = without_covariates(800, 20_000).test(feature).z.item()
    assert np.log10(norm.sf(sign * z)) == pytest.approx(np.log10(mid_p), abs=0.25)


@pytest.mark.parametrize("total", [400, 20_000], ids=["saddlepoint", "nearly normal"])
def test_both_tails_are_calibrated_for_skewed_features(total):
    features = np.random.default_rng(0).exponential(size=(8_000_000 // total, total)) ** 2
    z = without_covariates(total // 10, total).test(features).z[:, 0]
    error = 3 * np.sqrt(0.05 / len(z))
    assert ((z > 1.645).mean(), (z < -1.645).mean()) == pytest.approx((0.05, 0.05), abs=error)


def test_the_effect_is_the_difference_at_equal_covariates():
    random = np.random.default_rng(1)
    yes = np.arange(4000) < 1000
    covariate = random.normal(size=4000) + 0.5 * yes
    feature = 2 * covariate - 0.3 * yes + random.normal(0, 0.2, 4000)
    found = Design.adjusted(yes, covariate[:, None]).test(feature[None])
    assert feature[yes].mean() > feature[~yes].mean()
    assert found.effect.item() == pytest.approx(-0.3, abs=0.03)
    assert found.z.item() < -10


@pytest.mark.parametrize("correlation", [0, 0.8, 0.97, 1])
def test_the_better_of_two_tests_is_calibrated(correlation):
    first, noise = np.random.default_rng(0).normal(size=(2, 200_000))
    second = correlation * first + np.sqrt(1 - correlation**2) * noise
    p_values = upper_tail(better_of(first, second, np.full(len(first), float(correlation))))
    for level in (0.5, 0.05, 0.01):
        assert np.mean(p_values < level) == pytest.approx(level, rel=0.07)
    assert better_of(np.array([60.0]), np.array([1.0]), np.array([0.5])) == pytest.approx(60, abs=0.02)


def test_q_values_are_benjamini_and_hochbergs():
    z = np.array([4, 2.5, np.nan, -3, 0.1])
    p_values = np.nan_to_num(2 * norm.sf(np.abs(z)), nan=1)
    assert significance(z, two_sided=True).q_value.tolist() == pytest.approx(false_discovery_control(p_values))
