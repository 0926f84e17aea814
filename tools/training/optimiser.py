"""Muon for the hidden convolutions, AdamW for the rest. On a few CPU hours, Muon learns sooner."""

import torch
from torch import nn

WARM_UP_SHARE = 0.03
WEIGHT_DECAY = 0.05


class Optimiser:
    """The rate rises quickly, then falls in a straight line to nothing."""

    def __init__(self, network: nn.Module, rate: float, steps: int) -> None:
        self._network = network
        self._kernels = [layer.weight for layer in network.modules() if isinstance(layer, nn.Conv2d)][1:-1]
        # Muon takes only matrices. These share their memory with the kernels.
        self._matrices = [_as_matrix(kernel.detach()) for kernel in self._kernels]
        others = [p for p in network.parameters() if all(p is not kernel for kernel in self._kernels)]
        self._parts = (
            torch.optim.Muon(self._matrices, rate, WEIGHT_DECAY, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, rate, weight_decay=0, fused=True),
        )

        def share(step: int) -> float:
            return min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps)

        self._schedules = [torch.optim.lr_scheduler.LambdaLR(part, share) for part in self._parts]

    def step(self, loss: torch.Tensor) -> None:
        self._network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self._network.parameters(), 5.0)
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)
        for part, schedule in zip(self._parts, self._schedules, strict=True):
            part.step()
            schedule.step()


def _as_matrix(kernel: torch.Tensor) -> torch.Tensor:
    """A view, which raises unless the kernel is stored channels last."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
