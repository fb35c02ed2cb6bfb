"""Start the copy of sitesift that lies beside this file."""

from pathlib import Path

from sitesift.cli.galaxy import run_job

run_job(Path(__file__).parent)
