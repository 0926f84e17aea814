"""The three shipped networks, in ONNX Runtime."""

import os
import threading
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np

from scanner.vision.arrays import Floats, Pixels

Network = Literal["pen", "numbers", "marks"]

MODELS = Path(__file__).parent / "models"
BATCH = 16  # a larger batch is no faster, and its memory is never given back

_LOADING = threading.Lock()


@cache
def _loaded(network: Network) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = (
        "1"  # it is read when the library loads; its own switch comes too late
    )
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # photos are read side by side instead
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it would reserve a second block for each size of sheet
    return onnxruntime.InferenceSession(
        (MODELS / f"{network}.onnx").read_bytes(), options, ["CPUExecutionProvider"]
    )


def _session(network: Network) -> Any:
    with _LOADING:
        return _loaded(network)


@cache
def start_loading_networks() -> None:
    """They load while the first photo is decoded and searched."""
    threading.Thread(target=lambda: [*map(_session, get_args(Network))], name="networks").start()


def scores(network: Network, pictures: list[Pixels]) -> Floats:
    """Each picture is height × width × channels."""
    session, parts = _session(network), []
    for start in range(0, len(pictures), BATCH):
        batch = pictures[start : start + BATCH]
        levels = np.empty((len(batch), batch[0].shape[2], *batch[0].shape[:2]), np.float32)
        for planes, picture in zip(levels, batch, strict=True):
            planes[:] = picture.transpose(2, 0, 1)
        parts.append(session.run(None, {"levels": levels})[0])
    return np.concatenate(parts)
