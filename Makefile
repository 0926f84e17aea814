# Each target makes the environment that it needs, in .venv. Only Python 3.11 or later is required.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint install-check clean

demo: .venv/has-product
	mkdir -p build
	$(BIN)/sheetgen sheet -o build/sheet.pdf
	$(BIN)/scanner score samples/photos

test: .venv/has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: .venv/has-test .venv/has-lint .venv/has-train
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

install-check: .venv/has-test
	$(BIN)/python -m tools.install_check

clean:
	rm -rf .venv build

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
