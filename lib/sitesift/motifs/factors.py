"""Which factors a motif stands for, and which motifs a user's word stands for."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches

from sitesift.core.errors import InputError
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.wording import counted, examples

_LIBRARY_MARKS = re.compile(
    r"^[A-Z]\$"  # TRANSFAC's V$MYOD_01
    r"|(_[A-Z]+)?\.H\d+(MO|CORE|INVIVO|INVITRO|RSNP)\..*"  # HOCOMOCO's AHR_HUMAN.H11MO.0.B
    r"|_(HUMAN|MOUSE|primary|secondary|\d\d|Q\d(_\d\d)?)$"
    r"|\s*\(var\.\d+\)$"
)


def genes_of(motif: Motif) -> tuple[str, ...]:
    """The symbols of a motif's factors, with dimers split.

    >>> genes_of(Motif.from_counts("MA0099.4", [[1, 0, 0, 0]], name="FOS::JUN"))
    ('FOS', 'JUN')
    """
    names = motif.genes or re.split(r"::?|\+", _LIBRARY_MARKS.sub("", motif.name))
    return tuple(dict.fromkeys(name.strip() for name in names if name.strip()))


def with_genes(library: MotifLibrary, genes: Mapping[str, Iterable[str]], source: str = "") -> MotifLibrary:
    """The library with the factors of some motifs, given by id or name, stated outright."""
    stated = {word.upper(): tuple(symbols) for word, symbols in genes.items()}
    known = {word.upper() for motif in library for word in (motif.id, motif.name)}
    unknown = [word for word in genes if word.upper() not in known]
    if len(unknown) == len(genes):
        ids = examples(motif.id for motif in library)
        raise InputError(f"none of its motifs ({examples(unknown)}) is in {library.source} ({ids}).", source)
    motifs = tuple(
        replace(motif, genes=stated.get(motif.id.upper()) or stated.get(motif.name.upper()) or motif.genes)
        for motif in library
    )
    notice = f"The motif-to-gene table names {counted(len(unknown), 'motif')} not in the library: {examples(unknown)}."
    return replace(library, motifs=motifs, notices=(*library.notices, *([notice] if unknown else [])))


def select_motifs(library: MotifLibrary, wanted: Iterable[str]) -> MotifLibrary:
    """The motifs with these ids, or else with these names in any case. Nothing wanted means all."""
    chosen = {motif.id: motif for word in wanted for motif in _matches(library, word.strip())}
    return replace(library, motifs=tuple(chosen.values())) if chosen else library


def _matches(library: MotifLibrary, word: str) -> list[Motif]:
    upper = word.upper()
    found = (
        [motif for motif in library if motif.id == word]
        or [motif for motif in library if motif.name.upper() == upper]
        or [motif for motif in library if upper in (motif.id.upper(), motif.id.upper().rpartition(".")[0] or None)]
        or [motif for motif in library if [gene.upper() for gene in genes_of(motif)] == [upper]]
    )
    if found:
        return found
    names = {label.upper(): label for motif in library for label in (motif.name, motif.id)}
    near = [motif.name for motif in library if upper in (gene.upper() for gene in genes_of(motif))]
    near += [names[close] for close in get_close_matches(upper, names)]
    hint = (
        f"Did you mean {examples(near)}? Or try the official gene symbol."
        if near
        else f"It has {examples(motif.label for motif in library)}."
    )
    raise InputError(f"there is no motif with the id or name {word!r}. {hint}", library.source)
