# Galaxy from PyPI in .galaxy/server, and the tools' pinned requirements, without the library, in .galaxy/tools.
SERVER := .galaxy/server/bin
PORT ?= 8080

.PHONY: serve test-galaxy

serve: .galaxy/server/installed .galaxy/tools/installed  ## A Galaxy with the tools and workflows, on PORT
	$(SERVER)/python scripts/galaxy/serve.py --port $(PORT)

test-galaxy: .galaxy/server/installed .galaxy/tools/installed  ## Lint and test in a real Galaxy; ARGS go to pytest
	$(SERVER)/pytest -c tests/galaxy/pytest.ini -n 2 --dist loadgroup tests/galaxy $(ARGS)

.galaxy/server/installed: scripts/galaxy/requirements.txt
.galaxy/tools/installed: requirements.txt
.galaxy/server/installed .galaxy/tools/installed: | $(BIN)/uv
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python $(@D)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(@D)/bin/python -r $^
	touch $@
