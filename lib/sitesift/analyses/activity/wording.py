"""The words for each kind of values, and the conditions' names as a report shows them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix

from sitesift.core.conditions import Measure

LONG_NAME = 20
THE_REST = "the rest"


@dataclass(frozen=True)
class End:
    """Where a motif with a positive z, or with a negative z, has its sites."""

    lead: str  # before such motifs in the answer
    place: str


@dataclass(frozen=True)
class Wording:
    positive: End
    negative: End
    tested_against: str


WORDINGS: dict[Measure, Wording] = {
    "label": Wording(
        End("", "the set"), End("lacks ", THE_REST), "membership of each set, with the rest as the control"
    ),
    "strength": Wording(
        End("the strongest have ", "stronger peaks"),
        End("the weakest have ", "weaker peaks"),
        "the rank of the strength",
    ),
    "change": Wording(
        End("up, ", "what goes up"),
        End("down, ", "what goes down"),
        "each contrast's log2 fold change, with the extremes clipped",
    ),
    "level": Wording(
        End("up, ", "what is higher"),
        End("down, ", "what is lower"),
        "each sample's log level less the mean of all samples, with the extremes clipped",
    ),
    "value": Wording(
        End("high, ", "high values"), End("low, ", "low values"), "each condition's values, with the extremes clipped"
    ),
}


def end_of(measure: Measure, z: float, lacking: bool) -> End:
    if lacking:
        return WORDINGS["label"].negative
    return WORDINGS[measure].positive if z > 0 else WORDINGS[measure].negative


def shown_names(conditions: Sequence[str]) -> dict[str, str]:
    """Long names lose the words that they all begin with, so that what tells them apart is not cut off.

    >>> list(shown_names(["/data/aligned/liver_1.bam", "/data/aligned/lung_1.bam"]).values())
    ['...liver_1.bam', '...lung_1.bam']
    >>> list(shown_names(["day_1", "day_2"]).values())
    ['day_1', 'day_2']
    """
    shared = re.sub(r"[^\W_]*$", "", commonprefix(list(conditions)))
    if len(conditions) == 1 or max(map(len, conditions)) <= LONG_NAME or len(shared) <= len("..."):
        return {name: name for name in conditions}
    return {name: "..." + name.removeprefix(shared) for name in conditions}
