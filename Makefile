PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench picture

run: .venv/has-server
	@$(BIN)/wardoor serve --data data --hostkeys hostkeys $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -q -n 3 $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/has-test
	$(BIN)/python -m tests.bench $(ARGS)

picture: .venv/has-dev
	$(BIN)/python -m tests.pictures $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-server: EXTRAS :=
.venv/has-test: EXTRAS := [test]
.venv/has-dev: EXTRAS := [test,dev]
.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.$(EXTRAS)'
	@touch $@
