"""Do a node's own expression and phosphorylation agree with the state that the network gives it?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.analyses.regulators.influence import ACTIVATED, INHIBITED
from sitesift.analyses.regulators.kinases import kinase_activity, known_sites, measured_sites, switch_states
from sitesift.analyses.regulators.phosphorylation import statuses
from sitesift.core.errors import InputError
from sitesift.core.genes import Expression
from sitesift.core.network import Network, Phospho
from sitesift.core.wording import examples
from sitesift.genes.symbols import own_expression

CHANGED = 0.05  # the adjusted p-value of a gene, or the p-value of a kinase, that is looked at on its own


@dataclass(frozen=True)
class Phosphorylation:
    """What a phosphoproteomics experiment says of a network's nodes."""

    labels: pd.DataFrame  # by upper-case symbol and compartment
    kinases: pd.DataFrame
    switches: pd.Series
    notices: tuple[str, ...]

    @classmethod
    def of(cls, phospho: Phospho, network: Network, cutoff: float, seed: int) -> "Phosphorylation":
        labels = statuses(phospho, cutoff)
        if not labels.index.isin([node.upper() for node in network.nodes]).any():
            problem = f"none of its genes ({examples(labels.index)}) is in the network ({examples(network.nodes)})."
            raise InputError(problem, phospho.source)
        sites = measured_sites(phospho)
        known = known_sites(sites, network)
        kinases = kinase_activity(sites, known, seed)
        notices = phospho.notices
        if len(sites) and kinases.empty:
            notices += (
                f"No kinase has three measured sites in the network, which names {len(known):,} of {len(sites):,}. "
                "Kinase activity needs a network with residues, such as SIGNOR's table.",
            )
        return cls(labels, kinases, switch_states(known, cutoff), notices)

    def labelled(self, table: pd.DataFrame, symbols: pd.Series) -> pd.DataFrame:
        """The table with a column of labels for each compartment."""
        several = len(self.labels.columns) > 1
        own = self.labels.reindex([symbol.upper() for symbol in symbols], fill_value="")
        columns = {f"phosphorylation_{name}" if several else "phosphorylation": own[name].to_numpy() for name in own}
        return table.assign(**columns)

    def checked(self, nodes: pd.DataFrame) -> pd.DataFrame:
        """A changed kinase activity decides; else the node's own changed sites of known effect do."""
        measured = nodes.node.map(self.switches)
        if len(self.kinases):
            kinases = self.kinases.sort_values(["p_value", "z"]).drop_duplicates("node").set_index("node")
            nodes = nodes.assign(kinase_z=nodes.node.map(kinases.z), kinase_q=nodes.node.map(kinases.q_value))
            measured = nodes.kinase_z.where(nodes.node.map(kinases.p_value) < CHANGED, measured)
        return nodes.assign(phosphorylation_agrees=agreement(nodes.state, measured))


def with_expression(nodes: pd.DataFrame, genes: Expression) -> pd.DataFrame:
    own = own_expression(nodes.node, genes)
    agrees = agreement(nodes.state, own.log2_fold_change.where(own.padj < CHANGED))
    return nodes.assign(log2_fold_change=own.log2_fold_change, padj=own.padj, expression_agrees=agrees)


def agreement(states: pd.Series, measured: pd.Series) -> np.ndarray:
    """Yes or no; empty where either has no direction."""
    product = states.map({ACTIVATED: 1, INHIBITED: -1}).astype(float) * measured.astype(float)
    return np.select([product > 0, product < 0], ["yes", "no"], "")
