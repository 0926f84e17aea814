"""The three shipped networks, in ONNX Runtime."""

import os
import threading
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, Protocol, get_args

import numpy as np

from scanner.vision.arrays import Floats, Pixels
from templates.platforms import PlatformPart

Network = Literal["pen", "numbers", "marks"]

MODELS = Path(__file__).parent / "models"
BATCH = 16  # a larger batch is no faster, and its memory is never given back
# The networks share one block, of which only what is used counts. Growing one each takes half as much again.
ARENA = {"initial_chunk_size_bytes": 128 << 20, "max_dead_bytes_per_chunk": 64 << 10}


class Runtime(Protocol):
    def start_loading(self) -> None:
        """So that the networks load while the first photo is decoded and searched."""

    async def run(self, network: Network, levels: Pixels) -> Floats:
        """`levels` is pictures × channels × height × width."""


class OnnxRuntime:
    def __init__(self) -> None:
        self._sessions: dict[Network, Any] = {}
        self._loading = threading.Lock()
        self._one_sheet = threading.Lock()  # each one more would take memory that is never given back

    def start_loading(self) -> None:
        if not self._sessions:
            threading.Thread(target=lambda: [*map(self._session, get_args(Network))], name="networks").start()

    async def run(self, network: Network, levels: Pixels) -> Floats:
        with self._one_sheet if network == "pen" else nullcontext():
            return np.asarray(self._session(network).run(None, {"levels": levels})[0])

    def _session(self, network: Network) -> Any:
        with self._loading:
            if network not in self._sessions:
                self._sessions[network] = _loaded(network)
            return self._sessions[network]


def _loaded(network: Network) -> Any:
    onnxruntime = _library()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # photos are read side by side instead
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it would reserve a second block for each size of sheet
    options.add_session_config_entry("session.use_env_allocators", "1")
    return onnxruntime.InferenceSession(
        (MODELS / f"{network}.onnx").read_bytes(), options, ["CPUExecutionProvider"]
    )


@cache
def _library() -> Any:
    # It is read when the library loads; its own switch comes too late.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime as ort

    memory = ort.OrtMemoryInfo("Cpu", ort.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, ort.OrtMemType.DEFAULT)
    with suppress(RuntimeError):  # a program that calls us may have registered its own
        ort.create_and_register_allocator(memory, ort.OrtArenaCfg(ARENA))
    return ort


RUNTIME: PlatformPart[Runtime] = PlatformPart(OnnxRuntime())


async def scores(network: Network, pictures: list[Pixels]) -> Floats:
    """Each picture is height × width × channels."""
    parts = []
    for start in range(0, len(pictures), BATCH):
        batch = pictures[start : start + BATCH]
        levels = np.empty((len(batch), batch[0].shape[2], *batch[0].shape[:2]), np.uint8)
        for planes, picture in zip(levels, batch, strict=True):
            planes[:] = picture.transpose(2, 0, 1)
        parts.append(await RUNTIME.side.run(network, levels))
    return np.concatenate(parts)
