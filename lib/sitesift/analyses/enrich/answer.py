"""The finding of Site enrichment, in words."""

from pathlib import Path

import pandas as pd

from sitesift.core.motif import MotifLibrary
from sitesift.core.wording import counted, listed, stated
from sitesift.regions.controls import USUALLY_KEPT, ComparedSets

NAMED = 6


def shares_are_of_places(sets: ComparedSets) -> bool:
    """Whether the test leaves out so much of Yes, as when No has many of the same peaks, that the shares must too."""
    return sets.control.kind == "given" and len(sets.tested_yes) < USUALLY_KEPT * len(sets.yes)


def answer_of(
    table: pd.DataFrame,
    signals: pd.DataFrame,
    depleted: pd.DataFrame,
    sets: ComparedSets,
    motifs: MotifLibrary,
    max_q: float,
) -> str:
    compared = f"{counted(len(sets.yes), 'Yes sequence')} against {sets.control.description}"
    library = f"{counted(len(table), 'motif')} of {Path(motifs.source).name}"
    if len(signals):
        first, others = signals.iloc[0], signals.group.tolist()[1:]
        them = f"the {len(sets.tested_yes):,} tested places" if shares_are_of_places(sets) else "them"
        sentences = [
            f"The strongest signal in {compared} is {_named(first)} ({stated('q', first.q_value)}): "
            f"{first.yes_share:.0%} of {them} have a site, and {first.no_share:.0%} of the control.",
            f"Independent of it: {listed(others, NAMED)}." if others else "No other signal is independent of it.",
            f"The library was {Path(motifs.source).name}.",
        ]
    else:
        apart = ""
        if table.repeat.any():
            apart = ", apart from repeats"
        elif (table.q_value <= max_q).any():
            apart = ", once the sites of the depleted motifs are masked"
        sentences = [f"None of the {library} is enriched in {compared} at q < {max_q:g}{apart}."]
    if len(depleted):
        sentences.append(f"Depleted, and so a mark of the No set: {listed(depleted.group, NAMED)}.")
    if table.repeat.any():
        groups = listed(table.group[table.repeat].unique(), NAMED // 2)
        sentences.append(f"Carried only by copies of a repeat or gene family in Yes: {groups}.")
    return " ".join(sentences)


def _named(row: pd.Series) -> str:
    return row.group if row.group.upper() == row["name"].upper() else f"the {row.group} motif"
