"""What a found motif is: one that the library knows, a part of a stronger one, a repeat, or new."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.sequences import UNKNOWN
from sitesift.motifs.matches import find_matches
from sitesift.motifs.naming import library_symbols, shared_name
from sitesift.motifs.similarity import lies_within

Status = Literal["known", "part", "repeat", "new"]
MATCH_Q = 0.05
KNOWN_IF_SIGNIFICANT, KNOWN_ANYWAY = 0.7, 0.85  # similarities; a short motif's match is seldom significant
MATCHES_TRIED = 10
AS_GOOD = 0.15  # a match whose similarity is within this of the best one's has a say in the name
WIDER_BY = 4
SHORT_UNITS = (1, 2, 3)
PERIODIC = 0.75
ALIKE_FLANKS, ALIKE_Z = 0.025, 4  # the identity of two sites' flanks beyond chance, and its standard errors


def best_matches(motifs: Sequence[Motif], library: MotifLibrary, threads: int) -> pd.DataFrame:
    """The rows of `find_matches`, with each motif's look-alikes (`is_alike`) first and the most similar on top."""
    matches = find_matches(motifs, library.motifs, MATCH_Q, MATCHES_TRIED, threads)
    needed = np.where(matches.q_value <= MATCH_Q, KNOWN_IF_SIGNIFICANT, KNOWN_ANYWAY)
    matches = matches.assign(is_alike=matches.similarity >= needed)
    order = np.lexsort((-matches.similarity * matches.is_alike, pd.factorize(matches["query"])[0]))
    return matches.iloc[order].reset_index(drop=True)


def family_name(matches: pd.DataFrame, library: MotifLibrary) -> str:
    """A name for one motif's closest look-alikes, such as FOX or FOS/JUN; empty if it has none."""
    closest = matches[matches.is_alike & (matches.similarity >= matches.similarity.max() - AS_GOOD)]
    by_id = {motif.id: motif for motif in library}
    return shared_name([by_id[id] for id in closest.motif_id], library_symbols(library.motifs)) if len(closest) else ""


def is_part(motif: Motif, whole: Motif) -> bool:
    return whole.width >= motif.width + WIDER_BY and lies_within(motif, whole)


def is_repeat(motif: Motif, true_sites: pd.DataFrame) -> bool:
    """Whether a motif repeats a short unit, or most of its sites lie in repeats."""
    centred = motif.frequencies - 0.25
    periodicity = max((centred[unit:] * centred[:-unit]).sum() for unit in SHORT_UNITS) / (centred**2).sum()
    return bool(periodicity >= PERIODIC or true_sites.in_repeat.mean() > 0.5)


def have_like_flanks(sites: pd.DataFrame) -> bool:
    """Whether sites are alike beyond the motif too, as in a transposon too old for its copies to be found."""
    if sites.empty:
        return False
    flanks = np.unique(np.vstack(sites.flanks.tolist()), axis=0)  # a place that is listed twice is no second copy
    counts = (flanks[:, :, None] == np.arange(UNKNOWN)).sum(axis=0)  # [position, letter]
    known = counts.sum(axis=1)
    pairs = (known * (known - 1)).sum() / 2
    if not pairs:
        return False
    chance = ((counts.sum(axis=0) / counts.sum()) ** 2).sum()
    excess = (counts * (counts - 1)).sum() / 2 / pairs - chance
    return bool(excess > max(ALIKE_FLANKS, ALIKE_Z * np.sqrt(chance * (1 - chance) / pairs)))


def iupac(motif: Motif) -> str:
    """The consensus in IUPAC letters: one base or two where they clearly lead, and N elsewhere.

    >>> iupac(Motif.from_counts("M", [[7, 1, 1, 1], [5, 0, 4, 1], [3, 3, 2, 2]]))
    'ARN'
    """
    pairs = {"AC": "M", "AG": "R", "AT": "W", "CG": "S", "CT": "Y", "GT": "K"}
    letters = []
    for row in motif.frequencies:
        first, second = np.argsort(-row, kind="stable")[:2]
        if row[first] >= 0.5 and row[first] >= 2 * row[second]:
            letters.append("ACGT"[first])
        elif row[first] + row[second] >= 0.75:
            letters.append(pairs["ACGT"[min(first, second)] + "ACGT"[max(first, second)]])
        else:
            letters.append("N")
    return "".join(letters)


def short_consensus(motif: Motif) -> str:
    """Without the N at its ends, for names and sentences."""
    return iupac(motif).strip("N") or motif.consensus
