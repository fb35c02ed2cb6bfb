"""Each tutorial, followed in the browser: from the upload dialog to the answers in the workflow's report."""

import re

import pytest
from browsing import NOTHING, build_list, choose, open_history, selected, upload, workflow_field
from playwright.sync_api import expect
from serve import add_workflows
from tutorials import TUTORIALS

# By the workflow: what its form opens on, what the tutorial then chooses, and what the report must say.
EXPECTED = {
    "chip-seq": (
        {"Peaks": "sharp_1.narrowPeak", "Genome": "genome.fa.gz", "Gene annotation": NOTHING},
        {"Gene annotation": "neighbours.gtf"},
        ["F(OX|ox)", "HNF4", "NEAR"],
    ),
    "upstream-from-genome": (
        {"Expression table": "expression.tsv", "Gene annotation": "genes.gtf", "Genome": "genome.fa.gz"},
        {"Regulons": "regulons.tsv", "Signalling network": "network.tsv", "Phosphoproteomics": "phosphosites.tsv"},
        ["KINASE1"],
    ),
    "activity-from-differential-peaks": (
        {"Differential peaks": "differential.tsv", "Genome": "genome.fa.gz", "Signalling network": NOTHING},
        {},
        ["IRF|Irf|STAT", "SRF"],
    ),
    "model-comparison": (
        {"Peaks of the first finder": "sharp", "Peaks of the second finder": NOTHING, "Motif table": "motifs.tsv"},
        {"Peaks of the second finder": "blunt"},
        [r"first finder[\s\S]*use\s+the\s+MATCH[\s\S]*And on the second", r"sharp\s+is\s+the\s+better"],
    ),
}
each_tutorial = pytest.mark.parametrize("tutorial", TUTORIALS, ids=lambda tutorial: tutorial.workflow)


def expect_form(page, preselected):
    for label, dataset in preselected.items():
        expect(selected(workflow_field(page, label))).to_contain_text(dataset)


@each_tutorial
def test_welcome_page_opens_the_workflow_on_its_data(page, tutorial):
    page.goto("/")
    page.frame_locator("iframe[src*=welcome]").get_by_role("button", name=tutorial.title).click()
    expect_form(page, EXPECTED[tutorial.workflow][0])


@each_tutorial
def test_tutorial_leads_to_its_answers(server, page, history, tutorial):
    preselected, chosen, answers = EXPECTED[tutorial.workflow]
    open_history(page, history)
    for folder in tutorial.lists:
        paths = sorted(folder.iterdir())
        upload(page, history, [paths])
        build_list(page, paths, folder.name)
    upload(page, history, [[path] for path in tutorial.files])  # one by one, which keeps their order

    page.goto(f"/workflows/run?id={add_workflows(server)[tutorial.workflow]}")
    expect_form(page, preselected)
    for label, dataset in chosen.items():
        choose(workflow_field(page, label), dataset)
    page.locator("#run-workflow").click()
    page.wait_for_url("**/workflows/invocations/*")
    page.goto("about:blank")  # the page would keep Galaxy busy with questions about the jobs
    [invocation] = server.invocations.get_invocations(history_id=history.id)
    history.finish(invocation)
    assert not server.invocations.show_invocation(invocation["id"])["output_collections"], "a report cannot quote them"
    skipped = {job["tool_id"] for job in history.jobs() if job["state"] == "skipped"}
    assert skipped == ({"sitesift_regulators"} if "activity" in tutorial.workflow else set())

    page.goto(f"/workflows/invocations/report?id={invocation['id']}")
    for answer in answers:
        expect(page.locator(".markdown-wrapper")).to_contain_text(re.compile(answer))
    expect(page.locator(".markdown-wrapper")).not_to_contain_text("Missing history_dataset_id")
