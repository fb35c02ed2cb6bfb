"""The options of Upstream regulators."""

from dataclasses import dataclass
from typing import Literal

from sitesift.core.options import Options, option


@dataclass(frozen=True, kw_only=True)
class RegulatorsOptions(Options):
    radius: int = option(2, "Most steps, or the highest path cost, between a regulator and a factor.", 1, 20)
    direction: Literal["upstream", "downstream"] = option("upstream", "Seek regulators, or the factors' effectors.")
    max_q: float = option(0.05, "Factors, nodes and kinases with a q-value up to this count as significant.", 0, 1)
    top: int = option(20, "Best nodes to put in the subnetwork and the phosphorylation test.", 1, 1000)
    rank_by: Literal["evidence", "published"] = option(
        "evidence", "Order of the table: by the factors' scores and the links to them, or by the published rank sum."
    )
    penalty: float = option(0.1, "Key-node score: penalty for reaching many other nodes.", 0, 100)
    draws: int = option(1000, "Random sets of factors for Z and the empirical p-value.", 10, 100_000)
    phospho_cutoff: float = option(1.0, "Least log2 fold change of a site that counts as up or down.", 0, 100)
