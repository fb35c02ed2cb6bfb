"""The suite as an administrator gets it: from a Tool Shed into a clean Galaxy, with every job sent to Pulsar."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from bioblend.toolshed import ToolShedInstance
from histories import History
from instance import ROOT, galaxy, job_settings
from processes import free_port, wait_for
from programs import AT_ONCE, planemo
from serve import WORKFLOWS, WRAPPERS, add_workflows
from services import REPOSITORY, pulsar, tool_shed
from tool_tests import passed_job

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
            wait_for(lambda: len(installed_tools(server)) == len(TOOLS), "the installed tools to load")
            yield SimpleNamespace(server=server, folder=folder)


def installed_tools(server):
    """Each tool's full id, by its short one."""
    return {tool["id"].split("/")[-2]: tool["id"] for tool in server.tools.get_tools() if "/repos/" in tool["id"]}


@pytest.fixture(scope="module")
def jobs(site, request):
    """For each tool that is selected, the future job of its first test, which needs no built-in data."""
    own = [item for item in request.session.items if item.module is request.module and "jobs" in item.fixturenames]
    tools, ids = [item.callspec.params["tool"] for item in own], installed_tools(site.server)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        yield {tool: pool.submit(passed_job, site.server, ids[tool], 0) for tool in tools}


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
    assert used == {full for short, full in installed_tools(site.server).items() if short != "sitesift_compare"}


def test_data_tables_are_installed(site):
    tables = {table["name"] for table in site.server.tool_data.get_data_tables()}
    assert tables >= {"all_fasta", "twobit", "sitesift_motifs", "sitesift_networks", "sitesift_regulons"}
