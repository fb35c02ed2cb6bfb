"""Motif comparison: which known motifs do these resemble, and which of them repeat one another?"""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np
import pandas as pd

from sitesift.core import limits
from sitesift.core.errors import InputError
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import Options, option
from sitesift.core.result import Output, Result
from sitesift.core.wording import counted, examples, stated
from sitesift.core.work import in_threads, one_blas_thread
from sitesift.motifs.lookalikes import SIMILARITY, group_leaders, group_names
from sitesift.motifs.matches import find_matches
from sitesift.motifs.similarity import Targets

LOOK_ALIKE, PARTIAL, NO_MATCH = "look-alike", "partial", "not significant"
_VERBS = {LOOK_ALIKE: "looks like", PARTIAL: "partly matches", NO_MATCH: "has no match; the nearest is"}


@dataclass(frozen=True, kw_only=True)
class CompareOptions(Options):
    max_q: float = option(0.05, "List the matches up to this q-value, and each query's nearest in any case.", 0, 1)
    min_similarity: float = option(SIMILARITY, "Motifs at least this similar are look-alikes, and share a group.", 0, 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class CompareResult(Result):
    TOOL = "compare"

    options: CompareOptions
    matches: pd.DataFrame  # the queries in their order, each with its best match first
    groups: pd.DataFrame  # the queries by group, the largest group first and its representative at the top
    nonredundant: MotifLibrary  # each group's representative
    queries: MotifLibrary
    motifs: MotifLibrary
    against_itself: bool

    @property
    def best(self) -> pd.DataFrame:
        """Each query's first match."""
        return self.matches.drop_duplicates("query")

    def files(self) -> dict[str, Output | None]:
        return {"matches.tsv": self.matches, "groups.tsv": self.groups, "nonredundant.jaspar": self.nonredundant}


@one_blas_thread
def compare(
    queries: MotifLibrary,
    motifs: MotifLibrary | None = None,
    options: CompareOptions | None = None,
    *,
    name: str = "dataset",
) -> CompareResult:
    """Match each query in the library `motifs`, by default the queries themselves, and group the queries."""
    options = options or CompareOptions()
    motifs = queries if motifs is None else motifs
    for library in (queries, motifs):
        if not library.motifs:
            raise InputError("there are no motifs.", library.source)
    pairs = len(queries) * max(len(queries), len(motifs))
    limits.refuse_past(limits.MOTIF_PAIRS, pairs, "pairs of motifs to compare", queries.source)

    matches = find_matches(queries.motifs, motifs.motifs, options.max_q, threads=options.threads)
    significant = matches.q_value <= options.max_q
    matches = matches.assign(
        query_name=matches["query"].map({motif.id: motif.name for motif in queries}),
        relation=np.select(
            [~significant, matches.similarity >= options.min_similarity], [NO_MATCH, LOOK_ALIKE], PARTIAL
        ),
    )
    groups = _groups(queries, options)
    representatives = set(groups.representative)
    result = CompareResult(
        dataset=name,
        answer="",
        notices=tuple(dict.fromkeys((*queries.notices, *motifs.notices))),
        options=options,
        matches=matches,
        groups=groups,
        nonredundant=MotifLibrary(tuple(motif for motif in queries if motif.id in representatives), queries.source),
        queries=queries,
        motifs=motifs,
        against_itself=_same_matrices(queries, motifs),
    )
    return replace(result, answer=_answer(result))


def _same_matrices(first: MotifLibrary, second: MotifLibrary) -> bool:
    matrices = {motif.id: motif.frequencies for motif in second}

    def is_in_second(motif: Motif) -> bool:
        other = matrices.get(motif.id)
        return other is not None and len(other) == motif.width and np.allclose(other, motif.frequencies, atol=1e-3)

    return len(first) == len(second) and all(map(is_in_second, first))


def _groups(queries: MotifLibrary, options: CompareOptions) -> pd.DataFrame:
    """The motifs with the most and closest look-alikes lead, so a representative is typical of its group.

    A plain count of look-alikes would favour motifs that lie between two families, and merge the families.
    """
    motifs = sorted(queries, key=lambda motif: motif.id)
    targets = Targets(motifs)

    def support(motif: Motif) -> float:
        margins = np.maximum(targets.align(motif).similarity - options.min_similarity, 0)
        return (margins**2).sum().round(10)

    supports = np.array(in_threads(support, motifs, options.threads, "Grouping motifs"))
    ranked = [motifs[index] for index in np.argsort(-supports, kind="stable")]
    leaders = group_leaders(ranked, options.min_similarity)
    labels = [(motif.id, motif.name, motif.family) for motif in ranked]
    table = pd.DataFrame(labels, columns=["motif_id", "name", "family"]).assign(group=group_names(ranked, leaders))

    similarity = np.zeros(len(ranked))
    offset = np.zeros(len(ranked), int)
    minus = np.zeros(len(ranked), bool)
    for leader in np.unique(leaders):
        members = np.flatnonzero(leaders == leader)
        found = Targets([ranked[index] for index in members]).align(ranked[leader])
        similarity[members], offset[members], minus[members] = found.similarity, found.offset, found.minus
    table = table.assign(
        representative=table.motif_id.to_numpy()[leaders],
        similarity=similarity,
        offset=offset,
        strand=np.where(minus, "-", "+"),
    )
    order = np.lexsort((-similarity, leaders, -np.bincount(leaders)[leaders]))
    return table.take(order).reset_index(drop=True)


def _answer(result: CompareResult) -> str:
    count = len(result.queries)
    if result.against_itself:
        sizes = result.groups.group.value_counts(sort=False)
        if len(sizes) == count:
            return f"There are no look-alikes among the {counted(count, 'motif')}: the library is non-redundant."
        largest = examples(f"{group} with {size:,}" for group, size in sizes[sizes > 1].head(3).items())
        return (
            f"The {count:,} motifs fall into {counted(len(sizes), 'group')} of look-alikes. Largest: {largest}. "
            "The non-redundant library has one matrix for each group."
        )

    first = result.best.iloc[0]
    match = next(motif for motif in result.motifs if motif.id == first.motif_id)
    figures = f"similarity {first.similarity:.2f}, {stated('q', first.q_value)}"
    sentence = f"{result.queries[0].label} {_VERBS[first.relation]} {match.label}: {figures}."
    library = PurePath(result.motifs.source).name
    if count == 1:
        return f"In {library}, {sentence}"
    tally = Counter(result.best.relation)
    return (
        f"{library} has a look-alike for {tally[LOOK_ALIKE]:,} of the {count:,} motifs, a partial match for "
        f"{tally[PARTIAL]:,} and no match for {tally[NO_MATCH]:,}. {sentence}"
    )
