"""What Co-TF adjacency found, in words."""

from pathlib import Path

import pandas as pd

from sitesift.core.motif import MotifLibrary
from sitesift.core.wording import counted, listed, stated

NAMED = 8


def answer_of(
    table: pd.DataFrame,
    independent: pd.DataFrame,
    pairs: pd.DataFrame,
    regions: int,
    motifs: MotifLibrary,
    max_q: float,
) -> str:
    primary = table.iloc[0]
    summits = f"the summits of {counted(regions, 'region')}"
    library = Path(motifs.source).name
    if not (table.q_value <= max_q).any():
        return f"No motif of {library} gathers at {summits} at q < {max_q:g}."
    role = "gathers at" if primary.q_value <= max_q else "does not gather at"
    group = "" if primary["name"].upper() in primary.group.upper() else f" of the {primary.group} group"
    sentences = [f"The primary motif, {primary['name']}{group}, {role} {summits} ({stated('q', primary.q_value)})."]
    if len(independent):
        sentences.append(f"Independent co-factors in {library}: {listed(independent.group, NAMED)}.")
    else:
        sentences.append(f"No co-factor in {library} is independent of it.")
    for best in pairs[(pairs.adjusted_p <= 0.05) & pairs.independent].head(1).itertuples():
        chance = stated("adjusted p", best.adjusted_p)
        sentences.append(f"{best.group} prefers a gap of {best.gap} bp from the primary site ({chance}).")
    # Repeats are common in the flanks of any peaks, which makes the motifs that they lack look slightly central.
    # So the answer names only those that rival the primary motif, and the report lists the rest.
    repeats = table[table.repeat & (table.z >= primary.z)]
    if len(repeats):
        sentences.append(f"Central only because of repeats: {listed(repeats.group.unique(), NAMED)}.")
    return " ".join(sentences)
