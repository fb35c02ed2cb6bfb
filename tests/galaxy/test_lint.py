"""Planemo's linters, failing at the level of warnings."""

import pytest
from programs import planemo
from serve import WORKFLOWS, WRAPPERS

STRICTLY = ["--fail_level=warn", "--skip_file=tools/.lint_skip"]


def test_tools():
    # This linter does not follow the checkout's link to the library. test_repository runs it on the packed files.
    report = planemo("lint", *STRICTLY, "--skip=RequiredFilesExist", *WRAPPERS)
    assert report.count("Linting tool") == len(WRAPPERS)


def test_repository():
    # version_bumped asks the public Tool Shed for the last release, which needs the network.
    report = planemo("shed_lint", "--tools", *STRICTLY, "--skip=version_bumped", ".")
    assert report.count("Linting tool") == len(WRAPPERS)


@pytest.mark.parametrize("workflow", WORKFLOWS, ids=lambda path: path.name)
def test_workflow(workflow):
    assert "Tests appear structurally correct" in planemo("workflow_lint", "--fail_level=warn", workflow)
