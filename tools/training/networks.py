"""The three networks. Each takes darkness from 0 to 255, as channels × height × width."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.vision.ink.spelling import ALPHABET
from scanner.vision.ink.views import MARK_SIZE, NUMBER_SIZE, PEN_MAP_SHRINK
from scanner.vision.ink.vocabulary import MARK_LOOKS
from templates.town.fields import MARK_KINDS

Kernel = int | tuple[int, int]


def _block(
    before: int,
    after: int,
    kernel: Kernel = 3,
    stride: int = 1,
    padding: Kernel | None = None,
    dilation: int = 1,
) -> nn.Sequential:
    height, width = (kernel, kernel) if isinstance(kernel, int) else kernel
    padding = ((height - 1) // 2 * dilation, (width - 1) // 2 * dilation) if padding is None else padding
    convolution = nn.Conv2d(before, after, (height, width), stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int, kernel: Kernel = 3, dilation: int = 1) -> None:
        super().__init__()
        self.block = _block(channels, channels, kernel, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.block(features)
        return features + change


class _WholeSheet(nn.Module):
    """Tells each place of its row, its column and the sheet: a streak runs through, and a pen recurs."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.row, self.column, self.usual, self.most = (nn.Conv2d(channels, channels, 1) for _ in range(4))

    def forward(self, features: Tensor) -> Tensor:
        rows, columns = features.mean(3, keepdim=True), features.mean(2, keepdim=True)
        whole = self.usual(rows.mean(2, keepdim=True)) + self.most(features.amax((2, 3), keepdim=True) / 4)
        return features + functional.relu(self.row(rows) + whole) + functional.relu(self.column(columns))


class PenNetwork(nn.Module):
    """From a flat sheet to two coarser maps of scores: where a pen went, and where the paper is hidden."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                _block(3, 16, 5, PEN_MAP_SHRINK, padding=1),
                nn.Sequential(_block(16, 24, stride=2), _Residual(24)),
                nn.Sequential(_block(24, 40, stride=2), _Residual(40)),
                nn.Sequential(
                    _block(40, 64, stride=2), _Residual(64), _WholeSheet(64), _Residual(64, dilation=2)
                ),
            ]
        )
        self.narrow = nn.ModuleList(
            nn.Conv2d(before, after, 1) for before, after in ((64, 40), (40, 24), (24, 16))
        )
        self.up = nn.ModuleList([_block(40, 40), _block(24, 24), _block(16, 16, 1)])
        self.scores = nn.Conv2d(16, 2, 1)
        nn.init.constant_(self.scores.bias, -3)  # type: ignore[arg-type]

    def forward(self, features: Tensor) -> Tensor:
        finer = []
        for stage in self.down:
            features = stage(features)
            finer.append(features)
        for narrow, up, skipped in zip(self.narrow, self.up, finer[-2::-1], strict=True):
            features = up(skipped + functional.interpolate(narrow(features), scale_factor=2.0))
        return self.scores(features)  # type: ignore[no-any-return]


class NumberNetwork(nn.Module):
    """From a view, with the pen map, to steps from left to right: a score for each symbol, then features."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _block(4, 16, 6, 2),
            _block(16, 48, 4, 2),
            _Residual(48),
            _block(48, 96, 3, 2),
            _Residual(96),
            _Residual(96),
            _block(96, 192, (NUMBER_SIZE[1] // 8, 1), padding=0),
            _Residual(192, (1, 3)),
            _Residual(192, (1, 5)),
        )
        self.scores = nn.Conv2d(192, len(ALPHABET), 1)

    def forward(self, view: Tensor) -> Tensor:
        features = self.features(view)
        return torch.cat([self.scores(features), features], dim=1)


def mark_network() -> nn.Module:
    """From a view, with the pen map, to a score for each of MARK_KINDS × MARK_LOOKS."""
    return nn.Sequential(
        _block(4, 16, 4, 2),
        _block(16, 32, 3, 2),
        _Residual(32),
        _block(32, 64, 3, 2),
        _Residual(64),
        _block(64, 96, 3, 2),
        _Residual(96),
        _block(96, 160, MARK_SIZE[0] // 16, padding=0),
        nn.Conv2d(160, len(MARK_KINDS) * len(MARK_LOOKS), 1),
        nn.Flatten(),
    )
