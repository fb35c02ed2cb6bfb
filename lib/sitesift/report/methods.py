"""The methods paragraph: versions, inputs, the settings that had an effect, and citations."""

import shlex
from collections.abc import Collection
from dataclasses import fields
from pathlib import PurePath

from sitesift.core.motif import MotifLibrary
from sitesift.core.options import Options, argument, flag, form
from sitesift.core.result import Result
from sitesift.core.version import VERSION
from sitesift.core.wording import counted
from sitesift.report.blocks import Block, Caption, Heading, Methods, Paragraph

REFERENCES = {
    "Kondrakhin": "Kondrakhin et al. 2016, doi:10.1016/j.euprot.2016.09.001",
    "Koschmann": "Koschmann et al. 2015, doi:10.3390/microarrays4020270",
    "Pan": "Pan et al. 2017, doi:10.1038/srep43597",
    "Kel": "Kel et al. 2003, doi:10.1093/nar/gkg585",
    "Stegmaier": "Stegmaier et al. 2011, doi:10.1371/journal.pone.0017738",
}


def library_name(motifs: MotifLibrary) -> str:
    """Where the motifs came from, without the folders of a path."""
    return PurePath(motifs.source).name


def methods_section(methods: Methods, result: Result) -> list[Block]:
    text = methods.text
    for author, reference in REFERENCES.items():
        text = text.replace(f"{{{author}}}", reference)
    sentences = [f"The analysis used sitesift {VERSION}.", text]
    if methods.window:
        sentences.append(f"Window: {methods.window}.")
    if result.genome_name and "genome" not in methods.unused:
        sentences.append(f"Genome: {result.genome_name}.")
    if methods.library is not None:
        sentences.append(f"Library: {library_name(methods.library)} ({counted(len(methods.library), 'motif')} used).")
    section: list[Block] = [Heading("Methods"), Paragraph(" ".join(sentences))]
    if settings := _settings(result.options, methods.unused):
        section.append(Caption(f"Settings: {_as_fields(settings) if form.get() else _as_flags(settings)}"))
    return section


def _settings(options: Options, unused: Collection[str]) -> dict[str, tuple[object, ...]]:
    """The values of each option that had an effect. A switch counts only if it was turned."""
    settings = {}
    for definition in fields(options):
        given = getattr(options, definition.name)
        is_unturned = isinstance(given, bool) and given == definition.default
        if definition.name not in ("threads", *unused) and given not in (None, ()) and not is_unturned:
            settings[definition.name] = given if isinstance(given, tuple) else (given,)
    return settings


def _as_flags(settings: dict[str, tuple[object, ...]]) -> str:
    words = []
    for name, values in settings.items():
        for value in values:
            if isinstance(value, bool):
                words.append(flag(name if value else f"no_{name}"))
            else:
                words.append(f"{flag(name)}={shlex.quote(str(value))}")
    return " ".join(words)


def _as_fields(settings: dict[str, tuple[object, ...]]) -> str:
    def shown(value: object) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    return "; ".join(f"{argument(name)} {', '.join(map(shown, values))}" for name, values in settings.items())
