"""ROC curves for best sites union: is a motif in the peaks, and which site model tells them best from shuffles?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from sitesift.analyses.roc import union
from sitesift.core.errors import InputError
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import option
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.version import AUC_TABLE_FORMAT
from sitesift.core.wording import counted, listed
from sitesift.core.work import in_threads
from sitesift.motifs.sites import motif_from_sites
from sitesift.regions.compared_sites import ComparisonOptions, compared_sites
from sitesift.regions.windows import region_sequences, region_table, scorable
from sitesift.scan.best import best_sites
from sitesift.scan.engine import TOLERANCE
from sitesift.scan.models import MODEL_NAMES, site_model
from sitesift.scan.shuffles import Shuffle, shuffler
from sitesift.stats.roc import MAX_FPR, MIN_TPR, RocCurve, standardised

FEWEST_KEPT = 5  # regions for a curve, and sites for a revised matrix
FILTER_SHARE = 0.9
MOTIFS_AT_ONCE = 10
CLEAR_AUC = 0.6  # unbound genomic DNA seldom differs this much from its shuffles; see docs/methods.md
AUC_COLUMNS = [
    *("dataset", "motif_id", "model", "tau", "n_regions", "n_kept", "percent_empty"),
    *("union_auc", "union_pauc_fp", "union_pauc_tp", "matched_auc", "matched_pauc_fp", "matched_pauc_tp"),
    *("null_auc", "motif_length", "motif_entropy", "name", "family", "matrix"),
    *("union_auc_low", "union_auc_high", "matched_auc_low", "matched_auc_high", "matched_auc_se"),
    *("mean_matched_auc", "behind_best"),
    *("union_pauc_fp_std", "union_pauc_tp_std", "matched_pauc_fp_std", "matched_pauc_tp_std", "format"),
]


@dataclass(frozen=True, kw_only=True)
class RocOptions(ComparisonOptions):
    tau: tuple[int, ...] = option(
        (25,), "Percentage of regions that each model selects. 100 is always added; the first is the headline.", 1, 100
    )
    shuffle: Shuffle = option(
        "dinucleotide", "What the shuffles keep. Letter shuffles, as published, lose CpG depletion."
    )
    shuffles: int = option(10, "Shuffles of each region.", 2, 100)
    bootstraps: int = option(200, "Resamplings of the regions for the 95% intervals.", 20, 10_000)
    revise: bool = option(False, "Also build a revised matrix from the selected sites, and measure it.")

    @property
    def taus(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.tau, 100)))


@dataclass(frozen=True, kw_only=True, eq=False)
class RocResult(Result):
    TOOL = "roc"

    options: RocOptions
    aucs: pd.DataFrame
    curves: pd.DataFrame
    regions: pd.DataFrame  # BED6: each motif's regions in the headline union
    motifs: MotifLibrary  # best first
    revised: MotifLibrary | None

    def files(self) -> dict[str, Output | None]:
        tables = {"aucs.tsv": self.aucs, "curves.tsv": self.curves, "regions.bed": self.regions}
        return {**tables, "revised.jaspar": self.revised}


@dataclass(frozen=True)
class _Measurement:
    """One matrix's part of the result."""

    motif: Motif
    aucs: list[dict[str, Any]]
    curves: list[pd.DataFrame]
    regions: pd.DataFrame
    notices: list[str]
    central: bool  # whether the selected sites gather at the summits

    @property
    def best(self) -> dict[str, Any]:
        """The best model's row at the headline tau.

        Models and matrices are ranked by their mean over all tau, since strong motifs all reach 1 at a small one.
        """
        return max(self.aucs, key=lambda row: row["mean_matched_auc"])


def roc(
    regions: Regions | SequenceSet,
    motifs: MotifLibrary,
    options: RocOptions | None = None,
    *,
    genome: Genome | None = None,
    filter_motifs: MotifLibrary | None = None,
    name: str = "dataset",
) -> RocResult:
    """Compare site models of each motif on ChIP-seq regions (Kondrakhin et al. 2016).

    Regions with a strong site of any of the `filter_motifs` are left out first.
    """
    options = options or RocOptions()
    [sequences] = region_sequences([regions], genome, options.width, options.whole_peaks)
    sequences = scorable(sequences, motifs.narrowest)
    if filter_motifs:
        sequences = _filtered(sequences, filter_motifs, options.threads)
    sequences = sequences.in_content_order()

    given = sorted(_measure_all(sequences, list(motifs), options), key=lambda one: -one.best["mean_matched_auc"])
    revisions = [_revised(sequences, one.motif, options) for one in given] if options.revise else []
    revised = [motif for motif in revisions if motif]
    measured = [*given, *_measure_all(sequences, revised, options)]

    notices = [*sequences.notices, *motifs.notices, *(notice for one in measured for notice in one.notices)]
    if len(revised) < len(revisions):
        notices.append(f"No revised matrix for {counted(revisions.count(None), 'motif')}: under {FEWEST_KEPT} sites.")
    if revised:
        notices.append(
            "A revised matrix is measured on the regions that it was built from, so its AUCs are optimistic."
        )
    rows = [
        row | {"dataset": name, "matrix": "given" if index < len(given) else "revised", "format": AUC_TABLE_FORMAT}
        for index, one in enumerate(measured)
        for row in one.aucs
    ]
    kept = pd.concat([one.regions for one in given])
    return RocResult(
        dataset=name,
        answer=_answer(given, options),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        aucs=pd.DataFrame(rows, columns=AUC_COLUMNS),
        curves=pd.concat([curve for one in measured for curve in one.curves], ignore_index=True),
        regions=kept.sort_values(list(kept.columns), ignore_index=True),
        motifs=replace(motifs, motifs=tuple(one.motif for one in given)),
        revised=MotifLibrary(tuple(revised)) if options.revise else None,
    )


def _filtered(sequences: SequenceSet, motifs: MotifLibrary, threads: int) -> SequenceSet:
    models = [site_model(motif, "additive") for motif in motifs]
    cutoffs = np.array([[FILTER_SHARE * model.highest + TOLERANCE] for model in models])
    strong = np.logical_or.reduce(best_sites(sequences, models, threads).scores > cutoffs)
    what = f"{counted(strong.sum(), 'region')} with a strong site of {listed(motif.label for motif in motifs)}"
    if strong.all():
        raise InputError(f"the filter leaves no region: there are {what}.", sequences.source)
    return sequences.take(~strong).with_notice(f"The filter left out {what}.")


def _measure_all(sequences: SequenceSet, motifs: list[Motif], options: RocOptions) -> Iterator[_Measurement]:
    for first in range(0, len(motifs), MOTIFS_AT_ONCE):
        batch = motifs[first : first + MOTIFS_AT_ONCE]
        real = compared_sites(sequences, batch, options, tie_seed=options.seed)
        shuffled = _shuffled_scores(sequences, batch, options)
        for index, (motif, sites) in enumerate(zip(batch, real, strict=True)):
            scores = np.stack([sites.scores, *(replicate[index] for replicate in shuffled)], axis=1)
            yield _measure(sequences, motif, scores, sites.offsets[0], options)


def _shuffled_scores(sequences: SequenceSet, motifs: list[Motif], options: RocOptions) -> list[list[np.ndarray]]:
    """Best scores [replicate][motif][model, region]. The threads share out the replicates."""
    shuffled = shuffler(sequences, options.shuffle, options.seed)
    each = replace(options, threads=max(options.threads // options.shuffles, 1))

    def scores(replicate: int) -> list[np.ndarray]:
        return [sites.scores for sites in compared_sites(shuffled(replicate), motifs, each)]

    return in_threads(scores, range(options.shuffles), options.threads, "Scanning shuffles")


def _measure(
    sequences: SequenceSet, motif: Motif, scores: np.ndarray, offsets: np.ndarray, options: RocOptions
) -> _Measurement:
    """From one motif's best scores [model, replicate, region], and its real sites' offsets, to its rows."""
    usable = np.isfinite(scores).all(axis=(0, 1))
    count, notices = int(usable.sum()), []
    distinct = np.unique(sequences.digests[usable], return_index=True)[1]  # copies add no information
    if len(distinct) < FEWEST_KEPT:
        window = f" with an IPS window of {options.ips_window} bp" if options.uses_ips else ""
        problem = f"only {counted(len(distinct), 'distinct region')} can be scored for {motif.label}{window}"
        raise InputError(f"{problem}; a ROC curve needs at least {FEWEST_KEPT}.", sequences.source)
    if count < len(usable):
        notices.append(f"{motif.label}: left out {counted(len(usable) - count, 'region')} with no word to score.")
    ranks = union.as_ranks(scores[:, :, usable])
    unions = {tau: union.union(ranks, tau) for tau in options.taus}
    if few := [tau for tau, kept in unions.items() if kept[0].sum() < FEWEST_KEPT]:
        notices.append(f"{motif.label}: no result at tau {listed(map(str, few))}, with under {FEWEST_KEPT} regions.")
    unions = {tau: kept for tau, kept in unions.items() if tau not in few}
    random = np.random.default_rng(options.seed)
    errors = union.bootstrap_errors(ranks[:, :, distinct], list(unions), options.bootstraps, random)
    if copies := count - len(distinct):
        notices.append(f"{counted(copies, 'region')} repeat another's sequence; the intervals count each once.")

    rows, curves = [], []
    for (tau, kept), tau_errors in zip(unions.items(), errors, strict=True):
        common = {"motif_id": motif.id, "name": motif.name, "family": motif.family, "tau": tau, "n_regions": count}
        common |= {"n_kept": int(kept[0].sum()), "percent_empty": 100 * (1 - kept[0].mean())}
        common |= {"motif_length": motif.width, "motif_entropy": motif.entropies.sum()}
        for model, model_ranks, model_errors in zip(options.model, ranks, tau_errors, strict=True):
            row = common | {"model": model, "null_auc": union.null_auc(model_ranks, kept)}
            for (kind, curve), error in zip(union.curves(model_ranks, kept).items(), model_errors, strict=True):
                row |= _areas(kind, curve, error)
                points = vars(curve.thinned())
                curves.append(pd.DataFrame({"motif_id": motif.id, "model": model, "tau": tau, "curve": kind, **points}))
            rows.append(row)

    means = np.reshape([row["matched_auc"] for row in rows], errors.shape[:2]).mean(axis=0)
    behind = _behind_best(means, errors[:, :, 1].mean(axis=0))
    for row, (mean, is_behind) in zip(rows, cycle(zip(means, behind.tolist(), strict=True))):
        row |= {"mean_matched_auc": mean, "behind_best": is_behind}
    headline = np.flatnonzero(usable)[next(iter(unions.values()))[0]]
    regions = region_table(sequences).take(headline).assign(name=motif.id, score=0, strand=".")
    distances = np.abs(offsets + motif.width / 2 - sequences.summits)[headline]
    near = distances <= (sequences.lengths[headline] - motif.width - options.margin(motif)) / 6  # the central third
    return _Measurement(motif, rows, curves, regions, notices, near.mean() > 1 / 3 + 2 * np.sqrt(2 / 9 / len(near)))


def _areas(kind: str, curve: RocCurve, errors: np.ndarray) -> dict[str, float]:
    low, high = np.clip(curve.auc + np.quantile(errors, [0.025, 0.975]), 0, 1)
    areas = {"auc": curve.auc, "auc_low": low, "auc_high": high, "auc_se": errors.std()}
    areas |= {"pauc_fp": curve.pauc_fp, "pauc_fp_std": standardised(curve.pauc_fp, MAX_FPR)}
    areas |= {"pauc_tp": curve.pauc_tp, "pauc_tp_std": standardised(curve.pauc_tp, 1 - MIN_TPR)}
    return {f"{kind}_{name}": value for name, value in areas.items()}


def _behind_best(aucs: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Which models the best one beats beyond chance, from paired bootstrap errors [model, draw]."""
    best = aucs.argmax()
    pairs = max(len(aucs) * (len(aucs) - 1), 2)  # ordered pairs, since the best was picked after the fact
    return aucs[best] - aucs > NormalDist().inv_cdf(1 - 0.05 / pairs) * (errors[best] - errors).std(axis=1) + 1e-9


def _revised(sequences: SequenceSet, motif: Motif, options: RocOptions) -> Motif | None:
    """The matrix of the best sites that reach their model's threshold at the headline tau, each site once."""
    [sites] = compared_sites(sequences, [motif], options)
    usable = np.flatnonzero(np.isfinite(sites.scores).all(axis=0))
    scores = sites.scores[:, usable].round(7)
    model, column = np.nonzero(scores >= union.thresholds(scores, options.taus[0]))
    region = usable[column]
    offset, minus = sites.offsets[model, region], sites.minus[model, region]
    first = np.unique(np.stack([region, offset]), axis=1, return_index=True)[1]
    if len(first) < FEWEST_KEPT:
        return None
    words = sequences.words(region[first], offset[first], minus[first], motif.width)
    return motif_from_sites(f"{motif.id}_revised", words, motif.name, motif.family)


def _answer(measured: list[_Measurement], options: RocOptions) -> str:
    top, best = measured[0], measured[0].best
    auc, tau, label = best["matched_auc"], best["tau"], top.motif.label
    figure = (
        f"matched AUC {auc:.2f} (95% interval {best['matched_auc_low']:.2f} to {best['matched_auc_high']:.2f}) "
        f"at tau {tau}, where chance is 0.50"
    )
    # A bootstrap error shrinks to nothing as a few regions' AUC nears 1, so the rank test's own error is the floor.
    error = max(best["matched_auc_se"], np.sqrt(1 / (12 * best["n_kept"])))
    if auc - 0.5 <= NormalDist().inv_cdf(1 - 0.025 / (len(measured) * len(options.model))) * error:
        subject = label if len(measured) == 1 else f"any of the {len(measured)} matrices"
        return f"There is no evidence of {subject} in these regions: at best, {figure}."
    if auc < CLEAR_AUC:
        return f"{label} is at most weakly present: {figure}. Unbound DNA can differ this much from its shuffles."

    caveat = "" if top.central else ", but not at their summits, so its sites may come from repeats rather than binding"
    sentences = [f"{label} is in these regions{caveat}: {figure}."]
    if len(measured) > 1:
        means = " against ".join(f"{one.best['mean_matched_auc']:.2f}" for one in measured[:2])
        ahead = f"ahead of {measured[1].motif.label} ({means}, averaged over tau)"
        sentences.append(f"It is the best of {len(measured)} matrices, {ahead}.")
    rivals = [row for row in top.aucs if row["tau"] == tau and row is not best]
    level = [MODEL_NAMES[row["model"]] for row in rivals if not row["behind_best"]]
    if rivals:
        within = f", with {listed(level)} within the sampling error" if level else ", beyond the sampling error"
        sentences.append(f"The {MODEL_NAMES[best['model']]} model suits it best{within}.")
    return " ".join(sentences)
