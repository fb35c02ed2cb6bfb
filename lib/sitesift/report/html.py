"""report.html: one file that asks no server for anything. Jinja escapes all text."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from sitesift.core.motif import Motif
from sitesift.core.options import output
from sitesift.core.version import VERSION
from sitesift.report.listing import packed
from sitesift.report.outline import Outline
from sitesift.report.svg import glyph_definitions, logo_svg, sparkline_svg


def report_html(outline: Outline, svgs: Mapping[str, bytes]) -> str:
    """The whole report, given the SVG file of each of its figures."""
    return _templates().get_template("report.html").render(outline=outline, svgs=svgs, output=output)


def notebook_html(outline: Outline, svgs: Mapping[str, bytes], footer: str) -> str:
    """A part of a page, without scripts."""
    return _templates().get_template("notebook.html").render(outline=outline, svgs=svgs, footer=footer)


def motifs_html(motifs: list[Motif], footer: str) -> str:
    """A part of a page, with each motif's logo."""
    return _templates().get_template("motifs.html").render(motifs=motifs, footer=footer)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("sitesift.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals |= {"version": VERSION, "glyph_definitions": glyph_definitions}
    templates.filters |= {
        "kind": lambda block: type(block).__name__,
        "logo": logo_svg,
        "sparkline": sparkline_svg,
        "packed": packed,
        "base64": lambda content: b64encode(content).decode(),
    }
    return templates
