"""Which two calls belong to one experiment, and what to call the two finders."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from sitesift.analyses.peak_finders.options import SIDES, PeakFindersOptions
from sitesift.analyses.peak_finders.peak_calls import are_same, distinct_regions, mean_length
from sitesift.core.errors import InputError
from sitesift.core.regions import Regions
from sitesift.core.wording import counted, examples
from sitesift.formats.files import name_of
from sitesift.formats.lookups import look_up


@dataclass(frozen=True)
class Pairs:
    calls: dict[str, tuple[Regions, Regions]]  # by experiment, as the first finder names it
    labels: tuple[str, str]  # of the finders
    same: list[str]  # the experiments whose two calls are the same peaks
    notices: tuple[str, ...]


def in_sentence(label: str) -> str:
    return f"the {label} finder" if label in SIDES else label


def paired_calls(first: Mapping[str, Regions], second: Mapping[str, Regions], options: PeakFindersOptions) -> Pairs:
    """Names pair in any case and whatever their file extensions, if that leaves no doubt."""
    partners = _partners(list(first), list(second))
    if not partners:
        raise InputError(f"no experiment is in both collections ({examples(first)}; {examples(second)}).")
    calls = {name: (first[name], second[partner]) for name, partner in partners.items()}
    sides = [{name: pair[side] for name, pair in calls.items()} for side in (0, 1)]
    labels = _labels(list(sides[0].values()), list(sides[1].values()), options)
    same = [name for name, pair in calls.items() if are_same(*pair)]

    notices = []
    if unmatched := sorted([*(first.keys() - partners.keys()), *(second.keys() - partners.values())]):
        notices.append(f"Left out {counted(len(unmatched), 'file')} without a partner: {examples(unmatched, 20)}.")
    if same:
        notices.append(f"In {examples(same)}, both finders have the same peaks. Was one file given for both?")
    for own, label in zip(sides, labels, strict=True):
        if not any(own.values()):
            raise InputError("there are no peaks.", examples(peaks.source for peaks in own.values()))
        notices += _about_calls(own, in_sentence(label))
    return Pairs(calls, labels, same, tuple(notices))


def _partners(first: list[str], second: list[str]) -> dict[str, str]:
    """For each name of the first finder, the second's name that means it and no other."""
    first_names = {name: name for name in first}
    second_names = {name: name for name in second}
    found = {name: look_up(second_names, name) for name in sorted(first)}
    return {name: partner for name, partner in found.items() if partner and look_up(first_names, partner) == name}


def _labels(first: list[Regions], second: list[Regions], options: PeakFindersOptions) -> tuple[str, str]:
    """The user's labels, or else the first thing that tells the two finders' files apart."""
    traits = zip(_traits(first, second), _traits(second, first), strict=True)
    guessed = next(((one, other) for one, other in traits if one and other and one != other), SIDES)
    first_label = guessed[0] if options.first_label in ("", "first") else options.first_label
    second_label = guessed[1] if options.second_label in ("", "second") else options.second_label
    if first_label == second_label:
        return f"{first_label} (first)", f"{second_label} (second)"
    return first_label, second_label


def _traits(calls: list[Regions], others: list[Regions]) -> list[str]:
    """What all of a finder's files share: words that the other's lack, any words, the format, the folder."""
    words = _shared_words(calls)
    own_words = [word for word in words if word not in _shared_words(others)]
    formats = {peaks.dialect for peaks in calls if len(peaks)}
    folders = {PurePath(peaks.source).parent.name for peaks in calls}
    only_ones = [values.pop() if len(values) == 1 else "" for values in (formats, folders)]
    return ["_".join(own_words), "_".join(words), *only_ones]


def _shared_words(calls: list[Regions]) -> list[str]:
    first, *rest = (name_of(peaks.source).replace("_", " ").split() for peaks in calls)
    return [word for word in first if all(word in words for words in rest)]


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
