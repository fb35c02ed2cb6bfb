"""From enriched motifs to a ranking of the factors behind them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.core.errors import OptionError
from sitesift.core.genes import DIRECTIONS, Expression, GeneList
from sitesift.core.motif import Motif
from sitesift.core.options import argument, output
from sitesift.core.regulons import Regulons
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples, listed, stated
from sitesift.enrichment.factor_evidence import Side, change_z, rank_factors
from sitesift.enrichment.known_targets import KnownTargets
from sitesift.genes.ids import GeneIndex
from sitesift.genes.symbols import find_factors, own_expression
from sitesift.motifs.factors import genes_of
from sitesift.regions.composition import Composition
from sitesift.regions.controls import ComparedSets
from sitesift.stats.adjusted import Design

LISTED_FROM = 2.0  # a factor that is not significant is listed if its score is above this
ONE_WAY = 0.8  # the share of the Yes genes that must change one way for the set to have a direction
CLEAR_MAJORITY = 3  # signed targets by which one direction must lead, to overrule that of the set
FEWEST_SHARED = 0.1  # of the factors; regulons and motifs of one species have many more in common
COLUMNS = [
    *("gene", "motif_id", "group", "q_value", "log2_fold_change", "padj"),
    *("significant", "score", "z", "p_value", "direction", "motif_z", "motif_q"),
    *("targets_z", "known_targets", "targets_in_yes", "expression_z", "expressed"),
]


@dataclass(frozen=True)
class FactorRanking:
    table: pd.DataFrame
    notices: tuple[str, ...]


def genes_behind(sequences: SequenceSet, genes: Expression | None) -> pd.DataFrame:
    """Each sequence's symbol and fold change: from the table of genes, or else from its FASTA header."""
    own = sequences.columns.reindex(index=range(len(sequences)), columns=["symbol", "log2_fold_change"])
    own = own.astype({"symbol": object}).fillna({"symbol": ""})
    if genes is None:
        return own
    table = genes.table.sort_values(["padj", "gene", "log2_fold_change"]).drop_duplicates("gene", ignore_index=True)
    index = GeneIndex(table.gene, table.symbol.mask(table.symbol.duplicated(), ""))
    rows = [index.match(name, symbol)[0] for name, symbol in zip(sequences.names, own.symbol, strict=True)]
    found = table[own.columns].reindex(rows).reset_index(drop=True)
    found["symbol"] = found.symbol.where(found.symbol.fillna("") != "", own.symbol)
    return found.fillna({"log2_fold_change": own.log2_fold_change})


def factor_ranking(
    enrichment: pd.DataFrame,
    motifs: Sequence[Motif],
    sets: ComparedSets,
    genes: Expression | None,
    regulons: Regulons | None,
    max_q: float,
) -> FactorRanking:
    """The significant factors and the nearly significant, best first. `motifs` are in the order of `enrichment`."""
    yes_genes = genes_behind(sets.tested_yes, genes)
    changes = np.sign(yes_genes.log2_fold_change.fillna(0).to_numpy(float))
    direction = int(np.sign(changes.sum())) if abs(changes.sum()) >= (2 * ONE_WAY - 1) * len(changes) else 0
    known, targets_z = _known_targets(regulons, sets, yes_genes, genes) if regulons else (None, None)
    own_z = None
    if genes:
        own_z = change_z(genes).to_frame()
        own_z = direction * own_z if direction else own_z.abs()

    table = rank_factors(motifs, Side(enrichment[["z"]].to_numpy(), targets_z), known=known, own_z=own_z)
    best = enrichment.reindex(table.motif).reset_index(drop=True)
    table = table.assign(motif_id=best.motif_id.fillna(""), group=best.group.fillna(""), motif_q=best.q_value)
    table["significant"] = table.q_value <= max_q
    table = table[table.significant | (table.motif_q <= max_q) | (table.score > LISTED_FROM)].reset_index(drop=True)
    table = _with_own_change(_with_direction(table, known, changes, direction), genes)

    notices = [*(genes.notices if genes else ()), *(regulons.notices if regulons else ())]
    if known and _shared_factors(known, motifs) < FEWEST_SHARED:
        notices.append("The regulons and the motifs have hardly a factor in common. Are they of the same species?")
    if len(table) and not table.significant.any():
        notices.append(
            f"No factor is significant. {output('factors.tsv')} lists only the nearest, of which any set has some."
        )
    enriched = [motif for motif, q in zip(motifs, enrichment.q_value, strict=True) if q <= max_q]
    if unknown := [motif.id for motif in enriched if not genes_of(motif)]:
        notices.append(
            f"The factors of {counted(len(unknown), 'enriched motif')} are unknown: {examples(unknown)}. "
            f"{argument('motif_genes')} can name them."
        )
    if genes and len(table) and table.log2_fold_change.isna().all():
        notices.append("The table of genes has no fold change under any factor's symbol.")
    return FactorRanking(table[COLUMNS], tuple(notices))


def _known_targets(
    regulons: Regulons, sets: ComparedSets, yes_genes: pd.DataFrame, genes: Expression | None
) -> tuple[KnownTargets, np.ndarray]:
    """The regulons over the Yes and then the No genes, and their z."""
    if sets.control.kind != "given" or sets.tested_no is None:
        raise OptionError(f"{argument('regulons')} needs the promoters of other genes as {argument('no')}.")
    pooled = SequenceSet.concatenate([sets.tested_yes, sets.tested_no])
    symbols = [*yes_genes.symbol, *genes_behind(sets.tested_no, genes).symbol]
    known = KnownTargets.of(regulons, pooled.names.tolist(), symbols)
    covariates = np.column_stack([known.covariates(), Composition.of(pooled).covariates()])
    return known, known.z(Design.adjusted(np.arange(len(pooled)) < len(yes_genes), covariates))


def _shared_factors(known: KnownTargets, motifs: Sequence[Motif]) -> float:
    """The factors with both a regulon and a motif, as a share of the smaller collection."""
    with_motif = {gene.upper() for motif in motifs for gene in genes_of(motif)}
    return len(with_motif.intersection(known.factors)) / max(min(len(with_motif), len(known.factors)), 1)


def _with_direction(
    table: pd.DataFrame, known: KnownTargets | None, changes: np.ndarray, direction: int
) -> pd.DataFrame:
    """A factor moves with the Yes genes, unless its signed targets among them say otherwise, as a repressor's do."""
    if known is None:
        return table.assign(direction=DIRECTIONS[direction], targets_in_yes=0)
    rows = find_factors(table.gene, known.factors)
    in_yes = known.signs[:, : len(changes)]
    votes = np.append(in_yes @ changes, 0)[rows]
    signs = np.where(np.abs(votes) >= CLEAR_MAJORITY, np.sign(votes), direction)
    counts = np.append(abs(in_yes).sum(axis=1), 0)[rows].astype(np.int64)
    return table.assign(direction=[DIRECTIONS[sign] for sign in signs], targets_in_yes=counts)


def _with_own_change(table: pd.DataFrame, genes: Expression | None) -> pd.DataFrame:
    """A factor that the table of genes has is spelled as it is there."""
    if genes is None:
        return table.assign(log2_fold_change=np.nan, padj=np.nan)
    own = own_expression(table.gene, genes)
    spelled = own.symbol.where(own.symbol.fillna("") != "", table.gene)
    return table.assign(gene=spelled, log2_fold_change=own.log2_fold_change, padj=own.padj)


def as_gene_list(table: pd.DataFrame, source: str) -> GeneList:
    signs = table.direction.map({word: sign for sign, word in DIRECTIONS.items()})
    evidence = {"scores": tuple(table.score), "signs": tuple(signs), "q_values": tuple(table.q_value)}
    return GeneList(tuple(table.gene), tuple(table.group), source=source, **evidence)


def factor_sentence(table: pd.DataFrame) -> str:
    """Empty unless something besides the motifs speaks for the factors."""
    found = table[table.significant & table.expressed]
    has_kind = {"known targets": found.targets_z.notna().any(), "own expression": found.expression_z.notna().any()}
    if not any(has_kind.values()):
        return ""
    kinds = listed(["motif", *(kind for kind, has in has_kind.items() if has)])
    first, *others = found.gene.head(4)
    best = f" By {kinds} together, the likeliest factor is {first} ({stated('q', found.q_value.iloc[0])})"
    return f"{best}, followed by {listed(others)}." if others else f"{best}."
