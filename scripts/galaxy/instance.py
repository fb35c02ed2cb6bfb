"""A single-user Galaxy from the PyPI packages, with all of its state in one folder."""

import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import requests
import yaml
from bioblend.galaxy import GalaxyInstance
from processes import HOST, running

ROOT = Path(__file__).resolve().parents[2]
TOOL_PROGRAMS = ROOT / ".galaxy/tools/bin"
USER = "user@example.org"
SLOTS = 2
JOBS = 3  # at once; a job spends part of its time waiting for the worker that reads its outputs
COLLECTION_TOOLS = (
    *("build_list_1.2.0", "extract_dataset", "filter_failed_collection_1.1.0", "filter_empty_collection_1.1.0"),
    *("filter_from_file_1.1.0", "relabel_from_file", "sort_collection_list", "merge_collection", "apply_rules"),
)


def write_yaml(path: Path, content: Any) -> str:
    path.write_text(yaml.safe_dump(content))
    return str(path)


def tool_environment(folder: Path) -> list[dict[str, Any]]:
    """Dependency resolvers that answer the requirement `python` with the environment of pinned PyPI packages."""
    version = folder / "dependencies/python/pinned"
    version.mkdir(parents=True, exist_ok=True)
    (version / "env.sh").write_text(f'export PATH="{TOOL_PROGRAMS}:$PATH"\n')
    if not (default := version.with_name("default")).exists():
        default.symlink_to(version.name)
    return [{"type": "galaxy_packages", "versionless": True, "base_path": str(version.parents[1])}]


def job_settings(folder: Path) -> dict[str, Any]:
    """Jobs run on this machine and share their compiled kernels."""
    variables = [{"name": "NUMBA_CACHE_DIR", "value": str(folder / "numba")}]
    return {
        "runners": {"local": {"load": "galaxy.jobs.runners.local:LocalJobRunner", "workers": JOBS}},
        "execution": {
            "default": "local",
            "environments": {"local": {"runner": "local", "local_slots": SLOTS, "env": variables}},
        },
    }


def _database(path: Path) -> str:
    """On a busy machine, SQLite's five seconds of waiting for a lock would fail jobs."""
    return f"sqlite:///{path}?isolation_level=IMMEDIATE&timeout=120"


def _settings(folder: Path, url: str, tools: Sequence[Path]) -> dict[str, Any]:
    bundled = Path(str(files("galaxy.tools"))) / "bundled"
    sections = {
        "Get Data": [bundled / "data_source/upload.xml"],
        "sitesift": tools,
        "Collection Operations": [bundled.with_name(f"{name}.xml") for name in COLLECTION_TOOLS],
    }
    panel = [
        {"type": "section", "id": name, "name": name, "items": [{"type": "tool", "file": str(tool)} for tool in own]}
        for name, own in sections.items()
    ]
    # Galaxy's own lists of Tool Sheds and data tables would make it contact other hosts.
    (folder / "sheds.xml").write_text("<tool_sheds/>")
    (folder / "tables.xml").write_text("<tables/>")
    (folder / "allowlist.txt").write_text("sitesift_\n")  # the tools whose ids start so may show their HTML
    return {
        "data_dir": str(folder / "data"),
        "database_connection": _database(folder / "data/universe.sqlite"),
        "amqp_internal_connection": f"sqlalchemy+{_database(folder / 'data/control.sqlite')}",
        "celery_conf": {"result_backend": f"db+{_database(folder / 'data/results.sqlite')}"},
        "galaxy_infrastructure_url": url,
        "virtual_env": sys.prefix,
        "single_user": USER,
        "admin_users": USER,
        "bootstrap_admin_api_key": secrets.token_hex(),
        "tool_path": str(bundled),
        "tool_config_file": write_yaml(folder / "tools.yml", {"items": panel}),
        "tool_sheds_config_file": str(folder / "sheds.xml"),
        "tool_data_table_config_path": str(folder / "tables.xml"),
        "sanitize_allowlist_file": str(folder / "allowlist.txt"),
        "job_config": job_settings(folder),
        "dependency_resolvers": tool_environment(folder),
        "metadata_strategy": "directory_celery",  # a warm worker spares every job the import of Galaxy
        "enable_celery_tasks": True,
        "builds_file_path": str(Path(__file__).with_name("builds.tsv")),
        "calculate_dataset_hash": "never",
        "log_level": "INFO",
        **dict.fromkeys(("conda_auto_init", "involucro_auto_init", "enable_mulled_containers"), False),
    }


@contextmanager
def galaxy(folder: Path, port: int, tools: Sequence[Path], **changes: Any) -> Iterator[GalaxyInstance]:
    """Start Galaxy with these wrappers and any `changes` to its settings, and give its user's connection."""
    (folder / "data").mkdir(parents=True, exist_ok=True)
    url = f"http://{HOST}:{port}"
    settings = _settings(folder, url, tools) | changes
    variables = {"GALAXY_CONFIG_FILE": write_yaml(folder / "galaxy.yml", {"galaxy": settings})}
    worker = ["celery", "--app=galaxy.celery", "worker", "--pool=threads", "--concurrency=2", "--loglevel=info"]
    worker += ["--queues=galaxy.internal,galaxy.external"]
    with (
        running(["galaxy-web", "--bind", f"{HOST}:{port}"], folder / "galaxy.log", variables, "Uvicorn running"),
        running(worker, folder / "celery.log", variables, " ready."),
    ):
        requests.get(url, timeout=600).raise_for_status()  # the first visit makes the single user
        yield connection(folder)


def connection(folder: Path) -> GalaxyInstance:
    """The user's connection to the Galaxy that is running in this folder."""
    settings = yaml.safe_load((folder / "galaxy.yml").read_text())["galaxy"]
    url = settings["galaxy_infrastructure_url"]
    users = GalaxyInstance(url, settings["bootstrap_admin_api_key"]).users
    [user] = users.get_users()
    return GalaxyInstance(url, users.get_or_create_user_apikey(user["id"]))
