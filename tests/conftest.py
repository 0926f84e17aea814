import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def needed(found, what):
    if found:
        return found
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and no test may skip in CI")
    pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("WELCOME_DATA", ROOT.parent / "shared"))
    return needed((folder / "handwriting").is_dir() and folder, "the public data sets (set WELCOME_DATA)")


@pytest.fixture(scope="session")
def tesseract():
    return needed(shutil.which("tesseract"), "Tesseract on PATH")


@pytest.fixture(scope="session")
def chromium():
    return needed(shutil.which("chromium") or shutil.which("chromium-browser"), "chromium on PATH")


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
