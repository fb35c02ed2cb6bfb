"""A signalling network, and a phosphoproteomics experiment to lay on it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sitesift.core.brief import Brief


@dataclass(frozen=True, eq=False)
class Network(Brief):
    """Directed edges among nodes, which are sorted by name."""

    nodes: np.ndarray
    # source and target (indices of nodes), sign (1, -1, or 0 if unknown or mixed), cost, evidence (its count of rows)
    # and transcriptional (all its rows are)
    edges: pd.DataFrame
    is_gene: np.ndarray  # false for complexes, families and small molecules
    # The file's rows behind the edges: source and target (names), sign, transcriptional, mechanism (lower case; the
    # relation if there is none), residue (as in S15, or empty) and direct.
    rows: pd.DataFrame
    source: str = "network"
    notices: tuple[str, ...] = ()

    def find(self, symbols: tuple[str, ...]) -> np.ndarray:
        """Each symbol's node, in any letter case; -1 if there is none."""
        numbers = {node.upper(): index for index, node in enumerate(self.nodes)}
        return np.array([numbers.get(symbol.upper(), -1) for symbol in symbols], np.int64)

    def among(self, kept: np.ndarray) -> "Network":
        """The network of the nodes that a mask keeps."""
        edges, numbers = self.edges[kept[self.edges.source] & kept[self.edges.target]], np.cumsum(kept) - 1
        edges = edges.assign(source=numbers[edges.source], target=numbers[edges.target])
        return replace(self, nodes=self.nodes[kept], edges=edges.reset_index(drop=True), is_gene=self.is_gene[kept])


@dataclass(frozen=True, eq=False)
class Phospho(Brief):
    """One row per measurement of a protein or a site.

    The columns are gene, compartment, change (a log2 fold change; infinite for the labels up and down, 0 for
    detected), significant, evidence (higher for a more significant row), and a site's residue (as in S, or empty)
    and position (0 if not given).
    """

    table: pd.DataFrame
    source: str = "phosphoproteomics"
    notices: tuple[str, ...] = ()
