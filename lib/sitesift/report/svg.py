"""Figures, logos and sparklines as SVG."""

from functools import cache
from io import BytesIO

from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.path import Path

from sitesift.core.motif import Motif
from sitesift.core.version import VERSION
from sitesift.report.blocks import Sparkline
from sitesift.report.logo import COLOURS, LETTER_WIDTH, glyph, letters
from sitesift.report.sparkline import shape_of
from sitesift.report.style import GREY

LOGO_HEIGHT, LOGO_COLUMN, WIDEST_LOGO = 36, 13, 260  # in pixels
_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


def figure_svg(figure: Figure) -> bytes:
    """A file whose text can still be edited."""
    file = BytesIO()
    figure.savefig(file, format="svg", metadata={"Creator": f"sitesift {VERSION}", "Date": None})
    return file.getvalue()


@cache
def glyph_definitions() -> Markup:
    """The four letters, which a page needs once for all of its logos."""
    paths = []
    for base, colour in COLOURS.items():
        steps = []
        for vertices, code in glyph(base).iter_segments(simplify=False):
            points = [f"{LETTER_WIDTH * x:.3f} {-y:.3f}" for x, y in vertices.reshape(-1, 2)]
            steps.append("Z" if code == Path.CLOSEPOLY else _COMMANDS[code] + " ".join(points))
        paths.append(f'<path id="base{base}" fill="{colour}" d="{"".join(steps)}"/>')
    return Markup(f'<svg width="0" height="0" style="position:absolute"><defs>{"".join(paths)}</defs></svg>')


def logo_svg(motif: Motif) -> Markup:
    uses = "".join(
        f'<use href="#base{base}" transform="matrix(1 0 0 {height:.2f} {position} {1 - bottom:.2f})"/>'
        for base, position, bottom, height in letters(motif.frequencies)
    )
    size = f'width="{min(LOGO_COLUMN * motif.width, WIDEST_LOGO)}" height="{LOGO_HEIGHT}"'
    return Markup(
        f'<svg class="logo" role="img" aria-label="{motif.consensus}" {size} viewBox="0 0 {motif.width} 1" '
        f'preserveAspectRatio="none">{uses}</svg>'
    )


def sparkline_svg(sparkline: Sparkline) -> Markup:
    shape = shape_of(sparkline)
    points = " ".join(f"{28 + 130 * x:.1f},{32 - 30 * y:.1f}" for x, y in shape.outline)
    return Markup(
        '<svg width="160" height="44" font-size="9" fill="{grey}"><polygon points="{points}" fill="{colour}"/>'
        '<path d="M28 32.5h130" stroke="{grey}"/>'
        '<text x="25" y="9" text-anchor="end">{shape.top}</text><text x="25" y="32" text-anchor="end">0</text>'
        '<text x="28" y="42">{shape.left}</text><text x="158" y="42" text-anchor="end">{shape.right}</text></svg>'
    ).format(grey=GREY, points=points, colour=sparkline.colour, shape=shape)
