"""The methods paragraph: versions, inputs, the settings that had an effect, and citations."""

import shlex
from collections.abc import Collection
from dataclasses import fields
from pathlib import PurePath

from sitesift.core.motif import MotifLibrary
from sitesift.core.options import Options, flag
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
        section.append(Caption(f"Settings: {' '.join(settings)}"))
    return section


def _settings(options: Options, unused: Collection[str]) -> list[str]:
    """The options that had an effect, as they are written on a command line."""
    settings = []
    for definition in fields(options):
        given = getattr(options, definition.name)
        if definition.name == "threads" or definition.name in unused or given is None:
            continue
        if isinstance(given, bool):
            if given != definition.default:
                settings.append(flag(definition.name if given else f"no_{definition.name}"))
            continue
        for value in given if isinstance(given, tuple) else (given,):
            settings.append(f"{flag(definition.name)}={shlex.quote(str(value))}")
    return settings
