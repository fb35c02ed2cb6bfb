"""Uploading files into a new Galaxy history."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bioblend.galaxy import GalaxyInstance
from bioblend.util import attach_file
from processes import wait_for

FINISHED = {"ok", "error", "paused", "failed_metadata", "discarded", "skipped"}
Reference = dict[str, str]  # a dataset or a collection, as tools take it as an input


class NewHistory:
    def __init__(self, server: GalaxyInstance, name: str = "test") -> None:
        self.server = server
        self.id = server.histories.create_history(name)["id"]

    def upload_all(self, named_paths: Sequence[tuple[str, Path]]) -> list[Reference]:
        fetched = self._fetch(named_paths, destination={"type": "hdas"})
        return [{"src": "hda", "id": dataset["id"]} for dataset in fetched["outputs"]]

    def upload_list(self, named_paths: Sequence[tuple[str, Path]], name: str = "list") -> Reference:
        fetched = self._fetch(named_paths, destination={"type": "hdca"}, collection_type="list", name=name)
        return {"src": "hdca", "id": fetched["output_collections"][0]["id"]}

    def jobs(self) -> list[dict[str, Any]]:
        return self.server.jobs.get_jobs(history_id=self.id)

    def wait(self) -> None:
        wait_for(lambda: all(job["state"] in FINISHED for job in self.jobs()), "the history's jobs")

    def _fetch(self, named_paths: Sequence[tuple[str, Path]], **target: Any) -> Any:
        elements = [{"src": "files", "name": name, "auto_decompress": True} for name, _ in named_paths]
        files = {f"files_{index}|file_data": attach_file(str(path)) for index, (_, path) in enumerate(named_paths)}
        payload = {"history_id": self.id, "targets": [{"elements": elements, **target}], **files}
        fetched = self.server.make_post_request(f"{self.server.url}/tools/fetch", payload, files_attached=True)
        self.wait()  # until then, Galaxy does not know the datatypes
        return fetched
