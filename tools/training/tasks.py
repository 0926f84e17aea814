"""For each network: how an example is shown, a little differently each time, and what an error costs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.flatten.lighting import EVEN_WHITE
from scanner.vision.ink.spelling import ALPHABET, spellings
from scanner.vision.ink.views import MARGINS_UNITS, MARK_SIZE, NUMBER_SIZE, PEN_MAP_SHRINK, PX_PER_UNIT
from scanner.vision.ink.vocabulary import MARK_LOOKS, NUMBER_LOOKS
from templates.town.fields import MARK_KINDS
from templates.town.variant import FieldKind
from tools.training.examples import EXAMPLE
from tools.training.networks import NumberNetwork, PenNetwork, mark_network
from tools.training.records import MARK, NUMBER

PATCH_PX = 288
MAP_WEIGHTS = (5.0, 2.0)  # pen, hidden
GROSS_ERROR_WEIGHT = 5.0
# Where one thin stroke on the print changes the score: its weight, and how far past the field, in units.
STAKES: dict[FieldKind, tuple[float, tuple[float, float]]] = {
    "box": (3.5, (0.5, 0.5)),
    "fence": (6.0, (1.2, 0.0)),
}
WITHOUT_PEN_MAP = 0.04  # so that ink which the pen network misses is still read
WARP_GRID = (3, 4)

Shown = tuple[Pixels, Floats]  # the input, and the right answer


@dataclass(frozen=True)
class Task:
    build: Callable[[], nn.Module]
    record: np.dtype[np.void]
    show: Callable[[np.void, Generator], Shown]
    losses: Callable[[Tensor, Tensor], Tensor]  # one for each example
    batch: int
    free_axes: dict[int, str]  # of its input and output
    ends_halfway: bool = True  # a resumed run, between its first and last weights


def _recoloured(darkness: Pixels, rng: Generator) -> Pixels:
    channels = darkness.shape[2]
    mixing = np.eye(3) + rng.normal(0, 0.05, (3, 3))
    mixing *= np.exp(rng.normal(0, 0.14)) / mixing.sum(axis=1, keepdims=True)
    matrix = np.eye(channels, channels + 1) * (rng.random() > WITHOUT_PEN_MAP) * rng.uniform(0.85, 1.1)
    matrix[:3, :3], matrix[:3, -1] = mixing, (255 - EVEN_WHITE) * (1 - mixing.sum(axis=1))
    return cv2.transform(darkness, matrix)


def _patch(sheet: np.void, rng: Generator) -> Shown:
    side = PATCH_PX // PEN_MAP_SHRINK
    room = np.subtract(sheet["maps"].shape[:2], side)
    y, x = rng.integers(-side // 8, room + side // 8).clip(0, room)  # the edges would be seen too seldom
    picture = sheet["picture"][y * PEN_MAP_SHRINK :, x * PEN_MAP_SHRINK :][:PATCH_PX, :PATCH_PX]
    maps, weights = (layers[y : y + side, x : x + side] for layers in (sheet["maps"], _stakes(sheet)))
    return _recoloured(~picture, rng), np.dstack([maps / np.float32(255), weights]).transpose(2, 0, 1)


def _stakes(sheet: np.void) -> Floats:
    """How much each place of the pen map counts."""
    weights = np.ones(sheet["maps"].shape[:2], np.float32)
    for kind, (weight, reach) in STAKES.items():
        views = sheet["mark_views"][sheet["kinds"] == MARK_KINDS.index(kind)]
        inset = (np.array(MARGINS_UNITS[kind]) - reach) * PX_PER_UNIT
        corners = np.hstack([views[:, :2] + inset, views[:, :2] + views[:, 2:] - inset]) / PEN_MAP_SHRINK
        for left, top, right, bottom in corners.round().clip(0).astype(int).tolist():
            weights[top:bottom, left:right] = weight
    return weights


def _crop(
    size: tuple[int, int], stretch: float, shift: float, warp: float, record: np.void, rng: Generator
) -> Shown:
    crop = record["crop"]
    pixels = (np.dstack(np.meshgrid(*map(np.arange, size))) - np.subtract(size, 1) / 2).astype(np.float32)
    middle = np.subtract(crop.shape[1::-1], 1) / 2 + rng.normal(0, shift, 2)
    where = cv2.transform(pixels, np.column_stack([np.eye(2) + rng.normal(0, stretch, (2, 2)), middle]))
    where = where + cv2.resize(rng.normal(0, warp, (*WARP_GRID, 2)).astype(np.float32), size)
    moved = cv2.remap(crop, where, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return _recoloured(moved, rng), np.array(record.tolist()[1:], np.int64)


def _map_losses(scores: Tensor, answers: Tensor) -> Tensor:
    """To miss ink is twice as bad as to see it where there is none."""
    truth, stakes = answers[:, :-1], answers[:, -1:]
    losses = functional.binary_cross_entropy_with_logits(scores, truth, reduction="none") * (1 + truth)
    stakes = stakes * (1 + GROSS_ERROR_WEIGHT * _gross_errors(scores[:, :1].detach().sigmoid(), truth[:, :1]))
    losses = losses * torch.cat([stakes, torch.ones_like(stakes)], dim=1)
    return losses.mean((2, 3)) @ torch.tensor(MAP_WEIGHTS)


def _gross_errors(seen: Tensor, truth: Tensor) -> Tensor:
    """A stroke missed, or one seen far from any. Most other loss is at strokes' edges, and harms nothing."""
    near_seen, near_truth = (functional.max_pool2d(ink, 5, 1, 2) for ink in (seen, truth))
    return (seen - near_truth).relu() + (truth - near_seen).relu()


def _number_losses(scores: Tensor, answers: Tensor) -> Tensor:
    steps = scores[:, : len(ALPHABET), 0].permute(2, 0, 1).log_softmax(2)
    ways = [spellings(NUMBER_LOOKS[look]) for look in answers[:, 0].tolist()]

    def loss(texts: list[str]) -> Tensor:
        symbols = torch.tensor(
            [ALPHABET.index(symbol) for text in texts for symbol in text], dtype=torch.long
        )
        lengths = torch.tensor([len(text) for text in texts])
        return functional.ctc_loss(
            steps, symbols, torch.full_like(lengths, len(steps)), lengths, reduction="none"
        )

    plain, padded = (loss([way[which] for way in ways]) for which in (0, -1))
    return torch.where(torch.tensor([len(way) > 1 for way in ways]), -torch.logaddexp(-plain, -padded), plain)


def _mark_losses(scores: Tensor, answers: Tensor) -> Tensor:
    of_kind = scores.view(len(scores), -1, len(MARK_LOOKS))[torch.arange(len(scores)), answers[:, 1]]
    return functional.cross_entropy(of_kind, answers[:, 0], reduction="none")


TASKS = {
    "pen": Task(PenNetwork, EXAMPLE, _patch, _map_losses, 8, {2: "height", 3: "width"}, ends_halfway=False),
    "numbers": Task(
        NumberNetwork,
        NUMBER,
        partial(_crop, NUMBER_SIZE, 0.035, 1.2, 0.65),
        _number_losses,
        64,
        {0: "fields"},
    ),
    # A mark's meaning lies in where it is, so it may move less.
    "marks": Task(
        mark_network, MARK, partial(_crop, MARK_SIZE, 0.018, 0.4, 0.2), _mark_losses, 128, {0: "fields"}
    ),
}
