# Every target installs what it needs under .venv and .galaxy; only Python 3.11 or newer must be there.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements.txt
# The oldest and the newest that setup.cfg claims.
PYTHONS := 3.11 3.14

.PHONY: demo check test test-pythons bench

demo: .venv/installed  ## Run every tool on the bundled data
	$(BIN)/sitesift demo --out demo-out --overwrite

check: .venv/installed-dev  ## The quick part of `make test`
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n 2

test: check test-pythons test-galaxy  ## Everything that CI runs

test-pythons: $(PYTHONS:%=test-python-%)  ## Install the package and run its demo on each of PYTHONS

test-python-%: | $(BIN)/uv .pythons/%
	$(BIN)/uv pip install --quiet --python .pythons/$*/bin/python -r requirements.txt --reinstall-package sitesift .
	.pythons/$*/bin/sitesift demo --out .pythons/$*/demo-out --overwrite

# From conda-forge if micromamba is there. Otherwise uv finds that Python on this machine, or downloads it.
.PRECIOUS: .pythons/%
.pythons/%: | $(BIN)/uv
ifneq ($(shell command -v micromamba),)
	micromamba create --yes --quiet --prefix $(abspath $@) --override-channels --channel conda-forge python=$*
else
	$(BIN)/uv venv --quiet --python $* $@
endif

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
