"""The tests that are written in the wrappers, run by Galaxy's own test client."""

from galaxy.tool_util.verify.interactor import GalaxyInteractorApi, verify_tool
from processes import wait_for


class Client(GalaxyInteractorApi):
    def wait_for(self, func, what="a tool test", **_):
        """Galaxy's client asks four times a second, and answering that takes more time than the jobs do."""
        wait_for(lambda: func() is not None, what)


def passed_job(server, tool_id, index):
    """Run one test of a tool, which must pass, and give its job."""
    client = Client(galaxy_url=server.base_url, api_key=server.key, master_api_key=server.key)
    records = []
    verify_tool(tool_id, client, test_index=index, register_job_data=records.append, no_history_cleanup=True)
    [record] = records
    assert record["status"] == "success", record
    return record.get("job")
