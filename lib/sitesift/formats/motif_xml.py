"""The XML output of MEME, DREME and STREME."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from sitesift.formats.files import Text
from sitesift.formats.motif_dialects import Draft
from sitesift.formats.table import number


def parse_xml(text: Text) -> Iterator[Draft]:
    if re.search(r"(?i)<!doctype html|<html", text.head):
        raise text.error("this is a web page. Of the results of MEME, STREME or DREME, give the text or the XML.")
    content = "\n".join(line for _, line in text)
    try:
        root = ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        raise text.error(f"this is not well-formed XML ({error}). Is the file cut short?") from None
    alphabet = root.find(".//alphabet")
    described = "" if alphabet is None else " ".join(alphabet.attrib.values()).lower()
    if "protein" in described or "amino" in described:
        raise text.error("the alphabet is protein, not DNA.")
    for motif in root.iter("motif"):
        id, name = motif.get("id", ""), motif.get("name") or motif.get("seq") or motif.get("alt") or ""
        draft = Draft(id, None, name, sites=number(motif.get("sites") or motif.get("nsites") or ""))
        positions = [position.attrib for position in motif.iter("pos")] or [
            {value.get("letter_id", "")[-1:]: value.text or "" for value in position}
            for position in motif.iterfind("probabilities//alphabet_array")
        ]
        for position in positions:
            cells = (position.get(letter, position.get("U", "") if letter == "T" else "") for letter in "ACGT")
            draft.rows.append([value for cell in cells if (value := number(cell)) is not None])
        yield draft
