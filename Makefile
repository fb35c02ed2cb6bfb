# Every target installs what it needs under .venv and .galaxy; only Python 3.11 or newer must be there.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements.txt

.PHONY: demo check test bench

demo: .venv/installed  ## Run every tool on the bundled data
	$(BIN)/sitesift demo --out demo-out --overwrite

check: .venv/installed-dev  ## The quick part of `make test`
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n 2

test: check test-galaxy  ## Everything that CI runs

bench: .venv/installed-bench  ## The scan engine beside lightmotif; GENOME=file.fa to scan real DNA
	$(BIN)/python benchmarks/engine.py $(if $(GENOME),--genome $(GENOME))

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/installed: setup.cfg requirements.txt | $(BIN)/uv
	$(INSTALL) -e .
	touch $@

.venv/installed-%: setup.cfg requirements.txt | $(BIN)/uv
	$(INSTALL) -e '.[$*]'
	touch $@

include galaxy.mk
