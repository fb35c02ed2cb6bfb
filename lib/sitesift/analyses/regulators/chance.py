"""Does a node reach more groups of factors than it would if each factor were another one of like degree?"""

import numpy as np

from sitesift.analyses.regulators.reach import Reach

POOL = 40  # the members nearest in degree stand for what a factor could have been


def can_single_out(group_sizes: np.ndarray, reach: Reach, max_q: float) -> bool:
    """Whether even a node that reached all groups, and nothing else, could be significant among so many nodes."""
    best_p = len(reach.reachable) * np.prod(1 - (1 - 1 / POOL) ** group_sizes)
    return len(group_sizes) > 1 and best_p * len(reach.nodes) <= max_q


def p_values(reach: Reach, factors: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each node, at the best radius and times the number of radii.

    A group of look-alikes counts once, and is reached if any of its factors is. A factor's own group never counts.
    """
    radii = range(1, len(reach.reachable) + 1)
    members = [factors[groups == group] for group in np.unique(groups)]
    is_foreign = ~np.array([np.isin(reach.nodes, own) for own in members])
    best = np.ones(len(reach.nodes))
    for radius in radii:
        reached = (reach.steps > 0) & (reach.steps <= radius)  # [member, node]
        rows = [np.searchsorted(reach.members, own) for own in members]
        degrees = reached.sum(axis=1)
        hits = np.array([reached[own].any(axis=0) for own in rows]) & is_foreign
        missed = np.array([np.prod([_chance_of_missing(reached, degrees, row) for row in own], axis=0) for own in rows])
        best = np.minimum(best, at_least(hits.sum(axis=0), (1 - missed) * is_foreign))
    return np.clip(len(radii) * best, 1e-300, 1)


def _chance_of_missing(reached: np.ndarray, degrees: np.ndarray, member: int) -> np.ndarray:
    """For each node: the share that it misses of the members with about as many regulators as this one."""
    distances = np.abs(np.log1p(degrees) - np.log1p(degrees[member]))
    pool = distances <= np.sort(distances)[:POOL][-1]
    # The largest hubs have no equals, so their chances are scaled up from those of lesser ones.
    excess = degrees[member] / max(degrees[pool].mean(), 1e-9)
    return (1 - reached[pool].mean(axis=0)) ** max(excess, 1)


def at_least(hits: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """For each node, the chance of so many hits or more in independent trials with these chances [trial, node].

    >>> at_least(np.array([2]), np.array([[0.5], [0.2]])).tolist()
    [0.1]
    """
    counts = np.zeros((hits.max(initial=0) + 1, len(hits)))  # [k, node]: the chance of at least k hits so far
    counts[0] = 1
    for chance in chances:
        counts[1:] = counts[1:] * (1 - chance) + counts[:-1] * chance
    return counts[hits, np.arange(len(hits))]
