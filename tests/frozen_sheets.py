"""Blank sheets as each layout was released, and what they were printed from."""

import json
from pathlib import Path

import pytest

from templates.town.loader import template_from_json

_ROOT = Path(__file__).parent / "frozen" / "sheets"
FOLDERS = {1: _ROOT, 2: _ROOT / "layout-2", 3: _ROOT / "layout-3"}


def frozen_sheets(*versions):
    return [
        pytest.param(
            {
                **entry,
                "version": version,
                "template": template_from_json(entry["template"]),
                "pdf": (FOLDERS[version] / f"{name}.pdf").read_bytes(),
            },
            id=f"{version}-{name}",
        )
        for version in versions or FOLDERS
        for name, entry in json.loads((FOLDERS[version] / "index.json").read_text()).items()
    ]
