"""The arguments that several commands share, and the reading of the files that they name."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

from sitesift.core import limits
from sitesift.core.changes import ChangeOptions, split_peaks
from sitesift.core.errors import InputError, OptionError
from sitesift.core.genes import Annotation
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import Inputs, Options, argument, option, required
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import examples
from sitesift.formats.annotation import read_annotation
from sitesift.formats.fasta import read_sequences
from sitesift.formats.files import name_of
from sitesift.formats.folder import dataset_of
from sitesift.formats.genome import open_genome
from sitesift.formats.lookups import look_up, read_dataset_motifs, read_motif_genes, safe_name
from sitesift.formats.motifs import Taxon, jaspar, read_motifs
from sitesift.formats.output import Staging
from sitesift.formats.peaks import read_peaks, read_regions
from sitesift.motifs.factors import select_motifs, with_genes

SomeOptions = TypeVar("SomeOptions", bound=Options)


@dataclass(frozen=True, kw_only=True)
class Run(Inputs):
    """What one command line asks for."""

    out: Path = required("Folder for the results. It is made if need be.")
    overwrite: bool = option(False, "Replace files in that folder even if no earlier run of this tool wrote them.")
    report: bool = option(True, "Write report.pdf, report.html and figures/.")

    def commands(self) -> Iterator["Command"]:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Command(Run):
    """One tool's command line. A subclass adds its inputs and inherits its analysis's options."""

    name: str | None = option(None, "The dataset's label in tables and the report; by default its file's name.")

    def commands(self) -> Iterator["Command"]:
        yield self

    def run(self, staged: Staging) -> Result:
        """Read the inputs and analyse them. Only a tool that streams its output writes to `staged` itself."""
        raise NotImplementedError

    def options(self, kind: type[SomeOptions]) -> SomeOptions:
        return kind(**{definition.name: getattr(self, definition.name) for definition in fields(kind)})

    def label(self, *paths: Path | None) -> str:
        """The given name, or else that of the first of these files. One of our outputs passes on its own dataset's."""
        path = next(filter(None, paths), None)
        if self.name or not path:
            return self.name or "dataset"
        if not (dataset := dataset_of(path)):
            return name_of(path)
        return dataset + {"no": ", No set", "up": ", up", "down": ", down"}.get(path.stem, "")

    def input_files(self) -> list[Path]:
        values = [getattr(self, definition.name) for definition in fields(self) if definition.name != "out"]
        each = [one for value in values for one in (value if isinstance(value, tuple) else (value,))]
        return [one for one in each if isinstance(one, Path)]


@dataclass(frozen=True, kw_only=True)
class TableInputs(Inputs):
    column: tuple[str, ...] = option(
        (),
        "A table's column that is not found by its name, as ROLE=NAME or ROLE=NUMBER, such as padj=FDR_2. "
        "INPUT.ROLE=NAME holds for one input only. Repeatable.",
    )
    contrast: str | None = option(None, "The contrast or cluster to use, if a table holds several.")

    def columns(self, table: str) -> dict[str, list[str]]:
        """The columns that were named for this input, by role."""
        named: dict[str, list[str]] = {}
        for given in self.column:
            left, is_pair, name = given.partition("=")
            meant, _, role = left.strip().replace("-", "_").rpartition(".")
            if not is_pair or meant and not hasattr(self, meant):
                raise OptionError(f"{argument('column')} takes ROLE=NAME or INPUT.ROLE=NAME, not {given!r}.")
            if meant in ("", table):
                named.setdefault(role, []).append(name.strip())
        return named

    def reading(self, table: str) -> dict[str, Any]:
        """The arguments with which a reader takes one contrast of this input."""
        return {"columns": self.columns(table), "contrast": self.contrast}


@dataclass(frozen=True, kw_only=True)
class GenomeInput(TableInputs):
    genome: Path | None = option(None, "Genome: FASTA, plain or compressed, or 2bit.")

    def open_genome(self) -> Genome | None:
        return open_genome(self.genome) if self.genome else None


@dataclass(frozen=True, kw_only=True)
class RegionInputs(GenomeInput):
    peaks: Path | None = option(None, "Peaks: narrowPeak, BED, or the output of MACS, SISSRs, HOMER or GEM.")
    sequences: Path | None = option(None, "Instead of peaks and a genome: FASTA, with each summit at the centre.")

    def read_regions(self, longest: int = limits.SEQUENCE_BASES) -> Regions | SequenceSet:
        if self.sequences and not self.peaks:
            return read_sequences(self.sequences, longest=longest)
        if self.peaks and self.genome and not self.sequences:
            return read_peaks(self.peaks, **self.reading("peaks"))
        raise OptionError(f"give either {argument('peaks')} with {argument('genome')}, or {argument('sequences')}.")


@dataclass(frozen=True, kw_only=True)
class YesNoInputs(GenomeInput, ChangeOptions):
    yes: Path = required("The sequences of interest: FASTA or, with a genome, peaks or a differential table of peaks.")
    no: Path | None = option(None, "The sequences to compare with, in either form.")

    def read_sets(self) -> tuple[Regions | SequenceSet, Regions | SequenceSet | None]:
        for given in filter(None, (self.yes, self.no)):
            if self.genome and given.resolve() == self.genome.resolve():
                raise InputError("this is the genome, not a set of peaks or sequences.", str(given))
        yes = read_regions(self.yes, **self.reading("yes"))
        no = read_regions(self.no, **self.reading("no")) if self.no else None
        return split_peaks(yes, no, self)


@dataclass(frozen=True, kw_only=True)
class PromoterInputs(GenomeInput):
    annotation: Path | None = option(None, "Gene annotation of the genome: GTF, GFF3 or BED.")
    promoters: Path | None = option(None, "Instead of annotation and genome: promoter FASTA named by gene.")

    def read_known(self) -> Annotation | SequenceSet:
        if self.annotation and self.genome and not self.promoters:
            return read_annotation(self.annotation)
        if self.promoters and not self.annotation:
            return read_sequences(self.promoters, whole_headers=True)
        annotated = f"{argument('annotation')} with {argument('genome')}"
        raise OptionError(f"genes need their promoters: give either {annotated}, or {argument('promoters')}.")


@dataclass(frozen=True, kw_only=True)
class LibraryInputs(TableInputs):
    motifs: Path | None = option(None, "Motif file in any common format; by default the bundled JASPAR CORE.")
    taxon: Taxon = option("vertebrates", "Part of the bundled JASPAR CORE to use.")
    motif_genes: Path | None = option(None, "Table of motifs and gene symbols, for motifs not named after their genes.")

    def read_library(self) -> MotifLibrary:
        library = read_motifs(self.motifs) if self.motifs else jaspar(self.taxon)
        if self.motif_genes:
            genes = read_motif_genes(self.motif_genes, columns=self.columns("motif_genes"))
            return with_genes(library, genes, str(self.motif_genes))
        return library


@dataclass(frozen=True, kw_only=True)
class MotifInputs(LibraryInputs):
    motif: tuple[str, ...] = option((), "A motif's id, or a name in any case for all its matrices. Repeatable.")
    motif_table: Path | None = option(None, "Table of datasets and their motifs, in which this dataset is looked up.")

    def wanted_motifs(self, dataset: str, file: Path | None = None) -> list[str]:
        """A table's row is found by the dataset's label or, if the label is the user's own, by its file's name."""
        if not self.motif_table:
            return list(self.motif)
        table = read_dataset_motifs(self.motif_table, columns=self.columns("motif_table"))
        own = look_up(table, dataset)
        if not own and file and file.name != safe_name(dataset):
            own = look_up(table, file.name)
        if not own:
            problem = f"it has no row for the dataset {dataset!r}, only for {examples(table)}."
            raise InputError(problem, str(self.motif_table))
        return [*self.motif, *own]

    def chosen_motifs(self, library: MotifLibrary, dataset: str, file: Path | None = None) -> MotifLibrary:
        """The named motifs; if none is named, all of a file of the user's own."""
        wanted = self.wanted_motifs(dataset, file)
        if not wanted and not self.motifs:
            raise OptionError(
                f"all of JASPAR is too many: name a motif such as CTCF ({argument('motif')}), "
                f"or give a motif file ({argument('motifs')})."
            )
        return select_motifs(library, wanted)


def named_path(word: str) -> tuple[str, Path]:
    """NAME=PATH, split where a file's path begins, since both parts may hold an equals sign."""
    splits = [("", word), *((word[:at], word[at + 1 :]) for at, letter in enumerate(word) if letter == "=")]
    name, path = next((split for split in splits if os.access(split[1], os.F_OK)), splits[-1])
    return name, Path(path)
