"""The two calls of each experiment, and what is odd about them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from sitesift.analyses.peak_finders.options import SIDES, PeakFindersOptions
from sitesift.analyses.peak_finders.peak_calls import are_same, distinct_regions, mean_length
from sitesift.core.errors import InputError
from sitesift.core.regions import Regions
from sitesift.core.wording import counted, examples


@dataclass(frozen=True)
class Pairs:
    calls: dict[str, tuple[Regions, Regions]]  # by experiment
    labels: tuple[str, str]  # of the finders
    same: list[str]  # the experiments whose two calls are the same peaks
    notices: tuple[str, ...]


def in_sentence(label: str) -> str:
    return f"the {label} finder" if label in SIDES else label


def paired_calls(first: Mapping[str, Regions], second: Mapping[str, Regions], options: PeakFindersOptions) -> Pairs:
    calls = {name: (first[name], second[name]) for name in sorted(first) if name in second}
    if not calls:
        raise InputError(f"no experiment is in both collections ({examples(first)}; {examples(second)}).")
    sides = [{name: pair[side] for name, pair in calls.items()} for side in (0, 1)]
    labels = options.first_label, options.second_label
    if labels[0] == labels[1]:
        labels = f"{labels[0]} (first)", f"{labels[1]} (second)"
    same = [name for name, pair in calls.items() if are_same(*pair)]

    notices = []
    if unmatched := sorted(first.keys() ^ second.keys()):
        notices.append(f"Left out {counted(len(unmatched), 'file')} without a partner: {examples(unmatched, 20)}.")
    if same:
        notices.append(f"In {examples(same)}, both finders have the same peaks. Was one file given for both?")
    for own, label in zip(sides, labels, strict=True):
        if not any(own.values()):
            raise InputError("there are no peaks.", examples(peaks.source for peaks in own.values()))
        notices += _about_calls(own, in_sentence(label))
    return Pairs(calls, labels, same, tuple(notices))


def _about_calls(calls: dict[str, Regions], finder: str) -> Iterator[str]:
    if empty := [name for name, peaks in calls.items() if not len(peaks)]:
        yield f"In {examples(empty)}, {finder} has no peaks."
    if without_summits := [name for name, peaks in calls.items() if not peaks.table.has_summit.all()]:
        yield f"In {examples(without_summits)}, {finder} lacks summits, so midpoints were used."
    if points := [name for name, peaks in calls.items() if len(peaks) and np.isnan(mean_length(peaks))]:
        yield f"In {examples(points)}, {finder} gives points, which have no length."
    for name, peaks in calls.items():
        yield from (f"{name}, {finder}: {notice}" for notice in peaks.notices)
        if (regions := len(distinct_regions(peaks))) < len(peaks):
            yield f"{name}, {finder}: {len(peaks):,} summits in {regions:,} regions; each region counts once."
