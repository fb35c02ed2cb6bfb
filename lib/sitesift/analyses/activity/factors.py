"""The factors of each condition, from their motifs and, for genes, their known targets and their own change."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sitesift.analyses.activity.covariates import covariates
from sitesift.analyses.activity.units import Units
from sitesift.analyses.activity.values import contrasts
from sitesift.core.motif import Motif
from sitesift.core.regulons import Regulons
from sitesift.enrichment.factor_evidence import Side, rank_factors, signed_scores
from sitesift.enrichment.known_targets import KnownTargets
from sitesift.regions.composition import Composition
from sitesift.stats.conditions import ConditionDesign

COLUMNS = [
    *("condition", "gene", "z", "q_value", "p_value", "score", "motif_id", "group"),
    *("motif_z", "targets_z", "known_targets", "expression_z", "expressed"),
]
CALLS = 3  # values that only say up, down or neither


def factor_table(
    units: Units, motifs: Sequence[Motif], groups: np.ndarray, motif_z: np.ndarray, regulons: Regulons | None
) -> pd.DataFrame:
    """`motif_z` [motif, contrast] has the columns of `contrasts`. Genes that share a promoter all count here."""
    conditions = units.values.columns
    motif_sides = _sides(motif_z, len(conditions))
    if regulons is None:
        table = rank_factors(motifs, *map(Side, motif_sides), own_z=_own_change(units))
    else:
        assert units.symbols is not None
        known = KnownTargets.of(regulons, units.sequences.names.tolist(), units.symbols.tolist())
        values = contrasts(units.values, units.measure, of_genes=True)
        allowed_for = np.column_stack([known.covariates(), covariates(Composition.of(units.sequences))])
        target_sides = _sides(known.z(ConditionDesign.adjusted(values, allowed_for)), len(conditions))
        agreement = None
        if values.shape[1] > len(conditions):  # a set or a strength has no direction for a target's sign to agree with
            agreement = known.z(ConditionDesign.adjusted(values[:, : len(conditions)], allowed_for), signed=True)
        up, down = map(Side, motif_sides, target_sides)
        table = rank_factors(motifs, up, down, known=known, agreement_z=agreement, own_z=_own_change(units))

    ids = np.array([*(motif.id for motif in motifs), ""], object)  # the last is for factors without a motif
    table["condition"] = conditions.to_numpy(object)[table.condition]
    table["motif_id"] = ids[table.motif]
    table["group"] = np.append(groups, "")[table.motif]
    if units.symbols is not None:
        table["gene"] = table.gene.map(_spellings(table.gene.unique(), units.symbols))
    return table[COLUMNS]


def significant_factors(factors: pd.DataFrame, max_q: float) -> pd.DataFrame:
    return factors[(factors.q_value <= max_q) & factors.expressed]


def _spellings(factors: np.ndarray, symbols: np.ndarray) -> dict[str, str]:
    """A factor that is among the genes is spelled as it is there: JASPAR's Foxo3 is a human table's FOXO3."""
    own = {symbol.upper(): symbol for symbol in sorted(symbols, reverse=True)}
    return {factor: own.get(factor.upper(), factor) for factor in factors.tolist()}


def _sides(z: np.ndarray, conditions: int) -> tuple[np.ndarray, np.ndarray]:
    """The evidence for rises and for falls. Where the values go one way only, each is the other's opposite."""
    whole = z[:, :conditions]
    if z.shape[1] == conditions:
        return whole, -whole
    up, down = z[:, conditions : 2 * conditions], z[:, 2 * conditions :]
    has_both = np.isfinite(up).any(axis=0) & np.isfinite(down).any(axis=0)
    return np.where(has_both, up, whole), np.where(has_both, down, -whole)


def _own_change(units: Units) -> pd.DataFrame | None:
    """[symbol, condition]: how the size of a gene's change ranks among all, as a normal score with its sign."""
    values = units.values
    if units.symbols is None or units.measure not in ("change", "level") or values.nunique().max() <= CALLS:
        return None
    scores = values.apply(lambda changes: signed_scores(changes, changes.abs().rank(ascending=False)))
    return scores.set_axis(units.symbols)
