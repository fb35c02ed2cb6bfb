"""The published Yes/No ratio of sites, its nominal tests and its three corrections (Koschmann et al. 2015)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import betainc, betaincinv, gammaln, ndtr

Correction = Literal["lognormal", "beta_quantile", "beta_ratio", "none"]
Z_99 = 2.576


@dataclass(frozen=True)
class Counts:
    """Sites, or sequences with a site, in the two sets. The arrays broadcast against each other."""

    yes: np.ndarray
    no: np.ndarray
    yes_sequences: int
    no_sequences: int
    yes_share: np.ndarray  # of the positions, or of the sequences, that are Yes

    def ratio(self) -> np.ndarray:
        """Infinite where only No has none, NaN where neither has any."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.yes / self.no * (1 - self.yes_share) / self.yes_share

    def corrected(self, correction: Correction) -> np.ndarray:
        corrections = {"lognormal": self.lognormal, "beta_quantile": self.beta_quantile, "beta_ratio": self.beta_ratio}
        return corrections.get(correction, self.ratio)()

    def lognormal(self) -> np.ndarray:
        """The lower end of the ratio's 99% interval. Half a site is added to both sets if No has none."""
        half = 0.5 * (self.no == 0)
        yes, no = np.maximum(self.yes + half, 0.5), self.no + half
        error = np.sqrt(1 / yes + 1 / no + 1 / self.yes_sequences + 1 / self.no_sequences)
        return (self.yes > 0) * yes / no * (1 - self.yes_share) / self.yes_share * np.exp(-Z_99 * error)

    def beta_quantile(self) -> np.ndarray:
        """The expected No share of sites over its 99% upper limit. It is not on the ratio's scale; `beta_low` is."""
        return (1 - self.yes_share) / betaincinv(self.no + 1, self.yes + 1, 0.99)

    def beta_low(self) -> np.ndarray:
        return (self.beta_quantile() - 1 + self.yes_share) / self.yes_share

    def beta_ratio(self) -> np.ndarray:
        """The 1% quantile of the Yes share of sites over the Yes share of sequences (Stegmaier et al. 2011)."""
        from scipy.optimize.elementwise import find_root

        total = self.yes_sequences + self.no_sequences
        shapes = np.broadcast_arrays(self.yes, self.no, self.yes_share * total, (1 - self.yes_share) * total)
        a, b, c, d = (shape.ravel() + 1.0 for shape in shapes)
        # Integrate over the narrower of the two Beta variables, so that the other's distribution is smooth there.
        narrow = b / (a * (a + b + 1)) < d / (c * (c + d + 1))
        nodes, weights = np.polynomial.hermite_e.hermegauss(16)
        inner = betaincinv(np.where(narrow, a, c)[:, None], np.where(narrow, b, d)[:, None], ndtr(nodes))
        outer = np.where(narrow, d, a)[:, None], np.where(narrow, c, b)[:, None]

        def excess_chance(log_ratio: np.ndarray, index: np.ndarray) -> np.ndarray:
            ratio, points = np.exp(log_ratio)[:, None], inner[index]
            limit = np.where(narrow[index, None], 1 - points / ratio, points * ratio).clip(0, 1)
            return betainc(outer[0][index], outer[1][index], limit) @ weights / weights.sum() - 0.01

        guess = np.log(betaincinv(a, b, 0.01) * (c + d) / c)
        root = find_root(excess_chance, (guess - 3, guess + 3), args=(np.arange(len(a)),), tolerances={"xatol": 1e-8})
        return np.exp(root.x).reshape(shapes[0].shape)

    def binomial_p(self) -> np.ndarray:
        """The chance of at least this many of the sites falling in Yes."""
        return binomial_tail(self.yes, self.yes + self.no, self.yes_share)

    def fisher_p(self) -> np.ndarray:
        """The chance of at least this many of the sequences with a site being Yes."""
        return hypergeometric_tail(self.yes, self.yes + self.no, self.yes_sequences, self.no_sequences)


def hypergeometric_tail(counts: np.ndarray, draws: np.ndarray, yes: int, no: int) -> np.ndarray:
    """The chance of at least `counts` Yes among `draws` of all. scipy.stats takes longer to import than this to run."""
    log_factorials = gammaln(np.arange(yes + no + 1) + 1)

    def log_ways(total: int) -> np.ndarray:
        return log_factorials[total] - log_factorials[: total + 1] - log_factorials[total::-1]

    yes_ways, no_ways, all_ways = log_ways(yes), log_ways(no), log_ways(yes + no)

    def tail(count: int, drawn: int) -> float:
        if count <= max(drawn - no, 0):
            return 1.0
        possible = np.arange(count, min(drawn, yes) + 1)
        terms = yes_ways[possible] + no_ways[drawn - possible] - all_ways[drawn]
        return min(np.exp(terms[terms > terms.max() - 50]).sum(), 1.0)

    return np.vectorize(tail, [float])(counts, draws)


def binomial_tail(counts: np.ndarray, totals: np.ndarray | int, shares: np.ndarray) -> np.ndarray:
    """The chance of at least `counts` successes."""
    tail = betainc(np.maximum(counts, 1), totals - counts + 1, shares)
    return np.where(counts > 0, np.maximum(tail, 1e-300), 1.0)


def best_candidate(corrected: np.ndarray, p_values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each motif, which of its ascending cut-offs to take, and whether that one is nominally significant.

    It is the one with the largest corrected ratio among those with p <= 0.05, or among all if there is none.
    The higher cut-off wins a tie.
    """
    significant = p_values <= 0.05
    eligible = significant | ~significant.any(axis=1, keepdims=True)
    merit = np.where(eligible & ~np.isnan(corrected), corrected, -np.inf)
    return merit.shape[1] - 1 - merit[:, ::-1].argmax(axis=1), significant.sum(axis=1) > 0
