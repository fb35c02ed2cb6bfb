"""The tests that come with the wrappers and workflows, run by planemo."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from galaxy.tool_util.parser import get_tool_source
from programs import AT_ONCE, passed_tests, planemo
from serve import WORKFLOWS, WRAPPERS


def declared_tests(path):
    if path in WORKFLOWS:
        return yaml.safe_load(path.with_name(f"{path.stem}-tests.yml").read_text())
    return get_tool_source(str(path)).root.findall("tests/test")


@pytest.fixture(scope="module")
def reports(server, tmp_path_factory, request):
    """The future report of each wrapper and workflow whose test is selected."""
    paths = [item.callspec.params["path"] for item in request.session.items if item.module is request.module]
    folder = tmp_path_factory.mktemp("planemo")
    connection = ["--galaxy_url", server.base_url, "--galaxy_admin_key", server.key, "--galaxy_user_key", server.key]

    def test(path):
        report = folder / f"{path.name}.json"
        outputs = ["--test_output_json", report, "--test_output", report.with_suffix(".html")]
        try:
            planemo("test", "--engine=external_galaxy", "--no_shed_install", *connection, *outputs, path)
        finally:
            passed = passed_tests(report)  # which says more than planemo's exit status
        return passed

    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {path: pool.submit(test, path) for path in paths}


@pytest.mark.parametrize("path", WRAPPERS + WORKFLOWS, ids=lambda path: path.name)
def test_passes_its_tests(reports, path):
    assert len(reports[path].result()) == len(declared_tests(path)) > 0
