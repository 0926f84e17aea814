"""One set of checks for both sides of each platform part."""

import ast
import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import pytest

from tests.scanner.commands import ROOT
from tests.scanner.web.app import contract
from tests.scanner.web.app.worker import installed, run_python

# How far what each gives may differ from side to side.
CHECKS = {"codecs": 0, "networks": 1e-2, "qr_codec": 0, "solver": 0, "executor": 0, "opencv": 1}


def natively(part):
    with ThreadPoolExecutor(1) as thread:  # Playwright has an event loop on this one
        return thread.submit(asyncio.run, getattr(contract, f"check_{part}")()).result()


@pytest.mark.parametrize("part", [part for part in CHECKS if part != "opencv"])
def test_the_native_side_passes_the_checks(part):
    natively(part)  # which asserts


@pytest.mark.app
def test_the_browser_s_side_passes_the_same_checks_with_the_same_results(app):
    page = installed(app.page)
    run_python(page, "import json, worker\nfor part in ('reader', 'solver'): await worker.load(part)")
    run_python(page, Path(contract.__file__).read_text(encoding="utf-8"))
    for part, error in CHECKS.items():
        results = json.loads(run_python(page, f"json.dumps(await check_{part}())"))
        assert results == [pytest.approx(list(row), abs=error) for row in natively(part)], part


def test_the_app_has_all_of_opencv_that_the_reader_uses_with_its_own_constants():
    stand_in = ast.parse((ROOT / "app" / "platform" / "opencv.py").read_bytes()).body
    defined = {node.name for node in stand_in if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    lines = (ast.unparse(node) for node in stand_in)
    constants = {}
    exec("\n".join(line for line in lines if re.match(r"[A-Z][A-Z\d_, ]+ =", line)), {}, constants)
    sources = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "scanner").rglob("*.py"))
    assert set(re.findall(r"cv2\.(\w+)", sources)) - defined - constants.keys() == {"aruco"}
    assert constants == {name: getattr(cv2, name) for name in constants}
