"""The options of ROC curves for best sites union."""

from dataclasses import dataclass

from sitesift.core.options import option
from sitesift.regions.compared_sites import ComparisonOptions
from sitesift.regions.controls import ControlOptions
from sitesift.scan.shuffles import Shuffle


@dataclass(frozen=True, kw_only=True)
class RocOptions(ComparisonOptions, ControlOptions):
    tau: tuple[int, ...] = option(
        (25,), "Percentage of regions that each model selects. 100 is always added; the first is the headline.", 1, 100
    )
    shuffle: Shuffle = option(
        "dinucleotide", "What the shuffles keep. Letter shuffles, as published, lose CpG depletion."
    )
    shuffles: int = option(10, "Shuffles of each region.", 2, 100)
    bootstraps: int = option(200, "Resamplings of the regions for the 95% intervals.", 20, 10_000)
    revise: bool = option(False, "Also build a revised matrix from the selected sites, and measure it.")

    @property
    def taus(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.tau, 100)))
