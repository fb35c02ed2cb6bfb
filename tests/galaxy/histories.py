"""A user's work in a Galaxy history: upload, run, read."""

from history import NewHistory
from processes import wait_for


class History(NewHistory):
    def run(self, tool, inputs):
        """Start a tool. Gives its outputs by name: collections if it was mapped over one."""
        started = self.server.tools.run_tool(self.id, f"sitesift_{tool}", inputs)
        mapped = started["implicit_collections"]
        source, outputs = ("hdca", mapped) if mapped else ("hda", started["outputs"])
        return {output["output_name"]: {"src": source, "id": output["id"]} for output in outputs}

    def job_of(self, dataset):
        """The finished job that made a dataset."""
        self.wait()
        return self.server.jobs.show_job(self.server.datasets.show_dataset(dataset["id"])["creating_job"], True)

    def content(self, dataset):
        job = self.job_of(dataset)
        assert job["state"] == "ok", job["tool_stderr"]
        return self.server.datasets.download_dataset(dataset["id"])

    def workflow_form(self, workflow):
        """A workflow's run form. Neither it nor the editor may warn that the tools have changed."""
        address = f"{self.server.url}/workflows/{workflow['id']}/download"
        form, editor = (
            self.server.make_get_request(address, params={"style": style, "history_id": self.id}).json()
            for style in ("run", "editor")
        )
        assert not editor["upgrade_messages"], editor["upgrade_messages"]
        assert not form["has_upgrade_messages"] and not form["step_version_changes"], form["step_version_changes"]
        return form

    def invoke(self, workflow, inputs):
        """Start a workflow as its form does, which fills in the fields that are newer than the workflow."""
        return self.server.workflows.invoke_workflow(
            workflow["id"], inputs, history_id=self.id, inputs_by="name", allow_tool_state_corrections=True
        )

    def finish(self, invocation):
        """Wait for a workflow, none of whose jobs may fail. Gives its outputs by their labels."""

        def shown():
            return self.server.invocations.show_invocation(invocation["id"])

        wait_for(lambda: shown()["state"] not in ("new", "ready", "requires_materialization"), "the workflow's steps")
        self.wait()
        failed = [self.server.jobs.show_job(job["id"], True) for job in self.jobs() if job["state"] == "error"]
        assert not failed, [(job["tool_id"], job["stderr"]) for job in failed]
        assert shown()["state"] in ("scheduled", "completed"), shown()["messages"]
        assert {job["state"] for job in self.jobs()} <= {"ok", "skipped"}
        return shown()["outputs"]
