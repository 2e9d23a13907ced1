PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint lint-page bench picture

run: export WARDOOR_WEB_PORT ?= 8222
run: .venv/has-server
	@$(BIN)/wardoor serve --data data --hostkeys hostkeys $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -q -n 3 $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	shellcheck examples/*.sh .ci/run

lint-page: node_modules
	npm run --silent lint

node_modules: package.json
	npm install --silent --no-audit --no-fund
	@touch $@

bench: .venv/has-test
	$(BIN)/python -m tests.bench $(ARGS)

picture: .venv/has-dev
	$(BIN)/python -m tests.pictures $(ARGS)

# Why that Python will not do, in code that any Python can run.
UNFIT = $(shell $(PYTHON) -c 'import sys, sqlite3; sys.stdout.write( \
	"wardoor needs Python 3.11 or later, and this is " + sys.version.split()[0] \
	if sys.version_info < (3, 11) else \
	"wardoor needs a Python with SQLite 3.37 or later, and this has " + sqlite3.sqlite_version \
	if sqlite3.sqlite_version_info < (3, 37) else "")' 2>/dev/null \
	|| echo "wardoor needs Python 3.11 or later with sqlite3, and $(PYTHON) is not one")

$(BIN)/pip:
	$(if $(UNFIT),$(error $(UNFIT); name another with PYTHON=))
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/has-server: EXTRAS :=
.venv/has-test: EXTRAS := [test]
.venv/has-dev: EXTRAS := [test,dev]
.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.$(EXTRAS)'
	@touch $@
