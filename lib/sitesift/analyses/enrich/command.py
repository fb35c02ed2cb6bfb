"""sitesift enrich"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.enrich.analysis import EnrichOptions, EnrichResult, enrich
from sitesift.arguments import Command, LibraryInputs, YesNoInputs
from sitesift.core.options import option
from sitesift.formats.genes import read_expression
from sitesift.formats.output import Staging


@dataclass(frozen=True, kw_only=True)
class Arguments(EnrichOptions, LibraryInputs, YesNoInputs, Command):
    genes: Path | None = option(None, "genes.tsv of Promoter sets, or an expression table, for fold changes.")

    def run(self, staged: Staging) -> EnrichResult:
        yes, no = self.read_sets()
        genes = read_expression(self.genes, **self.reading("genes")) if self.genes else None
        motifs, options = self.read_library(), self.options(EnrichOptions)
        return enrich(yes, no, motifs, options, genome=self.open_genome(), genes=genes, name=self.label(self.yes))
