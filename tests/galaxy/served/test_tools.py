"""The tests that come with the wrappers, but for the first of each, which test_installed.py runs on Pulsar."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from galaxy.tool_util.parser import get_tool_source
from programs import AT_ONCE
from serve import WRAPPERS
from tool_tests import passed_job

TESTS = [
    (f"sitesift_{path.stem}", index)
    for path in WRAPPERS
    for index in range(1, len(get_tool_source(str(path)).root.findall("tests/test")))
]


@pytest.fixture(scope="module")
def jobs(server, request):
    """The future job of each test that is selected."""
    tests = [item.callspec.params["test"] for item in request.session.items if item.module is request.module]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {test: pool.submit(passed_job, server, *test) for test in tests}


@pytest.mark.parametrize("test", TESTS, ids="{0[0]}-{0[1]}".format)
def test_passes(jobs, test):
    jobs[test].result()
