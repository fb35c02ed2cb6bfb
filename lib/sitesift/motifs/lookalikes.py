"""Groups of look-alike motifs, from the matrices alone, and names for them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sitesift.core.motif import Motif
from sitesift.motifs.naming import library_symbols, shared_name
from sitesift.motifs.similarity import Targets

SIMILARITY = 0.75


def group_leaders(ranked: Sequence[Motif], similarity: float = SIMILARITY) -> np.ndarray:
    """The index of each motif's leader. In rank order, a motif joins the first leader it resembles, or leads."""
    targets = Targets(ranked)
    leaders = np.full(len(ranked), -1)
    for index, motif in enumerate(ranked):
        if leaders[index] < 0:
            free = leaders < 0
            leaders[free & (targets.align(motif, among=free).similarity >= similarity)] = index
            leaders[index] = index
    return leaders


def closest_leaders(ranked: Sequence[Motif]) -> np.ndarray:
    """The same leaders, but each other motif joins the one that it resembles most.

    This suits a ranking that mixes several conditions, where the first leader may owe its place to another condition.
    """
    targets = Targets(ranked)
    leaders = group_leaders(ranked)
    is_follower = leaders != np.arange(len(ranked))
    closest = np.zeros(len(ranked))
    for leader in np.unique(leaders):
        similarity = targets.align(ranked[leader], among=is_follower).similarity
        leaders[similarity > closest] = leader
        closest = np.maximum(closest, similarity)
    return leaders


def group_names(ranked: Sequence[Motif], leaders: np.ndarray) -> list[str]:
    """Each motif's group, named after its members. A name that a better group has gets the leader's name or id."""
    members = defaultdict(list)
    for motif, leader in zip(ranked, leaders.tolist(), strict=True):
        members[leader].append(motif)
    symbols = library_symbols(ranked)
    names = {}
    taken = set()
    for leader in sorted(members):
        motif = ranked[leader]
        name = shared_name(members[leader], symbols)
        marks = [motif.id] if motif.name.upper() in name.upper() else [motif.name, motif.id]
        candidates = [name, *(f"{name} ({mark})" for mark in marks), f"{name} (group {leader + 1})"]
        names[leader] = next(candidate for candidate in candidates if candidate.upper() not in taken)
        taken.add(names[leader].upper())
    return [names[leader] for leader in leaders.tolist()]
