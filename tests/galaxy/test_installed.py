"""The suite as an administrator gets it: from a Tool Shed into a clean Galaxy, with every job sent to Pulsar."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from bioblend.toolshed import ToolShedInstance
from histories import History
from instance import ROOT, galaxy, job_settings
from processes import PROGRAMS, free_port, wait_for
from programs import AT_ONCE, output_of, passed_tests, planemo
from serve import WORKFLOWS, WRAPPERS, add_workflows
from services import REPOSITORY, pulsar, tool_shed

TOOLS = [f"sitesift_{path.stem}" for path in WRAPPERS]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    name, owner = REPOSITORY["name"], REPOSITORY["owner"]
    with tool_shed(folder / "shed") as (shed, key), pulsar(folder / "pulsar") as remote:
        planemo("shed_create", "--shed_target", shed, "--shed_key", key, ".")
        [revision] = ToolShedInstance(shed).repositories.get_ordered_installable_revisions(name, owner)

        sheds = folder / "sheds.xml"
        sheds.write_text(f'<tool_sheds><tool_shed name="local" url="{shed}"/></tool_sheds>')
        jobs = job_settings(folder / "galaxy")
        jobs["runners"]["pulsar"] = {"load": "galaxy.jobs.runners.pulsar:PulsarRESTJobRunner"}
        jobs["execution"]["environments"]["remote"] = remote
        jobs["tools"] = [{"id": tool, "environment": "remote"} for tool in TOOLS]
        with galaxy(folder / "galaxy", free_port(), [], tool_sheds_config_file=str(sheds), job_config=jobs) as server:
            assert not installed_tools(server)
            server.toolshed.install_repository_revision(shed, name, owner, revision)
            wait_for(lambda: len(installed_tools(server)) == len(TOOLS), "the installed tools to load", 120)
            yield SimpleNamespace(server=server, folder=folder)


def installed_tools(server):
    """Each tool's full id, by its short one."""
    return {tool["id"].split("/")[-2]: tool["id"] for tool in server.tools.get_tools() if "/repos/" in tool["id"]}


def first_test_job(site, tool):
    """Run an installed tool's first test, which needs no built-in data, and give its job."""
    report, server = site.folder / f"{tool}.json", site.server
    connection = ["--galaxy-url", server.base_url, "--key", server.key, "--admin-key", server.key]
    test = ["--tool-id", installed_tools(server)[tool], "--test-index=0", "--output-json", report]
    try:
        output_of(PROGRAMS / "galaxy-tool-test", *connection, *test)
    finally:
        passed = passed_tests(report)  # which says more than the exit status
    return passed[0]["job"]


@pytest.fixture(scope="module")
def jobs(site, request):
    """The future job of each tool whose test is selected."""
    tools = [item.callspec.params["tool"] for item in request.session.items if "jobs" in item.fixturenames]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {tool: pool.submit(first_test_job, site, tool) for tool in tools}


@pytest.mark.parametrize("tool", TOOLS)
def test_installed_tool_passes_on_pulsar_without_galaxys_folders(site, jobs, tool):
    command = jobs[tool].result()["command_line"]
    assert f"python '{site.folder}/pulsar/staging/" in command
    assert f"{site.folder}/galaxy" not in command
    assert str(ROOT) not in command


def test_workflows_find_the_installed_tools(site):
    add_workflows(site.server)
    forms = [History(site.server).workflow_form(workflow) for workflow in site.server.workflows.get_workflows()]
    used = {step["id"] for form in forms for step in form["steps"] if step["step_type"] == "tool"}
    assert len(forms) == len(WORKFLOWS)
    assert used == set(installed_tools(site.server).values())


def test_data_tables_are_installed(site):
    tables = {table["name"] for table in site.server.tool_data.get_data_tables()}
    assert tables >= {"all_fasta", "twobit", "sitesift_motifs", "sitesift_networks", "sitesift_regulons"}
