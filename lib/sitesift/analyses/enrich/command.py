"""sitesift enrich"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.enrich.analysis import EnrichOptions, EnrichResult, enrich
from sitesift.arguments import Command, GenomeInput, LibraryInputs
from sitesift.core.errors import InputError
from sitesift.core.options import option, required
from sitesift.formats.genes import read_expression
from sitesift.formats.output import Staging
from sitesift.formats.peaks import read_regions


@dataclass(frozen=True, kw_only=True)
class Arguments(EnrichOptions, LibraryInputs, GenomeInput, Command):
    yes: Path = required("The sequences of interest: FASTA, or peaks or other intervals with a genome.")
    no: Path | None = option(None, "The sequences to compare with, in either form.")
    genes: Path | None = option(None, "genes.tsv of Promoter sets, or an expression table, for fold changes.")

    def run(self, staged: Staging) -> EnrichResult:
        for given in filter(None, (self.yes, self.no)):
            if self.genome and given.resolve() == self.genome.resolve():
                raise InputError("this is the genome, not a set of peaks or sequences.", str(given))
        yes, no = read_regions(self.yes), read_regions(self.no) if self.no else None
        genes = read_expression(self.genes) if self.genes else None
        motifs, options = self.read_library(), self.options(EnrichOptions)
        return enrich(yes, no, motifs, options, genome=self.open_genome(), genes=genes, name=self.label(self.yes))
