"""What marks each condition, in words."""

import pandas as pd

from sitesift.analyses.activity.units import Units
from sitesift.core.wording import counted, listed, shortened, stated

NAMED_CONDITIONS, NAMED_SIGNALS = 8, 3
ENDS = {  # where a motif with a positive and with a negative z has its sites
    "label": ("", "lacks "),
    "strength": ("the strongest have ", "the weakest have "),
    "change": ("up, ", "down, "),
    "level": ("up, ", "down, "),
    "value": ("high, ", "low, "),
}


def answer(signals: pd.DataFrame, summary: pd.DataFrame, places: Units, motifs: int, max_q: float) -> str:
    tested = counted(len(places.sequences), places.noun)
    conditions = counted(len(summary), "set" if places.measure == "label" else "condition")
    if signals.empty:
        where = f"any of the {conditions}" if len(summary) > 1 else shortened(summary.condition[0])
        return f"None of the {counted(motifs, 'motif')} marks {where} in {tested} at q < {max_q:g}."

    strongest = signals.z.abs().groupby(signals.condition, sort=False).max()
    named = strongest.index[strongest.rank(ascending=False, method="first") <= NAMED_CONDITIONS]
    each = NAMED_SIGNALS if len(named) <= 3 else 2 if len(named) < NAMED_CONDITIONS else 1
    marks = [f"{shortened(name, 40)}: {_marks(signals[signals.condition == name], places, each)}." for name in named]
    if len(summary) == 1:
        return f"{marks[0]} Tested were {counted(motifs, 'motif')} in {tested}."
    first = f" The {len(named)} most marked:" if len(named) < len(strongest) else ""
    return " ".join([f"Motifs mark {len(strongest):,} of {conditions} in {tested}.{first}", *marks])


def _marks(signals: pd.DataFrame, places: Units, most: int) -> str:
    """One condition's strongest signals in each direction. What a set lacks is named only if it has nothing else."""
    phrases: list[str] = []
    for words, side in zip(ENDS[places.measure], (signals[signals.z > 0], signals[signals.z < 0]), strict=True):
        if len(side) and not (phrases and places.measure == "label"):
            first, *others = side.group.head(most)
            phrases.append(words + listed([f"{first} ({stated('q', side.q_value.iloc[0])})", *others]))
    return "; ".join(phrases)
