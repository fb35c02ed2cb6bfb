"""What Motif discovery found, as a field and in words."""

from pathlib import PurePath
from typing import Literal

import pandas as pd

from sitesift.core.motif import MotifLibrary
from sitesift.core.wording import counted, listed, stated
from sitesift.regions.controls import ComparedSets

Verdict = Literal["found", "only_repeats", "nothing"]
NAMED = 4


def answer_of(verdict: Verdict, table: pd.DataFrame, sets: ComparedSets, library: MotifLibrary) -> str:
    compared = f"{counted(len(sets.yes), 'Yes sequence')} against {sets.control.description}"
    if verdict == "nothing":
        return f"No motif is significant in {compared}.{_advice(sets)}"
    table = table.assign(word=table.motif_id.str.split("-").str[1])
    repeats = table.word[table.status == "repeat"]
    if verdict == "only_repeats":
        return f"Only repeats stand out in {compared}: {listed(repeats, NAMED)}."

    first, *others = table[table.status != "repeat"].itertuples()
    source = PurePath(library.source).name
    likeness = f"a motif of {first.like}" if first.like else f"and {source} has none like it"
    sentences = [
        f"The strongest motif in {compared} is {first.word} ({stated('q', first.q_value)}), {likeness}.",
        f"{first.share:.0%} of them have a site, and {first.control_share:.0%} of the control.",
    ]
    if known := list(dict.fromkeys(row.like for row in others if row.status == "known")):
        sentences.append(f"Also found: {listed(known, NAMED)}.")
    if new := [row.word for row in others if row.status == "new"]:
        sentences.append(f"Not in {source}: {listed(new, NAMED)}.")
    if len(repeats):
        sentences.append(f"Repeats: {listed(repeats, NAMED)}.")
    return " ".join(sentences)


def _advice(sets: ComparedSets) -> str:
    """How a search that found nothing could see more."""
    if sets.control.kind == "shuffles":
        return " A real control, from a No set or the genome, can show weaker motifs."
    if sets.control.kind == "given" and len(sets.control.sequences) < len(sets.yes):
        return " The No set is the smaller one; a larger one can show weaker motifs."
    return ""
