"""Names and typed text pass through every wrapper as text, whatever a shell or a template would make of them."""

import csv
import io
import re

import pytest
from histories import History
from programs import ROOT, TOY
from pypdf import PdfReader
from serve import WRAPPERS

DASHED = """-o 'é' "ü" $HOME `id` $(id) <b> & #if \\ a=b; 100% *"""
FORMULA = """=it's "Ça" ${x} <1> | ../x"""
MOTIF = FORMULA.replace('"', "")  # the motif readers drop double quotes from names
PEAKS, DATA = TOY / "peaks/clean.narrowPeak", ROOT / "test-data/galaxy"
LABELLED = ("roc", "auc_summary", "peak_finders")  # one for each way in which a wrapper makes its default label


def rows_of(content):
    """A table as a spreadsheet shows it, without the apostrophe that keeps text from being a formula."""
    rows = csv.DictReader(io.StringIO(content.decode()), delimiter="\t")
    return [{column: cell.removeprefix("'") for column, cell in row.items()} for row in rows]


def title_of(report):
    return PdfReader(io.BytesIO(report)).metadata.title


@pytest.fixture(scope="module")
def work(server):
    return History(server)


@pytest.fixture(scope="module")
def forms(work, tmp_path_factory):
    """Each tool's inputs. Every dataset is named DASHED, and the motif and the network's columns are awkward too."""
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "motifs").write_text((TOY / "motifs/clean.jaspar").read_text().replace("TFA", MOTIF))
    (folder / "network").write_text(f"{DASHED}\tto {FORMULA}\nKIN2\tTFA\nKIN2\tTFB\nKIN1\tKIN2\n")
    paths = [PEAKS, TOY / "fasta/clean.fa", folder / "motifs", folder / "network", TOY / "genes/clean_de.tsv"]
    paths += [DATA / "promoters.fa", DATA / "factors.txt", DATA / "aucs_TFA.tsv", TOY / "genes/clean.gtf"]
    peaks, genome, motifs, network, expression, promoters, factors, aucs, genes = work.upload_all(
        [(DASHED, path) for path in paths]
    )
    regions = {"regions|peaks": peaks, "regions|reference|genome": genome}
    library = {"library|source": "history", "library|motifs": motifs}
    motif = library | {"choice|motif": MOTIF}
    return {
        "roc": regions | motif,
        "locations": regions | motif,
        "cotf": regions | library | {"primary|by": "name", "primary|motif": MOTIF},
        "enrich": {"regions|yes": peaks, "regions|reference|genome": genome} | library,
        "discover": {"regions|yes": peaks, "regions|reference|genome": genome} | library,
        "compare": {"queries|query": motifs} | library,
        "annotate": {"peaks": peaks, "annotation": genes},
        "activity": {"conditions|kind": "gene_table", "conditions|table": expression}
        | {"conditions|known|kind": "promoters", "conditions|known|promoters": promoters}
        | library,
        "search": regions | {f"wanted|{name}": value for name, value in motif.items()},
        "promoters": {"regulated|expression": expression, "known|kind": "promoters", "known|promoters": promoters},
        "regulators": {"factors": factors, "signalling|network": network}
        | {"columns|source_column": DASHED, "columns|target_column": f"to {FORMULA}"},
        "auc_summary": {"tables": [aucs], "min_regions": 10},
        "peak_finders": {"calls|kind": "pair", "calls|first": peaks, "calls|second": peaks}
        | {"first_label": DASHED, "second_label": FORMULA},
    }


@pytest.fixture(scope="module")
def reports(work, forms):
    """All the jobs are started at once: each tool without a typed label, and some with one."""
    runs = [(tool, None) for tool in forms] + [(tool, FORMULA) for tool in LABELLED]
    return {(tool, label): work.run(tool, forms[tool] | {"advanced|name": label})["report"] for tool, label in runs}


@pytest.mark.parametrize("tool", LABELLED)
def test_typed_label_heads_the_report(work, reports, tool):
    assert title_of(work.content(reports[tool, FORMULA])) == FORMULA


@pytest.mark.parametrize("tool", [path.stem for path in WRAPPERS])
def test_default_label_heads_the_report(work, reports, tool):
    own = {"auc_summary": "1 AUC table", "peak_finders": f"{DASHED} against {FORMULA}"}
    assert title_of(work.content(reports[tool, None])) == own.get(tool, DASHED)


@pytest.mark.parametrize("tool", [path.stem for path in WRAPPERS])
def test_job_names_no_flag_path_or_file(work, reports, tool):
    report = reports[tool, None]
    job = work.job_of(report)
    pages = PdfReader(io.BytesIO(work.content(report))).pages
    text = "\n".join([job["tool_stdout"], job["tool_stderr"], *(page.extract_text() for page in pages)])
    assert re.findall(r"--[a-z]\S*|\bout/\S*|\w+\.(?:tsv|bed|fa|sif|meme|jaspar|txt|pdf|html|svg|dat)\b", text) == []


def test_searchable_report_is_shown_as_a_page(work, reports):
    page = work.job_of(reports["enrich", None])["outputs"]["report_html"]
    shown = work.server.make_get_request(f"{work.server.url}/datasets/{page['id']}/display?preview=true")
    assert shown.headers["content-type"].startswith("text/html")
    assert "<script" in shown.text and DASHED not in shown.text


@pytest.fixture(scope="module")
def experiments(work):
    return work.upload_list([(DASHED, PEAKS), (FORMULA, TOY / "peaks/macs2_peaks.xls")])


def test_element_names_reach_the_summary(work, forms, experiments):
    mapped = work.run("roc", forms["roc"] | {"regions|peaks": {"batch": True, "values": [experiments]}})["aucs"]
    summary = work.run("auc_summary", {"tables": mapped, "min_regions": 10})
    elements = work.server.dataset_collections.show_dataset_collection(mapped["id"])["elements"]
    labels = {one["element_identifier"]: rows_of(work.content(one["object"]))[0]["dataset"] for one in elements}
    assert labels == {DASHED: DASHED, FORMULA: FORMULA}
    assert {row["n"] for row in rows_of(work.content(summary["models"]))} == {"2"}


def test_element_names_pair_the_peak_files(work, experiments):
    compared = work.run("peak_finders", {"calls|first": experiments, "calls|second": experiments})
    assert [row["experiment"] for row in rows_of(work.content(compared["experiments"]))] == [DASHED, FORMULA]
