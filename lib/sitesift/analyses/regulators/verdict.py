"""What the search found, as a field and in words."""

from typing import Literal

import pandas as pd

from sitesift.analyses.regulators.influence import UNCLEAR
from sitesift.analyses.regulators.options import RegulatorsOptions
from sitesift.core.wording import counted, examples, listed, stated

Verdict = Literal[
    "no factors",
    "no candidates",  # no factor is in the network, or nothing lies within the radius
    "weak factors",  # no node reaches a significant one, so the candidates are only hints
    "untested",  # too few groups of factors for any node to be significant
    "not significant",
    "significant",
]
NAMED = 4


def verdict_of(ranking: pd.DataFrame, factors: pd.DataFrame, max_q: float) -> Verdict:
    if factors.empty:
        return "no factors"
    if ranking.empty:
        return "no candidates"
    if not ranking.significant_factors.any():
        return "weak factors"
    if ranking.q_value.isna().all():
        return "untested"
    return "significant" if (ranking.q_value <= max_q).any() else "not significant"


def answer(verdict: Verdict, ranking: pd.DataFrame, factors: pd.DataFrame, options: RegulatorsOptions) -> str:
    kind = "regulator" if options.direction == "upstream" else "effector"
    if verdict == "no factors":
        return f"There are no factors, as happens when too few genes change or no motif is enriched, and so no {kind}s."
    if not factors.in_network.any():
        return f"None of the factors ({examples(factors.gene)}) is in the network. Is it of the same species?"
    if verdict == "no candidates":
        where = f"within {counted(options.radius, 'step')} {options.direction}"
        return f"The network has no node {where} of the factors ({examples(factors.gene)})."

    if verdict == "weak factors":
        cause = "No factor is significant"
        if factors.significant.any():
            cause = (
                f"The network has no link to the significant factors ({examples(factors.gene[factors.significant])})"
            )
        return f"{cause}, so there is no {kind} to report. The table holds only hints from weak factors."

    best = _best_candidates(ranking, factors, kind, options)
    groups = counted(factors.group[factors.significant & factors.in_network].nunique(), "group")
    if verdict == "untested":
        return f"{best} With {groups} of look-alike factors, no test can single a node out, so none has a p-value."
    if verdict == "not significant":
        return f"{best} No node reaches more of the {groups} of factors than chance allows, so the order is a guide."
    found = ranking[ranking.q_value <= options.max_q].sort_values("p_value", kind="stable")
    return (
        f"{best} Linked to more of the {groups} of factors than chance allows: {examples(found.node, NAMED)} "
        f"(for {found.node.iloc[0]}, {stated('q', found.q_value.iloc[0])})."
    )


def named_nodes(ranking: pd.DataFrame) -> pd.DataFrame:
    """The first nodes that reach a significant factor and, if there is a choice, are not factors themselves."""
    supported = ranking[ranking.significant_factors > 0]
    return (supported if supported.is_factor.all() else supported[~supported.is_factor]).head(NAMED)


def _best_candidates(ranking: pd.DataFrame, factors: pd.DataFrame, kind: str, options: RegulatorsOptions) -> str:
    first, *others = (row for _, row in named_nodes(ranking).iterrows())
    significant = factors.node[factors.significant].tolist()
    leading = [factor for factor in first.leading_factors.split(",") if factor in significant]
    if options.rank_by == "published":
        reason = "the published rank sum"
    else:
        reason = f"its links to {listed(leading)}" if leading else "its links to many factors"
    best = f"The best candidate {kind} is {_with_state(first)}, by {reason}."
    if not others:
        return best
    return f"{best} Next {'is' if len(others) == 1 else 'come'} {listed(map(_with_state, others))}."


def _with_state(row: pd.Series) -> str:
    if row.state == UNCLEAR:
        return row.node
    if row.get("phosphorylation_agrees") == "no":
        return f"{row.node} ({row.state} by the network, but not by the phosphorylation data)"
    return f"{row.node} (probably {row.state})"


def kinase_answer(kinases: pd.DataFrame, max_q: float) -> str:
    found = kinases[kinases.q_value <= max_q]
    shown = found if len(found) else kinases
    sides = {"up": shown.node[shown.z > 0][:3], "down": shown.node[shown.z < 0][::-1][:3]}
    changes = "; ".join(f"{side}, {listed(names.unique())}" for side, names in sides.items() if len(names))
    if len(found):
        return f"By their substrates' sites, these enzymes change at q < {max_q:g}: {changes}."
    return f"By their substrates' sites, no enzyme changes at q < {max_q:g}. Furthest are: {changes}."
