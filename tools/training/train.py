"""Train one of the reader's networks on the examples of tools.training.make, and write it to `weights`.

python -m tools.training.train numbers --examples build/examples --minutes 40 --rate 0.0005 --resume
"""

import copy
import itertools
import time
from pathlib import Path

import click
import cv2
import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import Tensor

from scanner.vision.arrays import Floats
from tools.training import weights_file
from tools.training.optimiser import Optimiser
from tools.training.records import stored
from tools.training.tasks import TASKS, Task
from tools.training.weights_file import WEIGHTS

SEED = 1
AVERAGING = 0.004  # how far each step moves the average that is kept
# Some examples are illegible or mislabelled, and must not pull for ever.
HOPELESS_LOSS, HOPELESS_WEIGHT = 3.0, 0.35
EASY_LOSS, LEAST_CHANCE = 0.1, 0.15
BATCHES_A_DRAW = 40
REPORTS = 20


def draw(last_losses: Floats, count: int, rng: Generator) -> tuple[Floats, Floats]:
    """Rows, with their weights. An example whose last loss was small is shown seldom, and counts more."""
    wanted = np.where(last_losses > HOPELESS_LOSS, HOPELESS_WEIGHT, 1)
    chances = wanted * np.sqrt(last_losses / EASY_LOSS).clip(LEAST_CHANCE, 1)
    rows = rng.choice(len(last_losses), count, p=chances / chances.sum())
    return rows, wanted[rows] / wanted.sum() / (chances[rows] / chances.sum())


def shown(task: Task, records: Floats, rows: Floats, rng: Generator) -> tuple[Tensor, Tensor]:
    examples = (task.show(records[row], rng) for row in rows)
    pictures, answers = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
    return pictures.float().permute(0, 3, 1, 2), answers


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(TASKS)))
@click.option("--examples", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--minutes", type=click.FloatRange(0, min_open=True), required=True)
@click.option("--rate", type=float, required=True, help="The highest learning rate.")
@click.option("--resume", is_flag=True, help="Go on from the last weights.")
@click.option("--out", type=click.Path(exists=True, path_type=Path), default=WEIGHTS, help="Another folder.")
@click.option("--threads", default=1)
@click.option("--bfloat16", is_flag=True, help="Half as fast again, if the processor has it. Else slower.")
def main(
    name: str,
    examples: Path,
    minutes: float,
    rate: float,
    resume: bool,
    out: Path,
    threads: int,
    bfloat16: bool,
) -> None:
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    cv2.setNumThreads(1)
    task, rng, file = TASKS[name], np.random.default_rng(SEED), examples / f"{name}.bin"
    records, network = stored(file, task.record), task.build()
    sample, _ = shown(task, records, rng.integers(len(records), size=4 * task.batch), rng)
    if resume:
        earlier = onnx.load(WEIGHTS / f"{name}.onnx")
        weights_file.resume(network, sample, WEIGHTS / f"{name}.onnx")
    network.train().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average, optimiser = copy.deepcopy(network), Optimiser(network, rate)
    pairs = list(zip(average.state_dict().values(), network.state_dict().values(), strict=True))
    last_losses, recent, reported, start = np.empty(0), [], 0, time.monotonic()
    for step in itertools.count():
        if step % BATCHES_A_DRAW == 0:
            records = stored(file, task.record)  # it may have grown
            last_losses = np.append(last_losses, np.full(len(records) - len(last_losses), EASY_LOSS))
            drawn = [
                part.reshape(-1, task.batch) for part in draw(last_losses, BATCHES_A_DRAW * task.batch, rng)
            ]
        rows, weights = (part[step % BATCHES_A_DRAW] for part in drawn)
        pictures, answers = shown(task, records, rows, rng)
        with torch.autocast("cpu", enabled=bfloat16):
            scores = network(pictures)
        losses = task.losses(scores.float(), answers)
        softened = torch.minimum(losses, HOPELESS_LOSS + (losses - HOPELESS_LOSS) * HOPELESS_WEIGHT)
        progress = min((time.monotonic() - start) / 60 / minutes, 1)
        optimiser.step((softened * torch.from_numpy(weights)).mean(), progress)
        last_losses[rows] = np.maximum(last_losses[rows] / 4, losses.detach().numpy())
        recent.append(np.mean(losses.detach().numpy() * weights))
        for kept, current in pairs:
            if kept.is_floating_point():
                kept.lerp_(current, max(AVERAGING, 4 / (step + 5)))
        if progress * REPORTS >= reported + 1:
            click.echo(f"step {step + 1}, {len(records)} examples: loss {np.mean(recent):.4f}")
            weights_file.export(average, sample[:1], task.free_axes, out / f"{name}.onnx")
            recent, reported = [], reported + 1
        if progress == 1:
            break
    if resume and task.ends_halfway:
        weights_file.meet_halfway(earlier, out / f"{name}.onnx")


if __name__ == "__main__":
    main()
