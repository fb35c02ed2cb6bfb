"""Planemo's linters, failing at the level of warnings."""

import re

from programs import planemo
from serve import WORKFLOWS, WRAPPERS
from update_workflows import updated_files

STRICTLY = ["--fail_level=warn", "--skip_file=tools/.lint_skip"]


def test_tools():
    # This linter does not follow the checkout's link to the library. test_repository runs it on the packed files.
    report = planemo("lint", *STRICTLY, "--skip=RequiredFilesExist", *WRAPPERS)
    assert report.count("Linting tool") == len(WRAPPERS)


def test_repository():
    # version_bumped asks the public Tool Shed for the last release, which needs the network.
    report = planemo("shed_lint", "--tools", *STRICTLY, "--skip=version_bumped", ".")
    assert report.count("Linting tool") == len(WRAPPERS)


def test_workflows():
    report = planemo("workflow_lint", "--iwc", "--fail_level=warn", "workflows")
    assert report.count("Tests appear structurally correct") == len(WORKFLOWS)


def test_reports_quote_no_output_whose_label_has_a_comma():
    # Galaxy's client would end the label there.
    assert [label for path in WORKFLOWS for label in re.findall(r'output="[^"]*,[^"]*"', path.read_text())] == []


def test_workflows_are_up_to_date():
    stale = [path.name for path, text in updated_files() if not path.exists() or path.read_text() != text]
    assert not stale, "run scripts/galaxy/update_workflows.py"
