"""Write a trained network into the package, with 8-bit weights: a quarter the size, and twice as fast.

python -m tools.training.ship numbers --examples build/examples
"""

from pathlib import Path

import click
import numpy as np
import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static

from scanner.vision.arrays import Floats
from scanner.vision.ink.networks import MODELS
from tools.training.records import stored
from tools.training.tasks import TASKS
from tools.training.weights_file import WEIGHTS

EXAMPLES = 500  # from which the range of each layer is taken
EXACT = ("pen",)  # in 8 bits it is hardly faster, and its map is worse


class _Examples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, name: str, examples: Path) -> None:
        task, rng = TASKS[name], np.random.default_rng(0)
        records = stored(examples / f"{name}.bin", task.record)
        rows = rng.integers(len(records), size=EXAMPLES)
        self._pictures = (task.show(records[row], rng)[0] for row in rows)

    def get_next(self) -> dict[str, Floats] | None:
        picture = next(self._pictures, None)
        return None if picture is None else {"levels": picture.transpose(2, 0, 1)[None].astype(np.float32)}


def ship(name: str, examples: Path, weights: Path, models: Path) -> None:
    file, model = models / f"{name}.onnx", onnx.load(weights / f"{name}.onnx")
    if name not in EXACT:
        nodes = list(model.graph.node)
        last = max(index for index, node in enumerate(nodes) if node.op_type == "Conv")
        quantize_static(
            model,
            file,
            _Examples(name, examples),
            QuantFormat.QOperator,
            nodes_to_quantize=[node.name for node in nodes[:last]],  # the last layer's small chances count
            per_channel=True,
            reduce_range=True,  # else the sums overflow on some processors, which would then read otherwise
            activation_type=QuantType.QUInt8,
            weight_type=QuantType.QInt8,
        )
        model = onnx.load(file)
    _take_bytes(model.graph)
    onnx.save(model, file)


def _take_bytes(graph: onnx.GraphProto) -> None:
    """A picture is bytes already, and as floats would take four times the memory."""
    first = next(node for node in graph.node if "levels" in node.input)
    first.input[0] = "floats"
    graph.node.insert(0, onnx.helper.make_node("Cast", ["levels"], ["floats"], to=onnx.TensorProto.FLOAT))
    graph.input[0].type.tensor_type.elem_type = onnx.TensorProto.UINT8


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True, type=click.Choice(list(TASKS)))
@click.option("--examples", type=click.Path(exists=True, path_type=Path), required=True)
def main(names: tuple[str, ...], examples: Path) -> None:
    for name in names:
        ship(name, examples, WEIGHTS, MODELS)


if __name__ == "__main__":
    main()
