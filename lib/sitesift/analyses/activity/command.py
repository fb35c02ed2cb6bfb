"""sitesift activity"""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sitesift.analyses.activity.analysis import ActivityOptions, ActivityResult, activity
from sitesift.analyses.activity.sets import Sets
from sitesift.arguments import Command, LibraryInputs, PromoterInputs, named_path
from sitesift.core.conditions import Conditions
from sitesift.core.errors import InputError, OptionError
from sitesift.core.options import argument, option
from sitesift.core.wording import counted
from sitesift.formats.conditions import read_conditions, read_set
from sitesift.formats.files import name_of
from sitesift.formats.output import Staging
from sitesift.formats.regulons import read_regulons


@dataclass(frozen=True, kw_only=True)
class Arguments(ActivityOptions, LibraryInputs, PromoterInputs, Command):
    set: tuple[str, ...] = option(
        (), "Peaks, FASTA, a gene list or one contrast's fold changes, as PATH or NAME=PATH. Repeatable."
    )
    table: Path | None = option(
        None, "Instead of sets: regions or genes with cluster labels, fold changes, or a column for each condition."
    )
    regulons: Path | None = option(None, "Factors' known target genes: CollecTRI, DoRothEA, TRRUST or a GMT file.")

    @property
    def of_genes(self) -> bool:
        return bool(self.annotation or self.promoters)

    def run(self, staged: Staging) -> ActivityResult:
        if bool(self.set) == bool(self.table):
            raise OptionError(f"give either {argument('set')}, once for each set, or {argument('table')}.")
        conditions = self._read_conditions()
        of_genes = self.of_genes or isinstance(conditions, Conditions) and conditions.of_genes
        return activity(
            conditions,
            self.read_library(),
            self.options(ActivityOptions),
            genome=self.open_genome(),
            known=self.read_known() if of_genes else None,
            regulons=read_regulons(self.regulons, columns=self.columns("regulons")) if self.regulons else None,
            name=self.label(self.table) if self.table else self.name or _label(list(self._set_files())),
        )

    def input_files(self) -> list[Path]:
        return [*super().input_files(), *(named_path(word)[1] for word in self.set)]

    def _read_conditions(self) -> Sets | Conditions:
        try:
            if self.table:
                return read_conditions(self.table, "genes" if self.of_genes else None, **self.reading("table"))
            return self._read_sets()
        except InputError as error:
            if self.of_genes:
                raise
            sources = f"{argument('annotation')} or {argument('promoters')}"
            raise InputError(f"{error} If it holds genes, give {sources}.") from None

    def _read_sets(self) -> Sets:
        of: Literal["genes", "regions"] = "genes" if self.of_genes else "regions"
        return {name: read_set(path, of, **self.reading("set")) for name, path in self._set_files().items()}

    def _set_files(self) -> dict[str, Path]:
        files: dict[str, Path] = {}
        for given, path in map(named_path, self.set):
            name = given or name_of(path)
            if name in files:
                raise OptionError(f"two sets are named {name!r}. Give each a name of its own, as NAME=PATH.")
            files[name] = path
        return files


def _label(names: list[str]) -> str:
    return names[0] if len(names) == 1 else counted(len(names), "set")
