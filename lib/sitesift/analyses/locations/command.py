"""sitesift locations"""

from dataclasses import dataclass

from sitesift.analyses.locations.analysis import LocationsOptions, LocationsResult, locations
from sitesift.arguments import Command, MotifInputs, RegionInputs
from sitesift.formats.output import Staging


@dataclass(frozen=True, kw_only=True)
class Arguments(LocationsOptions, MotifInputs, RegionInputs, Command):
    def run(self, staged: Staging) -> LocationsResult:
        name = self.label(self.peaks, self.sequences)
        motifs = self.chosen_motifs(self.read_library(), name, self.peaks or self.sequences)
        options = self.options(LocationsOptions)
        return locations(self.read_regions(), motifs, options, genome=self.open_genome(), name=name)
