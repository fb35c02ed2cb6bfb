"""The text dialects of motif files. Each parser yields drafts, which motifs.py checks and turns into motifs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from sitesift.core import limits
from sitesift.core.wording import shortened
from sitesift.formats.files import Text
from sitesift.formats.table import number

_LETTER = re.compile(r'"?([ACGTU])"?(?:[\s:|\[,;]+|$)', re.IGNORECASE)
_CONSENSUS_ROW = re.compile(r"(?m)^([ACGTRYSWKMBDHVN])((?:[ \t]+[\d.][\d.eE+-]*){4})[ \t]*$")
_UNIPROBE_OTHER = re.compile(r"(?i)(enrichment score|energy|reverse complement) (matrix|for)")
_DNA_ALPHABET = re.compile(r"ALPHABET\s*=?\s*(ACG[TU]\b|.*\b[DR]NA\b)", re.IGNORECASE)


@dataclass
class Draft:
    """A motif as its file gives it."""

    id: str
    line: int | None
    name: str = ""
    family: str = ""
    sites: float | None = None
    rows: list[list[float]] = field(default_factory=list)
    letters: str = ""  # the order of the four letters, if stated
    by_position: bool | None = True  # each row is a position, or a letter; None if the file does not tell
    is_title: bool = False  # the id is only a title, which the file may repeat, as HOMER's own library does

    def add(self, row: list[float], text: Text, line: int) -> None:
        self.rows.append(row)
        limits.refuse_past(limits.MOTIF_WIDTH, len(self.rows), f"positions in motif {self.id}", text.source, line)


def numbers(line: str) -> list[float] | None:
    """A row of numbers with any separator, or None if the line holds anything else."""
    cells = re.sub(r'[\[\];"|]', " ", line).split()
    cells = [cell for cell in (cells[0].split(",") if len(cells) == 1 else (c.strip(",") for c in cells)) if cell]
    values = [value for cell in cells if (value := number(cell)) is not None]
    return values if values and len(values) == len(cells) else None


def _letter_order(cells: list[str]) -> str:
    order = "".join(cells).upper().replace("U", "T")
    return order if len(cells) == 4 and sorted(order) == list("ACGT") else ""


def parse_meme(text: Text) -> Iterator[Draft]:
    """MEME's minimal format and its full text output."""
    draft, width, in_matrix = None, None, False
    for at, line in [*text, (0, "MOTIF end")]:
        words = line.split()
        if in_matrix and draft and (row := numbers(line)):
            draft.add(row, text, at)
            continue
        if in_matrix and line.lstrip()[0].isdigit():
            raise text.error(f"{shortened(line.strip())!r} is not a row of numbers.", at)
        in_matrix = False
        if words[0].startswith("ALPHABET") and not _DNA_ALPHABET.match(line.strip()):
            raise text.error("the alphabet is protein or another that is not DNA.", at)
        if words[0] == "MOTIF" and len(words) > 1:
            if draft and width not in (None, len(draft.rows)):
                raise text.error(f"motif {draft.id} declares w= {width} but has {len(draft.rows)} rows.", draft.line)
            if draft and not draft.rows:
                raise text.error(f"motif {draft.id} has no letter-probability matrix.", draft.line)
            if draft:
                yield draft
            name = words[2] if len(words) > 2 and not re.match(r"width\b|MEME$", words[2]) else ""
            draft, width = Draft(words[1], at, name), None
        elif words[0] == "letter-probability":
            if draft is None or draft.rows:
                raise text.error("this matrix has no MOTIF line.", at)
            stated = dict(re.findall(r"(\w+)\s*=\s*(\S+)", line))
            width = int(stated["w"]) if re.fullmatch(r"\d{1,9}", stated.get("w", "")) else None
            draft.sites, in_matrix = number(stated.get("nsites", "")), True


def parse_transfac(text: Text) -> Iterator[Draft]:
    tags: dict[str, str] = {}
    draft = None
    for at, line in [*text, (0, "//")]:
        tag, *cells = line.split()
        tag = tag.upper()
        if tag == "//":
            if draft:
                draft.id = tags.get("AC") or tags.get("ID") or tags.get("NA") or ""
                draft.name, draft.family = tags.get("NA") or tags.get("ID") or "", tags.get("family", "")
                yield draft
            elif "AC" in tags or "ID" in tags:
                yield Draft(tags.get("AC") or tags["ID"], at or None)
            tags, draft = {}, None
        elif tag in ("P0", "PO"):
            if draft or not _letter_order(cells[:4]):
                raise text.error("expected // before this matrix." if draft else "expected the letters A C G T.", at)
            draft = Draft("", at, letters=_letter_order(cells[:4]))
        elif tag.isdecimal() and draft:
            row = numbers(" ".join(cells[:4] if len(cells) > 4 and cells[4].isalpha() else cells))
            if row is None:
                raise text.error(f"{shortened(line.strip())!r} is not a row of numbers.", at)
            draft.add(row, text, at)
        elif tag == "CC" and cells and cells[0].startswith("tf_family:"):
            tags["family"] = " ".join(cells).partition(":")[2]
        elif cells:
            tags.setdefault(tag, " ".join(cells).rstrip(";"))


def parse_cisbp(text: Text) -> Iterator[Draft]:
    """CIS-BP's single matrices, and its downloads with a few lines of description above each."""
    tags: dict[str, str] = {}
    draft = None
    for at, line in text:
        cells = re.split(r"[\s,;]+", line.strip())
        if cells[0].lower() == "pos" and _letter_order(cells[1:5]):
            if draft:
                yield draft
            name, family = tags.get("TF Name", ""), tags.get("Family", "")
            draft, tags = Draft(tags.get("Motif", ""), at, name, family, letters=_letter_order(cells[1:5])), {}
        elif draft and cells[0].isdecimal():
            if (row := numbers(line)) is None:
                raise text.error(f"{shortened(line.strip())!r} is not a row of numbers.", at)
            draft.add(row[1:], text, at)
        else:
            tag, _, value = line.partition("\t")
            tags[tag.strip()] = value.strip()
    if draft:
        yield draft


def has_consensus_column(head: str) -> bool:
    """Whether some matrix has a letter and four numbers for each position, rather than one row for each letter."""
    labels = ([letter for letter, _ in _CONSENSUS_ROW.findall(block)] for block in head.split(">")[1:])
    return any(len(letters) >= 4 and sorted(letters) != list("ACGT") for letters in labels)


def parse_encode(text: Text) -> Iterator[Draft]:
    """The motifs of the ENCODE project, whose rows begin with their consensus letter."""
    for draft in parse_blocks(text, ((at, _CONSENSUS_ROW.sub(r"\2", line)) for at, line in text)):
        factor = re.fullmatch(r"(.+)_(known|disc)\d+", draft.id)
        draft.name, draft.by_position = factor[1] if factor else draft.name, True
        yield draft


def parse_uniprobe(text: Text) -> Iterator[Draft]:
    """UniPROBE's downloads, in which scores and energies may stand above the probabilities."""
    lines, is_other = [], False
    for at, line in text:
        if named := re.match(r"(?i)(?:Gene|Protein):\s*((\S+?)(-primary|-secondary)?)(\s|$)", line):
            lines.append((at, f">{named[1]} {named[2]}"))
        elif _UNIPROBE_OTHER.match(line) or line.lower().startswith("probability matrix"):
            is_other = bool(_UNIPROBE_OTHER.match(line))
        elif not is_other:
            lines.append((at, line))
    return parse_blocks(text, lines)


def parse_blocks(text: Text, lines: Iterable[tuple[int, str]] | None = None) -> Iterator[Draft]:
    """JASPAR, HOMER, HOCOMOCO and the like: a line of names, then rows of numbers, perhaps labelled by letter."""
    draft, marked, last_row, comment = None, False, 0, ""
    for at, whole in text if lines is None else lines:
        line = whole.strip().strip(",;")
        if not line or line.startswith("#"):
            comment = line.lstrip("# ")
            continue
        label = _LETTER.match(line)
        row = numbers(line[label.end() :] if label else line)
        if _numbers_positions(line) and not (draft and draft.rows):
            continue
        if row:
            # Matrices without a ">" line are parted by a blank line or a comment.
            parted = draft and not marked and at > last_row + 1 and len(draft.rows) >= 4
            if draft and (parted or (label and len(draft.letters) == len(draft.rows) == 4)):
                yield draft
                draft = None
            draft, last_row = draft or Draft("" if " " in comment else comment, at, by_position=None), at
            draft.add(row, text, at)
            comment = ""
            if label:
                draft.letters, draft.by_position = draft.letters + label[1].upper().replace("U", "T"), False
        elif order := _letter_order(re.split(r"[\s,;]+", line)):
            draft = draft or Draft("", at)
            draft.letters, draft.by_position = order, True
        elif draft and not draft.rows and re.fullmatch("[ACGTUNacgtun]{4,}", line):
            raise text.error("this file holds sequences, not matrices.", at)
        elif draft and (label or line[0] in "0123456789-.[") and re.search(r"\d\s+\S*\d", line):
            raise text.error(f"{shortened(line)!r} is not a row of numbers.", at)
        else:
            # A line without ">" names a matrix only if rows follow it; otherwise it is a title.
            if draft and (draft.rows or marked):
                yield draft
            draft, marked = _named(line, at), line.lstrip('"').startswith(">")
    if draft:
        yield draft


def _numbers_positions(line: str) -> bool:
    """Whether this is a header such as 1 2 3 4 5, or R's V1, V2, V3, V4, V5."""
    cells = re.findall(r"[^\s,;\"V]+", line)
    return len(cells) > 4 and cells == [str(position) for position in range(1, len(cells) + 1)]


def _named(line: str, at: int) -> Draft:
    fields = line.replace('"', "").lstrip("> \t").split("\t")
    if len(fields) > 2 and number(fields[2]) is not None:  # HOMER: consensus, name, threshold
        return Draft(fields[1], at, re.split(r"[(/]", fields[1])[0], is_title=True)
    id, name, *_ = *" ".join(fields).split(None, 1), "", ""
    return Draft(id, at, name.strip(), by_position=None)


def orientation(draft: Draft) -> bool | None:
    """Whether an unlabelled matrix has a row per position: by its shape, or by which direction has equal sums."""
    matrix = np.array(draft.rows)
    if matrix.shape != (4, 4):
        return len(matrix) != 4
    rows, columns = (np.allclose(sums, sums.mean(), rtol=0.02) for sums in (matrix.sum(axis=1), matrix.sum(axis=0)))
    return None if rows == columns else bool(rows)
