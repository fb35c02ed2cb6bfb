"""Peak finders comparison: how do two callers' peaks differ over the same experiments, and which are better?"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import fisher_exact, mannwhitneyu

from sitesift.analyses.peak_finders import peak_calls
from sitesift.core.errors import InputError, OptionError
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import Options, option
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.wording import counted, examples, stated
from sitesift.regions.windows import fetch, windows
from sitesift.stats import density, paired

SIDES = ("first", "second")
MEASURES = ("peaks", "mean_length", "shared", "site_share", "site_distance")
WINDOW, NEAR = 200, 50
EXPERIMENT_COLUMNS = [
    *("experiment", "control", *(f"{side}_{measure}" for measure in MEASURES[:3] for side in SIDES)),
    *("summit_distance", "motif_id", "top_peaks", *(f"{side}_{measure}" for measure in MEASURES[3:] for side in SIDES)),
    *("site_share_p", "site_distance_p", "first_format", "second_format"),
]


@dataclass(frozen=True, kw_only=True)
class PeakFindersOptions(Options):
    first_label: str = option("first", "Name of the first peak finder in the report.")
    second_label: str = option("second", "Name of the second peak finder in the report.")
    top_peaks: int = option(500, "Strongest peaks of each call in which to look for sites.", 10, 100_000)

    @property
    def labels(self) -> list[str]:
        """The two finders, as a sentence names them."""
        return [f"the {label} finder" if label in SIDES else label for label in (self.first_label, self.second_label)]


@dataclass(frozen=True, kw_only=True, eq=False)
class PeakFindersResult(Result):
    TOOL = "peak-finders"

    options: PeakFindersOptions
    experiments: pd.DataFrame
    tests: pd.DataFrame
    density: pd.DataFrame
    motifs: MotifLibrary  # those by whose sites the peaks were judged
    lengths: tuple[np.ndarray, np.ndarray]  # of each finder's peaks, over all experiments
    summit_distances: np.ndarray  # between the finders, for shared peaks
    site_distances: tuple[np.ndarray, np.ndarray]  # for each finder's top peaks; NaN where there is no site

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
    options, controls, motifs = options or PeakFindersOptions(), controls or {}, motifs or {}
    if (genome is None) == bool(motifs):
        raise OptionError("to judge peaks by their sites, give both --genome and a motif.")
    pairs, notices = _pairs(first, second, controls, options.labels)
    rows: dict[str, dict[str, Any]] = {}
    summit_distances = []
    for experiment, calls in pairs.items():
        *shares, distances = peak_calls.agreement(*calls)
        row = {"experiment": experiment, "control": controls.get(experiment), "summit_distance": _median(distances)}
        for side, peaks, shared in zip(SIDES, calls, shares, strict=True):
            row |= {f"{side}_peaks": len(peak_calls.distinct_regions(peaks)), f"{side}_format": peaks.dialect}
            row |= {f"{side}_mean_length": peak_calls.mean_length(peaks), f"{side}_shared": shared}
        rows[experiment] = row
        if shares == [0, 0]:
            notices.append(f"In {experiment}, no peaks overlap. Are both calls of one experiment and assembly?")
        summit_distances.append(distances)
    site_distances = _judge_by_sites(rows, pairs, genome, motifs, options, notices)

    experiments = pd.DataFrame(rows.values(), columns=EXPERIMENT_COLUMNS)
    tests, densities = _compare(experiments)
    used = {motif.id: motif for own in motifs.values() for motif in own if motif.id in set(experiments.motif_id)}
    by_side = [[peak_calls.distinct_regions(calls[side]) for calls in pairs.values()] for side in (0, 1)]
    lengths = [np.concatenate([(one.end - one.start).to_numpy(np.int64) for one in regions]) for regions in by_side]
    return PeakFindersResult(
        dataset=name or f"{options.first_label} against {options.second_label}",
        answer=_answer(experiments, tests[tests.group == "all"].set_index("measure"), options),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        experiments=experiments,
        tests=tests,
        density=densities,
        motifs=MotifLibrary(tuple(used.values()), next((library.source for library in motifs.values() if library), "")),
        lengths=(lengths[0], lengths[1]),
        summit_distances=np.concatenate(summit_distances),
        site_distances=site_distances,
    )


def _median(values: np.ndarray) -> float:
    return float(np.median(values)) if len(values) else np.nan


def _pairs(
    first: Mapping[str, Regions], second: Mapping[str, Regions], controls: Mapping[str, bool], labels: list[str]
) -> tuple[dict[str, tuple[Regions, Regions]], list[str]]:
    pairs = {name: (first[name], second[name]) for name in sorted(first) if name in second}
    if not pairs:
        raise InputError(f"no experiment is in both collections ({examples(first)}; {examples(second)}).")
    notices = []
    if unmatched := sorted(first.keys() ^ second.keys()):
        notices.append(f"Left out {counted(len(unmatched), 'file')} without a partner: {examples(unmatched, 20)}.")
    if controls and (unknown := [name for name in pairs if name not in controls]):
        notices.append(f"The control table lacks {counted(len(unknown), 'experiment')}: {examples(unknown)}.")
    for index, side in enumerate(labels):
        calls = {name: pair[index] for name, pair in pairs.items()}
        if not any(calls.values()):
            raise InputError("there are no peaks.", examples(peaks.source for peaks in calls.values()))
        flags = {
            "has no peaks": [name for name, peaks in calls.items() if not len(peaks)],
            "lacks summits, so midpoints were used": [
                n for n, peaks in calls.items() if not peaks.table.has_summit.all()
            ],
            "gives points, which have no length": [
                n for n, p in calls.items() if p and np.isnan(peak_calls.mean_length(p))
            ],
        }
        notices += [f"In {examples(names)}, {side} {flag}." for flag, names in flags.items() if names]
        for name, peaks in calls.items():
            notices += [f"{name}, {side}: {notice}" for notice in peaks.notices]
            if (regions := len(peak_calls.distinct_regions(peaks))) < len(peaks):
                notices.append(
                    f"{name}, {side}: {len(peaks):,} summits in {regions:,} regions; each region counts once."
                )
    return pairs, notices


def _judge_by_sites(
    rows: dict[str, dict[str, Any]],
    pairs: dict[str, tuple[Regions, Regions]],
    genome: Genome | None,
    motifs: Mapping[str, MotifLibrary],
    options: PeakFindersOptions,
    notices: list[str],
) -> tuple[np.ndarray, np.ndarray]:
    """Add the figures on sites to the experiments' rows, and return all top peaks' distances to their sites."""
    judged = [name for name, calls in pairs.items() if motifs.get(name) and all(calls)]
    if motifs and (unjudged := [name for name in pairs if name not in judged]):
        notices.append(f"No sites were sought in {examples(unjudged)}, which lack a motif or peaks.")
    if not judged:
        return np.empty(0), np.empty(0)
    calls = [peak_calls.numbered(peaks) for name in judged for peaks in pairs[name]]
    cut = fetch(genome, [replace(windows(peaks, WINDOW), notices=()) for peaks in calls])
    pooled = []
    for name, index in zip(judged, range(0, len(calls), 2), strict=True):
        count = min(options.top_peaks, len(cut[index]), len(cut[index + 1]))  # equally many, or the shorter list wins
        top = [peak_calls.strongest(calls[at], cut[at], count) for at in (index, index + 1)]
        motif_id, distances = peak_calls.site_distances(top, motifs[name], options.threads)
        near, found = [int((one <= NEAR).sum()) for one in distances], [one[np.isfinite(one)] for one in distances]
        rows[name] |= {"motif_id": motif_id, "top_peaks": count}
        rows[name]["site_share_p"] = fisher_exact([[sites, count - sites] for sites in near]).pvalue
        rows[name]["site_distance_p"] = mannwhitneyu(*found).pvalue if min(map(len, found)) else np.nan
        for side, sites, own, peaks, sequences in zip(SIDES, near, found, calls[index:], cut[index:], strict=False):
            rows[name] |= {f"{side}_site_share": sites / count, f"{side}_site_distance": _median(own)}
            label = f"{name}, {options.labels[SIDES.index(side)]}"
            notices += [f"{label}: {notice}" for notice in sequences.notices]
            if peaks.table.strength.nunique() < 2 and count < len(sequences):
                notices.append(f"{label}: the peaks have no scores, so random ones stand in for the strongest.")
        pooled.append(distances)
    first, second = np.hstack(pooled)
    return first, second


def _compare(experiments: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    groups = {"all": experiments}
    groups |= {
        name: experiments[experiments.control.eq(had)]
        for name, had in (("with_control", True), ("without_control", False))
    }
    tests, densities = [], []
    for group, rows in groups.items():
        for measure in MEASURES:
            values = rows[[f"{side}_{measure}" for side in SIDES]].dropna().astype(float)
            if values.empty:
                continue
            labels = {"measure": measure, "group": group}
            row = labels | {"test": "wilcoxon", "experiments": len(values)}
            for side, (_, column) in zip(SIDES, values.items(), strict=True):
                row |= {f"{side}_mean": column.mean(), f"{side}_sd": column.std()}
                half_width = 0.1 * abs(column.mean())
                points = density.grid(column.to_numpy(), half_width)
                curve = {"x": points, "density": density.density(column.to_numpy(), half_width, points)}
                densities.append(pd.DataFrame(labels | {"finder": side} | curve))
            outcome = paired.wilcoxon((values.iloc[:, 0] - values.iloc[:, 1]).to_numpy())
            outcome = outcome if len(values) > 1 else paired.Outcome(np.nan, np.nan, outcome.n)
            tests.append(row | asdict(outcome) | {"note": "too few pairs" if len(values) < paired.FEWEST_PAIRS else ""})
    return pd.DataFrame(tests), pd.concat(densities, ignore_index=True)


def _answer(experiments: pd.DataFrame, tests: pd.DataFrame, options: PeakFindersOptions) -> str:
    labels = options.labels
    testable = len(experiments) >= paired.FEWEST_PAIRS

    def against(measure: str, form: str) -> str:
        row = tests.loc[measure]
        test = f" ({stated('p', row.p_value)})" if not row.note else ""
        return f"{form.format(row.first_mean)} against {form.format(row.second_mean)}{test}"

    scope = f"On average over {len(experiments)} experiments" if len(experiments) > 1 else "In this experiment"
    lengths = f", with a mean length of {against('mean_length', '{:,.0f} bp')}" if "mean_length" in tests.index else ""
    sentences = [f"{scope}, {labels[0]} and {labels[1]} call {against('peaks', '{:,.0f} peaks')}{lengths}."]
    if experiments.summit_distance.notna().any():
        apart = f"their summits lie a median {experiments.summit_distance.median():.0f} bp apart"
        sentences.append(f"The shares that overlap the other's peaks are {against('shared', '{:.0%}')}, and {apart}.")
    if "site_distance" in tests.index:
        sentences.append(
            f"Of the top peaks, {against('site_share', '{:.0%}')} have a site within {NEAR} bp, and sites lie a median "
            f"{against('site_distance', '{:.1f} bp')} from the summit."
        )
        sentences.insert(0, f"By the sites in their peaks, {_verdict(experiments, tests, labels)}.")
    if not testable:
        few = counted(len(experiments), "pair is", "pairs are")
        sentences.append(f"{few} too few for a test across experiments, so this describes these data alone.")
    return " ".join(sentences)


def _verdict(experiments: pd.DataFrame, tests: pd.DataFrame, labels: list[str]) -> str:
    """Across experiments where they are enough; else where the peaks of each and every one show the same."""
    winners, signs = set(), {"site_share": 1, "site_distance": -1}
    level = 0.05 if (tests.p_value[list(signs)] <= 0.05).all() else 0.05 / 2  # Hochberg's rule for two tests
    for measure, sign in signs.items():
        row = tests.loc[measure]
        if row.note:
            own = experiments.dropna(subset=f"{measure}_p")
            leads = set(
                np.sign(sign * (own[f"first_{measure}"] - own[f"second_{measure}"])) * (own[f"{measure}_p"] <= level)
            )
            winners |= leads if len(leads) == 1 else set()
        elif row.p_value <= level:
            winners.add(np.sign(sign * row.z))
    winners.discard(0)
    return (
        f"{labels[0 if 1 in winners else 1]} is the better" if len(winners) == 1 else "neither finder is clearly better"
    )
