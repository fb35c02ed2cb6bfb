"""Bring the workflows up to date with the wrappers, and write their variants for built-in genomes.

A workflow opens with warnings unless each step states every field of its tool. And a workflow's user cannot switch a
step from the history's genome to a built-in one, so that takes a second workflow.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from galaxy.tool_util.parser import get_tool_source
from instance import ROOT

FOLDER = ROOT / "workflows"
BUILT_IN = "-built-in"
NUMBERS = {"integer": int, "float": float}


class Dumper(yaml.SafeDumper):
    """Writes text of several lines as a block, and never an alias."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def name_of(field: Any) -> str:
    return field.get("name") or field.get("argument").lstrip("-").replace("-", "_")


def default_of(param: Any) -> Any:
    kind, value = param.get("type"), param.get("value")
    if kind == "select":
        selected = [option.get("value") for option in param.findall("option") if option.get("selected") == "true"]
        return (selected if param.get("multiple") else selected[0]) if selected else None
    if kind == "boolean":
        return param.get("checked") == "true"
    return NUMBERS.get(kind, str)(value) if value else None


def completed(state: dict[str, Any], fields: Any) -> dict[str, Any]:
    """A step's state with the defaults of all the fields that it lacks, and without those that are gone."""
    full = {}
    for field in fields:
        if field.tag == "param":
            full[name_of(field)] = state.get(name_of(field), default_of(field))
        elif field.tag == "section":
            full[name_of(field)] = completed(state.get(name_of(field), {}), field)
        elif field.tag == "conditional":
            own = state.get(name_of(field), {})
            choice = completed(own, [field.find("param")])
            [value] = choice.values()
            full[name_of(field)] = choice | completed(own, field.find(f"when[@value='{value}']"))
    return full


def with_built_in_genome(workflow: dict[str, Any]) -> dict[str, Any]:
    def switched(part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        if part.get("genome") == {"$link": "Genome"}:
            return part | {"source": "all_fasta"}
        return {key: switched(value) for key, value in part.items()}

    genome = {
        "position": workflow["inputs"]["Genome"]["position"],
        "type": "text",
        "doc": "One of this server's genomes, of the same assembly as the coordinates.",
        "restrictOnConnections": True,
    }
    label = f"{workflow['label']} (built-in genome)"
    return switched(workflow) | {"label": label, "inputs": workflow["inputs"] | {"Genome": genome}}


def updated_files() -> Iterator[tuple[Path, str]]:
    for path in sorted(FOLDER.glob("*.gxwf.yml")):
        if BUILT_IN in path.name:
            continue
        workflow = yaml.safe_load(path.read_text())
        for step in workflow["steps"].values():
            wrapper = ROOT / "tools" / f"{step['tool_id'].removeprefix('sitesift_')}.xml"
            step["state"] = completed(step["state"], get_tool_source(str(wrapper)).root.find("inputs"))
        yield path, as_yaml(workflow)
        if "Genome" in workflow["inputs"]:
            heading = f"# Written from {path.name} by scripts/galaxy/update_workflows.py.\n"
            variant = path.with_name(path.name.replace(".gxwf", f"{BUILT_IN}.gxwf"))
            yield variant, heading + as_yaml(with_built_in_genome(workflow))


def as_yaml(workflow: dict[str, Any]) -> str:
    return yaml.dump(workflow, Dumper=Dumper, sort_keys=False, default_flow_style=None, width=110, allow_unicode=True)


if __name__ == "__main__":
    for path, text in updated_files():
        path.write_text(text)
