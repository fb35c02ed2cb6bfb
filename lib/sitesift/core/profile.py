"""A profile: motifs with the cut-offs at which to look for their sites."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from sitesift.core.brief import Brief
from sitesift.core.motif import Motif
from sitesift.core.version import PROFILE_FORMAT


@dataclass(frozen=True)
class ProfileEntry:
    motif: Motif
    model: Literal["log_odds", "match"]
    cutoff: float
    core_cutoff: float = 0.0
    each_strand: bool = False  # a position that passes on both strands is two sites, not one


@dataclass(frozen=True)
class Profile(Brief):
    entries: tuple[ProfileEntry, ...]
    source: str = "profile"

    def table(self) -> pd.DataFrame:
        """The stored form. It holds the matrices, so that a profile means the same whichever library is at hand."""
        columns = ["motif_id", "name", "model", "cutoff", "core_cutoff", "each_strand", "format", "matrix"]
        rows = [
            (
                *(entry.motif.id, entry.motif.name, entry.model, entry.cutoff, entry.core_cutoff, entry.each_strand),
                *(PROFILE_FORMAT, " ".join(f"{value:.12g}" for value in entry.motif.frequencies.ravel())),
            )
            for entry in self.entries
        ]
        return pd.DataFrame(rows, columns=columns)
