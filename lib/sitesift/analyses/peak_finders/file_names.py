"""What the files' names tell: which belong to one experiment, and what to call the two finders."""

from dataclasses import replace
from pathlib import PurePath

from sitesift.analyses.peak_finders.options import SIDES, PeakFindersOptions
from sitesift.core.regions import Regions
from sitesift.formats.files import name_of
from sitesift.formats.lookups import look_up


def named_as(first: dict[str, Regions], second: dict[str, Regions]) -> dict[str, Regions]:
    """The second finder's calls, under the first's name wherever the two differ only in case or file extension.

    A name that could mean several of the other finder's stays as it is.
    """
    first_names = {name: name for name in first}
    second_names = {name: name for name in second}
    renamed = {}
    for name, peaks in second.items():
        partner = look_up(first_names, name)
        renamed[partner if partner and look_up(second_names, partner) == name else name] = peaks
    return renamed


def with_labels(
    options: PeakFindersOptions, first: dict[str, Regions], second: dict[str, Regions]
) -> PeakFindersOptions:
    """A finder that the user did not name is called by the first thing that tells its files from the other's."""
    paired = [name for name in first if name in second]
    if not paired:
        return options
    first_calls = [first[name] for name in paired]
    second_calls = [second[name] for name in paired]
    traits = zip(_traits(first_calls, second_calls), _traits(second_calls, first_calls), strict=True)
    guessed = next(((one, other) for one, other in traits if one and other and one != other), SIDES)
    return replace(
        options,
        first_label=guessed[0] if options.first_label in ("", "first") else options.first_label,
        second_label=guessed[1] if options.second_label in ("", "second") else options.second_label,
    )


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
