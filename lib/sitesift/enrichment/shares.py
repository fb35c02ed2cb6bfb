"""The share of sequences with a site, at a cut-off that keeps most true sites."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.scan.best import best_sites
from sitesift.scan.models import site_model

MOST_CHANCE_SHARE = 0.3  # at a lower cut-off, too many of the listed sites would be there by chance
FOLD = 1.5  # the cut-off falls for as long as a third of the sequences that it adds have a true site


def largest_excess(shares: np.ndarray, chance_shares: np.ndarray, fold: float = FOLD) -> np.ndarray:
    """Of cut-offs that descend along the last axis, the one where a share most exceeds `fold` times its control's.

    >>> largest_excess(np.array([0.1, 0.5, 0.6, 1.0]), np.array([0.0, 0.1, 0.25, 0.4])).item()
    1
    """
    usable = (chance_shares <= MOST_CHANCE_SHARE) & (shares > 0)
    return np.where(usable, shares - fold * chance_shares, -np.inf).round(12).argmax(axis=-1)


def site_shares(
    yes: SequenceSet, no: SequenceSet, motifs: Sequence[Motif], threads: int, fold: float = FOLD
) -> pd.DataFrame:
    """For a few motifs: the log-odds `site_cutoff`, and the `yes_share` and `no_share` of sequences that reach it."""
    models = [site_model(motif, "log_odds") for motif in motifs]
    yes_scores, no_scores = (np.sort(best_sites(one, models, threads).scores.round(2)) for one in (yes, no))
    rows = []
    for model, own, other in zip(models, yes_scores, no_scores, strict=True):
        cutoffs = np.union1d(own[np.isfinite(own)], round(model.highest, 2))[::-1]
        yes_shares = 1 - np.searchsorted(own, cutoffs) / len(yes)
        no_shares = 1 - np.searchsorted(other, cutoffs) / len(no)
        best = largest_excess(yes_shares, no_shares, fold)
        rows.append((cutoffs[best], yes_shares[best], no_shares[best]))
    return pd.DataFrame(rows, columns=["site_cutoff", "yes_share", "no_share"])
