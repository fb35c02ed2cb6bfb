"""Peak finders comparison: how do two callers' peaks differ over the same experiments, and which are better?"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.analyses.peak_finders import peak_calls
from sitesift.analyses.peak_finders.comparison import Verdict, densities, paired_tests, verdict_on
from sitesift.analyses.peak_finders.options import SIDES, PeakFindersOptions
from sitesift.analyses.peak_finders.pairing import Pairs, in_sentence, paired_calls
from sitesift.analyses.peak_finders.sites import NEAR, compare_sites
from sitesift.core.errors import OptionError
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import argument
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.wording import counted, examples, stated
from sitesift.stats import paired

EXPERIMENT_COLUMNS = [
    *("experiment", "control", "first_peaks", "second_peaks", "first_mean_length", "second_mean_length"),
    *("first_shared", "second_shared", "summit_distance", "motif_id", "top_peaks"),
    *("first_site_share", "second_site_share", "first_site_distance", "second_site_distance"),
    *("site_share_p", "site_distance_p", "first_format", "second_format"),
]


@dataclass(frozen=True, kw_only=True, eq=False)
class PeakFindersResult(Result):
    TOOL = "peak-finders"

    options: PeakFindersOptions
    labels: tuple[str, str]  # of the two finders
    verdict: Verdict | None  # None if no sites were sought
    same: list[str]  # the experiments whose two calls are the same peaks
    experiments: pd.DataFrame
    tests: pd.DataFrame
    density: pd.DataFrame
    motifs: MotifLibrary  # those by whose sites the peaks were judged
    lengths: list[np.ndarray]  # of each finder's peaks, over all experiments
    summit_distances: np.ndarray  # between the finders, for shared peaks
    site_distances: np.ndarray  # [finder, top peak]; NaN where there is no site

    def files(self) -> dict[str, Output | None]:
        return {"tests.tsv": self.tests, "experiments.tsv": self.experiments, "density.tsv": self.density}


def peak_finders(
    first: Mapping[str, Regions],
    second: Mapping[str, Regions],
    options: PeakFindersOptions | None = None,
    *,
    controls: Mapping[str, bool] | None = None,
    genome: Genome | None = None,
    motifs: Mapping[str, MotifLibrary] | None = None,
    name: str = "",
) -> PeakFindersResult:
    """Compare two finders' peaks (Kondrakhin et al. 2016). All mappings are by experiment name.

    With a genome and motifs, the finders are also judged by the sites at their strongest peaks.
    """
    options = options or PeakFindersOptions()
    controls = controls or {}
    motifs = motifs or {}
    if (genome is None) == bool(motifs):
        raise OptionError(f"to judge peaks by their sites, give both {argument('genome')} and a motif.")
    pairs = paired_calls(first, second, options)
    agreements = {experiment: peak_calls.agreement(*calls) for experiment, calls in pairs.calls.items()}
    sites = compare_sites(pairs, genome, motifs, options)

    rows = []
    for experiment, calls in pairs.calls.items():
        row = {"experiment": experiment, "control": controls.get(experiment)} | _figures(calls, agreements[experiment])
        rows.append(row | sites[experiment].figures() if experiment in sites else row)
    experiments = pd.DataFrame(rows, columns=EXPERIMENT_COLUMNS)
    tests = paired_tests(experiments)
    overall = tests[tests.group == "all"].set_index("measure")
    verdict = verdict_on(experiments, overall)

    notices = list(pairs.notices)
    if controls and (unknown := [experiment for experiment in pairs.calls if experiment not in controls]):
        notices.append(f"The control table lacks {counted(len(unknown), 'experiment')}: {examples(unknown)}.")
    if apart := [experiment for experiment, agreement in agreements.items() if agreement.shares == (0, 0)]:
        notices.append(f"In {examples(apart)}, no peaks overlap. Are both calls of one experiment and assembly?")
    if motifs and (unjudged := [experiment for experiment in pairs.calls if experiment not in sites]):
        notices.append(f"No sites were sought in {examples(unjudged)}, which lack a motif or peaks.")
    notices += [notice for one in sites.values() for notice in one.notices]

    used = {one.motif.id: one.motif for one in sites.values()}
    return PeakFindersResult(
        dataset=name or " against ".join(pairs.labels),
        answer=_answer(pairs, experiments, overall, verdict),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        labels=pairs.labels,
        verdict=verdict,
        same=pairs.same,
        experiments=experiments,
        tests=tests,
        density=densities(experiments),
        motifs=MotifLibrary(tuple(used.values()), next((motifs[experiment].source for experiment in sites), "")),
        lengths=[np.hstack([peak_calls.lengths(calls[side]) for calls in pairs.calls.values()]) for side in (0, 1)],
        summit_distances=np.hstack([agreement.summit_distances for agreement in agreements.values()]),
        site_distances=np.hstack([np.empty((2, 0)), *(one.distances for one in sites.values())]),
    )


def _figures(calls: tuple[Regions, Regions], agreement: peak_calls.Agreement) -> dict[str, object]:
    figures: dict[str, object] = {"summit_distance": peak_calls.median(agreement.summit_distances)}
    for side, peaks, shared in zip(SIDES, calls, agreement.shares, strict=True):
        figures[f"{side}_peaks"] = len(peak_calls.distinct_regions(peaks))
        figures[f"{side}_mean_length"] = peak_calls.mean_length(peaks)
        figures[f"{side}_shared"] = shared
        figures[f"{side}_format"] = peaks.dialect
    return figures


def _answer(pairs: Pairs, experiments: pd.DataFrame, tests: pd.DataFrame, verdict: Verdict | None) -> str:
    """`tests` are those of all experiments, by measure."""
    finders = dict(zip(SIDES, map(in_sentence, pairs.labels), strict=True))
    both = " and ".join(finders.values())
    if len(pairs.same) == len(pairs.calls):
        return f"There is nothing to compare: {both} have the same peaks."

    def against(measure: str, form: str) -> str:
        row = tests.loc[measure]
        figures = f"{form.format(row.first_mean)} against {form.format(row.second_mean)}"
        if verdict and verdict.level == "peaks" and measure in verdict.p_values:
            name = "p" if row.experiments == 1 else "largest p"
            return f"{figures} ({stated(name, verdict.p_values[measure])})"
        return figures if row.note else f"{figures} ({stated('p', row.p_value)})"

    sentences = []
    if verdict:
        better = f"{finders[verdict.better]} is the better" if verdict.better else "neither finder is clearly better"
        sentences.append(f"By the sites in their peaks, {better}.")
    scope = f"On average over {len(experiments)} experiments" if len(experiments) > 1 else "In this experiment"
    lengths = f", with a mean length of {against('mean_length', '{:,.0f} bp')}" if "mean_length" in tests.index else ""
    sentences.append(f"{scope}, {both} call {against('peaks', '{:,.0f} peaks')}{lengths}.")
    if verdict:
        sites = f"Of their top peaks, {against('site_share', '{:.0%}')} have a site within {NEAR} bp"
        if "site_distance" in tests.index:
            sites += f", and sites lie a median {against('site_distance', '{:.1f} bp')} from the summit"
        sentences.append(f"{sites}.")
    if experiments.summit_distance.notna().any():
        apart = f"their summits lie a median {experiments.summit_distance.median():.0f} bp apart"
        sentences.append(f"The shares that overlap the other's peaks are {against('shared', '{:.0%}')}, and {apart}.")
    if len(experiments) < paired.FEWEST_PAIRS:
        few = counted(len(experiments), "pair is", "pairs are")
        sentences.append(f"{few} too few for a test across experiments, so this holds for these data alone.")
    return " ".join(sentences)
