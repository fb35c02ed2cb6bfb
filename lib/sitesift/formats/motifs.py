"""Motif files of any dialect, and the bundled JASPAR CORE."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Literal, TextIO, get_args

import numpy as np

from sitesift.core import limits
from sitesift.core.errors import InputError, OptionError
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import argument
from sitesift.core.wording import counted, examples
from sitesift.formats import motif_dialects as dialects
from sitesift.formats.files import PathLike, Text, name_of, open_text
from sitesift.formats.motif_dialects import Draft
from sitesift.formats.motif_xml import parse_xml

Taxon = Literal["vertebrates", "plants", "insects", "fungi", "nematodes", "urochordates"]
JASPAR_RELEASE = 2026


def read_motifs(path: PathLike) -> MotifLibrary:
    """Motifs in the format of JASPAR, MEME (text or XML), TRANSFAC, HOMER, HOCOMOCO, CIS-BP, ENCODE or UniPROBE."""
    with open_text(path) as text:
        drafts = []
        for draft in _parser(text.head)(text):
            drafts.append(draft)
            limits.refuse_past(limits.MOTIFS, len(drafts), "motifs", text.source)
    empty = [draft.id for draft in drafts if not draft.rows]
    drafts = [draft for draft in drafts if draft.rows]
    if not drafts:
        raise text.error("there are no motifs in this file.")
    _orient(drafts, text)

    motifs: dict[str, Motif] = {}
    for number, draft in enumerate(drafts, 1):
        draft.id = draft.id or (name_of(path) if len(drafts) == 1 else f"motif_{number}")
        motif = _motif(draft, text)
        if draft.is_title and not _same(motifs.get(motif.id, motif), motif):
            motif = replace(motif, id=f"{motif.id}_{number}")
        earlier = motifs.setdefault(motif.id, motif)
        if not _same(earlier, motif):
            raise text.error(f"the id {motif.id} is used for two different matrices.", draft.line)
        if motif.name.upper() != earlier.name.upper():  # CIS-BP lists a matrix once for each of its factors
            motifs[motif.id] = replace(earlier, genes=(*(earlier.genes or (earlier.name,)), motif.name))

    notices = []
    if empty:
        notices.append(f"Left out {counted(len(empty), 'motif')} with no matrix: {examples(empty)}.")
    if repeats := len(drafts) - len(motifs):
        notices.append(f"Counted {counted(repeats, 'repeated motif')} once.")
    return MotifLibrary(tuple(motifs.values()), text.source, tuple(notices))


def _same(one: Motif, other: Motif) -> bool:
    return np.array_equal(one.frequencies, other.frequencies)


def _parser(head: str) -> Callable[[Text], Iterator[Draft]]:
    if head.lstrip().startswith("<"):
        return parse_xml
    if dialects.has_consensus_column(head):
        return dialects.parse_encode
    signs = {
        r"^[ \t]*(MEME version|letter-probability matrix)": dialects.parse_meme,
        r"(?i)^P[0O][ \t]+[ACGT][ \t]": dialects.parse_transfac,
        r"(?i)^Pos[ \t,;]+[ACGT][ \t,;]": dialects.parse_cisbp,
        r"(?i)^(Probability matrix|(Gene|Protein):)": dialects.parse_uniprobe,
    }
    return next((parse for sign, parse in signs.items() if re.search(sign, head, re.MULTILINE)), dialects.parse_blocks)


def _orient(drafts: list[Draft], text: Text) -> None:
    """Settle the direction of unlabelled matrices. A square one follows the others of its file."""
    for draft in drafts:
        if len({len(row) for row in draft.rows}) > 1:
            raise text.error(f"motif {draft.id} has rows of unequal length.", draft.line)
    unlabelled = [draft for draft in drafts if draft.by_position is None]
    usual = {dialects.orientation(draft) for draft in unlabelled if np.shape(draft.rows) != (4, 4)}
    if len(usual) > 1:
        odd = next(draft for draft in reversed(unlabelled) if len(draft.rows) != 4)
        raise text.error(f"motif {odd.id} has {len(odd.rows)} rows, where others have one per letter.", odd.line)
    for draft in unlabelled:
        draft.by_position = next(iter(usual)) if usual else dialects.orientation(draft)
        if draft.by_position is None and np.min(draft.rows) >= 0:
            problem = f"motif {draft.id} is an unlabelled 4 x 4 matrix whose orientation cannot be told."
            raise text.error(f"{problem} Start its rows with A, C, G and T.", draft.line)


def _motif(draft: Draft, text: Text) -> Motif:
    matrix = np.array(draft.rows) if draft.by_position else np.array(draft.rows).T
    letters = draft.letters or "ACGT"
    if sorted(letters) != list("ACGT") or matrix.shape[1] != 4:
        raise text.error(f"motif {draft.id} needs one number for each of A, C, G and T at every position.", draft.line)
    family = draft.family or (_jaspar_families().get(draft.id.partition(".")[0], "") if draft.id[:2] == "MA" else "")
    try:
        motif = Motif.from_counts(draft.id, matrix[:, [letters.index(letter) for letter in "ACGT"]], draft.name, family)
    except InputError as error:
        raise text.error(str(error), draft.line) from None
    return replace(motif, sites=draft.sites) if draft.sites and 0 < draft.sites < np.inf else motif


@cache
def _jaspar_rows() -> list[list[str]]:
    table = files("sitesift").joinpath("data/jaspar/core.tsv").read_text("utf-8")
    return [line.split("\t") for line in table.splitlines()[1:]]


@cache
def _jaspar_families() -> dict[str, str]:
    return {id.partition(".")[0]: family for id, _, _, family, _ in _jaspar_rows()}


def jaspar(taxon: Taxon = "vertebrates") -> MotifLibrary:
    """The bundled JASPAR CORE matrices of one taxon, the newest version of each."""
    if taxon not in get_args(Taxon):
        raise OptionError(f"{argument('taxon')} must be one of {', '.join(get_args(Taxon))}, not {taxon!r}.")
    motifs = (
        Motif.from_counts(id, matrix_from_cell(counts), name, family)
        for id, name, its_taxon, family, counts in _jaspar_rows()
        if its_taxon == taxon
    )
    return MotifLibrary(tuple(motifs), f"JASPAR {JASPAR_RELEASE} CORE {taxon}")


def matrix_from_cell(cell: str) -> np.ndarray:
    """A matrix that is stored in one cell of a table: A, C, G and T of each position in turn."""
    return np.array(cell.split(), np.float64).reshape(-1, 4)


def write_jaspar(motifs: MotifLibrary, file: TextIO) -> None:
    for motif in motifs:
        file.write(f">{'_'.join(motif.id.split())}\t{motif.name}\n")
        for letter, counts in zip("ACGT", motif.counts.T, strict=True):
            file.write(f"{letter}  [ {' '.join(f'{count:7.10g}' for count in counts)} ]\n")
