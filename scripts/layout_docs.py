"""Write the tables of layouts and column names in docs/formats.md from lib/sitesift/formats/layouts.py."""

from pathlib import Path

from sitesift.formats import layouts
from sitesift.formats.layouts import LAYOUTS, Kind, Layout

PAGE = Path(__file__).parents[1] / "docs/formats.md"
START, END = "<!-- Made by scripts/layout_docs.py from formats/layouts.py. -->\n", "<!-- End of the made part. -->\n"


def names(text: str) -> str:
    listed = ", ".join(" or ".join(f"`{name}`" for name in either.split("|")) for either in text.split(", "))
    return listed.replace("`^", "first `").replace("`*", "a name that ends in `")


def row(layout: Layout) -> str:
    told_by = names(layout.marks) if layout.marks else f"no header; {layout.told_by}"
    facts = [f"{role}: {names(usual)}" for role, usual in layout.roles.items()]
    facts += [f"{role}: c{at}" for at, role in enumerate(layout.order.split(), 1) if role != "-"]
    facts += [] if layout.base is None else [f"{layout.base}-based"]
    name = f"sitesift's {layout.name}" if layout.ours else layout.name
    return f"| {name} | {told_by} | {'refused' if layout.refusal else '; '.join(facts) or 'the usual names'} |"


def section(kind: Kind) -> list[str]:
    lines = [f"### {kind.name.capitalize()}", "", "| Role | Usual names, best first |", "|---|---|"]
    lines += [f"| {role} | {names(usual)} |" for role, usual in kind.roles.items()]
    if own := [layout for layout in LAYOUTS if kind in layout.kinds]:
        lines += ["", "| Layout | Told by | Columns |", "|---|---|---|", *map(row, own)]
    return [*lines, ""]


def page() -> str:
    kinds = [kind for kind in vars(layouts).values() if isinstance(kind, Kind)]
    lines = [line for kind in kinds for line in section(kind)]
    lines += ["### Results of sitesift", "", "These are refused wherever they are not listed above.", ""]
    lines += ["| Result | Told by |", "|---|---|"]
    lines += [f"| {layout.name} | {names(layout.marks)} |" for layout in LAYOUTS if layout.ours]
    text = PAGE.read_text()
    return text[: text.index(START)] + START + "\n".join(["", *lines, "", ""]) + text[text.index(END) :]


if __name__ == "__main__":
    PAGE.write_text(page())
