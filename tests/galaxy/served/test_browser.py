"""What a user does in the browser: run a tool, and read the report or the error."""

from browsing import open_history, tool_field
from playwright.sync_api import expect
from programs import ROOT, TOY


def run_roc(page, history, sequences):
    """Fill in the form for the one dataset of the history."""
    history.upload_all([(sequences.name, sequences)])
    open_history(page, history)
    page.goto("/?tool_id=sitesift_roc")
    tool_field(page, "regions|kind").locator(".multiselect").click()
    with page.expect_response("**/build"):  # the form is checked anew, and a late verdict would undo the typing's
        page.get_by_role("option", name="Sequences", exact=True).click()
    expect(tool_field(page, "regions|sequences")).to_contain_text(sequences.name)
    tool_field(page, "choice|motif").locator("input").press_sequentially("CTCF", delay=100)
    page.locator("#execute").first.click()
    return page.locator(".content-item", has_text=": report")


def test_report_is_shown(page, history):
    report = run_roc(page, history, ROOT / "lib/sitesift/data/demo/CTCF_GM12878.fa.gz")
    expect(report).to_have_attribute("data-state", "ok")
    report.locator(".content-title").click()
    expect(report).to_contain_text("is in these regions")
    with page.expect_response(lambda response: response.headers.get("content-type") == "application/pdf") as shown:
        report.locator(".display-btn").click()
    assert "attachment" not in shown.value.headers.get("content-disposition", "")
    assert page.request.get(shown.value.url).body().startswith(b"%PDF")


def test_error_is_readable_in_the_history(page, history):
    report = run_roc(page, history, TOY / "fasta/bad_protein.fa")
    expect(report).to_have_attribute("data-state", "error")
    report.locator(".content-title").click()
    expect(report).to_contain_text("error: bad_protein.fa")
