"""The ROC curves of each matrix against shuffles, their areas, and the comparison of its site models."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
import pandas as pd

from sitesift.analyses.roc import union
from sitesift.analyses.roc.options import RocOptions
from sitesift.core.errors import InputError
from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, listed
from sitesift.core.work import in_threads
from sitesift.regions.compared_sites import compared_sites
from sitesift.regions.places import Places
from sitesift.scan.shuffles import shuffler
from sitesift.stats.roc import MAX_FPR, MIN_TPR, RocCurve, standardised

FEWEST_KEPT = 5  # regions for a curve
MOTIFS_AT_ONCE = 10


@dataclass(frozen=True)
class Measurement:
    """One matrix's part of the result."""

    motif: Motif
    aucs: pd.DataFrame  # a row for each tau and model, the headline tau first
    curves: pd.DataFrame
    kept: np.ndarray  # the indices of the regions in the headline union
    notices: tuple[str, ...]

    @property
    def best(self) -> pd.Series:
        """The best model's row at the headline tau.

        Models and matrices are ranked by their mean over all tau, since strong motifs all reach 1 at a small one.
        """
        return self.aucs.loc[self.aucs.mean_matched_auc.idxmax()]


def measurements(sequences: SequenceSet, motifs: list[Motif], options: RocOptions) -> Iterator[Measurement]:
    """For sequences in content order."""
    if not motifs:
        return
    is_distinct = Places.of(sequences, keep_repeats=True).kept
    for first in range(0, len(motifs), MOTIFS_AT_ONCE):
        batch = motifs[first : first + MOTIFS_AT_ONCE]
        real = compared_sites(sequences, batch, options)
        shuffled = _shuffled_scores(sequences, batch, options)
        for index, motif in enumerate(batch):
            scores = np.stack([real[index].scores, *(replicate[index] for replicate in shuffled)], axis=1)
            _require_enough(motif, scores[:, :, is_distinct], options, sequences.source)
            yield _measure(motif, scores, is_distinct, options)


def _shuffled_scores(sequences: SequenceSet, motifs: list[Motif], options: RocOptions) -> list[list[np.ndarray]]:
    """Best scores [replicate][motif][model, region]. The threads share out the replicates."""
    shuffled = shuffler(sequences, options.shuffle, options.seed)
    each = replace(options, threads=max(options.threads // options.shuffles, 1))

    def scores(replicate: int) -> list[np.ndarray]:
        return [sites.scores for sites in compared_sites(shuffled(replicate), motifs, each)]

    return in_threads(scores, range(options.shuffles), options.threads, "Scanning shuffles")


def _is_scored(scores: np.ndarray) -> np.ndarray:
    """Whether each region, and each of its shuffles, has a score under every model."""
    return np.logical_and.reduce(np.isfinite(scores), axis=(0, 1))


def _require_enough(motif: Motif, scores: np.ndarray, options: RocOptions, source: str) -> None:
    count = int(_is_scored(scores).sum())
    if count < FEWEST_KEPT:
        window = f" with an IPS window of {options.ips_window} bp" if options.uses_ips else ""
        problem = f"only {counted(count, 'distinct region')} can be scored for {motif.label}{window}"
        raise InputError(f"{problem}; a ROC curve needs at least {FEWEST_KEPT}.", source)


def _measure(motif: Motif, scores: np.ndarray, is_distinct: np.ndarray, options: RocOptions) -> Measurement:
    """From one motif's best scores [model, replicate, region]."""
    notices = []
    is_scored = _is_scored(scores)
    if lost := int((~is_scored).sum()):
        notices.append(f"{motif.label}: left out {counted(lost, 'region')} with no word to score.")
    ranks = union.as_ranks(scores[:, :, is_scored])
    unions = {tau: union.union(ranks, tau) for tau in options.taus}
    if too_small := [tau for tau, kept in unions.items() if kept[0].sum() < FEWEST_KEPT]:
        taus = listed(map(str, too_small))
        notices.append(f"{motif.label}: no result at tau {taus}, with under {FEWEST_KEPT} regions.")
        unions = {tau: kept for tau, kept in unions.items() if tau not in too_small}

    # A place that is listed twice adds no information, so it must not narrow the intervals.
    distinct_ranks = ranks[:, :, is_distinct[is_scored]]
    random = np.random.default_rng(options.seed)
    errors = union.bootstrap_errors(distinct_ranks, list(unions), options.bootstraps, random)

    rows, curves = [], []
    for tau_index, (tau, kept) in enumerate(unions.items()):
        for model_index, model in enumerate(options.model):
            labels = {"motif_id": motif.id, "model": model, "tau": tau}
            row = labels | {"n_kept": int(kept[0].sum()), "null_auc": union.null_auc(ranks[model_index], kept)}
            for kind, curve in union.curves(ranks[model_index], kept).items():
                row |= _areas(kind, curve, errors[kind][tau_index, model_index])
                curves.append(pd.DataFrame(labels | {"curve": kind} | vars(curve.thinned())))
            rows.append(row)

    aucs = pd.DataFrame(rows).assign(name=motif.name, family=motif.family, n_regions=int(is_scored.sum()))
    aucs["percent_empty"] = 100 * (1 - aucs.n_kept / aucs.n_regions)
    aucs["motif_length"] = motif.width
    aucs["motif_entropy"] = motif.entropies.sum()
    means = aucs.groupby("model", sort=False).matched_auc.mean()
    is_behind = pd.Series(behind_best(means.to_numpy(), errors["matched"].mean(axis=0)), means.index)
    aucs["mean_matched_auc"] = aucs.model.map(means)
    aucs["behind_best"] = aucs.model.map(is_behind)
    headline_union = next(iter(unions.values()))
    kept_regions = np.flatnonzero(is_scored)[headline_union[0]]
    return Measurement(motif, aucs, pd.concat(curves), kept_regions, tuple(notices))


def _areas(kind: str, curve: RocCurve, errors: np.ndarray) -> dict[str, float]:
    low, high = np.clip(curve.auc + np.quantile(errors, [0.025, 0.975]), 0, 1)
    return {
        f"{kind}_auc": curve.auc,
        f"{kind}_auc_low": low,
        f"{kind}_auc_high": high,
        f"{kind}_auc_se": errors.std(),
        f"{kind}_pauc_fp": curve.pauc_fp,
        f"{kind}_pauc_fp_std": standardised(curve.pauc_fp, MAX_FPR),
        f"{kind}_pauc_tp": curve.pauc_tp,
        f"{kind}_pauc_tp_std": standardised(curve.pauc_tp, 1 - MIN_TPR),
    }


def behind_best(aucs: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Which models the best one beats beyond chance, from paired bootstrap errors [model, draw]."""
    best = aucs.argmax()
    ordered_pairs = max(len(aucs) * (len(aucs) - 1), 2)  # any model could have come out best
    needed_z = NormalDist().inv_cdf(1 - 0.05 / ordered_pairs)
    standard_errors = (errors[best] - errors).std(axis=1)
    return aucs[best] - aucs > needed_z * standard_errors + 1e-9
