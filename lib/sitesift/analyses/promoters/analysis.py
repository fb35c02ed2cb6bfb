"""Promoter sets: from an expression table or gene lists to the promoters of regulated and unchanged genes."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.promoters.entries import DOWN, NEITHER, NO, UP, YES, all_entries
from sitesift.core.changes import ChangeOptions
from sitesift.core.errors import InputError
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.regions import Genome
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import listed
from sitesift.regions.composition import Composition
from sitesift.regions.promoters import PromoterWindow, genes_with_promoters, promoters_of

GENE_COLUMNS = ["gene", "symbol", "set", "log2_fold_change", "padj", "entry", "matched_by", "note", "change"]
FEWEST_GENES = 10  # fewer promoters seldom show any motif
Verdict = Literal["no genes", "too few genes", "enough genes"]


@dataclass(frozen=True, kw_only=True)
class PromotersOptions(PromoterWindow, ChangeOptions):
    """Which genes of a table are Yes, and the window of their promoters."""


@dataclass(frozen=True, kw_only=True, eq=False)
class PromotersResult(Result):
    TOOL = "promoters"

    options: PromotersOptions
    verdict: Verdict  # of the Yes set
    yes: SequenceSet  # on the genes' strands, named by gene
    no: SequenceSet
    up: SequenceSet | None  # of a table, whichever direction is Yes; the No set serves for both
    down: SequenceSet | None
    yes_regions: pd.DataFrame  # BED6; empty if the promoters came as FASTA
    no_regions: pd.DataFrame
    genes: pd.DataFrame  # every entry: what it matched, how, and its set
    gc: tuple[np.ndarray, np.ndarray]  # of the Yes and the No promoters
    from_table: bool
    no_listed: bool

    def files(self) -> dict[str, Output | None]:
        regions = {"yes.bed": self.yes_regions, "no.bed": self.no_regions}
        directions = {"up.fa": self.up, "down.fa": self.down}
        return {"yes.fa": self.yes, "no.fa": self.no, **directions, **regions, "genes.tsv": self.genes}


def promoters(
    genes: Expression | GeneList,
    known: Annotation | SequenceSet,
    options: PromotersOptions | None = None,
    *,
    genome: Genome | None = None,
    no_genes: GeneList | None = None,
    name: str = "dataset",
) -> PromotersResult:
    """Yes and No promoters, one per gene.

    `known` is an annotation, which needs the `genome`, or ready promoters whose whole headers name their genes.
    """
    options = options or PromotersOptions()
    annotation = genes_with_promoters(known, options)
    found = all_entries(genes, no_genes, annotation, options, options.upstream + options.downstream)
    entries = found.table
    _refuse_without_no(entries, genes, no_genes)
    is_wanted = (entries["set"] != NEITHER) | (entries.change != "")
    sequences, regions = promoters_of(annotation.table.loc[entries.row[is_wanted]], known, genome, options)
    lost = is_wanted & ~entries.gene.isin(sequences.names)
    entries.loc[lost, ["set", "change", "note"]] = NEITHER, "", "not in the genome"
    _refuse_without_no(entries, genes, no_genes)

    own = entries[is_wanted].set_index("gene").loc[sequences.names].reset_index(drop=True)
    labelled = replace(sequences, columns=own[["symbol", "log2_fold_change"]], notices=())
    from_table = isinstance(genes, Expression)

    def part(rows: pd.Series, label: str) -> SequenceSet:
        """The next tool takes its label from the source."""
        return replace(labelled.take(rows.to_numpy()), source=label)

    yes = part(own["set"] == YES, name)
    no = part(own["set"] == NO, f"{name}, No set")
    up, down = (part(own.change == way, f"{name}, {way}") if from_table else None for way in (UP, DOWN))
    verdict: Verdict = "enough genes" if len(yes) >= FEWEST_GENES else "too few genes" if len(yes) else "no genes"
    return PromotersResult(
        dataset=name,
        answer=_answer(verdict, entries, from_table, options),
        notices=(*found.notices, *sequences.notices),
        options=options,
        verdict=verdict,
        yes=yes,
        no=no,
        up=up,
        down=down,
        yes_regions=regions[regions["name"].isin(yes.names)],
        no_regions=regions[regions["name"].isin(no.names)],
        genes=entries[GENE_COLUMNS].reset_index(drop=True),
        gc=(Composition.of(yes).gc, Composition.of(no).gc),
        no_listed=bool(no_genes),
        from_table=from_table,
    )


def _answer(verdict: Verdict, entries: pd.DataFrame, from_table: bool, options: PromotersOptions) -> str:
    sizes = entries["set"].value_counts().reindex([YES, NO], fill_value=0)
    sentences = [f"There are {sizes[YES]:,} Yes and {sizes[NO]:,} No promoters."]
    if from_table:
        sentences.append(
            f"More than {2**options.min_log2_fold_change:.3g}-fold at adjusted p < {options.max_padj:g}, "
            f"{(entries.change == UP).sum():,} genes with a promoter go up and {(entries.change == DOWN).sum():,} down."
        )
    if verdict != "enough genes":
        sentences.append(
            "So there is nothing to test for motifs." if verdict == "no genes" else "So few seldom show any motif."
        )
    ways = entries.matched_by[(entries.row >= 0) & (entries.entry != "")].value_counts()
    matches = listed(f"{count:,} matched by {way}" for way, count in ways.items())
    return " ".join([*sentences, f"Of {(entries.entry != '').sum():,} entries, {matches}."])


def _refuse_without_no(entries: pd.DataFrame, genes: Expression | GeneList, no_genes: GeneList | None) -> None:
    if not (entries["set"] == NO).any():
        problem = "no gene is left for the No set after removing those shared with Yes"
        hint = "" if no_genes or isinstance(genes, GeneList) else ". Give the whole table, with its unchanged genes"
        raise InputError(f"{problem}{hint}.", (no_genes or genes).source)
