"""The composition-adjusted test: does a feature tell Yes from No sequences once their composition is allowed for?

It is the score test of a logistic model of the label, with a saddlepoint tail, because features that rest on rare
sites are too skewed for the normal one. No permutations are needed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, log_ndtr, ndtr, ndtri_exp, owens_t

SEQUENCES_PER_COVARIATE = 5  # in the smaller set
RIDGE = 1e-3  # keeps the fit finite when composition separates the sets
SADDLEPOINT_FROM = 0.25  # below this z the normal tail will do, and the saddlepoint formula is unstable
NEARLY_NORMAL = 0.1
BLOCK = 1024  # sequences whose residuals are made and used at a time, while they are in the CPU's cache
ALL = slice(None)

Residuals = Callable[[int | slice, slice], np.ndarray]  # of some motifs in some sequences


@dataclass(frozen=True)
class Evidence:
    """Arrays [motif, contrast]. A feature that does not vary gives NaN."""

    z: np.ndarray  # standard normal in both tails if the feature has nothing to do with the labels
    effect: np.ndarray  # the feature's mean in Yes less its mean in No, at equal covariates; it has the sign of z
    error: np.ndarray  # the effect's standard error

    @classmethod
    def joined(cls, parts: Sequence["Evidence"], axis: int) -> "Evidence":
        """Of more motifs (axis 0) or more contrasts (axis 1)."""
        return cls(
            np.concatenate([part.z for part in parts], axis),
            np.concatenate([part.effect for part in parts], axis),
            np.concatenate([part.error for part in parts], axis),
        )

    @classmethod
    def in_order(cls, parts: Sequence[tuple[np.ndarray, "Evidence"]]) -> "Evidence":
        """From the evidence of some motifs at a time, each with those motifs' indices."""
        indices, evidence = zip(*parts, strict=True)
        return cls.joined(evidence, axis=0).take(np.argsort(np.concatenate(indices)))

    def take(self, motifs: np.ndarray) -> "Evidence":
        return Evidence(self.z[motifs], self.effect[motifs], self.error[motifs])

    def with_z(self, z: np.ndarray) -> "Evidence":
        """After a correction of z. An effect whose sign it has changed is replaced by the one that z implies."""
        return Evidence(z, np.where(z * self.effect > 0, self.effect, z * self.error), self.error)


@dataclass(frozen=True)
class Design:
    """The labels, and what is expected of them without any motif."""

    yes: np.ndarray  # bool [sequence]
    chances: np.ndarray  # of being Yes, given only the covariates
    residuals: Callable[[np.ndarray], Residuals]  # features [motif, sequence], less what the covariates explain
    parameters: int

    @classmethod
    def adjusted(cls, yes: np.ndarray, covariates: np.ndarray) -> "Design":
        """For independent sequences. Covariates [sequence, k] come in order of importance: small sets use the first."""
        varying = covariates[:, covariates.std(axis=0) > 1e-9]
        used = varying[:, : 2 + min(yes.sum(), (~yes).sum()) // SEQUENCES_PER_COVARIATE]
        standard = np.column_stack([np.ones(len(yes)), (used - used.mean(axis=0)) / used.std(axis=0)])
        vectors, sizes, _ = np.linalg.svd(standard, full_matrices=False)
        basis = vectors[:, sizes > 1e-7 * sizes[0]]
        chances = _logistic_fit(basis, yes)
        weighted = basis.T * (chances * (1 - chances))
        fit = np.linalg.lstsq(weighted @ basis, np.eye(len(weighted)))[0] @ weighted

        def residuals(features: np.ndarray) -> Residuals:
            slopes = features @ fit.T
            return lambda motifs, sequences: features[motifs, sequences] - slopes[motifs] @ basis[sequences].T

        return cls(yes, chances, residuals, basis.shape[1])

    @classmethod
    def paired(cls, sequences: int, shuffles: int) -> "Design":
        """For a set followed by its shuffled replicates: each sequence is compared with its own shuffles."""
        yes = np.arange(sequences * (shuffles + 1)) < sequences

        def residuals(features: np.ndarray) -> Residuals:
            families = features.reshape(len(features), shuffles + 1, sequences)
            centred = (families - families.mean(axis=1, keepdims=True)).reshape(features.shape)
            return lambda motifs, sequences: centred[motifs, sequences]

        return cls(yes, np.full(len(yes), yes.mean()), residuals, sequences)

    @property
    def information_left(self) -> float:
        """The share of the labels' variance that the covariates leave for a motif to explain."""
        return float((self.chances * (1 - self.chances)).mean() / self.yes.var())

    def test(self, features: np.ndarray) -> Evidence:
        """The evidence of each feature [motif, sequence], for this one contrast."""
        return self._evidence(self.residuals(features))

    def test_better(self, first: np.ndarray, second: np.ndarray) -> Evidence:
        """The larger z of each motif's two features, corrected for the choice, with the first one's standard error."""
        residuals = self.residuals(first), self.residuals(second)
        pair = np.stack([own(ALL, ALL) for own in residuals])
        moments = np.einsum("ams,bms,s->abm", pair, pair, self.chances * (1 - self.chances))
        scale = np.sqrt(moments[0, 0] * moments[1, 1])
        correlation = np.divide(moments[0, 1], scale, out=np.ones_like(scale), where=scale > 1e-12)
        one, other = map(self._evidence, residuals)
        return one.with_z(better_of(one.z, other.z, correlation[:, None]))

    def _moments(self, residuals: Residuals) -> np.ndarray:
        """[4, motif]: the observed score, its variance, its third cumulant and a bound on its fourth."""
        sums = []
        for first in range(0, len(self.yes), BLOCK):
            block = slice(first, first + BLOCK)
            surprise, spread, lean = self._weights[:, block]
            own = residuals(ALL, block)
            squares = own * own
            sums.append([own @ surprise, squares @ spread, (squares * own) @ lean, (squares * squares) @ spread])
        return np.sum(sums, axis=0)

    @cached_property
    def _weights(self) -> np.ndarray:
        """[3, sequence]: each label less its chance, and the label's second and third cumulants."""
        spread = self.chances * (1 - self.chances)
        return np.array([self.yes - self.chances, spread, spread * (1 - 2 * self.chances)])

    def _evidence(self, residuals: Residuals) -> Evidence:
        observed, variance, third, fourth = self._moments(residuals)
        deviation = np.sqrt(np.where(variance > 1e-12, variance, np.nan))
        normal_z = observed / deviation
        skewness = third / deviation**3
        peakedness = fourth / deviation**4

        # Where the sum is nearly normal, the saddlepoint's first-order term gives the same z at much less cost.
        far_from_normal = np.maximum(np.abs(skewness * normal_z), peakedness * normal_z**2) > NEARLY_NORMAL
        in_tail = np.abs(normal_z) > SADDLEPOINT_FROM
        z = normal_z - in_tail * skewness * (normal_z**2 - 1) / 6
        for motif in np.flatnonzero(in_tail & far_from_normal).tolist():
            sign = np.sign(observed[motif])
            z[motif] = sign * self._saddlepoint_z(sign * residuals(motif, ALL), abs(observed[motif]), variance[motif])
        z = np.where(z * normal_z > 0, z, 0 * normal_z)  # a correction may take all evidence away, but not reverse it
        z *= np.sqrt(max(1 - self.parameters / len(self.yes), 0))
        error = deviation / self._weights[1].sum()
        return Evidence(z[:, None], (normal_z * error)[:, None], error[:, None])

    def _saddlepoint_z(self, residuals: np.ndarray, observed: float, variance: float) -> float:
        """Barndorff-Nielsen's r* for the sum of residuals * (label - chance), with independent labels."""
        odds_against = 1 / self.chances - 1
        target = observed + residuals @ self.chances
        low, high, tilt = 0.0, 40 / np.abs(residuals).max(), observed / variance
        for _ in range(50):  # Newton's method, kept within a bracket
            tilt = tilt if low < tilt < high else (low + high) / 2
            tilted = 1 / (1 + odds_against * np.exp(-tilt * residuals))
            weighted = tilted * residuals
            miss, curvature = target - weighted.sum(), weighted @ (residuals - weighted) + 1e-300
            if miss**2 < 1e-6 * curvature or high - low < 1e-6 * high:
                break
            low, high = (tilt, high) if miss > 0 else (low, tilt)
            tilt += miss / curvature
        log_ratio = tilt * (target - residuals.sum()) + np.log(tilted / self.chances).sum()
        root = np.sqrt(max(2 * log_ratio, 1e-6))
        # The correction is small wherever the approximation holds; it runs away if the feature separates the sets.
        return root + np.clip(np.log(tilt * np.sqrt(curvature) / root) / root, -0.5, 0.5)


def better_of(first: np.ndarray, second: np.ndarray, correlation: np.ndarray) -> np.ndarray:
    """The larger of two z-scores, corrected for the choice by the tail of the larger of two correlated normals."""
    best = np.fmax(first, second)
    bounded, correlation = np.minimum(best, 30), correlation.clip(-0.999, 1)  # the ratio below underflows past 37
    extra = 2 * owens_t(bounded, np.sqrt((1 - correlation) / (1 + correlation))) / ndtr(-bounded)
    return -ndtri_exp(np.minimum(log_ndtr(-best) + np.log1p(extra), -1e-300))


def _logistic_fit(basis: np.ndarray, yes: np.ndarray) -> np.ndarray:
    """Fitted chances, by Newton's method from the model with a constant alone."""
    start = basis.sum(axis=0) * np.log(yes.mean() / (1 - yes.mean()))

    def cost(weights: np.ndarray) -> float:
        logits = basis @ weights
        return np.logaddexp(0, logits).sum() - logits[yes].sum() + RIDGE / 2 * ((weights - start) ** 2).sum()

    weights = start
    for _ in range(100):
        chances = expit(basis @ weights)
        hessian = (basis.T * (chances * (1 - chances))) @ basis + RIDGE * np.eye(len(start))
        gradient = basis.T @ (yes - chances) - RIDGE * (weights - start)
        step, before = np.linalg.solve(hessian, gradient), cost(weights)
        if step @ gradient < 1e-9:
            break
        while cost(weights + step) > before:
            step /= 2
        weights = weights + step
    return np.clip(chances, 1e-9, 1 - 1e-9)
