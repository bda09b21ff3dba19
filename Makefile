# `make lab`, `make test` and `make docs` need only Python 3.11 or later. `make bundle` and `make lint` need Node too.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test docs test-lowest lint bundle

# On the PATH, `bnwidgets` can be run from JupyterLab's terminals and cells.
lab: .venv/has-lab
	PATH="$(CURDIR)/$(BIN):$$PATH" jupyter lab --LabApp.default_url=/lab/tree/notebooks/00-quick-start.ipynb --ServerApp.root_dir=. $(if $(filter 0,$(shell id -u)),--allow-root) $(ARGS)

test: .venv/has-test
	$(BIN)/pytest --numprocesses 2 --dist loadgroup $(ARGS)

docs: .venv/has-docs
	rm -rf docs/_site
	$(BIN)/sphinx-build --quiet --fail-on-warning docs docs/_site
	@echo "Open $(CURDIR)/docs/_site/index.html"

# What leans on other packages, with each at its lowest declared version and with Binder's kernel.
LOWEST_TESTS := bnwidgets tests/data tests/learning tests/model tests/widgets tests/drawing tests/views \
	tests/publish tests/naive_bayes $(wildcard tests/panels/*/test_view.py) tests/panels/test_in_step.py \
	tests/browser/test_hosts.py tests/browser/test_end_to_end.py

test-lowest: .venv/lowest/pins.txt
	.venv/lowest/bin/pytest --numprocesses 2 --dist loadgroup $(LOWEST_TESTS) $(ARGS)

.venv/lowest/pins.txt: .venv/has-lowest
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(@D)
	{ grep -oE '[a-z0-9-]+>=[0-9.]+' pyproject.toml | sed 's/>=/==/'; echo ipykernel==7.0.1; } > $@.new
	$(BIN)/uv pip install --quiet --python $(@D) --constraint $@.new --editable '.[test]' pygraphviz
	@mv $@.new $@

lint: .venv/has-test .venv/has-lint frontend/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd frontend && npm run --silent check

bundle: frontend/node_modules
	cd frontend && npm run --silent build

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@

frontend/node_modules: frontend/package-lock.json
	cd frontend && npm ci --silent
	@touch $@
