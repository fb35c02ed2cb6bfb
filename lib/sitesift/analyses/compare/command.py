"""sitesift compare"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.compare.analysis import CompareOptions, CompareResult, compare
from sitesift.arguments import Command, LibraryInputs
from sitesift.core.options import option
from sitesift.formats.motifs import read_motifs
from sitesift.formats.output import Staging


@dataclass(frozen=True, kw_only=True)
class Arguments(CompareOptions, LibraryInputs, Command):
    query: Path | None = option(None, "Motif file in any common format; without it, the library against itself.")

    def run(self, staged: Staging) -> CompareResult:
        library = self.read_library()
        queries = read_motifs(self.query) if self.query else library
        is_bundled = not self.query and not self.motifs
        name = (self.name or library.source) if is_bundled else self.label(self.query, self.motifs)
        return compare(queries, library, self.options(CompareOptions), name=name)
