"""Train the network that compares a sheet with its pad, on simulated photos of pads edited at random."""

from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.executor import finish
from scanner.vision.arrays import Floats, Pixels
from scanner.vision.find.pad.align import align_pad
from scanner.vision.find.pad.comparison import WEIGHTS
from scanner.vision.find.pad.coverage import Coverage
from scanner.vision.find.pad.knowledge import knowledge
from scanner.vision.find.pad.locate import locate_pads
from scanner.vision.find.pad.patches import PX_PER_MM, differences
from scanner.vision.load.page import Photo
from scanner.vision.load.pictures import load_pages
from templates.layouts.pad import PADS
from tools.options import data_option
from tools.pad.blank import SIDE_MM, blank_pad
from tools.pad.edits import edited
from tools.pad.lookalikes import PANEL_TOP
from tools.pad.photos import any_conditions, played_on
from tools.pad.scans import scanned
from tools.simulator.evening import Simulator

BLANK_PX_PER_MM, PHOTO_SIDE_PX = 9, 2400
# A patch is the same if no level changed by the first, and other if four points did by the second.
UNCHANGED, CHANGED, CHANGED_POINTS = 10, 35, 4
SCANS = 0.2
NEARBY_MM = 20
SAME, OTHER, NEITHER = 0, 1, -1
FALSE_ALARM_WEIGHT = 4.0  # a sheet has hundreds of patches, and one can get it refused
WIDTH, BATCH, RATE = 56, 512, 0.006
EASY, EASY_SHARE = -6.0, 0.12  # log odds below which a patch is shown only so often


class Comparer(nn.Module):
    """As `comparison.log_odds`."""

    def __init__(self, features: int) -> None:
        super().__init__()
        sizes = ((features, WIDTH), (WIDTH, WIDTH), (2 * WIDTH, WIDTH), (WIDTH, 1))
        self.layers = nn.ModuleList(nn.Linear(*size) for size in sizes)

    def forward(self, patches: Tensor) -> Tensor:
        points = self.layers[1](self.layers[0](patches).relu()).relu()
        pooled = torch.cat([points.mean(1), points.amax(1)], 1)
        return torch.squeeze(self.layers[3](self.layers[2](pooled).relu()), 1)


def truths(changes: Pixels, pad: str, is_cluttered: bool) -> Floats:
    """For each patch, from a map of how far the print differs from the pad's.

    A thing that lies on the score panel looks like a column of another edition, so it may be taken for one.
    """
    x, y = np.moveaxis(knowledge(pad).points, 2, 0)
    ranked = np.sort(changes[y, x], axis=1)
    is_excused = is_cluttered & (y.min(axis=1) > PANEL_TOP * PX_PER_MM)
    # Alignment follows a large edit, and takes the print round it along.
    is_excused |= cv2.blur(changes, (NEARBY_MM * PX_PER_MM,) * 2)[y, x].max(axis=1) > UNCHANGED
    is_same, is_other = (ranked[:, -1] < UNCHANGED) & ~is_excused, ranked[:, -CHANGED_POINTS] > CHANGED
    return np.select([is_same, is_other], [SAME, OTHER], NEITHER)


def example(simulator: Simulator, blanks: dict[str, Pixels], seed: int) -> tuple[Floats, Floats] | None:
    rng, pad = np.random.default_rng(seed), PADS[seed % len(PADS)]
    picture = edited(blanks, pad, rng)
    conditions = any_conditions(rng)
    is_scan = rng.random() < SCANS
    (page,) = load_pages(
        scanned(picture, pad, rng) if is_scan else played_on(simulator, picture, pad, conditions, rng)
    )
    photo = Photo(finish(page.decode(PHOTO_SIDE_PX)))
    located = locate_pads(photo.grey, (), thorough=False) or locate_pads(photo.grey, (), thorough=True)
    if not located:
        return None
    fit, size = align_pad(photo.grey, *located[0]), (round(SIDE_MM * PX_PER_MM),) * 2
    printed, known = (
        cv2.resize(one, size, interpolation=cv2.INTER_AREA) for one in (picture, blanks[fit.pad])
    )
    patches = differences(fit.surface.flatten(photo.rgb, PX_PER_MM), Coverage(fit).seen, knowledge(fit.pad))
    is_cluttered = "clutter" in conditions.damage and not is_scan
    return patches.astype(np.float16), truths(cv2.absdiff(printed, known).max(axis=2), fit.pad, is_cluttered)


def trained(patches: Floats, answers: Floats, epochs: int) -> dict[str, Floats]:
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    sample = patches[::50].astype(np.float32)
    mean, spread = sample.mean(axis=(0, 1)), sample.std(axis=(0, 1))
    network, last_odds = Comparer(len(mean)), np.zeros(len(patches))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    for epoch in range(epochs):
        is_easy = (answers == SAME) & (last_odds < EASY)
        shown = rng.permutation(
            np.flatnonzero((answers != NEITHER) & (~is_easy | (rng.random(len(patches)) < EASY_SHARE)))
        )
        weights = np.where(answers == SAME, FALSE_ALARM_WEIGHT, 1) / np.where(is_easy, EASY_SHARE, 1)
        optimiser.param_groups[0]["lr"] = RATE * (1 + np.cos(np.pi * epoch / epochs)) / 2
        for rows in np.array_split(shown, len(shown) // BATCH):
            odds = network(
                (torch.from_numpy(patches[rows]).float() - torch.from_numpy(mean)) / torch.from_numpy(spread)
            )
            truth, weight = (torch.from_numpy(column[rows]).float() for column in (answers, weights))
            optimiser.zero_grad()
            torch.autograd.backward(functional.binary_cross_entropy_with_logits(odds, truth, weight))
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            last_odds[rows] = odds.detach().numpy()
    layers = {name: values.numpy() for name, values in network.layers.state_dict().items()}
    layers["0.weight"] /= spread
    layers["0.bias"] -= layers["0.weight"] @ mean
    return layers


@click.command(help=__doc__)
@data_option
@click.option("--photos", default=5000, show_default=True)
@click.option("--epochs", default=50, show_default=True)
def main(data: Path, photos: int, epochs: int) -> None:
    simulator, blanks = Simulator(data, "train"), {pad: blank_pad(data, BLANK_PX_PER_MM, pad) for pad in PADS}
    examples = filter(None, (example(simulator, blanks, seed) for seed in range(photos)))
    patches, answers = map(np.concatenate, zip(*examples, strict=True))
    np.savez_compressed(WEIGHTS, allow_pickle=False, **trained(patches, answers, epochs))


if __name__ == "__main__":
    main()
