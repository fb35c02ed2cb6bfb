"""sitesift roc"""

from dataclasses import dataclass

from sitesift.analyses.roc.analysis import RocResult, roc
from sitesift.analyses.roc.options import RocOptions
from sitesift.arguments import Command, MotifInputs, RegionInputs
from sitesift.core.options import option
from sitesift.formats.output import Staging
from sitesift.motifs.factors import select_motifs


@dataclass(frozen=True, kw_only=True)
class Arguments(RocOptions, MotifInputs, RegionInputs, Command):
    filter_motif: tuple[str, ...] = option((), "Leave out regions with a strong site of this motif. Repeatable.")

    def run(self, staged: Staging) -> RocResult:
        name, library = self.label(self.peaks, self.sequences), self.read_library()
        motifs = self.chosen_motifs(library, name, self.peaks or self.sequences)
        filters = select_motifs(library, self.filter_motif) if self.filter_motif else None
        regions, options = self.read_regions(), self.options(RocOptions)
        return roc(regions, motifs, options, genome=self.open_genome(), filter_motifs=filters, name=name)
