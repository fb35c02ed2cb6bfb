"""sitesift discover"""

from dataclasses import dataclass

from sitesift.analyses.discover.analysis import DiscoverOptions, DiscoverResult, discover
from sitesift.arguments import Command, LibraryInputs, YesNoInputs
from sitesift.formats.output import Staging


@dataclass(frozen=True, kw_only=True)
class Arguments(DiscoverOptions, LibraryInputs, YesNoInputs, Command):
    def run(self, staged: Staging) -> DiscoverResult:
        yes, no = self.read_sets()
        library, options = self.read_library(), self.options(DiscoverOptions)
        return discover(yes, no, library, options, genome=self.open_genome(), name=self.label(self.yes))
