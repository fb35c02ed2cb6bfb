"""From what a notebook user has to the type that a function asks for.

A path is read by the type's reader. A DataFrame goes through the same reader as text, so it gets the same checks.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import pandas as pd

from sitesift.core.conditions import Conditions
from sitesift.core.errors import InputError, OptionError
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.network import Network, Phospho
from sitesift.core.options import argument
from sitesift.core.profile import Profile
from sitesift.core.regions import Genome, Regions
from sitesift.core.regulons import Regulons
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, shortened
from sitesift.formats.annotation import read_annotation
from sitesift.formats.conditions import read_conditions
from sitesift.formats.fasta import is_fasta, read_sequences
from sitesift.formats.files import InMemory, PathLike, Text, open_text
from sitesift.formats.genes import read_expression, read_gene_list
from sitesift.formats.genome import open_genome
from sitesift.formats.motifs import jaspar, read_motifs
from sitesift.formats.network import read_network
from sitesift.formats.peaks import read_peaks
from sitesift.formats.phospho import read_phospho
from sitesift.formats.regulons import read_regulons
from sitesift.formats.stored import read_aucs, read_profile
from sitesift.motifs.factors import select_motifs

Reader = Callable[[PathLike], Any]

READERS: dict[Any, Reader] = {
    Annotation: read_annotation,
    Conditions: read_conditions,
    Expression: read_expression,
    GeneList: read_gene_list,
    Genome: open_genome,
    MotifLibrary: read_motifs,
    Network: read_network,
    Phospho: read_phospho,
    Profile: read_profile,
    Regions: read_peaks,
    Regulons: read_regulons,
    SequenceSet: read_sequences,
    pd.DataFrame: read_aucs,
}
# The arguments whose files the commands read in another way.
SPECIAL_READERS: dict[tuple[str, type], Reader] = {
    ("known", SequenceSet): partial(read_sequences, whole_headers=True),
    ("factors", GeneList): partial(read_gene_list, symbols=True),
    ("universe", GeneList): partial(read_gene_list, symbols=True, whole=True),
    ("expressed", GeneList): partial(read_gene_list, symbols=True, whole=True),
}
_INTERVAL = re.compile(r"\S+[:-][\d,]+-[\d,]+")
_DNA = re.compile(r"(?i)[ACGTN]{6,}|[ACGTNRYSWKMBDHV]{30,}")


def _is_profile(text: Text) -> bool:
    return {"motif_id", "cutoff"} <= set(re.findall(r"\w+", text.head.partition("\n")[0]))


def _is_list_of_names(text: Text) -> bool:
    """One column, and neither FASTA, intervals nor a matrix."""
    return not re.search(r"[\t,;>]|:\d+-\d| [\d.]+ +\d", text.head)


# Where an argument takes several types, a file is one of these if it looks so, and else the first of the others.
RECOGNISED: dict[type, Callable[[Text], bool]] = {
    SequenceSet: is_fasta,
    Profile: _is_profile,
    GeneList: _is_list_of_names,
}


@dataclass(frozen=True)
class Conversion:
    """The conversion of one argument."""

    name: str
    library: MotifLibrary | None = None  # where motifs' names are looked up; by default in JASPAR

    @property
    def source(self) -> str:
        """What messages call an input that has no file."""
        return argument(self.name)

    def convert(self, given: Any, annotation: Any) -> Any:
        kinds = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
        if given is None and NoneType in kinds:
            return None
        if kinds == (Motif,):
            return self._motif(given)
        readable = [kind for kind in kinds if kind in READERS]
        for kind in kinds:
            if get_origin(kind) is Mapping and (isinstance(given, Mapping) or not readable):
                return self._mapping(given, get_args(kind)[1])
            if get_origin(kind) in (Sequence, Iterable):
                return [self.convert(one, get_args(kind)[0]) for one in _as_list(given)]
        return self._input(given, readable) if readable else given

    def _mapping(self, given: Any, kind: Any) -> dict[Any, Any]:
        if not hasattr(given, "items") or isinstance(given, pd.DataFrame):
            raise OptionError(f"{self.source} must be a dict, not {type(given).__name__}.")
        return {key: replace(self, name=f"{self.name}[{key!r}]").convert(value, kind) for key, value in given.items()}

    def _input(self, given: Any, kinds: list[Any]) -> Any:
        if Genome in kinds:
            return self._genome(given)
        if isinstance(given, tuple(kinds)):
            return given
        if isinstance(given, pd.DataFrame):
            return self._read(InMemory.of(given, self.source), kinds)
        if isinstance(given, os.PathLike) or (isinstance(given, str) and not _is_a_value(given, kinds)):
            return self._read(Path(given).expanduser(), kinds)
        if isinstance(given, Mapping) and SequenceSet in kinds:
            return self._sequences(given.values(), map(str, given))
        return self._from_items(given, kinds)

    def _motif(self, given: Any) -> Motif:
        library = self._input(given, [MotifLibrary])
        if len(library) != 1:
            raise OptionError(f"{self.source} takes one motif, but it is {library!r}.")
        return library[0]

    def _genome(self, given: Any) -> Genome:
        if isinstance(given, str | os.PathLike):
            return open_genome(Path(given).expanduser())
        if not hasattr(given, "source"):
            raise self._wrong_type(given, [Genome])
        return given

    def _read(self, path: PathLike, kinds: list[Any]) -> Any:
        if len(kinds) > 1:
            with open_text(path) as text:
                recognised = [kind for kind in kinds if kind in RECOGNISED and RECOGNISED[kind](text)]
            kinds = [*recognised, *(kind for kind in kinds if kind not in RECOGNISED), *kinds]
        return SPECIAL_READERS.get((self.name, kinds[0]), READERS[kinds[0]])(path)

    def _from_items(self, given: Any, kinds: list[Any]) -> Any:
        """A list of motifs, names, intervals, sequences or Biopython's records; or one of them alone."""
        items = _as_list(given)
        if not items:
            raise InputError("it is empty.", self.source)
        if MotifLibrary in kinds and any(isinstance(item, Motif | MotifLibrary) for item in items):
            return self._library(
                [item if isinstance(item, Motif) else self._input(item, [MotifLibrary]) for item in items]
            )
        if Regions in kinds and all(isinstance(item, tuple) for item in items):
            return self._input(pd.DataFrame(items), kinds)
        if GeneList in kinds and all(isinstance(item, Integral) for item in items):  # Entrez ids
            items = list(map(str, items))
        if missing := [item for item in items if pd.isna(item) is True]:
            raise InputError(f"it has {counted(len(missing), 'missing value')}.", self.source)
        if SequenceSet in kinds and all(hasattr(item, "seq") for item in items):
            return self._sequences((record.seq for record in items), (record.id for record in items))
        if not all(isinstance(item, str) for item in items):
            raise self._wrong_type(given, kinds)
        if Regions in kinds and _INTERVAL.fullmatch(items[0]):
            return read_peaks(InMemory(self.source, "\n".join(items)))
        is_dna = SequenceSet in kinds and all(map(_DNA.fullmatch, items))
        if GeneList in kinds and not is_dna:
            return GeneList(tuple(item.strip() for item in items), source=self.source)
        if MotifLibrary in kinds:
            return select_motifs(jaspar() if self.library is None else self.library, items)
        if SequenceSet in kinds:
            is_named = isinstance(given, pd.Series) and not pd.api.types.is_integer_dtype(given.index)
            return self._sequences(items, map(str, given.index) if is_named else None)
        raise self._wrong_type(given, kinds)

    def _library(self, items: list[Motif | MotifLibrary]) -> MotifLibrary:
        motifs = [motif for item in items for motif in ([item] if isinstance(item, Motif) else item)]
        distinct = tuple(dict.fromkeys(motifs))
        if len({motif.id for motif in distinct}) < len(distinct):
            raise InputError("two of the motifs have the same id.", self.source)
        return MotifLibrary(distinct, "the given motifs")

    def _sequences(self, sequences: Iterable[Any], names: Iterable[str] | None) -> SequenceSet:
        try:
            return replace(SequenceSet.from_strings(map(str, sequences), names), source=self.source)
        except InputError as error:
            raise InputError(str(error), self.source) from None

    def _wrong_type(self, given: Any, kinds: list[Any]) -> OptionError:
        wanted = " or ".join(kind.__name__ for kind in kinds)
        return OptionError(f"{self.source} takes {wanted}, or a file's path, but it is {shortened(repr(given))}.")


def _is_a_value(word: str, kinds: list[Any]) -> bool:
    """Whether one string is a sequence, an interval or a name, and not a path."""
    if SequenceSet in kinds and _DNA.fullmatch(word) or Regions in kinds and _INTERVAL.fullmatch(word):
        return True
    has_extension = re.fullmatch(r"[^.]+\.[a-z]+(\.[a-z0-9]+)?", word)
    is_path = os.sep in word or has_extension or Path(word[:255]).is_file()
    return not is_path and (MotifLibrary in kinds or GeneList in kinds)


def _as_list(given: Any) -> list[Any]:
    """The items of a collection, or anything else as a list of one."""
    is_single = isinstance(given, str | pd.DataFrame | SequenceSet) or hasattr(given, "id")
    if is_single or not isinstance(given, Iterable):
        return [given]
    return sorted(given, key=str) if isinstance(given, set | frozenset) else list(given)
