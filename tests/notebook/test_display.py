"""Objects show themselves briefly at a prompt, and with logos and figures in a notebook."""

from dataclasses import is_dataclass

import pytest
from matplotlib.figure import Figure

import sitesift
from sitesift.core.brief import Brief
from sitesift.core.options import Options
from worlds import DEMO, GENOME, MOTIFS, PEAKS, word_motif


@pytest.fixture(scope="module")
def result():
    return sitesift.locations(PEAKS, MOTIFS, genome=GENOME, name="<b>mine</b>")


def test_reprs_are_short(result):
    library = sitesift.jaspar()
    sequences = sitesift.read_sequences(DEMO / "TAp73alpha.fa.gz")
    model = sitesift.site_model(library[0], "match")
    genes = sitesift.GeneList(tuple(map(str, range(9999))))
    shown = [library, library[0], model, sequences, genes, sitesift.best_sites(sequences, model), result]
    shown += [sitesift.read_peaks(PEAKS), sitesift.open_genome(GENOME)]
    assert max(len(repr(one)) for one in shown) < 1000
    assert ("1,019" in repr(library), "sites (" in repr(result)) == (True, True)


def test_every_public_container_is_brief():
    classes = [one for name in sitesift.__all__ if is_dataclass(one := getattr(sitesift, name))]
    assert [one.__name__ for one in classes if not issubclass(one, Brief | Options)] == []


def test_a_result_shows_its_figures_and_keeps_text_as_text(result):
    page = result._repr_html_()
    assert ("&lt;b&gt;mine" in page, "<b>" in page, "<script" in page) == (True, False, False)
    assert "data:image/svg+xml" in page


def test_motifs_show_their_logos():
    page = word_motif("M1", "GATA", "<i>")._repr_html_()
    assert ('aria-label="GATA"' in page, "<i>" in page) == (True, False)
    assert sitesift.jaspar()._repr_html_().count('class="logo"') == 10


def test_figures_are_those_of_the_report(result, tmp_path):
    figures = sitesift.figures(result)
    sitesift.save(result, tmp_path)
    assert set(figures) == {path.stem for path in tmp_path.glob("figures/*.svg")} != set()
    assert all(isinstance(figure, Figure) and figure._repr_png_()[1:4] == b"PNG" for figure in figures.values())


def test_options_have_their_help():
    assert "max_q = 0.05" in sitesift.EnrichOptions.__doc__
    assert "From 0 to 1" in sitesift.enrich.__doc__
