import runpy

from worlds import ROOT


def test_the_manual_lists_every_layout():
    script = runpy.run_path(ROOT / "scripts/layout_docs.py")
    assert script["PAGE"].read_text() == script["page"](), "run scripts/layout_docs.py"
