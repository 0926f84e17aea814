"""The two networks."""

from torch import Tensor, nn

from scanner.vision.ink.crops import MARK_SIZE, NUMBER_SIZE
from scanner.vision.ink.spelling import ALPHABET
from templates.fields import MARK_KINDS


def _block(before: int, after: int, kernel: int | tuple[int, int] = 3, stride: int = 1) -> nn.Sequential:
    height, width = (kernel, kernel) if isinstance(kernel, int) else kernel
    padding = ((height - 1) // 2, (width - 1) // 2)
    convolution = nn.Conv2d(before, after, (height, width), stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int, kernel: int | tuple[int, int] = 3) -> None:
        super().__init__()
        self.block = _block(channels, channels, kernel)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.block(features)
        return features + change


def number_network() -> nn.Module:
    """From a field to a row of steps, left to right: scores for each symbol, then one for a correction."""
    return nn.Sequential(
        _block(1, 16, 6, 2),
        _block(16, 48, 4, 2),
        _Residual(48),
        _block(48, 96, 3, 2),
        _Residual(96),
        _Residual(96),
        nn.Conv2d(96, 192, (NUMBER_SIZE[1] // 8, 1), bias=False),
        nn.BatchNorm2d(192),
        nn.ReLU(inplace=True),
        _Residual(192, (1, 3)),
        _Residual(192, (1, 5)),
        nn.Conv2d(192, len(ALPHABET) + 1, 1),
    )


def mark_network() -> nn.Module:
    """From a field to one score for each kind of mark."""
    return nn.Sequential(
        _block(1, 16, 4, 2),
        _block(16, 32, 3, 2),
        _Residual(32),
        _block(32, 64, 3, 2),
        _Residual(64),
        nn.Conv2d(64, 96, MARK_SIZE[0] // 8, bias=False),
        nn.BatchNorm2d(96),
        nn.ReLU(inplace=True),
        nn.Conv2d(96, len(MARK_KINDS), 1),
    )
