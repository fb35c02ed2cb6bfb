"""sitesift auc-summary"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.auc_summary.analysis import AucSummaryResult, auc_summary
from sitesift.analyses.auc_summary.options import AucSummaryOptions
from sitesift.arguments import Command
from sitesift.core.options import required
from sitesift.core.wording import counted
from sitesift.formats.output import Staging
from sitesift.formats.stored import read_aucs


@dataclass(frozen=True, kw_only=True)
class Arguments(AucSummaryOptions, Command):
    BARE = "tables"
    tables: tuple[Path, ...] = required("aucs.tsv files of ROC curves for best sites union.")

    def run(self, staged: Staging) -> AucSummaryResult:
        name = self.name or counted(len(self.tables), "AUC table")
        return auc_summary([read_aucs(path) for path in self.tables], self.options(AucSummaryOptions), name=name)
