"""sitesift cotf"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.cotf.analysis import CotfOptions, CotfResult, cotf
from sitesift.arguments import Command, LibraryInputs, RegionInputs
from sitesift.core.errors import OptionError
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import argument, option
from sitesift.formats.genes import read_gene_list
from sitesift.formats.motifs import read_motifs
from sitesift.formats.output import Staging
from sitesift.motifs.factors import select_motifs


@dataclass(frozen=True, kw_only=True)
class Arguments(CotfOptions, LibraryInputs, RegionInputs, Command):
    motif: str | None = option(None, "Id or name of the primary motif; by default the most central one.")
    primary_motifs: Path | None = option(None, "Instead of naming it: a file with the primary motif.")
    known: Path | None = option(None, "List of known co-factors or their families, to judge the ranking by.")

    def run(self, staged: Staging) -> CotfResult:
        library, name = self.read_library(), self.label(self.peaks, self.sequences)
        primary, known = self._read_primary(library), read_gene_list(self.known) if self.known else None
        regions, options = self.read_regions(), self.options(CotfOptions)
        return cotf(regions, library, options, genome=self.open_genome(), primary=primary, known=known, name=name)

    def _read_primary(self, library: MotifLibrary) -> MotifLibrary | None:
        if self.motif and self.primary_motifs:
            raise OptionError(f"give only one of {argument('motif')} and {argument('primary_motifs')}.")
        if self.primary_motifs:
            return read_motifs(self.primary_motifs)
        return select_motifs(library, [self.motif]) if self.motif else None
