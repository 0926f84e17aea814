import os
import subprocess
import sys
import zlib

import numpy as np
import pytest

from scanner.vision.ink.networks import MODELS
from scanner.vision.ink.signs import SHAPES_FILE
from tests.scanner.vision.pictures import SAMPLES

WATCH = """
import os, sys
class Watch:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print("telemetry off:", os.environ.get("ORT_DISABLE_TELEMETRY"), file=sys.stderr)
sys.meta_path.insert(0, Watch())
"""
WAYS = {
    "python": "import scanner; scanner.read(sys.argv[1])",
    "command": "import runpy; sys.argv[1:1] = ['read']; runpy.run_module('scanner', run_name='__main__')",
}


@pytest.mark.parametrize("way", WAYS)
def test_telemetry_is_off_before_onnx_runtime_loads(way):
    plain = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", WATCH + WAYS[way], str(SAMPLES / "photos" / "ada.jpg")]
    result = subprocess.run(command, env=plain, capture_output=True, text=True, check=True)
    assert [line for line in result.stderr.splitlines() if "telemetry" in line] == ["telemetry off: 1"]


def test_the_space_of_shapes_belongs_to_the_shipped_network():
    with np.load(MODELS / SHAPES_FILE) as space:
        assert space["checksum"] == zlib.crc32((MODELS / "numbers.onnx").read_bytes())


def test_the_networks_stay_small():
    assert 0 < sum(file.stat().st_size for file in MODELS.iterdir()) < 10_000_000
