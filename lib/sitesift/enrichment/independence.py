"""Independent signals: the groups of motifs that stand on their own sites, not on a stronger group's or on a repeat."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.enrichment.affinity import AffinityModels
from sitesift.enrichment.testing import MotifTest
from sitesift.motifs.factors import genes_of
from sitesift.motifs.lookalikes import group_leaders, group_names
from sitesift.regions.repeats import Copies
from sitesift.scan.engine import Hits, Target, scan
from sitesift.scan.tables import SLOTS
from sitesift.stats.ranking import upper_tail

MASKED_MEMBERS, MASK_P = 5, 1e-3
COMPOSITE_EXTRA = 4  # positions by which a dimer's motif must exceed another to hold a second site
REPEAT_CARRIES = 0.5  # of a motif's z


def signals(
    test: MotifTest, ranked: Sequence[Motif], table: pd.DataFrame, max_q: float, threads: int, contrast: int = 0
) -> pd.DataFrame:
    """The columns group, independent, masked_p and repeat, for a table of z, p_value and q_value in the motifs' order.

    Going down the ranking, a group is independent if its leader stays significant with the sites of the independent
    groups above it masked. The first group is masked even if it is not significant. A group counts in the direction of
    its leader's z, and `masked_p` is given for the leaders that were tested.
    """
    leaders = group_leaders(ranked)
    significant = (table.q_value <= max_q).to_numpy()
    # The level that each p-value had to reach among the library's, by Benjamini and Hochberg's rule.
    levels = max_q * table.p_value.rank(method="first").to_numpy() / len(table)
    members = {leader: [ranked[leader]] for leader in np.unique(leaders).tolist() if significant[leader] or not leader}
    for index in np.flatnonzero(significant & (leaders != np.arange(len(leaders)))).tolist():
        members.get(leaders[index], []).append(ranked[index])

    search = _Search(test, members, table.z.to_numpy(), levels, threads, contrast)
    if significant.any():
        search.set_repeats_aside()
        search.go_down_the_ranking()
    columns = {
        "group": group_names(ranked, leaders),
        "independent": np.isin(leaders, search.independent) & significant,
        "masked_p": search.masked_p,
        "repeat": np.isin(leaders, search.repeats) & significant,
    }
    return pd.DataFrame(columns, index=table.index)


class _Search:
    """Groups go by their leaders' places in the ranking."""

    def __init__(
        self,
        test: MotifTest,
        members: dict[int, list[Motif]],
        z: np.ndarray,
        levels: np.ndarray,
        threads: int,
        contrast: int,
    ) -> None:
        self.test = test
        self.members = members
        self.z = z
        self.levels = levels
        self.threads = threads
        self.contrast = contrast
        self.waiting = list(members)
        self.independent: list[int] = []
        self.repeats: list[int] = []
        self.masked_p = np.full(len(z), np.nan)

    def set_repeats_aside(self) -> None:
        """Mask all but one copy of each repeat, and drop the groups that this costs their significance."""
        self.test = self.test.on(self.test.sequences.masked(Copies.of(self.test.sequences).identity > 0))
        tried = np.array(self.waiting)
        z_left = np.nan_to_num(self._z_now(self.waiting))
        was_significant = upper_tail(np.abs(self.z[tried])) <= self.levels[tried]
        mostly_gone = z_left < (1 - REPEAT_CARRIES) * np.abs(self.z[tried])
        self.repeats = tried[was_significant & mostly_gone & (upper_tail(z_left) > self.levels[tried])].tolist()
        self.waiting = [group for group in self.waiting if group not in self.repeats]

    def go_down_the_ranking(self) -> None:
        group = self.waiting.pop(0) if self.waiting else None
        while group is not None:
            self.independent.append(group)
            # A composite is masked through its parts, which go next. Masked whole, it would hide its own partner.
            parts = [other for other in self.waiting if _holds(self.members[group][0], self.members[other])]
            self.waiting = parts + [other for other in self.waiting if other not in parts]
            if self.waiting and not parts:
                own = [motif for motif in self.members[group] if not _holds(motif, self.members[group])]
                self.test = self.test.on(mask_sites(self.test.sequences, own[:MASKED_MEMBERS]))
            group = self._next_independent()

    def _next_independent(self) -> int | None:
        """Masking more can only take evidence away, so a group that has failed is not tested again."""
        while self.waiting:
            tried, rest = self.waiting[:SLOTS], self.waiting[SLOTS:]
            self.masked_p[tried] = upper_tail(self._z_now(tried))
            passed = [group for group in tried if self.masked_p[group] <= self.levels[group]]
            self.waiting = passed[1:] + rest
            if passed:
                return passed[0]
        return None

    def _z_now(self, groups: list[int]) -> np.ndarray:
        """The leaders' z with all that is masked so far; positive in the direction that each first had."""
        evidence = self.test.evidence([self.members[group][0] for group in groups], self.threads)
        return np.sign(self.z[groups]) * evidence.z[:, self.contrast]


def _holds(motif: Motif, group: Sequence[Motif]) -> bool:
    """Whether a motif is a composite, such as Pou5f1::Sox2, of a site of this group and another site."""
    genes = {gene.upper() for gene in genes_of(motif)}
    if len(genes) < 2 or motif.width < group[0].width + COMPOSITE_EXTRA:
        return False
    return any(gene.upper() in genes for member in group for gene in genes_of(member))


def mask_sites(sequences: SequenceSet, motifs: Sequence[Motif], p_value: float = MASK_P) -> SequenceSet:
    """The sequences with N for every site of these motifs."""
    library = AffinityModels.of(motifs, p_value)
    letters = sequences.letters.copy()

    def mask(indices: np.ndarray, batches: Iterator[Hits]) -> None:
        widths = np.array([motifs[index].width for index in indices])
        for hits in batches:
            starts, lengths = sequences.starts[hits.places[:, 0]] + hits.places[:, 1], widths[hits.places[:, 2]]
            for position in range(widths.max()):
                letters[starts[lengths > position] + position] = UNKNOWN

    scan(Target.of(sequences), library.models, library.floors, mask, label="")
    return sequences.with_letters(letters)
