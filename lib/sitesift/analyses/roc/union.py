"""The tau-union of several models' best sites, and its AUCs with and without the effect of selection.

Scores are arrays [model, replicate, region]. Replicate 0 is the real regions and the others are their shuffles.
"""

from collections.abc import Sequence

import numpy as np

from sitesift.stats.roc import RocCurve, rank_auc

BOOTSTRAP_REGIONS = 2000


def thresholds(scores: np.ndarray, tau: int) -> np.ndarray:
    """Along the last axis, the score that the top `tau` percent reach."""
    index = (100 - tau) * scores.shape[-1] // 100
    return np.partition(scores, index)[..., index, None]


def union(scores: np.ndarray, tau: int) -> np.ndarray:
    """Which regions any model puts in its top `tau` percent. Each replicate has its own thresholds.

    >>> scores = np.array([range(1, 11), [9, 2, 3, 7, 1, 7, 4, 5, 10, 6]])
    >>> (np.flatnonzero(union(scores, 25)) + 1).tolist()
    [1, 4, 6, 8, 9, 10]
    """
    return np.logical_or.reduce(scores >= thresholds(scores, tau))


def as_ranks(scores: np.ndarray) -> np.ndarray:
    """Each model's scores as dense ranks. Scores that agree to 7 decimals tie, as they would in exact arithmetic."""
    ranks = [np.unique(model.round(7), return_inverse=True)[1].reshape(model.shape) for model in scores]
    return np.array(ranks, np.int32)


def contrasts(scores: np.ndarray, kept: np.ndarray) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """The positives and negatives of one model's two curves, from its scores and the union, both [replicate, region].

    The published "union" curve sets selected regions against their unselected shuffles, so it rises with no site at
    all. The "matched" curve selects the shuffles in the same way, and chance is 0.5 at every tau.
    """
    positives = scores[0, kept[0]]
    return {"union": (positives, scores[1:, kept[0]]), "matched": (positives, scores[1:][kept[1:]])}


def curves(ranks: np.ndarray, kept: np.ndarray) -> dict[str, RocCurve]:
    return {name: RocCurve.of(*sets) for name, sets in contrasts(ranks, kept).items()}


def null_auc(ranks: np.ndarray, kept: np.ndarray) -> float:
    """The union AUC that selection alone gives: each shuffle in turn plays the real regions."""
    shuffled = ranks[1:]
    aucs = []
    for replicate, chosen in enumerate(kept[1:]):
        other_replicates = np.delete(shuffled[:, chosen], replicate, axis=0)
        aucs.append(rank_auc(shuffled[replicate, chosen], other_replicates))
    return float(np.mean(aucs))


def bootstrap_errors(
    ranks: np.ndarray, taus: Sequence[int], draws: int, random: np.random.Generator
) -> dict[str, np.ndarray]:
    """How each curve's AUC moves when regions are resampled with their shuffles, as arrays [tau, model, draw].

    Selection is repeated in every draw. Regions must come in random order, because a large set is represented by
    its first BOOTSTRAP_REGIONS, and the errors are scaled to the whole by the square-root law.
    """
    sample = as_ranks(ranks[:, :, :BOOTSTRAP_REGIONS])
    size = sample.shape[-1]
    scale = np.sqrt(size / ranks.shape[-1])
    observed = _aucs(sample, taus)
    drawn = [_aucs(sample.take(random.integers(size, size=size), axis=2), taus) for _ in range(draws)]
    return {kind: scale * np.dstack([one[kind] - observed[kind] for one in drawn]) for kind in observed}


def _aucs(ranks: np.ndarray, taus: Sequence[int]) -> dict[str, np.ndarray]:
    """Each curve's AUCs [tau, model]."""
    aucs = {kind: np.empty((len(taus), len(ranks))) for kind in ("union", "matched")}
    for row, tau in enumerate(taus):
        kept = union(ranks, tau)
        for column, model_ranks in enumerate(ranks):
            for kind, (positives, negatives) in contrasts(model_ranks, kept).items():
                aucs[kind][row, column] = rank_auc(positives, negatives)
    return aucs
