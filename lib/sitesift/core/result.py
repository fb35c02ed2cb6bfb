"""What every analysis returns."""

from dataclasses import dataclass, fields
from typing import ClassVar, TypeAlias

import pandas as pd

from sitesift.core.brief import Brief
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import Options
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, shortened

Output: TypeAlias = pd.DataFrame | SequenceSet | MotifLibrary


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(Brief):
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

    def list_tables(self) -> str:
        """The attributes that hold tables, with their sizes."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        tables = {name: value for name, value in values.items() if isinstance(value, pd.DataFrame)}
        return ", ".join(f"{name} ({counted(len(table), 'row')})" for name, table in tables.items())

    def __repr__(self) -> str:
        title = f"{type(self).__name__} for {shortened(self.dataset)!r}, with {counted(len(self.notices), 'notice')}"
        return f"<{title}\n{shortened(self.answer, 600)}\nTables: {self.list_tables()}>"
