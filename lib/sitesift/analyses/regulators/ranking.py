"""The table of all candidate nodes."""

import numpy as np
import pandas as pd

from sitesift.analyses.regulators import chance, key_nodes
from sitesift.analyses.regulators.influence import UNCLEAR, influence
from sitesift.analyses.regulators.options import RegulatorsOptions
from sitesift.analyses.regulators.reach import Graph, Reach
from sitesift.core.work import tracked
from sitesift.stats.multiple import q_values

PUBLISHED_CUTOFFS = "score >= 0.2 and published_fdr <= 0.05 and z >= 1"
MOST_LEADING, LEADING_SHARE = 4, 0.1  # a node's leading factors each give it at least this share of its evidence
COLUMNS = [
    *("node", "reached", "score", "z", "p_value", "q_value", "groups_reached", "reachable", "steps"),
    *("empirical_p", "published_fdr", "rank_sum", "ungrouped_p", "factors"),
]
ADDED_COLUMNS = ["evidence", "state", "leading_factors", "is_factor", "significant_factors"]


def rank_nodes(
    graph: Graph,
    reach: Reach,
    names: np.ndarray,
    factors: pd.DataFrame,
    options: RegulatorsOptions,
    random: np.random.Generator,
) -> pd.DataFrame:
    """Each node that reaches a factor other than itself, best first, with its `number` in the network."""
    numbers = factors.number.to_numpy()
    symbols = factors.node.to_numpy(object)
    steps = reach.steps_to(numbers)
    near = steps <= options.radius
    signs = factors.sign.replace(0, 1).to_numpy()
    found = influence(graph, reach, numbers, factors.strength.to_numpy(), signs)
    significant = ((steps > 0) & near)[factors.significant.to_numpy()].sum(axis=0)
    table = pd.DataFrame(
        {
            "node": names[reach.nodes],
            "number": reach.nodes,
            "reached": near.sum(axis=0),
            "groups_reached": [len(set(column)) for column in _where(near, factors.group.to_numpy())],
            "reachable": reach.reachable[-1] + (steps == 0).any(axis=0),
            "steps": (steps * near).max(axis=0),
            "factors": [",".join(sorted(column)) for column in _where(near, symbols)],
            "evidence": found.evidence,
            "state": np.where(significant > 0, found.states, UNCLEAR),
            "leading_factors": [_leading(symbols, shares) for shares in found.shares.T],
            "is_factor": np.isin(reach.nodes, numbers[~factors.is_cofactor.to_numpy()]),
            "significant_factors": significant,
            **_tested(reach, factors[factors.significant], options.max_q),
            **_published(reach, steps, factors.weight.to_numpy(), options, random),
        }
    ).dropna(subset="score")
    passing = table.query(PUBLISHED_CUTOFFS)[["score", "z"]]
    table["rank_sum"] = (passing.rank(method="min", ascending=False) - 1).sum(axis=1)

    if options.rank_by == "published":
        keys = [table.rank_sum.fillna(np.inf), -table.score]
    else:
        keys = [table.is_factor, -table.evidence.round(9)]
    return table.iloc[np.lexsort([table.number, *keys[::-1]])].reset_index(drop=True)


def _where(near: np.ndarray, values: np.ndarray) -> list[np.ndarray]:
    return [values[column] for column in near.T]


def _leading(symbols: np.ndarray, shares: np.ndarray) -> str:
    first, *others = np.argsort(-shares.round(9), kind="stable")[:MOST_LEADING]
    leading = [first, *(other for other in others if shares[other] >= LEADING_SHARE)]
    return ",".join(symbols[leading]) if shares[first] else ""


def _tested(reach: Reach, factors: pd.DataFrame, max_q: float) -> dict[str, np.ndarray | float]:
    if not chance.can_single_out(factors.group.value_counts().to_numpy(), reach, max_q):
        return {"p_value": np.nan, "q_value": np.nan}
    p_values = chance.p_values(reach, factors.number.to_numpy(), pd.factorize(factors.group)[0])
    return {"p_value": p_values, "q_value": q_values(p_values)}


def _published(
    reach: Reach, steps: np.ndarray, weights: np.ndarray, options: RegulatorsOptions, random: np.random.Generator
) -> dict[str, np.ndarray]:
    scores = key_nodes.key_node_scores(steps, reach.reachable, options.penalty, weights)
    draws = key_nodes.RankDraws(key_nodes.score_ranks(scores))
    for _ in tracked(range(options.draws), "Drawing random factors", options.draws):
        drawn = reach.steps[random.choice(len(reach.members), len(steps), replace=False)]
        draws.add(key_nodes.score_ranks(key_nodes.key_node_scores(drawn, reach.reachable, options.penalty)))
    return {
        "score": scores,
        "z": draws.z,
        "empirical_p": draws.empirical_p,
        "published_fdr": draws.published_fdr,
        "ungrouped_p": key_nodes.ungrouped_p_values(steps, reach.steps, options.radius),
    }
