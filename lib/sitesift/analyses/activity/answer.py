"""What marks each condition, in words."""

import pandas as pd

from sitesift.analyses.activity.units import Units
from sitesift.analyses.activity.wording import end_of, shown_names
from sitesift.core.conditions import Measure
from sitesift.core.wording import counted, listed, shortened, stated

NAMED_CONDITIONS, NAMED_SIGNALS = 8, 3


def answer(signals: pd.DataFrame, likely: pd.DataFrame, places: Units, motifs: int, max_q: float) -> str:
    """`likely` has the significant factors if known targets were tested, and else no rows."""
    every = places.values.columns.tolist()
    noun = "set" if places.measure == "label" else "condition"
    tested = counted(len(places.sequences), places.noun)
    if signals.empty and likely.empty:
        where = f"any of the {counted(len(every), noun)}" if len(every) > 1 else shortened(every[0])
        return f"None of the {counted(motifs, 'motif')} marks {where} in {tested} at q < {max_q:g}."

    findings = pd.concat([rows[["condition", "z"]] for rows in (signals, likely) if len(rows)], ignore_index=True)
    named = most_marked(findings, every, NAMED_CONDITIONS)
    each = NAMED_SIGNALS if len(named) <= 3 else 2 if len(named) < NAMED_CONDITIONS else 1
    names = shown_names(every)
    sentences = []
    for condition in named:
        phrases = _motif_phrases(signals[signals.condition == condition], places.measure, each)
        if len(factors := likely[likely.condition == condition]):
            phrases.append(_factor_phrase(factors, places.measure, max(each - 1, 1)))
        name = f"{noun.capitalize()} {condition}" if condition.isdecimal() else shortened(names[condition], 40)
        sentences.append(f"{name}: {'; '.join(phrases)}.")
    if len(every) == 1:
        return f"{sentences[0]} Tested were {counted(motifs, 'motif')} in {tested}."

    marked = findings.condition.nunique()
    evidence = "Motifs" if likely.empty else "Motifs or known targets"
    first = f" The {len(named)} most marked:" if len(named) < marked else ""
    return " ".join([f"{evidence} mark {marked:,} of {counted(len(every), noun)} in {tested}.{first}", *sentences])


def most_marked(rows: pd.DataFrame, conditions: list[str], most: int) -> list[str]:
    """Those of the conditions whose rows reach the largest z of either sign, in their own order."""
    strongest = rows.z.abs().fillna(0).groupby(rows.condition).max().reindex(conditions).dropna()
    return strongest.index[strongest.rank(ascending=False, method="first") <= most].tolist()


def _motif_phrases(signals: pd.DataFrame, measure: Measure, most: int) -> list[str]:
    """One condition's strongest signals in each direction. What it lacks is named only if it has nothing else."""
    if signals.empty:
        return ["no motif"]
    if not signals.lacking.all():
        signals = signals[~signals.lacking]
    phrases = []
    for side in (signals[signals.z > 0], signals[signals.z < 0]):
        if len(side):
            best = side.iloc[0]
            groups = [f"{best.group} ({stated('q', best.q_value)})", *side.group.iloc[1:most]]
            phrases.append(end_of(measure, best.z, best.lacking).lead + listed(groups))
    return phrases


def _factor_phrase(factors: pd.DataFrame, measure: Measure, most: int) -> str:
    """One condition's best factors in each direction. Those of a set have no direction."""
    best = factors.groupby(factors.z > 0).head(most)
    sides = {" (up)": best.gene[best.z > 0], " (down)": best.gene[best.z <= 0]}
    names = [listed(genes) + ("" if measure == "label" else way) for way, genes in sides.items() if len(genes)]
    return f"likeliest {'factor' if len(best) == 1 else 'factors'}, {', '.join(names)}"
