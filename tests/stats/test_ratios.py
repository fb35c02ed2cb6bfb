"""Fisher's test against SciPy's."""

import numpy as np
import pytest
from scipy import stats

from sitesift.stats.ratios import Counts


@pytest.mark.parametrize(("yes", "no"), [(1, 1), (5, 40), (300, 20), (20_000, 40_000)])
def test_fishers_p_is_scipys(yes, no):
    random = np.random.default_rng(0)
    shares = random.random(200)
    with_site = np.append(random.binomial(yes, shares**0.9), [0, yes]), np.append(random.binomial(no, shares), [0, no])
    expected = stats.hypergeom.sf(with_site[0] - 1, yes + no, sum(with_site), yes)
    assert Counts(*with_site, yes, no, np.array(0.5)).fisher_p() == pytest.approx(expected, rel=1e-8, abs=0)
