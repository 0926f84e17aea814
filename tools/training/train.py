"""Train a network on the crops that tools.training.examples made, and write it into the package.

python -m tools.training.train numbers --examples DIR --steps 24000
"""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.vision.arrays import Floats
from scanner.vision.networks import MODELS
from scanner.vision.spelling import ALPHABET
from tools.training.augment import varied
from tools.training.networks import mark_network, number_network

Examples = dict[str, Any]

SEED = 1
AVERAGING = 0.998
LOSS_CEILING = 7.0  # a few characters in the data are mislabelled or cut short, and must not pull for ever
CORRECTION_WEIGHT = 0.5
REPORT_EVERY_STEPS = 1000


def number_losses(outputs: Tensor, examples: Examples, rows: Floats) -> Tensor:
    steps = outputs[:, :-1, 0].permute(2, 0, 1).log_softmax(2)
    texts = examples["texts"][rows].tolist()
    symbols = torch.tensor([ALPHABET.index(symbol) for text in texts for symbol in text], dtype=torch.long)
    reading = functional.ctc_loss(
        steps, symbols, [len(steps)] * len(texts), [*map(len, texts)], reduction="none"
    )  # type: ignore[arg-type]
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
    "numbers": Task(number_network, number_losses, ("texts", "corrected"), 64),
    "marks": Task(mark_network, mark_losses, ("kinds", "marked"), 128),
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
    batches = np.array_split(np.arange(len(examples[name])), len(examples[name]) // 128)
    losses = [
        TASKS[name].losses(outputs_for(network, as_input(examples[name][r])), examples, r) for r in batches
    ]
    return torch.cat(losses, 1)[0]


def train(name: str, folder: Path, steps: int, rate: float, start: Path | None) -> nn.Module:
    task = TASKS[name]
    torch.manual_seed(SEED)
    rng = np.random.default_rng(SEED)
    examples, dev = (load_examples(folder, split, (name, *task.labels)) for split in ("train", "dev"))
    network = task.build().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    if start:
        network.load_state_dict(torch.load(start))
    average: nn.Module = copy.deepcopy(network).eval()
    pairs = [
        (a, b) for a, b in zip(average.state_dict().values(), network.state_dict().values(), strict=True)
    ]
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.08, anneal_strategy="linear"
    )
    count = len(examples[name])
    order = np.concatenate([rng.permutation(count) for _ in range(steps * task.batch // count + 1)])
    for step in range(1, steps + 1):
        rows = order[(step - 1) * task.batch : step * task.batch]
        crops = varied(examples[name][rows], name == "numbers", rng)
        losses = task.losses(outputs_for(network, as_input(crops)), examples, rows)
        softened = torch.where(losses < LOSS_CEILING, losses, LOSS_CEILING + (losses - LOSS_CEILING) / 4)
        optimiser.zero_grad()
        softened.sum(0).mean().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        for kept, current in pairs:
            if kept.is_floating_point():
                kept.lerp_(current, 1 - min(AVERAGING, step / (step + 10)))
        if step % (2 * REPORT_EVERY_STEPS) == 0 or step in (REPORT_EVERY_STEPS, steps):
            loss = dev_losses(average, name, dev)
            click.echo(
                f"step {step}: dev loss {loss.mean():.4f}, {(loss > np.log(2)).float().mean():.2%} unsure or wrong"
            )
            torch.save(average.state_dict(), folder / f"{name}.pt")
            export(average, as_input(dev[name][:1]), folder / f"{name}.onnx")
    return average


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
@click.option("--steps", type=int, required=True)
@click.option("--rate", default=0.003, help="The highest learning rate.")
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="Go on from this NAME.pt.")
@click.option("--threads", default=1)
def main(name: str, examples: Path, steps: int, rate: float, start: Path | None, threads: int) -> None:
    torch.set_num_threads(threads)
    train(name, examples, steps, rate, start)
    (MODELS / f"{name}.onnx").write_bytes((examples / f"{name}.onnx").read_bytes())


if __name__ == "__main__":
    main()
