"""The activity of kinases and phosphatases, from the changes of their substrates' sites (Casado et al. 2013)."""

import numpy as np
import pandas as pd

from sitesift.core.network import Network, Phospho
from sitesift.stats.multiple import q_values

FEWEST_SITES = 3
DRAWS = 50_000
NAMED_SITES = 5
COLUMNS = ["node", "sites", "z", "q_value", "p_value", "enzyme", "mean_change", "compartment", "leading_sites"]
ENZYMES = {1: "kinase", -1: "phosphatase"}


def measured_sites(phospho: Phospho) -> pd.DataFrame:
    """Each site with a position and a fold change, once for each compartment."""
    rows = phospho.table[(phospho.table.position > 0) & np.isfinite(phospho.table.change)]
    sites = rows.assign(protein=rows.gene.str.upper()).groupby(["compartment", "protein", "position"], as_index=False)
    return sites.agg(change=("change", "median"), significant=("significant", "any"), letter=("residue", "max"))


def known_sites(sites: pd.DataFrame, network: Network) -> pd.DataFrame:
    """The network's rows that name a measured site. `adds` is 1 for phosphorylation and -1 for its removal."""
    rows = network.rows[network.rows.mechanism.str.contains("phosphoryl") & (network.rows.residue != "")]
    rows = rows.assign(
        protein=rows.target.str.upper(),
        position=pd.to_numeric(rows.residue.str.extract(r"(\d+)")[0]).fillna(0).astype(np.int64),
        adds=np.where(rows.mechanism.str.contains("dephosphoryl"), -1, 1),
    )
    matched = rows.merge(sites, on=["protein", "position"])
    return matched[(matched.letter == "") | (matched.letter == matched.residue.str[:1])]


def kinase_activity(sites: pd.DataFrame, known: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Most activated first. A phosphatase is more active when its sites go down.

    Changes have heavy tails, so the p-value comes from random sets of as many sites, not from the normal curve.
    """
    parts = []
    for compartment, own in known.groupby("compartment"):
        changes = np.sort(sites.change[sites.compartment == compartment].to_numpy())
        own = own.drop_duplicates(["source", "adds", "protein", "position"]).sort_values(["protein", "position"])
        table = own.groupby(["source", "adds"], as_index=False).agg(sites=("change", "size"), mean=("change", "mean"))
        table = table[table.sites >= FEWEST_SITES]
        if table.empty or not np.ptp(changes):
            continue
        shifts = (table["mean"] - changes.mean()).to_numpy()
        by_enzyme = own.groupby(["source", "adds"])
        leading = [
            _leading(by_enzyme.get_group((row.source, row.adds)), shift)
            for row, shift in zip(table.itertuples(), shifts, strict=True)
        ]
        parts.append(
            table.rename(columns={"source": "node", "mean": "mean_change"}).assign(
                z=table.adds * shifts * np.sqrt(table.sites) / changes.std(ddof=1),
                p_value=_p_values(shifts, table.sites.to_numpy(), changes - changes.mean(), seed),
                enzyme=table.adds.map(ENZYMES),
                compartment=compartment,
                leading_sites=leading,
            )
        )
    if not parts:
        return pd.DataFrame(columns=COLUMNS).astype({"z": float, "q_value": float, "p_value": float})
    table = pd.concat(parts)
    table["q_value"] = q_values(table.p_value.to_numpy())
    return table.sort_values(["z", "node"], ascending=[False, True], ignore_index=True)[COLUMNS]


def _leading(sites: pd.DataFrame, shift: float) -> str:
    first = sites.sort_values("change", ascending=shift < 0, kind="stable").head(NAMED_SITES)
    return ",".join(first.target + " " + first.residue)


def _p_values(shifts: np.ndarray, sizes: np.ndarray, centred: np.ndarray, seed: int) -> np.ndarray:
    """Twice the chance of a mean as far out on the same side."""
    random = np.random.default_rng(seed)
    sums = np.zeros(DRAWS)
    p_values = np.ones(len(sizes))
    for size in range(1, sizes.max() + 1):
        sums += random.choice(centred, DRAWS)
        for enzyme in np.flatnonzero(sizes == size):
            side = np.sign(shifts[enzyme])
            as_far = np.count_nonzero(side * sums / size >= abs(shifts[enzyme]) - 1e-9)
            p_values[enzyme] = min(2 * (1 + as_far) / (1 + DRAWS), 1)
    return p_values


def switch_states(known: pd.DataFrame, cutoff: float) -> pd.Series:
    """By protein: 1 if its changed sites of known effect make it more active, -1 if less, and 0 if they disagree."""
    changed = known[known.significant & (known.change.abs() >= cutoff) & (known.sign != 0)]
    effects = changed.sign * changed.adds * np.sign(changed.change)
    by_site = np.sign(effects.groupby([changed.target, changed.position]).sum())
    return np.sign(by_site.groupby(level=0).sum())
