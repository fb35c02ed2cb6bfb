"""The composition-adjusted test for many conditions at once, with labels or continuous values.

Features and values are both freed of what the covariates explain, and z is their scaled product. A few matrix products
serve all conditions. The tail comes from the product's first four cumulants, since sites and labels are both rare.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from sitesift.stats.adjusted import SADDLEPOINT_FROM, Evidence

SEQUENCES_PER_COVARIATE = 10
LEAST_VARIANCE = 0.5  # of what the product's variance would be if the values scattered equally at all compositions
MISFIT = 0.01  # of the values' variance: a residual as small as this may be the fit's own error
LEAST_KURTOSIS = 1.1  # times the squared skewness; at 1 the sum could step only one way


@dataclass(frozen=True)
class ConditionDesign:
    """The values of all conditions, and what is expected of them without any motif."""

    basis: np.ndarray  # orthonormal [sequence, k], spanning the covariates
    residuals: np.ndarray  # of the values [sequence, condition]; 0 where a value is missing
    squares: np.ndarray  # the residuals' sum of squares, for each condition
    scatter: np.ndarray  # [k, condition]: how the squared residuals follow the covariates
    skewness: np.ndarray
    kurtosis: np.ndarray  # the excess over a normal distribution's
    information_left: np.ndarray  # the share of the values' variance that the covariates leave to explain

    @classmethod
    def adjusted(cls, values: np.ndarray, covariates: np.ndarray) -> Self:
        """For values [sequence, condition], NaN if missing. Small sets use only the first covariates."""
        basis = _basis(covariates[:, : 2 + len(values) // SEQUENCES_PER_COVARIATE])
        known = ~np.isnan(values)
        centred = np.where(known, values - np.nansum(values, axis=0) / np.maximum(known.sum(axis=0), 1), 0)
        projections = basis.T @ centred
        gram = basis.T @ basis
        for condition in np.flatnonzero(~known.all(axis=0)):
            missing = basis[~known[:, condition]]
            projections[:, condition] = np.linalg.lstsq(gram - missing.T @ missing, projections[:, condition], 1e-9)[0]
        residuals = (centred - basis @ projections) * known

        squared = residuals**2
        total = np.einsum("sc,sc->c", centred, centred)
        squares = np.where(total > 0, np.maximum(squared.sum(axis=0), MISFIT * total), np.nan)
        variance = squares / len(values)
        return cls(
            basis=basis.astype(np.float32),
            residuals=residuals.astype(np.float32),
            squares=squares,
            scatter=basis.T @ squared,
            skewness=np.einsum("sc,sc->c", squared, residuals) / len(values) / variance**1.5,
            kurtosis=np.einsum("sc,sc->c", squared, squared) / len(values) / variance**2 - 3,
            information_left=squares / total.clip(min=1e-300),
        )

    def test(self, features: np.ndarray) -> Evidence:
        """The evidence [feature, condition] of features [feature, sequence]."""
        return self.test_residuals(self.residuals_of(features))

    def residuals_of(self, features: np.ndarray) -> np.ndarray:
        """Features [feature, sequence], less what the covariates explain."""
        centred = (features - features.mean(axis=1, keepdims=True)).astype(np.float32)
        centred -= (centred @ self.basis) @ self.basis.T
        return centred

    def test_residuals(self, features: np.ndarray) -> Evidence:
        count, parameters = self.basis.shape
        product = (features @ self.residuals).astype(float)
        squared = features**2
        squares = squared.sum(axis=1, dtype=float)
        squares[squares < 1e-9 * count] = np.nan
        skewness = np.einsum("fs,fs->f", squared, features) / squares**1.5
        peakedness = np.einsum("fs,fs->f", squared, squared) / squares**2

        # Where a motif's affinities scatter most, as in GC-rich DNA for a GC-rich motif, the values may do so too.
        even_variance = np.outer(squares, self.squares) / count
        variance = np.maximum((squared @ self.basis) @ self.scatter, LEAST_VARIANCE * even_variance)
        variance = np.where(self.information_left <= MISFIT, np.maximum(variance, even_variance), variance)
        deviation = np.sqrt(variance * count / max(count - parameters, 1))
        z = normal_score(product / deviation, np.outer(skewness, self.skewness), np.outer(peakedness, self.kurtosis))
        return Evidence(z, product / self.squares, deviation / self.squares)


def normal_score(value: np.ndarray, skewness: np.ndarray, kurtosis: np.ndarray) -> np.ndarray:
    """The normal z with the tail of a standardised sum that has this skewness and excess kurtosis.

    The sum is taken for a Poisson number of steps up less a Poisson number of steps down, with these cumulants. That is
    what rare sites in a few sequences give, and its saddlepoint tail r* has a closed form.

    >>> normal_score(np.array([4.0, 4.0, -4.0]), np.array([0.0, 0.5, 0.5]), np.array([0.0, 0.5, 0.5])).round(2).tolist()
    [4.0, 3.2, -4.31]
    """
    step = np.sqrt(np.maximum(kurtosis, LEAST_KURTOSIS * skewness**2 + 1e-4))
    ups = (1 + skewness / step) / (2 * step**2)
    downs = (1 - skewness / step) / (2 * step**2)
    net_steps = value / step + ups - downs
    tilt = np.arcsinh(net_steps / (2 * np.sqrt(ups * downs))) + np.log(downs / ups) / 2
    log_ratio = tilt * net_steps - ups * np.expm1(tilt) - downs * np.expm1(-tilt)
    root = np.sqrt(np.maximum(2 * log_ratio, 1e-12))
    wald = np.abs(tilt) * np.sqrt(ups * np.exp(tilt) + downs * np.exp(-tilt))
    size = root + np.log(np.maximum(wald, 1e-6) / root) / root
    # A correction may take all evidence away, but not reverse it.
    return np.where(np.abs(value) < SADDLEPOINT_FROM, value, np.sign(value) * np.maximum(size, 0))


def _basis(covariates: np.ndarray) -> np.ndarray:
    varying = covariates[:, covariates.std(axis=0) > 1e-9]
    standard = np.column_stack([np.ones(len(varying)), (varying - varying.mean(axis=0)) / varying.std(axis=0)])
    sizes, directions = np.linalg.eigh(standard.T @ standard)
    kept = sizes > 1e-10 * sizes[-1]
    return standard @ (directions[:, kept] / np.sqrt(sizes[kept]))
