"""What every analysis returns."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import pandas as pd

from sitesift.core.motif import MotifLibrary
from sitesift.core.options import Options
from sitesift.core.sequences import SequenceSet

Output: TypeAlias = pd.DataFrame | SequenceSet | MotifLibrary


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    """An analysis's tables, with all that its report needs."""

    TOOL: ClassVar[str]  # the tool's command

    dataset: str  # the label of the input
    answer: str  # the finding, in a sentence or two
    notices: tuple[str, ...]  # what was left out, assumed or changed on the way
    options: Options
    genome_name: str = ""  # for the methods paragraph; the command line and the API fill it in

    def files(self) -> dict[str, Output | None]:
        """Each output by its file name; None for one that this run did not ask for."""
        raise NotImplementedError
