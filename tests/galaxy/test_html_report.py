"""report.html, opened from disk in a browser without a network. No Galaxy is started."""

import csv

import pytest
from browsing import browser
from playwright.sync_api import expect
from programs import ROOT, tool_python

AWKWARD = '</script><img src="x" onerror="document.title=1"> & é'
LONG_REPORT = f"""
import pathlib, sys, numpy, pandas
from sitesift.core.options import Options
from sitesift.core.result import Result
from sitesift.report.blocks import Listing, Methods, Title
from sitesift.report.files import report_files
table = pandas.DataFrame({{"name": [f"peak{{row}}" for row in range(200_000)], "score": numpy.arange(200_000.0)}})
table.loc[1] = {AWKWARD!r}, numpy.nan
result = Result(dataset={AWKWARD!r}, answer="", notices=(), options=Options())
blocks = [Title("Long"), Listing("All", table, {{"name": "Name", "score": "Score"}}, file="all.tsv"), Methods("")]
pathlib.Path(sys.argv[1]).write_bytes(report_files(result, blocks)["report.html"])
"""


@pytest.fixture(scope="module")
def enriched(tmp_path_factory):
    out = tmp_path_factory.mktemp("enrich")
    tool_python("-m", "sitesift", "enrich", "--yes", ROOT / "lib/sitesift/data/demo/TAp73alpha.fa.gz", "--out", out)
    return out


@pytest.fixture
def page():
    """A page that must raise no error, and ask for nothing but its own file."""
    with browser() as opened:
        page = opened.new_context(offline=True).new_page()
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url[:50]))
        yield page
        assert [problem for problem in problems if not str(problem).startswith("data:")] == []


def column(listing, title):
    titles = listing.locator("th").all_text_contents()
    cells = listing.locator(f"tbody td:nth-child({titles.index(title) + 1})")
    return cells.evaluate_all("cells => cells.map(cell => cell.firstChild?.textContent ?? '')")


def test_a_motif_is_found_with_its_logo(page, enriched):
    assert (enriched / "report.html").stat().st_size < 5_000_000
    page.goto((enriched / "report.html").as_uri())
    listing = page.locator(".listing").first
    expect(listing.get_by_role("status")).to_have_text("1,019 rows")
    listing.get_by_role("searchbox").fill("spi1")
    row = listing.locator("tbody tr", has_text="MA0080.")
    expect(row).to_contain_text("Spi1")
    assert "GGAA" in row.get_by_role("img").get_attribute("aria-label")
    assert row.locator("use").first.bounding_box()["width"] > 0
    assert page.locator("img.figure").evaluate_all("all => all.length && all.every(image => image.naturalWidth)")


def test_rows_are_sorted_by_a_columns_numbers(page, enriched):
    with (enriched / "enrichment.tsv").open() as file:
        z = sorted(float(row["z"]) for row in csv.DictReader(file, delimiter="\t"))
    page.goto((enriched / "report.html").as_uri())
    listing = page.locator(".listing").first
    listing.get_by_label("Fold groups").uncheck()
    for expected in (z[::-1], z):
        listing.get_by_role("button", name="z").and_(listing.locator("th button")).click()
        assert list(map(float, column(listing, "z"))) == pytest.approx(expected[:25], rel=0.006)


def test_a_group_unfolds_to_its_members(page, enriched):
    with (enriched / "enrichment.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    members = [row["name"] for row in rows if row["group"] == rows[0]["group"]]
    page.goto((enriched / "report.html").as_uri())
    listing = page.locator(".listing").first
    assert [name for name in column(listing, "Motif") if name in members] == members[:1]
    listing.locator("td button").first.click()
    assert column(listing, "Motif")[: len(members)] == members


def test_a_long_table_is_searched_and_sorted_and_its_text_stays_text(page, tmp_path):
    tool_python("-c", LONG_REPORT, tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    listing = page.locator(".listing")
    assert (page.title(), column(listing, "Name")[1]) == (f"{AWKWARD}: Long", AWKWARD)
    assert page.locator("img").count() == 0
    listing.get_by_role("button", name="Score").click()
    assert column(listing, "Name")[0] == "peak199999"
    listing.get_by_role("button", name="Show more").click()
    assert len(column(listing, "Name")) == 525
    listing.get_by_role("searchbox").fill("PEAK123456")
    assert column(listing, "Score") == ["123,456"]
