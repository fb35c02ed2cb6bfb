"""A real Tool Shed and a real Pulsar on the loopback address."""

import secrets
from contextlib import contextmanager

import requests
import yaml
from instance import tool_environment, write_yaml
from processes import HOST, free_port, running
from programs import ROOT

REPOSITORY = yaml.safe_load((ROOT / ".shed.yml").read_text())


@contextmanager
def tool_shed(folder):
    """Its address, and the key of the account that owns the repository."""
    (folder / "tmp").mkdir(parents=True)
    port, admin_key, password, email = free_port(), secrets.token_hex(), secrets.token_hex(), "owner@example.org"
    url = f"http://{HOST}:{port}"
    settings = {
        "database_connection": f"sqlite:///{folder}/shed.sqlite",
        "file_path": str(folder / "repositories"),
        "new_file_path": str(folder / "tmp"),
        "hgweb_config_dir": str(folder),
        "tool_shed_url": url,
        "bootstrap_admin_api_key": admin_key,
    }
    variables = {"TOOL_SHED_CONFIG_FILE": write_yaml(folder / "shed.yml", {"tool_shed": settings})}
    command = ["uvicorn", "--factory", "tool_shed.webapp.fast_factory:factory", "--host", HOST, "--port", port]
    with running(command, folder / "shed.log", variables, "Uvicorn running"):
        account = ("users", {"username": REPOSITORY["owner"], "email": email, "password": password})
        categories = [("categories", {"name": name, "description": name}) for name in REPOSITORY["categories"]]
        for kind, body in (account, *categories):
            requests.post(f"{url}/api/{kind}", json=body, headers={"x-api-key": admin_key}).raise_for_status()
        yield url, requests.get(f"{url}/api/authenticate/baseauth", auth=(email, password)).json()["api_key"]


@contextmanager
def pulsar(folder):
    """The job environment with which a Galaxy sends this Pulsar every file of a job over HTTP."""
    folder.mkdir(parents=True)
    port, token = free_port(), secrets.token_hex()
    settings = {
        "staging_directory": str(folder / "staging"),
        "persistence_directory": str(folder / "state"),
        "private_token": token,
        "conda_auto_init": False,
        "managers": {"_default_": {"type": "queued_python", "num_concurrent_jobs": 2}},
        "dependency_resolution": {"resolvers": tool_environment(folder)},
    }
    write_yaml(folder / "app.yml", settings)
    (folder / "server.ini").write_text(f"[server:main]\nhost = {HOST}\nport = {port}\n[app:main]\napp_config = app.yml")
    with running(["pulsar-serve", "server.ini"], folder / "pulsar.log", {}, "Listening at"):
        yield {
            "runner": "pulsar",
            "url": f"http://{HOST}:{port}",
            "private_token": token,
            "default_file_action": "transfer",
            "dependency_resolution": "remote",
        }
