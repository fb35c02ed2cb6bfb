"""The tests that come with the workflows, run by planemo."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from programs import AT_ONCE, planemo
from serve import WORKFLOWS


def passed_tests(report):
    """The records in a test report, each of which must have passed."""
    tests = json.loads(report.read_text())["tests"] if report.exists() else []
    failures = {
        test["id"]: [test["data"].get(key) for key in ("status", "execution_problem", "output_problems")]
        for test in tests
        if test["data"]["status"] != "success"
    }
    assert not failures, json.dumps(failures, indent=1)
    return tests


@pytest.fixture(scope="module")
def reports(server, tmp_path_factory, request):
    """The future report of each workflow whose test is selected."""
    paths = [item.callspec.params["path"] for item in request.session.items if item.module is request.module]
    folder = tmp_path_factory.mktemp("planemo")
    connection = ["--galaxy_url", server.base_url, "--galaxy_admin_key", server.key, "--galaxy_user_key", server.key]
    options = ["--engine=external_galaxy", "--no_shed_install", "--simultaneous_uploads", "--polling_backoff=1"]

    def test(path):
        report = folder / f"{path.name}.json"
        outputs = ["--test_output_json", report, "--test_output", report.with_suffix(".html")]
        try:
            planemo("test", *options, *connection, *outputs, path)
        finally:
            passed = passed_tests(report)  # which says more than planemo's exit status
        return passed

    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {path: pool.submit(test, path) for path in paths}


@pytest.mark.parametrize("path", WORKFLOWS, ids=lambda path: path.name)
def test_passes_its_tests(reports, path):
    declared = yaml.safe_load(path.with_name(f"{path.stem}-tests.yml").read_text())
    assert len(reports[path].result()) == len(declared) > 0
