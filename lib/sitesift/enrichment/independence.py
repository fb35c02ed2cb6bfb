"""Independent signals: the groups of motifs that stand on their own sites, not on a stronger group's or on a repeat."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.enrichment.affinity import AffinityModels
from sitesift.enrichment.testing import MotifTest
from sitesift.motifs.factors import genes_of
from sitesift.motifs.lookalikes import SIMILARITY, group_leaders, group_names
from sitesift.motifs.similarity import Targets, lies_within
from sitesift.regions.repeats import Copies
from sitesift.scan.engine import Hits, Target, scan
from sitesift.scan.tables import SLOTS
from sitesift.stats.ranking import upper_tail

MASKED_MEMBERS, MASK_P = 5, 1e-3
COMPOSITE_EXTRA = 4  # positions by which a dimer's motif must exceed another to hold a second site
REPEAT_CARRIES = 0.5  # of a motif's z
PIECE_KEEPS = 0.5  # of its z after masking, or a motif that resembles a part of a masked site is a piece of that site
ANY_KEEPS = 0.2  # the same for any motif
KEEPS_UP = 0.8  # of the z of its group's leader


def signals(
    test: MotifTest,
    ranked: Sequence[Motif],
    table: pd.DataFrame,
    max_q: float,
    threads: int,
    first_is_given: bool = False,
) -> pd.DataFrame:
    """The columns group, independent, masked_p and repeat, for a table of z, p_value and q_value in the motifs' order.

    The strongest motif is the first signal. With its sites masked, the strongest motif that is still significant is
    the next, and so on. A signal's motif leads a group of its look-alikes.
    Each motif counts in the direction of its z. With `first_is_given`, the first motif is masked first in any case.
    """
    significant = (table.q_value <= max_q).to_numpy()
    evidence = _Evidence(ranked, table, max_q, threads)
    found = [0] if first_is_given else []
    if significant.any():
        test = test.on(test.sequences.masked(Copies.of(test.sequences).identity > 0))
        search = _Search(test, evidence, np.flatnonzero(significant).tolist())
        found = search.all_signals(0 if first_is_given else None)

    order = np.array([*found, *np.setdiff1d(np.arange(len(ranked)), found)], np.int64)
    regrouped = [ranked[index] for index in order]
    leaders_there = group_leaders(regrouped)
    back = np.argsort(order)
    leaders = order[leaders_there][back]

    # A look-alike that ranks above its signal's motif, but is much weaker after masking, rests on an earlier signal.
    outranks = (np.arange(len(ranked)) < leaders) & (evidence.left < KEEPS_UP * evidence.left[leaders])
    follows_leader = ~outranks & (evidence.z * evidence.z[leaders] > 0)
    masked_p = np.where(evidence.retested & ~np.isin(leaders, found[:1]), upper_tail(evidence.left), np.nan)
    others = np.setdiff1d(leaders[significant[leaders]], found)
    repeats = others[evidence.mostly_lost(evidence.strength(test, others), others)] if len(others) else []
    columns = {
        "group": np.array(group_names(regrouped, leaders_there), object)[back],
        "independent": np.isin(leaders, found) & significant & follows_leader,
        "masked_p": masked_p,
        "repeat": np.isin(leaders, repeats) & significant,
    }
    return pd.DataFrame(columns, index=table.index)


def signal_leaders(table: pd.DataFrame) -> pd.DataFrame:
    """From a table in the order that `signals` was given: each signal's best row, in the order of their strength."""
    leaders = table[table.independent].drop_duplicates("group")
    return leaders.sort_values("masked_p", kind="stable", na_position="first")


class _Evidence:
    """Tests motifs again on masked sequences. Motifs go by their places in the ranking."""

    def __init__(self, ranked: Sequence[Motif], table: pd.DataFrame, max_q: float, threads: int) -> None:
        self.motifs = ranked
        self.z = table.z.fillna(0).to_numpy()
        self.left = np.abs(self.z)  # each motif's strength as last tested
        self.retested = np.zeros(len(table), bool)
        self.level = max_q / len(table)  # Benjamini and Hochberg's for the first finding; k times that for the k-th
        self.threads = threads

    def strength(self, test: MotifTest, tried: np.ndarray) -> np.ndarray:
        """z, made positive in the direction that each motif first had."""
        evidence = test.evidence([self.motifs[index] for index in tried], self.threads)
        return np.nan_to_num(np.sign(self.z[tried]) * evidence.z[:, 0])

    def retest(self, test: MotifTest, tried: np.ndarray) -> None:
        self.left[tried] = self.strength(test, tried)
        self.retested[tried] = True

    def mostly_lost(self, strengths: np.ndarray, tried: np.ndarray) -> np.ndarray:
        return (upper_tail(strengths) > self.level) & (strengths < (1 - REPEAT_CARRIES) * np.abs(self.z[tried]))


class _Search:
    """Masking only takes evidence away. So a motif that has failed is dropped, and a weak one waits for its turn."""

    def __init__(self, test: MotifTest, evidence: _Evidence, candidates: list[int]) -> None:
        self.test = test
        self.evidence = evidence
        self.motifs = evidence.motifs
        self.candidates = set(candidates)
        self.targets = Targets(self.motifs)
        self.found: list[int] = []
        self.masked: list[Motif] = []

    def all_signals(self, first: int | None) -> list[int]:
        leader = self._strongest() if first is None else first
        while leader is not None:
            self.found.append(leader)
            self._mask(leader)
            leader = self._strongest()
        return self.found

    def _fails(self, tried: np.ndarray) -> np.ndarray:
        """The first signal in each direction is significant already. It only must not rest on what is masked."""
        evidence = self.evidence
        strengths = evidence.left[tried]
        would_be_first = ~np.isin(np.sign(evidence.z[tried]), np.sign(evidence.z[self.found]))
        too_weak = upper_tail(strengths) > (len(self.found) + 1) * evidence.level
        return too_weak & (~would_be_first | evidence.mostly_lost(strengths, tried))

    def _is_remnant(self, index: int) -> bool:
        """Whether a motif lives on the masked motifs' sites that were too weak, or too short, to be masked."""
        if not self.masked:
            return False
        left, before = self.evidence.left[index], abs(self.evidence.z[index])
        pairs = (sorted((self.motifs[index], other), key=lambda motif: motif.width) for other in self.masked)
        return left < ANY_KEEPS * before or (left < PIECE_KEEPS * before and any(lies_within(*pair) for pair in pairs))

    def _by_strength(self) -> list[int]:
        strengths = self.evidence.left.round(9).tolist()
        return sorted(self.candidates, key=lambda index: (-strengths[index], index))

    def _strongest(self) -> int | None:
        fresh: set[int] = set()
        while waiting := self._by_strength():
            if waiting[0] not in fresh:
                tried = np.array([index for index in waiting if index not in fresh][:SLOTS])
                self.evidence.retest(self.test, tried)
                fresh.update(tried.tolist())
                self.candidates.difference_update(tried[self._fails(tried)].tolist())
            elif self._is_remnant(waiting[0]):
                self.candidates.remove(waiting[0])
            else:
                return waiting[0]
        return None

    def _mask(self, leader: int) -> None:
        """Mask a signal's sites, and drop its look-alikes and the composites that hold it from the candidates."""
        motif = self.motifs[leader]
        similar = self.targets.align(motif).similarity >= SIMILARITY
        others = [index for index in self._by_strength() if index != leader]
        members = [motif, *(self.motifs[index] for index in others if similar[index])]
        composites = [index for index in others if not similar[index] and _holds(self.motifs[index], members)]
        self.evidence.left[composites] = 0
        self.candidates = {index for index in others if not similar[index]}.difference(composites)
        if self.candidates:
            # Masked whole, a composite would hide its own partner. Its strongest part is masked in its place.
            parts = [self.motifs[index] for index in others if _holds(motif, [self.motifs[index]])]
            masked = parts[:1] or [member for member in members if not _holds(member, members)][:MASKED_MEMBERS]
            self.masked += masked
            self.test = self.test.on(mask_sites(self.test.sequences, masked))


def _holds(motif: Motif, group: Sequence[Motif]) -> bool:
    """Whether a motif is a composite, such as Pou5f1::Sox2, of a site of this group and another site."""
    if motif.width < group[0].width + COMPOSITE_EXTRA:
        return False
    genes = {gene.upper() for gene in genes_of(motif)}
    return len(genes) > 1 and any(gene.upper() in genes for member in group for gene in genes_of(member))


def mask_sites(sequences: SequenceSet, motifs: Sequence[Motif]) -> SequenceSet:
    """The sequences with N for every site of these motifs."""
    library = AffinityModels.of(motifs, MASK_P)
    letters = sequences.letters.copy()

    def mask(indices: np.ndarray, batches: Iterator[Hits]) -> None:
        widths = np.array([motifs[index].width for index in indices])
        for hits in batches:
            starts, lengths = sequences.starts[hits.places[:, 0]] + hits.places[:, 1], widths[hits.places[:, 2]]
            for position in range(widths.max()):
                letters[starts[lengths > position] + position] = UNKNOWN

    scan(Target.of(sequences), library.models, library.floors, mask, label="")
    return sequences.with_letters(letters)
