"""Every form opens on the right datasets, in histories that grow as a user's do: upload, run a tool, open the next."""

import pytest
from browsing import NOTHING, open_history, selected, tool_field
from galaxy.tool_util.parser import get_tool_source
from histories import History
from playwright.sync_api import expect
from programs import ROOT, TOY
from serve import WRAPPERS

PEAKS, GENOME, GENES = "clean.narrowPeak", "plain_gzip.fa.gz", "clean.gtf"
REGIONS = {"regions|peaks": PEAKS, "regions|reference|genome": GENOME}
YES_SET = {"regions|yes": PEAKS, "regions|reference|genome": GENOME, "regions|no": NOTHING}
AFTER_CHIP_SEQ = {
    **dict.fromkeys(("roc", "locations", "cotf", "search"), REGIONS),
    **dict.fromkeys(("enrich", "discover"), YES_SET),
    "auc_summary": {"tables": ": AUCs"},
    "compare": {"queries|query": ": top motif"},
    "peak_finders": {"calls|first": "sets"},
    "activity": {"conditions|set": "sets", "conditions|reference|genome": GENOME},
}
AFTER_EXPRESSION = {
    "enrich": {"regions|yes": ": Yes regions", "regions|reference|genome": GENOME},
    "regulators": {"factors": ": factors", "signalling|network": "clean.sif", "phospho": NOTHING},
}


def upload(history, *paths):
    return history.upload_all([(path.rpartition("/")[2], TOY / path) for path in paths])


def expect_form(page, history, tool, preselected):
    """The form opens with its help, with its advanced options folded away, and on these datasets."""
    open_history(page, history)
    page.goto(f"/?tool_id=sitesift_{tool}")
    expect(
        page.get_by_role("heading", name=get_tool_source(str(ROOT / f"tools/{tool}.xml")).parse_name())
    ).to_be_visible()
    expect(page.get_by_text("How to read the results")).to_be_attached()
    expect(page.get_by_text("Random seed")).to_be_hidden()
    for name, dataset in preselected.items():
        expect(selected(tool_field(page, name))).to_contain_text(dataset)


def offered(history, tool, *path):
    """The names of the datasets that a field of the form offers."""
    field = history.server.tools.build(f"sitesift_{tool}", history_id=history.id)
    for name in path:
        inputs = [one for case in field.get("cases", [field]) for one in case["inputs"]]
        field = next(one for one in inputs if one["name"] == name)
    return {option["name"] for option in field["options"]["hda"]}


@pytest.fixture(scope="module")
def chip_seq(server):
    """The genome is newer than the peaks, and newer still are tables, motifs and Site search's own sites."""
    history = History(server)
    motifs, peaks, genome = upload(history, "motifs/clean.jaspar", f"peaks/{PEAKS}", f"fasta/{GENOME}")
    history.upload_list([(PEAKS, TOY / "peaks" / PEAKS)], "sets")
    regions = {"regions|peaks": peaks, "regions|reference|genome": genome}
    library = {"library|source": "history", "library|motifs": motifs}
    motif = library | {"choice|motif": "TFA"}
    history.run("enrich", {"regions|yes": peaks, "regions|reference|genome": genome} | library)
    history.run("roc", regions | motif)
    history.run("search", regions | {f"wanted|{name}": value for name, value in motif.items()})
    history.wait()
    return history


def test_every_form_is_opened():
    assert {*AFTER_CHIP_SEQ, *AFTER_EXPRESSION, "promoters", "annotate"} == {path.stem for path in WRAPPERS}


@pytest.mark.parametrize("tool", AFTER_CHIP_SEQ)
def test_form_after_chip_seq(page, chip_seq, tool):
    expect_form(page, chip_seq, tool, AFTER_CHIP_SEQ[tool])


def test_form_after_an_annotation(page, history):
    peaks, genes = upload(history, f"peaks/{PEAKS}", f"genes/{GENES}")
    history.run("annotate", {"peaks": peaks, "annotation": genes})
    history.wait()
    expect_form(page, history, "annotate", {"peaks": PEAKS, "annotation": GENES})


def test_forms_from_an_expression_table_to_regulators(page, history):
    table, genes, genome = upload(history, "genes/clean_de.tsv", f"genes/{GENES}", f"fasta/{GENOME}")
    fields = ("regulated|expression", "known|annotation", "known|reference|genome")
    expect_form(page, history, "promoters", dict(zip(fields, ("clean_de.tsv", GENES, GENOME), strict=True)))

    sets = history.run("promoters", dict(zip(fields, (table, genes, genome), strict=True)))
    history.wait()
    expect_form(page, history, "enrich", AFTER_EXPRESSION["enrich"])

    upload(history, "networks/clean.sif")
    promoters = {"regions|kind": "sequences", "regions|yes": sets["yes_promoters"], "regions|no": sets["no_promoters"]}
    history.run("enrich", promoters | {"library|source": "server", "library|motifs": "toy_motifs"})
    history.wait()
    expect_form(page, history, "regulators", AFTER_EXPRESSION["regulators"])


def test_every_dialect_of_peaks_is_offered(history):
    names = ["centred.bed12", "centred.bed3", "ensembl_names.narrowPeak", "gem_events.txt", "homer_peaks.txt"]
    names += ["macs14_peaks.xls", "macs2_peaks.xls", "sissrs.bsites", "track_lines.narrowPeak"]
    upload(history, *(f"peaks/{name}" for name in names))
    assert offered(history, "roc", "regions", "peaks") == set(names)


def test_tables_that_upload_as_text_are_offered(history, tmp_path):
    clean = (TOY / "genes/clean_de.tsv").read_text()
    tables = {"semicolons.csv": ";", "write.table.txt": " ", "commas.csv": ",", "tabs.tsv": "\t"}
    for name, separator in tables.items():
        (tmp_path / name).write_text(clean.replace("\t", separator))
    history.upload_all([(name, tmp_path / name) for name in tables])
    assert offered(history, "promoters", "regulated", "expression") == set(tables)


def test_a_short_csv_of_motifs_is_offered(history, tmp_path):
    (tmp_path / "motifs.csv").write_text("clean,TFA\n")
    history.upload_all([("motifs.csv", tmp_path / "motifs.csv")])
    assert offered(history, "roc", "choice", "motif_table") == {"motifs.csv"}
