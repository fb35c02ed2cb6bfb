"""sitesift peak-finders"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.peak_finders.analysis import PeakFindersResult, peak_finders
from sitesift.analyses.peak_finders.file_names import named_as, with_labels
from sitesift.analyses.peak_finders.options import PeakFindersOptions
from sitesift.arguments import Command, GenomeInput, MotifInputs, named_path
from sitesift.core.errors import OptionError
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import argument, option, required
from sitesift.core.regions import Regions
from sitesift.core.wording import examples
from sitesift.formats.files import name_of
from sitesift.formats.lookups import look_up, read_controls, read_dataset_motifs
from sitesift.formats.output import Staging
from sitesift.formats.peaks import read_peaks
from sitesift.motifs.factors import select_motifs


@dataclass(frozen=True, kw_only=True)
class Arguments(PeakFindersOptions, MotifInputs, GenomeInput, Command):
    first: tuple[str, ...] = required("A peak file of the first finder, as PATH or NAME=PATH. Repeatable.")
    second: tuple[str, ...] = required("Likewise for the second. Files are paired by NAME, or else by order.")
    controls: Path | None = option(None, "Table of experiment names, with yes or no for whether each had a control.")

    def run(self, staged: Staging) -> PeakFindersResult:
        first, second = (
            {name: read_peaks(path, True, **self.reading(side)) for name, path in files.items()}
            for side, files in zip(("first", "second"), self._files(), strict=True)
        )
        second = named_as(first, second)
        table = read_controls(self.controls, columns=self.columns("controls")) if self.controls else {}
        controls = {name: had for name in first if (had := look_up(table, name)) is not None} or table
        return peak_finders(
            first,
            second,
            with_labels(self.options(PeakFindersOptions), first, second),
            controls=controls,
            genome=self.open_genome(),
            motifs=self._motifs(first, second),
            name=self.name or "",
        )

    def input_files(self) -> list[Path]:
        return [*super().input_files(), *(named_path(word)[1] for word in (*self.first, *self.second))]

    def _files(self) -> list[dict[str, Path]]:
        sides = [[named_path(word) for word in words] for words in (self.first, self.second)]
        given = [name for side in sides for name, _ in side]
        if not all(given):
            if any(given) or len(sides[0]) != len(sides[1]):
                both = f"{argument('first')} and {argument('second')}"
                raise OptionError(f"give every file as NAME=PATH, or {both} equally often and in one order.")
            names = [name_of(path) for _, path in sides[0]]
            names = names if len(set(names)) == len(names) else [f"{name}_{at}" for at, name in enumerate(names, 1)]
            return [dict(zip(names, (path for _, path in side), strict=True)) for side in sides]
        for names in ([name for name, _ in side] for side in sides):
            if repeated := [name for name in names if names.count(name) > 1]:
                raise OptionError(f"one finder has two files named {examples(repeated)}.")
        return [dict(side) for side in sides]

    def _motifs(self, first: dict[str, Regions], second: dict[str, Regions]) -> dict[str, MotifLibrary]:
        if not (self.motif or self.motif_table or self.motifs):
            return {}
        library = self.read_library()
        if not self.motif_table:
            return dict.fromkeys(first, select_motifs(library, self.motif))
        table = read_dataset_motifs(self.motif_table, columns=self.columns("motif_table"))
        motifs = {}
        for experiment in first:
            files = [name_of(side[experiment].source) for side in (first, second) if experiment in side]
            label = [self.name] if self.name and len(first) == 1 else []
            rows = (look_up(table, name) for name in (experiment, *files, *label))
            wanted = [*self.motif, *next(filter(None, rows), ())]
            motifs[experiment] = select_motifs(library, wanted) if wanted else MotifLibrary(())
        return motifs
