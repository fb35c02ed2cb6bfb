"""Which factors a motif stands for, and which motifs a user's word stands for."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from sitesift.core.errors import InputError
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import argument
from sitesift.core.wording import counted, examples, listed
from sitesift.genes.symbols import factor_names, official, plain

_LIBRARY_MARKS = re.compile(
    r"^.*BestGuess:"  # HOMER's 1-TGACTCA,BestGuess:JUN
    r"|(?<![^:])(MA|UN|PB|PH|POL)\d{3,4}\.\d+[._ ]"  # JASPAR's MA0139.1.CTCF
    r"|^[A-Z]\$"  # TRANSFAC's V$MYOD_01
    r"|(_[A-Z]+)?\.H\d+(MO|CORE|INVIVO|INVITRO|RSNP)\..*"  # HOCOMOCO's AHR_HUMAN.H11MO.0.B
    r"|_(HUMAN|MOUSE|primary|secondary|si|do|f\d|\d\d?|Q\d(_\d\d)?|(known|disc)\d+|(DBD|full)(_\d)?)$"
    r"|\s*\(var\.\d+\)$"
)
_HOCOMOCO = re.compile(r"_(HUMAN|MOUSE)\b|\.H\d+(MO|CORE|INVIVO|INVITRO|RSNP)\.|_(si|do|f\d)\b")
_VERTEBRATE = re.compile(r"^V\$|/Homer")
_OTHER_SPECIES = re.compile(r"(?i)saccer|yeast|DAP-Seq|arabidopsis|seedling|rice|drosophila|\bfly\b|elegans")
_COMPLEXES = {"AP1": "FOS(B|L1|L2)?|JUN[BD]?", "ISGF3": "STAT[12]|IRF9"}  # their subunits have other names
_SYMBOL = re.compile(r"[A-Za-z][A-Za-z0-9().'-]{0,15}")
_NO_GENE = re.compile(
    r"(?i)(motif|matrix|pwm|cluster|pattern|meme|streme|dreme|unknown)-?\d*"
    r"|(M|MA|UN)\d{4,}(\.\d+)?|M\d+"  # accessions
    r"|[ACGTRYSWKMBDHVN]{6,}"  # a consensus
)


def genes_of(motif: Motif) -> tuple[str, ...]:
    """The symbols of a motif's factors, with dimers split; none if its name does not tell them.

    >>> [genes_of(Motif.from_counts("x", [[1, 0, 0, 0]], name)) for name in ("FOS::JUN", "P53_HUMAN", "MEME-1")]
    [('FOS', 'JUN'), ('TP53',), ()]
    """
    return tuple(dict.fromkeys(motif.genes)) or _named_genes(motif.id, motif.name)


@cache
def _named_genes(id: str, name: str) -> tuple[str, ...]:
    title = f"{id} {name}"
    bare = name if name.upper() in _jaspar_taxa() else _LIBRARY_MARKS.sub("", name).strip()
    parts = [part.strip() for part in re.split(r"::?|[+,|]", bare)]
    if _HOCOMOCO.search(title):
        genes = [factor_names().mnemonics.get(plain(part)) or official(part) for part in parts]
    elif _VERTEBRATE.search(title) and not _OTHER_SPECIES.search(title):
        genes = [official(part) for part in parts]
    else:
        genes = [gene for part in parts for gene in _in_any_species(part)]
    return tuple(dict.fromkeys(filter(None, genes)))


def _in_any_species(name: str) -> list[str]:
    """Without a known species, whatever has the form of a symbol is taken for one, as it is written."""
    names = factor_names()
    if name.upper() in _jaspar_taxa():
        return [name]
    if plain(name) in names.nicknames:
        return [names.nicknames[plain(name)]]
    if _SYMBOL.fullmatch(name) and not _NO_GENE.fullmatch(name):
        return [name]
    # USF1_USF2 and CTCF_GM12878: only the known factors among such words count.
    words = re.split(r"[_\s/]+", name)
    return [word for word in words if plain(word) in names.symbols or word.upper() in _jaspar_taxa()]


@cache
def _jaspar_taxa() -> dict[str, dict[str, None]]:
    """The taxa of the bundled JASPAR that have each factor and each unversioned id, in upper case."""
    taxa: dict[str, dict[str, None]] = {}
    for line in files("sitesift").joinpath("data/jaspar/core.tsv").read_text("utf-8").splitlines()[1:]:
        id, name, taxon, _ = line.split("\t", 3)
        for word in (_unversioned(id), *name.split("::")):
            taxa.setdefault(word.upper(), {})[taxon] = None
    return taxa


def _unversioned(id: str) -> str:
    return re.sub(r"^([A-Z]+\d{3,})\.\d+$", r"\1", id.upper())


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


def select_motifs(library: MotifLibrary, wanted: str | Iterable[str]) -> MotifLibrary:
    """The motifs with these ids, or else with these names in any case. Nothing wanted means all.

    A factor's alias, or another version of an id, also finds a motif; a notice then says which was taken.
    """
    chosen: dict[str, Motif] = {}
    notices = list(library.notices)
    for word in map(str.strip, [wanted] if isinstance(wanted, str) else wanted):
        found = _as_written(library, word)
        if not found:
            found = _other_versions(library, word) or _by_alias(library, word)
            if not found:
                raise InputError(
                    f"there is no motif with the id or name {word!r}. {_hint(library, word)}", library.source
                )
            notices.append(f"Took {examples(motif.label for motif in found)} for {word}.")
        chosen |= {motif.id: motif for motif in found}
    return replace(library, motifs=tuple(chosen.values()), notices=tuple(notices)) if chosen else library


def _as_written(library: MotifLibrary, word: str) -> list[Motif]:
    upper = word.upper()
    return (
        [motif for motif in library if motif.id == word]
        or [motif for motif in library if motif.name.upper() == upper]
        or [motif for motif in library if upper in (motif.id.upper(), motif.id.upper().rpartition(".")[0] or None)]
        or [motif for motif in library if [gene.upper() for gene in genes_of(motif)] == [upper]]
        or [motif for motif in library if _LIBRARY_MARKS.sub("", motif.name).upper() == upper]
    )


def _other_versions(library: MotifLibrary, word: str) -> list[Motif]:
    return [motif for motif in library if _unversioned(motif.id) == _unversioned(word)]


def _by_alias(library: MotifLibrary, word: str) -> list[Motif]:
    """ABF1 is an alias of human MSC, but whoever asks for it means the yeast's factor."""
    symbol = official(word)
    if symbol is None or (_other_taxa(library, word) and plain(word) not in factor_names().nicknames):
        return []
    if _taxon(library) not in (None, "vertebrates"):
        return []
    return [motif for motif in library if [official(gene) for gene in genes_of(motif)] == [symbol]]


def _taxon(library: MotifLibrary) -> str | None:
    """Of a library that is a part of the bundled JASPAR."""
    taxa = {taxon for motif in library for taxon in _jaspar_taxa().get(_unversioned(motif.id), ())}
    return taxa.pop() if len(taxa) == 1 else None


def _other_taxa(library: MotifLibrary, word: str) -> list[str]:
    taxa = _jaspar_taxa().get(_unversioned(word)) or _jaspar_taxa().get(official(word) or "", {})
    own = _taxon(library)
    return [] if own is None or own in taxa else list(taxa)


def _family_members(library: MotifLibrary, word: str) -> list[str]:
    """The names of the library's motifs that a word such as AP-1, STAT or HNF4 stands for."""
    stem = plain(word)
    last = "[A-Z]" if stem[-1:].isdigit() else r"[A-Z]|\d+[AB]?"
    member = re.compile(_COMPLEXES.get(stem, f"{stem}({last})"))
    names = {motif.name for motif in library if all(map(member.fullmatch, map(plain, genes_of(motif) or ("",))))}
    return sorted(names, key=lambda name: ("::" in name, name.upper(), name)) if len(names) > 1 else []


def _hint(library: MotifLibrary, word: str) -> str:
    if members := _family_members(library, word):
        return f"It names a family or complex. Choose among {examples(members, 6)}."
    if taxa := _other_taxa(library, word):
        return f"JASPAR has a factor of that name among the {listed(taxa)}. To use it, choose that {argument('taxon')}."
    symbol = official(word)
    spellings = {word.upper(), symbol}
    if dimers := [motif.name for motif in library if spellings & {gene.upper() for gene in genes_of(motif)}]:
        return f"It is a part of {examples(dimers)}."
    if symbol and _taxon(library) == "vertebrates":
        return f"{symbol} is a known gene, but this library has no matrix of it."
    if taxa := list(_jaspar_taxa().get(_unversioned(word), ())):
        return f"The bundled JASPAR has it, among the {listed(taxa)}."
    names = {label.upper(): label for motif in library for label in (motif.name, motif.id)}
    if near := [names[close] for close in get_close_matches(word.upper(), names)]:
        return f"Did you mean {examples(near)}? Or try the official gene symbol."
    return f"It has {examples(motif.label for motif in library)}."
