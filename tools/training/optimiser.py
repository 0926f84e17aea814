"""Muon for the hidden convolutions, AdamW for the rest. In a short run, Muon learns sooner.

PyTorch's own Muon works in bfloat16, which most processors must emulate.
"""

import torch
from torch import Tensor, nn

WARM_UP_SHARE = 0.03
WEIGHT_DECAY = 0.05
LARGEST_GRADIENT = 5.0
MOMENTUM = 0.95
NEWTON_SCHULZ, ROUNDS = (3.4445, -4.775, 2.0315), 4
STEP_SIZE = 0.2  # root mean square, as AdamW's steps have


class Optimiser:
    """The rate rises quickly, then falls in a straight line to nothing."""

    def __init__(self, network: nn.Module, rate: float) -> None:
        self._network, self._rate = network, rate
        hidden = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)][1:-1]
        self._momenta: dict[Tensor, Tensor] = {
            layer.weight: torch.zeros_like(layer.weight) for layer in hidden if layer.kernel_size != (1, 1)
        }
        others = [parameter for parameter in network.parameters() if parameter not in self._momenta]
        self._adam = torch.optim.AdamW(others, rate, weight_decay=0.01, fused=True)

    def step(self, loss: Tensor, progress: float) -> None:
        """`progress` runs from 0 to 1."""
        self._network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self._network.parameters(), LARGEST_GRADIENT)
        rate = self._adam.param_groups[0]["lr"] = self._rate * min(progress / WARM_UP_SHARE, 1 - progress)
        self._adam.step()
        with torch.no_grad():
            for kernel, momentum in self._momenta.items():
                assert kernel.grad is not None
                momentum.lerp_(kernel.grad, 1 - MOMENTUM)
                step = _orthogonal(kernel.grad.lerp(momentum, MOMENTUM).flatten(1))
                kernel.mul_(1 - rate * WEIGHT_DECAY)
                kernel.sub_(step.view(kernel.shape), alpha=rate * STEP_SIZE * max(step.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    """With all its singular values brought near 1."""
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(ROUNDS):
        square = matrix @ matrix.T
        matrix = linear * matrix + (cubic * square + quintic * square @ square) @ matrix
    return matrix
