"""Between PyTorch and the ONNX files in `weights`, whose normalisations are folded into convolutions."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

WEIGHTS = Path(__file__).parent / "weights"
KERNEL_SIZE = 0.06  # root mean square. A normalised kernel learns by the share of its size that a step is.


def export(network: nn.Module, example: Tensor, free_axes: dict[int, str], file: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (example,),
        str(file),
        opset_version=13,
        dynamo=False,
        input_names=["levels"],
        output_names=["scores"],
        dynamic_axes={
            "levels": free_axes,
            "scores": {axis: f"{name} of scores" for axis, name in free_axes.items()},
        },
    )


def meet_halfway(earlier: onnx.ModelProto, file: Path) -> None:
    """A resumed run learns some examples by heart. Halfway back, it reads better than at either end."""
    model = onnx.load(file)
    for old, new in zip(earlier.graph.initializer, model.graph.initializer, strict=True):
        if new.data_type == onnx.TensorProto.FLOAT:
            mean = (onnx.numpy_helper.to_array(old) + onnx.numpy_helper.to_array(new)) / 2
            new.CopyFrom(onnx.numpy_helper.from_array(mean, new.name))
    onnx.save(model, file)


@torch.no_grad()
def resume(network: nn.Module, examples: Tensor, file: Path) -> None:
    """Makes the network compute what the file does. Its normalisations are fitted to the examples."""
    graph = onnx.load(file).graph
    arrays = {array.name: torch.tensor(onnx.numpy_helper.to_array(array)) for array in graph.initializer}
    convolutions = (
        [arrays[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"
    )
    unfolded: list[tuple[Tensor, Tensor]] = []

    def load(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if isinstance(layer, nn.Conv2d):
            kernel, bias = next(convolutions)
            scale = KERNEL_SIZE / kernel.square().mean((1, 2, 3)).sqrt().clamp(min=1e-9)
            if layer.bias is None:
                unfolded.append((bias, scale))
                layer.weight.copy_(kernel * scale[:, None, None, None])
            else:
                layer.weight.copy_(kernel)
                layer.bias.copy_(bias)
        elif isinstance(layer, nn.BatchNorm2d):
            bias, scale = unfolded.pop()
            variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
            folded = {"weight": (variance + layer.eps).sqrt() / scale, "bias": mean / scale + bias}
            layer.load_state_dict(folded | {"running_mean": mean, "running_var": variance}, strict=False)

    hooks = [layer.register_forward_pre_hook(load) for layer in network.modules()]
    network.eval()(examples)
    for hook in hooks:
        hook.remove()
