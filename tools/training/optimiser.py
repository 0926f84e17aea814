"""Muon for the hidden convolutions, AdamW for the rest. In a short run, Muon learns sooner."""

import torch
from torch import nn

WARM_UP_SHARE = 0.03
WEIGHT_DECAY = 0.05
LARGEST_GRADIENT = 5.0


class Optimiser:
    """The rate rises quickly, then falls in a straight line to nothing."""

    def __init__(self, network: nn.Module, rate: float) -> None:
        self._network, self._rate = network, rate
        hidden = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)][1:-1]
        self._kernels = [layer.weight for layer in hidden if layer.kernel_size != (1, 1)]
        # Muon takes only matrices. These share their memory with the kernels.
        self._matrices = [_as_matrix(kernel.detach()) for kernel in self._kernels]
        others = [p for p in network.parameters() if all(p is not kernel for kernel in self._kernels)]
        self._parts: tuple[torch.optim.Optimizer, ...] = (
            torch.optim.Muon(self._matrices, rate, WEIGHT_DECAY, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, rate, weight_decay=0.01),
        )

    def step(self, loss: torch.Tensor, progress: float) -> None:
        """`progress` runs from 0 to 1."""
        self._network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self._network.parameters(), LARGEST_GRADIENT)
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)
        for part in self._parts:
            for group in part.param_groups:
                group["lr"] = self._rate * min(progress / WARM_UP_SHARE, 1 - progress)
            part.step()


def _as_matrix(kernel: torch.Tensor) -> torch.Tensor:
    """A view, which raises unless the kernel is stored channels last."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
