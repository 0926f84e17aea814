"""The networks in ONNX Runtime Web."""

import numpy as np

from app.platform.libraries import library
from scanner.vision.arrays import Floats, Pixels
from scanner.vision.ink.networks import Network


class OnnxRuntimeWeb:
    def start_loading(self) -> None:
        library("reader")

    async def run(self, network: Network, levels: Pixels) -> Floats:
        tensor = await library("reader").runNetwork(network, np.ascontiguousarray(levels))
        tensor.data.assign_to(scores := np.empty(tuple(tensor.dims), np.float32))
        return scores
