"""The program as a Galaxy job, whose messages and reports name fields, inputs and outputs as its user sees them."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from sitesift.cli.main import run
from sitesift.cli.parsing import expanded
from sitesift.core.options import Form, form

# Galaxy acts on some files of the job's own folder, such as galaxy.json, so users' names must stay out of it.
NAMED_INPUTS = Path("named-inputs")


def run_job(wrappers: Path) -> None:
    """Run the command line of one of the wrappers in this folder."""
    if "--out=out" in sys.argv:  # not so when Galaxy asks for the version
        command, *arguments = sys.argv[1:]
        labels = read_form(wrappers / f"{command.replace('-', '_')}.xml")
        form.set(labels)
        words = [word for argument in arguments if argument != "--out=out" for word in expanded(argument)]
        sys.argv[2:] = [*_with_history_names(words, labels), f"--out={Path('out').absolute()}"]
        os.chdir(NAMED_INPUTS)
    run()


def read_form(wrapper: Path) -> Form:
    """The labels of a wrapper's fields and outputs."""
    tool = ElementTree.parse(wrapper).getroot()
    shared = [ElementTree.parse(path).getroot() for path in wrapper.parent.glob("macros*.xml")]
    macros = {macro.attrib["name"]: macro for root in (*shared, tool) for macro in root.iter("xml")}
    parts = [*tool.findall("inputs/*"), *tool.findall("outputs/*")]
    fields: dict[str, str] = {}
    outputs: dict[str, str] = {}
    for tag, attributes in _elements(parts, macros, {}):
        if tag == "param" and "argument" in attributes:
            name, label = attributes["argument"].lstrip("-").replace("-", "_"), attributes["label"]
            # An option may have a field in several branches: "Yes set: the peaks" and "Yes set: the sequences".
            fields[name] = label if fields.get(name, label) == label else fields[name].partition(":")[0]
        elif tag == "data" and "label" in attributes:  # the elements of a collection have none
            outputs[attributes["from_work_dir"].removeprefix("out/")] = attributes["label"].partition(": ")[2]
    return Form(fields, outputs)


def _elements(
    children: Iterable[ElementTree.Element], macros: Mapping[str, ElementTree.Element], tokens: Mapping[str, str]
) -> Iterator[tuple[str, dict[str, str]]]:
    """The tag and attributes of these elements and all that they hold, with macros expanded."""
    for child in children:
        attributes = {
            key: re.sub(r"@(\w+)@", lambda token: tokens.get(token[1].lower(), token[0]), value)
            for key, value in child.attrib.items()
        }
        if child.tag == "expand":
            macro = macros[attributes["macro"]]
            defaults = {key.removeprefix("token_"): value for key, value in macro.attrib.items()}
            yield from _elements(macro, macros, defaults | attributes)
        else:
            yield child.tag, attributes
        yield from _elements(child, macros, tokens)


def _with_history_names(words: list[str], labels: Form) -> list[str]:
    """Link each input under its dataset's name in NAMED_INPUTS, and give the words with those names for paths.

    The wrapper has linked it as OPTION/NAME or OPTION/NUMBER/NAME, with NAME percent-encoded for the shell's sake.
    """
    links = {str(path) for path in Path().glob("*/**/*") if path.is_symlink()}
    NAMED_INPUTS.mkdir()
    renamed = []
    for word in words:
        start, equals, value = word.rpartition("=")
        if value in links:
            name = _link_by_name(Path(value), labels)
            word = f"{start}={name}" if equals else f"./{name}"
        renamed.append(word)
    return renamed


def _link_by_name(link: Path, labels: Form) -> str:
    """Make a link to the same dataset that bears its name; if that is taken, the name and the field's label."""
    option, *number, encoded = link.parts
    # A file's name cannot hold a slash, and an equals sign would end the NAME of NAME=PATH.
    name = unquote(encoded).replace("/", "\N{DIVISION SLASH}").replace("=", "\N{MODIFIER LETTER SHORT EQUALS SIGN}")
    if (NAMED_INPUTS / name).exists():
        field = labels.fields[option.replace("-", "_")].partition(":")[0]
        name = f"{name} ({' '.join([field, *number])})"
    (NAMED_INPUTS / name).symlink_to(link.resolve())
    return name
