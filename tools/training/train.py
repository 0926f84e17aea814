"""Train a network on the crops that tools.training.examples made, and write it into the package.

python -m tools.training.train numbers --examples DIR --steps 24000
"""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.vision.arrays import Floats
from scanner.vision.ink.networks import MODELS
from scanner.vision.ink.spelling import ALPHABET
from tools.training.augment import varied
from tools.training.networks import mark_network, number_network
from tools.training.optimiser import Optimiser

Examples = dict[str, Any]

SEED = 1
AVERAGING = 0.998
LOSS_CEILING = 7.0  # a few characters in the data are mislabelled or cut short, and must not pull for ever
CORRECTION_WEIGHT = 0.5
EASY_LOSS = 0.02
LEAST_CHANCE = 0.2
REPORTS = 10


def number_losses(outputs: Tensor, examples: Examples, rows: Floats) -> Tensor:
    steps = outputs[:, :-1, 0].permute(2, 0, 1).log_softmax(2)
    texts = examples["texts"][rows].tolist()
    symbols = torch.tensor([ALPHABET.index(symbol) for text in texts for symbol in text], dtype=torch.long)
    lengths = torch.tensor([len(text) for text in texts])
    reading = functional.ctc_loss(
        steps, symbols, torch.full_like(lengths, len(steps)), lengths, reduction="none"
    )
    corrected = torch.from_numpy(examples["corrected"][rows]).float()
    spotting = functional.binary_cross_entropy_with_logits(
        outputs[:, -1, 0].amax(1), corrected, reduction="none"
    )
    return torch.stack([reading, CORRECTION_WEIGHT * spotting])


def mark_losses(outputs: Tensor, examples: Examples, rows: Floats) -> Tensor:
    scores = outputs[torch.arange(len(rows)), torch.from_numpy(examples["kinds"][rows]), 0, 0]
    marked = torch.from_numpy(examples["marked"][rows]).float()
    return functional.binary_cross_entropy_with_logits(scores, marked, reduction="none")[None]


@dataclass(frozen=True)
class Task:
    build: Callable[[], nn.Module]
    losses: Callable[[Tensor, Examples, Floats], Tensor]
    labels: tuple[str, ...]
    batch: int


TASKS = {
    "numbers": Task(number_network, number_losses, ("texts", "corrected"), 128),
    "marks": Task(mark_network, mark_losses, ("kinds", "marked"), 256),
}


def load_examples(folder: Path, split: str, keys: tuple[str, ...]) -> Examples:
    files = sorted(folder.glob(f"{split}-*.npz"))
    if not files:
        raise click.UsageError(f"{folder} has no {split} examples. Make them with tools.training.examples.")
    return {key: np.concatenate([np.load(file)[key] for file in files]) for key in keys}


def outputs_for(network: nn.Module, crops: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        outputs: Tensor = network(crops.contiguous(memory_format=torch.channels_last))
    return outputs.float()


def as_input(crops: Floats) -> Tensor:
    return torch.from_numpy(crops)[:, None].float() / 255


@torch.no_grad()
def dev_losses(network: nn.Module, name: str, examples: Examples) -> Tensor:
    parts = np.array_split(np.arange(len(examples[name])), len(examples[name]) // 128)
    losses = [
        TASKS[name].losses(outputs_for(network, as_input(examples[name][r])), examples, r) for r in parts
    ]
    return torch.cat(losses, 1)[0]


def batches(losses: Floats, size: int, rng: np.random.Generator) -> Iterator[tuple[Floats, Tensor]]:
    """Rows, with their weights. An example whose last loss was small is shown seldom, and counts more."""
    while True:
        chances = np.clip(np.sqrt(losses / EASY_LOSS), LEAST_CHANCE, 1)
        order = rng.permutation(np.flatnonzero(rng.random(len(losses)) < chances))
        weights = torch.from_numpy(len(order) / len(losses) / chances).float()
        for start in range(0, len(order) - size + 1, size):
            rows = order[start : start + size]
            yield rows, weights[rows]


def train(name: str, folder: Path, steps: int, rate: float) -> None:
    task = TASKS[name]
    torch.manual_seed(SEED)
    rng = np.random.default_rng(SEED)
    examples, dev = (load_examples(folder, split, (name, *task.labels)) for split in ("train", "dev"))
    network = task.build().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average: nn.Module = copy.deepcopy(network).eval()
    pairs = list(zip(average.state_dict().values(), network.state_dict().values(), strict=True))
    optimiser = Optimiser(network, rate, steps)
    last_losses = np.full(len(examples[name]), EASY_LOSS)
    for step, (rows, weights) in enumerate(islice(batches(last_losses, task.batch, rng), steps), 1):
        crops = varied(examples[name][rows], name == "numbers", rng)
        losses = task.losses(outputs_for(network, as_input(crops)), examples, rows)
        softened = torch.where(losses < LOSS_CEILING, losses, LOSS_CEILING + (losses - LOSS_CEILING) / 4)
        optimiser.step((softened.sum(0) * weights).mean())
        last_losses[rows] = np.maximum(last_losses[rows] / 4, losses.detach().sum(0).numpy())
        for kept, current in pairs:
            if kept.is_floating_point():
                kept.lerp_(current, 1 - min(AVERAGING, step / (step + 10)))
        if step % (steps // REPORTS) == 0 or step == steps:
            loss = dev_losses(average, name, dev)
            unsure = (loss > np.log(2)).float().mean()
            click.echo(f"step {step}: dev loss {loss.mean():.4f}, {unsure:.2%} unsure or wrong")
            export(average, as_input(dev[name][:1]), folder / f"{name}.onnx")


def export(network: nn.Module, example: Tensor, file: Path) -> None:
    batch = {0: "fields"}
    names = {
        "input_names": ["crops"],
        "output_names": ["scores"],
        "dynamic_axes": {"crops": batch, "scores": batch},
    }
    torch.onnx.export(network, (example,), str(file), opset_version=13, dynamo=False, **names)  # type: ignore[arg-type]


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(TASKS)))
@click.option("--examples", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--steps", type=click.IntRange(REPORTS), required=True)
@click.option("--rate", default=0.003, help="The highest learning rate.")
@click.option("--threads", default=1)
def main(name: str, examples: Path, steps: int, rate: float, threads: int) -> None:
    torch.set_num_threads(threads)
    train(name, examples, steps, rate)
    (MODELS / f"{name}.onnx").write_bytes((examples / f"{name}.onnx").read_bytes())


if __name__ == "__main__":
    main()
