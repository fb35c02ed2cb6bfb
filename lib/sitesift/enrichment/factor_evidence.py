"""Which factor acts? A motif names a family; known targets and the factor's own expression name the member."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from sitesift.core.genes import Expression
from sitesift.core.motif import Motif
from sitesift.enrichment.known_targets import KnownTargets
from sitesift.genes.symbols import find_factors
from sitesift.motifs.factors import genes_of
from sitesift.stats.multiple import q_values
from sitesift.stats.ranking import upper_tail

OWN_CHANGE_WEIGHT = 0.5  # most factors are switched on without any change in their own expression
AGREEMENT_WEIGHT = 1.25  # well-studied targets change in many experiments, but seldom with the right signs
CLEAR_AGREEMENT = 2.0
UNEXPRESSED_SHARE = 0.5  # of its score that a factor keeps if it is not expressed
# A table with this many genes, and this share of the factors, holds all that are expressed.
WHOLE_TABLE, FACTORS_EXPRESSED = 1000, 0.25


@dataclass(frozen=True)
class Side:
    """The z-scores of one direction of change, such as the up-regulated genes."""

    motif_z: np.ndarray  # [motif, condition]
    targets_z: np.ndarray | None = None  # [factor of the KnownTargets, condition]


@dataclass(frozen=True)
class Factors:
    """All factors that have a motif or a regulon."""

    names: np.ndarray
    motifs: list[list[int]]  # each one's places in the library
    regulons: np.ndarray  # and its place among the regulons, or -1

    @classmethod
    def of(cls, motifs: Sequence[Motif], known: KnownTargets | None) -> "Factors":
        places: dict[str, list[int]] = {}
        spellings: dict[str, str] = {}
        for place, motif in enumerate(motifs):
            for gene in genes_of(motif):
                places.setdefault(gene.upper(), []).append(place)
                # JASPAR spells a factor as its species does. Capitals sort first, so they win where both occur.
                spellings[gene.upper()] = min(gene, spellings.get(gene.upper(), gene))
        with_regulon = known.factors if known else ()
        regulons = find_factors(places, with_regulon)
        others = np.setdiff1d(np.arange(len(with_regulon)), regulons)
        names = np.array([*spellings.values(), *(with_regulon[other] for other in others)], object)
        return cls(names, [*places.values(), *([] for _ in others)], np.concatenate([regulons, others]))

    def best_motifs(self, motif_z: np.ndarray) -> np.ndarray:
        """[factor, condition]: the place of the motif with the highest z, or -1."""
        comparable = np.nan_to_num(motif_z, nan=-np.inf).round(9)
        best = np.full((len(self.names), motif_z.shape[1]), -1)
        for factor, places in enumerate(self.motifs):
            if places:
                best[factor] = np.array(places)[comparable[places].argmax(axis=0)]
        return best


def change_z(genes: Expression) -> pd.Series:
    """By symbol: how a gene's change ranks among all, as a normal score with the change's sign. NaN if untested."""
    table = genes.by_symbol()
    return signed_scores(table.log2_fold_change, table.padj.rank())


def signed_scores(changes: pd.Series, ranks: pd.Series) -> pd.Series:
    """Normal scores from the ranks of the changes' sizes, where the largest has rank 1, with the changes' signs."""
    return np.sign(changes) * -ndtri((ranks - 0.5) / ranks.count() / 2)


def rank_factors(
    motifs: Sequence[Motif],
    up: Side,
    down: Side | None = None,
    *,
    known: KnownTargets | None = None,
    agreement_z: np.ndarray | None = None,
    own_z: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Every factor in every condition, by condition and then best first. docs/methods.md has the formulas.

    `agreement_z` [regulon, condition] tests the signed targets against the signed change. `own_z` [symbol, condition]
    is each gene's own change, as `change_z` gives it: positive in the direction of `up`.

    The columns are condition and motif (places; -1 for no motif), gene, score (the order), sign (1 if more active, -1
    if less), z (with that sign), p_value, q_value, motif_z, targets_z, known_targets, expression_z and expressed.
    """
    factors = Factors.of(motifs, known)
    sides = [up] if down is None else [up, down]
    best = np.stack([factors.best_motifs(side.motif_z) for side in sides])  # [side, factor, condition]
    motif_z = np.stack([_picked(side.motif_z, places) for side, places in zip(sides, best, strict=True)])
    targets_z = np.stack([_of_regulons(side.targets_z, factors, best[0]) for side in sides])
    sums = np.nan_to_num(motif_z) + np.nan_to_num(targets_z)
    stronger = sums.argmax(axis=0)

    def of_stronger(values: np.ndarray) -> np.ndarray:
        return np.take_along_axis(values, stronger[None], axis=0)[0]

    # A factor may well move some of its targets up and others down, so both sides add to the score.
    score = np.where(of_stronger(sums) > 0, np.linalg.norm(np.maximum(sums, 0), axis=0), of_stronger(sums))
    agreement = np.nan_to_num(_of_regulons(agreement_z, factors, stronger))
    sign = np.where(np.abs(agreement) > CLEAR_AGREEMENT, np.sign(agreement), 1 - 2 * stronger).astype(np.int64)
    score = (score + AGREEMENT_WEIGHT * np.abs(agreement)) / np.sqrt(2 if known else 1)
    expression_z, expressed = _own_expression(factors.names, own_z, score.shape)
    score += OWN_CHANGE_WEIGHT * np.fmax(sign * expression_z, 0)
    score = np.where(expressed, score, np.minimum(score, UNEXPRESSED_SHARE * score))

    tests = np.isfinite(of_stronger(motif_z)).astype(int) + np.isfinite(of_stronger(targets_z))
    z = of_stronger(sums) / np.sqrt(np.where(tests, tests, np.nan))
    if known:
        choices = len(sides) * np.array([max(len(places), 1) for places in factors.motifs])
        p_values = np.minimum(upper_tail(z) * choices[:, None], 1)
        q = _q_by_condition(p_values)
    else:  # the motif is the only test, so a factor is as significant as its best motif
        motif_p = np.minimum(len(sides) * upper_tail(np.fmax.reduce([side.motif_z for side in sides])), 1)
        p_values = _picked(motif_p, of_stronger(best))
        q = _picked(_q_by_condition(motif_p), of_stronger(best))

    columns = {
        "condition": np.arange(score.shape[1]),
        "gene": factors.names[:, None],
        "motif": of_stronger(best),
        "score": score,
        "sign": sign,
        "z": sign * (z if down is None else np.maximum(z, 0)),
        "p_value": p_values,
        "q_value": q,
        "motif_z": of_stronger(motif_z),
        "targets_z": of_stronger(targets_z),
        "known_targets": np.append(known.sizes if known else [], 0)[factors.regulons, None].astype(np.int64),
        "expression_z": expression_z,
        "expressed": expressed,
    }
    flat = {name: np.broadcast_to(values, score.shape).ravel() for name, values in columns.items()}
    by_name = np.repeat(factors.names.argsort().argsort(), score.shape[1])
    order = np.lexsort((by_name, -flat["score"].round(9), ~flat["expressed"], flat["condition"]))
    return pd.DataFrame({name: values[order] for name, values in flat.items()})


def _picked(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """In each column, the values of these rows; NaN for row -1."""
    return np.where(rows >= 0, np.take_along_axis(values, rows, axis=0), np.nan)


def _of_regulons(z: np.ndarray | None, factors: Factors, like: np.ndarray) -> np.ndarray:
    if z is None:
        return np.full(like.shape, np.nan)
    return _picked(z, np.broadcast_to(factors.regulons[:, None], like.shape))


def _q_by_condition(p_values: np.ndarray) -> np.ndarray:
    return np.column_stack([q_values(column) for column in p_values.T])


def _own_expression(
    names: np.ndarray, own_z: pd.DataFrame | None, shape: tuple[int, ...]
) -> tuple[np.ndarray, np.ndarray]:
    """Each factor's own change, and whether it is expressed. Without the means to tell, it counts as expressed."""
    if own_z is None:
        return np.full(shape, np.nan), np.ones(shape, bool)
    rows = np.broadcast_to(find_factors(names, own_z.index)[:, None], shape)
    z = _picked(own_z.to_numpy(float), rows)
    is_tested = np.isfinite(z)
    is_whole = (own_z.count() >= WHOLE_TABLE).to_numpy() & (is_tested.mean(axis=0) >= FACTORS_EXPRESSED)
    tells = is_tested.any(axis=0) & (is_whole | (rows >= 0))
    return z, is_tested | ~tells
