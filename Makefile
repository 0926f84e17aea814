# Each target makes the environment that it needs, in .venv. Only Python 3.11 to 3.14 is required,
# and for `lint`, `app` and `test-app` Node.
# Recipes use nothing but Python and npm, so that they mean the same to a Unix shell and to cmd.exe.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
SCRIPTS := Scripts
else
PYTHON ?= python3
SCRIPTS := bin
endif
VENV := ".venv/$(SCRIPTS)/python"
TOUCH := $(PYTHON) -c "import pathlib, sys; pathlib.Path(sys.argv[1]).touch()"

# Between them, these use every dependency.
OLDEST_TESTS := \
	tests/templates/files/test_text.py \
	tests/templates/tournament/test_roster.py \
	tests/sheetgen/sheet/test_codes.py \
	tests/sheetgen/cli \
	tests/scanner/rules/test_audit.py \
	tests/scanner/vision/test_files.py \
	tests/scanner/vision/test_frozen_photos.py \
	tests/scanner/cli/test_commands.py \
	tests/scanner/web/test_score_route.py \
	tests/scanner/web/test_server.py

.PHONY: demo app test test-app lint install-check oldest clean

demo: .venv/has-product
	$(VENV) -c "import os; os.makedirs('build', exist_ok=True)"
	$(VENV) -m sheetgen sheet -o build/sheet.pdf
	$(VENV) -m scanner score samples/photos

test: .venv/has-test
	$(VENV) -m pytest --numprocesses auto --maxprocesses 4

app: .venv/has-product node_modules/.package-lock.json
	$(VENV) -m app.builder

test-app: app .venv/has-test
	$(VENV) -m pytest --numprocesses auto --maxprocesses 4 -m app

lint: .venv/has-test .venv/has-lint .venv/has-train node_modules/.package-lock.json
	$(VENV) -m ruff check
	$(VENV) -m ruff format --check
	".venv/$(SCRIPTS)/lint-imports"
	$(VENV) -m mypy
	$(VENV) -m tools.check_scripts

install-check: .venv/has-test
	$(VENV) -m tools.install_check

# A quick pass with each dependency at the lowest version that pyproject.toml allows.
oldest: .venv/has-test
	$(VENV) -m uv venv --quiet --clear --python $(VENV) build/oldest
	$(VENV) -m uv pip install --quiet --python build/oldest --resolution lowest-direct -r pyproject.toml
	$(VENV) -m uv pip install --quiet --python build/oldest --editable . httpx hypothesis pytest pytest-xdist
	"build/oldest/$(SCRIPTS)/python" -m pytest --quiet --numprocesses auto --maxprocesses 4 $(OLDEST_TESTS)

clean:
	$(PYTHON) -c "import shutil; [shutil.rmtree(folder, ignore_errors=True) for folder in ('.venv', 'build', 'node_modules')]"

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-product: pyproject.toml | .venv/pyvenv.cfg
	$(VENV) -m pip install --quiet --editable .
	$(TOUCH) $@

.venv/has-%: pyproject.toml | .venv/pyvenv.cfg
	$(VENV) -m pip install --quiet --editable ".[$*]"
	$(TOUCH) $@
