"""Messages name options through `argument`, so that each interface shows the name that its users know."""

import ast
import re

from worlds import ROOT

LIBRARY = ROOT / "lib/sitesift"
FLAG = re.compile(r"(?<![\w-])--[a-z]")


def texts_of(path):
    """The strings in a module, other than docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text())))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


def test_no_message_spells_out_a_flag():
    modules = [path for path in LIBRARY.rglob("*.py") if path.parent.name != "cli"]
    spelled = [(path.name, text) for path in modules for text in texts_of(path) if FLAG.search(text)]
    assert spelled == []
