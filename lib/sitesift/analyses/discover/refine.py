"""From seeds to matrices: find a matrix's sites, count a new one from them, and again. Widths follow the counts."""

from collections.abc import Sequence

import numpy as np
from numba import uint64 as u

from sitesift.analyses.discover.fits import ANYWHERE, ANYWHERE_OR_CENTRAL, Fit, fitted
from sitesift.analyses.discover.sample import TINY, Sample
from sitesift.core.sequences import UNKNOWN
from sitesift.scan.jit import kernel

NARROWEST, WIDEST = 6, 30
REACH = 16  # positions on each side of a matrix into which it can grow in one step
ROUGH_STEPS, PALINDROME_STEPS, FINE_STEPS, FINAL_STEPS = 4, 3, 5, 2
MOST_BY_CHANCE = 0.8  # the largest share of the sites that is taken away as chance
FEW_SITES = 500  # with far fewer, taking chance away adds more noise than a next step can bear
LEAST_WEIGHT = 0.002  # lighter sites are skipped, for speed
SEED_SHARPNESS = 0.8
# A position earns its place by this log likelihood ratio against the sites' surroundings: a base, and so much per site.
LEAST_GAIN, LEAST_GAIN_PER_SITE = 4.0, 0.07
SPACER_DISCOUNT = 0.3  # on what a position falls short, so that a second half can pay for a long spacer
CHANCE_GAIN = 1.5  # what a position gains by chance: half of its three degrees of freedom
HALF_PALINDROMIC, NEARLY_PALINDROMIC = 0.5, 0.75  # similarities of a matrix to its reverse complement
SYMMETRY_TOLERANCE = 0.02  # the share of its evidence that a motif may lose by becoming a palindrome


def rough_fits(sample: Sample, words: Sequence[np.ndarray], threads: int) -> list[Fit]:
    """A matrix for each seed. Where in the sequences its sites lie plays no part."""
    letters = np.vstack([SEED_SHARPNESS * np.eye(4) + (1 - SEED_SHARPNESS) / 4, sample.background])
    return _refined(sample, [letters[word] for word in words], ANYWHERE, ROUGH_STEPS, threads)


def palindromic_fits(sample: Sample, fits: Sequence[Fit], threads: int) -> list[Fit]:
    """The palindromes that some rough fits may be lopsided parts of."""
    palindromes = [_as_palindrome(fit.frequencies, HALF_PALINDROMIC) for fit in fits]
    matrices = [matrix for matrix in palindromes if matrix is not None]
    return _refined(sample, matrices, ANYWHERE, PALINDROME_STEPS, threads, symmetric=True)


def fine_fits(sample: Sample, matrices: Sequence[np.ndarray], threads: int) -> list[Fit]:
    """Rough matrices refined further. Where a motif's sites gather in the middles, those now count most."""
    return _refined(sample, matrices, ANYWHERE_OR_CENTRAL, FINE_STEPS, threads)


def _refined(
    sample: Sample,
    matrices: Sequence[np.ndarray],
    profiles: np.ndarray,
    steps: int,
    threads: int,
    symmetric: bool = False,
) -> list[Fit]:
    fits = fitted(sample, matrices, profiles, threads)
    for _ in range(steps):
        fits = fitted(
            sample, [_recounted(sample, fit, cautious=True, symmetric=symmetric) for fit in fits], profiles, threads
        )
    return fits


def finished(sample: Sample, fit: Fit, threads: int) -> Fit:
    """The matrix of a fit's weak sites as well as its strong ones. It is a palindrome if that fits about as well."""
    symmetric = False
    if (palindrome := _as_palindrome(fit.frequencies, NEARLY_PALINDROMIC)) is not None:
        [other] = _refined(sample, [palindrome], ANYWHERE_OR_CENTRAL, 1, threads, symmetric=True)
        saved = CHANCE_GAIN * len(palindrome) / 2  # a palindrome has half as many positions to fit to chance
        symmetric = other.evidence + saved >= (1 - SYMMETRY_TOLERANCE) * fit.evidence
        fit = other if symmetric else fit
    for _ in range(FINAL_STEPS):
        [fit] = fitted(sample, [_recounted(sample, fit, symmetric=symmetric)], ANYWHERE_OR_CENTRAL, threads)
    return fit


def _as_palindrome(matrix: np.ndarray, least_similarity: float) -> np.ndarray | None:
    """The mean of a matrix and its reverse complement where they agree best, if they agree enough."""
    mirror = matrix[::-1, ::-1]
    shifts = np.correlate(matrix.ravel() - 0.25, mirror.ravel() - 0.25, "full")[3::4]
    if shifts.max() < least_similarity * ((matrix - 0.25) ** 2).sum():
        return None
    shift = int(shifts.argmax()) - (len(matrix) - 1)
    padded = np.pad(matrix, ((max(-shift, 0), max(shift, 0)), (0, 0)), constant_values=0.25)
    return (padded + padded[::-1, ::-1]) / 2


def _recounted(sample: Sample, fit: Fit, cautious: bool = False, symmetric: bool = False) -> np.ndarray:
    """The matrix of a fit's sites, over the positions that tell them from their surroundings.

    A `cautious` count takes only the strong sites and flattens the positions that may well be chance, so that the next
    step builds on neither false sites nor false positions.
    """
    counts = _true_counts(sample, fit, cautious)
    if symmetric:
        counts = (counts + counts[::-1, ::-1]) / 2

    around = counts[:REACH].sum(axis=0) + counts[-REACH:].sum(axis=0) + 100 * sample.background
    around = (around + around[::-1]) / (2 * around.sum())
    sizes = counts.sum(axis=1, keepdims=True)
    frequencies = (counts + around) / (sizes + 1)
    gains = (counts * np.log(frequencies / around)).sum(axis=1)
    if cautious:
        doubt = np.where(gains < 3 * LEAST_GAIN, CHANCE_GAIN / np.maximum(gains, CHANCE_GAIN), 0)[:, None]
        frequencies = (1 - doubt) * frequencies + doubt * around
    return frequencies[best_span(gains - LEAST_GAIN - LEAST_GAIN_PER_SITE * sizes.max(), symmetric)]


def _true_counts(sample: Sample, fit: Fit, cautious: bool) -> np.ndarray:
    """The letters [position, ACGT] in and around the sites in Yes, less those that the control expects by chance.

    Otherwise a weak motif would drift towards whichever similar words are common in all DNA.
    """
    sequences = sample.sequences
    weights = fit.weights(fit.strict_cutoff if cautious else fit.wide_cutoff) * sample.weights

    def counted(part: slice) -> np.ndarray:
        counts = np.zeros((len(fit.frequencies) + 2 * REACH, UNKNOWN + 1))
        starts, lengths = sequences.starts[part], sequences.lengths[part]
        _count_letters(sequences.letters, starts, lengths, fit.sites[part], weights[part], counts)
        return counts[:, :UNKNOWN]

    found, by_chance = counted(np.s_[: sample.yes_count]), counted(np.s_[sample.yes_count :])
    by_chance *= min(1, MOST_BY_CHANCE * found.sum() / max(by_chance.sum(), TINY))
    if cautious:
        sites = weights[: sample.yes_count].sum()
        by_chance *= sites / (sites + FEW_SITES)
    true = np.maximum(found - by_chance, 0)
    # The difference is as noisy as all the sites together, so it is worth fewer sites than it holds.
    return true * true.sum() / max(found.sum(), TINY)


def best_span(surplus: np.ndarray, symmetric: bool = False) -> slice:
    """The stretch of an allowed width with the most surplus.

    >>> best_span(np.array([-1, 9, 9, 9, -4, -4, -4, -4, 9, 9, -1, -1, 0.5]))
    slice(1, 10, None)
    """
    totals = np.concatenate([[0], np.where(surplus > 0, surplus, SPACER_DISCOUNT * surplus).cumsum()])
    ends = np.arange(len(totals))
    starts = ends[:, None]
    allowed = (ends - starts >= NARROWEST) & (ends - starts <= WIDEST)
    if symmetric:
        allowed &= starts + ends == len(surplus)
    start, end = divmod(int(np.where(allowed, totals[ends] - totals[starts], -np.inf).argmax()), len(totals))
    return slice(start, end)


@kernel
def _count_letters(
    letters: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    sites: np.ndarray,
    weights: np.ndarray,
    counts: np.ndarray,
) -> None:
    """Add each site's weight to `counts` [position, letter], along its own strand and REACH beyond each end."""
    span = len(counts)
    for sequence in range(len(weights)):
        weight = weights[sequence]
        if weight > LEAST_WEIGHT:
            first, minus = (sites[sequence] >> 1) - REACH, sites[sequence] & 1
            for position in range(max(0, -first), min(span, lengths[sequence] - first)):
                letter = letters[u(starts[sequence] + first + position)]
                if minus:
                    counts[u(span - 1 - position), u(3 - letter if letter < UNKNOWN else UNKNOWN)] += weight
                else:
                    counts[u(position), u(letter)] += weight
