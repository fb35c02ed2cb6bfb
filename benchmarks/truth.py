"""What is known of the real data: each experiment's factor and co-factors, and which matrices look alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd


@dataclass(frozen=True)
class Experiment:
    name: str
    motif_id: str
    is_strong: bool
    peaks: Path
    windows: Path  # 200 bp around the summits
    wide_windows: Path | None  # 2,000 bp
    own: set[str]  # the factor's matrix and its look-alikes
    cofactors: list[set[str]]  # likewise for each co-factor, less `own`


class Truth:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lookalikes = self.table("motifs/lookalikes.tsv")

    def table(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self.folder / name, sep="\t", keep_default_na=False)

    def like(self, words: Iterable[str]) -> set[str]:
        """The ids of the matrices that resemble those of these ids or names."""
        known, wanted = self._lookalikes, [word.upper() for word in words]
        listed = known.lookalikes[known.motif_id.isin(wanted) | known.name.str.upper().isin(wanted)]
        return set(listed.str.split(",").explode())

    def experiments(self) -> list[Experiment]:
        """The human ones."""
        found = []
        for row in self.table("truth.tsv").query("file.str.startswith('human/')").itertuples():
            own = self.like([row.jaspar_id])
            others = [self.like([name]) - own for name in row.known_cofactors.split(",")]
            experiment = Experiment(
                name=Path(row.file).name.partition(".fa")[0],
                motif_id=row.jaspar_id,
                is_strong=row.signal == "strong",
                peaks=self.folder / row.peak_file,
                windows=self.folder / row.file,
                wide_windows=self.folder / row.wide_file if row.wide_file else None,
                own=own,
                cofactors=[motifs for motifs in others if motifs],
            )
            found.append(experiment)
        return found
