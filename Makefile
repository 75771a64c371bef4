PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run test test-js compile lint format

run: .venv/installed .venv/kernels
	$(BIN)/tsne-playground $(ARGS)

# The kernels compile while the linters run, and once, before the tests' servers need them.
test: .venv/testable .venv/kernels .venv/chromium .venv/nginx-and-firefox
	$(MAKE) --jobs=2 compile lint test-js
	$(BIN)/pytest --numprocesses=2 --dist=worksteal $(ARGS)

test-js: .venv/testable node_modules/installed
	$(BIN)/node --test --test-reporter=dot "tests/js/**/*.test.js"

compile: .venv/testable .venv/kernels
	$(BIN)/python -m tsne_playground.engine.warm_up

lint: .venv/testable node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/basedpyright
	$(BIN)/npx biome ci
	$(BIN)/npx tsc
	$(BIN)/node scripts/browsers/check.js assets/js assets/css
	$(BIN)/hadolint Dockerfile
	$(BIN)/check-jsonschema --builtin-schema vendor.compose-spec deploy/compose.yaml

format: .venv/testable node_modules/installed
	$(BIN)/ruff format
	$(BIN)/npx biome check --write

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"Python 3.11 or later is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/testable: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	touch $@ .venv/installed

node_modules/installed: package.json | .venv/testable
	$(BIN)/npm install
	touch $@

.venv/chromium: | .venv/testable
	sh scripts/install_chromium.sh
	touch $@

.venv/nginx-and-firefox: .venv/chromium
	sh scripts/install_nginx_and_firefox.sh
	touch $@

# numba does not notice when a helper that a cached kernel inlines has changed in another file.
.venv/kernels: $(addprefix engine/compute/,compiled.py crew.py simd.py vector_math.py) | $(BIN)/python
	rm -f engine/*/__pycache__/*.nb[ic]
	touch $@
