"""The options of Summary on AUCs."""

from dataclasses import dataclass
from typing import Literal

from sitesift.core.options import Options, option
from sitesift.scan.models import ComparedModel


@dataclass(frozen=True, kw_only=True)
class AucSummaryOptions(Options):
    min_regions: int = option(200, "Leave out sets with fewer regions than this.", 0, 10_000_000)
    tau: int = option(25, "The headline's tau, or the nearest that most sets have. All are tested.", 1, 100)
    matrix: Literal["given", "revised"] = option("given", "Compare the models on the given or the revised matrices.")
    model: tuple[ComparedModel, ...] = option((), "Models to compare; by default those that most sets have.")
