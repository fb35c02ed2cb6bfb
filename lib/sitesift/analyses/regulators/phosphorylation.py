"""Each protein's phosphorylation, and whether chosen proteins change more often than others."""

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from sitesift.core.network import Phospho

DETECTED, UP, DOWN = "p", "p-up", "p-dn"
SITE_STRATA = [2, 3, 5, 9]


def statuses(phospho: Phospho, cutoff: float) -> pd.DataFrame:
    """A label for each upper-case symbol (rows) and compartment (columns), from the protein's most significant row."""
    rows = phospho.table.assign(gene=phospho.table.gene.str.upper(), size=phospho.table.change.abs())
    rows = rows.sort_values(["significant", "evidence", "size", "change"], ascending=False)
    rows = rows.drop_duplicates(["gene", "compartment"])
    changed = rows.significant & (rows["size"] >= cutoff) & (rows["size"] > 0)
    labels = np.where(changed, np.where(rows.change > 0, UP, DOWN), DETECTED)
    return rows.assign(label=labels).pivot(index="gene", columns="compartment", values="label").fillna("")


def change_test(phospho: Phospho, labels: pd.DataFrame, top: list[str], network: list[str]) -> pd.DataFrame:
    """One row: are the detected `top` nodes changed more often than the network's other detected proteins?

    A protein with many measured sites has many chances to change, and regulators tend to have many, so the p-value
    compares proteins with like numbers of sites. Fisher's plain one stands beside it.
    """
    detected = labels[labels.index.isin([node.upper() for node in network])]
    chosen = detected.index.isin([node.upper() for node in top])
    changed = detected.isin([UP, DOWN]).any(axis=1).to_numpy()
    strata = np.digitize(phospho.table.gene.str.upper().value_counts()[detected.index], SITE_STRATA)
    row = {
        "top_regulators": len(top),
        "top_detected": chosen.sum(),
        "top_changed": (chosen & changed).sum(),
        "others_detected": (~chosen).sum(),
        "others_changed": (~chosen & changed).sum(),
        "p_value": stratified_p_value(chosen, changed, strata),
        "fisher_p": stratified_p_value(chosen, changed, np.zeros_like(strata)),
    }
    return pd.DataFrame([row])


def stratified_p_value(chosen: np.ndarray, changed: np.ndarray, strata: np.ndarray) -> float:
    """Fisher's one-sided test of whether the chosen are changed more often, within strata."""
    chances = np.ones(1)
    for stratum in np.unique(strata):
        own, marked = chosen[strata == stratum], changed[strata == stratum]
        chances = np.convolve(chances, hypergeom.pmf(np.arange(own.sum() + 1), len(own), marked.sum(), own.sum()))
    return min(float(chances[(chosen & changed).sum() :].sum()), 1.0)
