"""Both renderers draw every kind of block, in the right order, with users' text as text."""

import io
import json
import re
from base64 import b64decode
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from sitesift.core.motif import Motif
from sitesift.core.options import Options, option
from sitesift.core.result import Result
from sitesift.report import listing
from sitesift.report.blocks import (
    AlignedLogos,
    AlignedMotif,
    Back,
    Caption,
    Column,
    Heading,
    Listing,
    Methods,
    Paragraph,
    Plot,
    Sparkline,
    Table,
    Title,
)
from sitesift.report.figures import figure_of
from sitesift.report.files import report_files
from sitesift.report.style import report_style
from worlds import library, word_motif

AWKWARD = '</script><b a="1">$x^2$ & é'
GATA = word_motif("M1", "GATAA")


@dataclass(frozen=True, kw_only=True)
class ToyOptions(Options):
    width: int = option(200, "")
    shuffles: int = option(3, "")
    masked: bool = option(True, "")


def rendered(*blocks, text="plain", methods=None):
    options = ToyOptions(masked=False, threads=2)
    result = Result(dataset=text, answer=text, notices=(text,), options=options, genome_name="hg38.2bit")
    return report_files(result, [Title("Toy"), methods or Methods("We counted."), *blocks])


def pdf_pages(files):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(files["report.pdf"])).pages]


def listed_data(files):
    return json.loads(re.search(r'application/json">(.*?)</script>', files["report.html"].decode())[1])


def test_the_back_follows_the_findings_and_methods_come_last():
    files = rendered(
        Back([Heading("Checks")]),
        Listing("All", pd.DataFrame({"a": [1]}), {"a": "A"}, file="rows.tsv"),
        Heading("Findings"),
    )
    for text in (" ".join(pdf_pages(files)), files["report.html"].decode()):
        assert re.findall("Findings|rows.tsv|Checks|We counted", text) == [
            "Findings",
            "rows.tsv",
            "Checks",
            "We counted",
        ]


def test_methods_list_only_what_had_an_effect():
    methods = Methods("After {Kel}.", library=library(GATA), window="200 bp", unused=["shuffles", "seed"])
    [page] = pdf_pages(rendered(methods=methods))
    assert re.findall(r"--\S+", page) == ["--width=200", "--no-masked"]
    assert all(fact in page for fact in ("doi:10.1093/nar/gkg585", "200 bp", "hg38.2bit", "1 motif"))
    assert "hg38" not in pdf_pages(rendered(methods=Methods("", unused=["genome"])))[0]


def test_users_text_stays_text_in_every_block():
    files = rendered(
        *(kind(AWKWARD) for kind in (Heading, Paragraph, Caption)),
        Table([Column(AWKWARD), Column("")], [[AWKWARD, Sparkline(np.arange(3), np.arange(3), unit="<b ")]]),
        Plot("line", lambda axes: axes.plot([0, 1], label=AWKWARD)),
        AlignedLogos("logos", [AlignedMotif(AWKWARD, GATA)]),
        Listing(AWKWARD, pd.DataFrame({"a": [AWKWARD]}), {"a": AWKWARD}, file="a.tsv", group="a"),
        text=AWKWARD,
    )
    assert pdf_pages(files)[0].count(AWKWARD) == 11
    assert b"<b " not in files["report.html"]
    assert listed_data(files)["columns"][0]["texts"] == [AWKWARD]
    for name in ("line", "logos"):
        assert AWKWARD in ElementTree.fromstring(files[f"figures/{name}.svg"]).itertext()


def test_a_long_table_goes_on_over_pages_with_its_titles():
    pages = pdf_pages(rendered(Table([Column("Name"), Column("Logo")], [[f"row{n}", GATA] for n in range(70)])))
    assert re.findall(r"row(\d+)", " ".join(pages)) == list(map(str, range(70)))
    assert [page.count("Name Logo") for page in pages[:3]] == [1, 1, 1]


def test_a_listing_keeps_every_value_and_each_rows_logo():
    table = pd.DataFrame(
        {"motif_id": ["M2", "none", "M1"], "q_value": [1e-250, np.nan, 0.5], "ok": [True, False, None]}
    )
    block = Listing(
        "All",
        table.assign(none=np.nan),
        {"q_value": "q", "none": "none", "ok": "ok"},
        file="a.tsv",
        motifs=[GATA, word_motif("M2", "CACGTG")],
    )
    files = rendered(block)
    data = listed_data(files)
    np.testing.assert_array_equal(np.frombuffer(b64decode(data["columns"][0]["values"]), "<f8"), table.q_value)
    assert (data["columns"][1]["texts"], data["columns"][1]["codes"]) == (["yes", "no"], [0, 1, -1])
    logos = re.findall(r'<template><svg[^>]*aria-label="(\w+)"', files["report.html"].decode())
    assert [logos[place] if place >= 0 else None for place in data["logos"]] == ["CACGTG", None, "GATAA"]


def test_a_listing_says_when_it_is_cut_short(monkeypatch):
    monkeypatch.setattr(listing, "MOST_ROWS", 2)
    files = rendered(Listing("All", pd.DataFrame({"a": range(5)}), {"a": "A"}, file="a.tsv"))
    assert (listed_data(files)["rows"], b"first 2 of 5 rows" in files["report.html"]) == (2, True)


@pytest.mark.parametrize("labels", [1, 5, 24])
def test_the_legend_lies_below_the_panels_and_within_the_figure(labels):
    def draw(*panels):
        for axes in panels:
            axes.set_xlabel("Position")
            for number in range(labels):
                axes.plot([0, number], label=f"a motif with a long name {number}")

    with report_style():
        figure = figure_of(Plot("lines", draw, panels=3, columns=2))
        figure.draw_without_rendering()
        [legend] = figure.legends
        box = legend.get_window_extent()
        assert len(legend.get_texts()) == labels
        assert box.y1 < min(axes.get_tightbbox().y0 for axes in figure.axes)
        assert 0 <= box.x0 < box.x1 <= figure.bbox.x1


def test_aligned_logos_share_their_columns():
    aac, gttt = Motif.from_counts("1", np.eye(4)[[0, 0, 1]]), Motif.from_counts("2", np.eye(4)[[2, 3, 3, 3]])
    figure = figure_of(AlignedLogos("pair", [AlignedMotif("", aac), AlignedMotif("", gttt, -1, reverse=True)]))
    upper_a, upper_c, lower_a, lower_c = (patch.get_path().get_extents() for patch in figure.artists)
    assert (lower_c.x0, lower_a.x1) == pytest.approx((upper_c.x0, upper_a.x1))
    assert lower_a.x0 < upper_a.x0
