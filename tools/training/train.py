"""Train the reader's three networks together, on sheets that are made meanwhile.

python -m tools.training.train --data DATA --minutes 18 --out build/networks
"""

import time
from pathlib import Path

import click
import torch
from torch import nn

from scanner.vision.ink.views import MARK_SIZE, NUMBER_SIZE
from tools.options import data_option
from tools.training.batches import losses
from tools.training.networks import all_networks
from tools.training.optimiser import Optimiser
from tools.training.supply import Supply

WEIGHTS = {"pen": 10.0, "numbers": 1.0, "marks": 1.0}
REPORTS = 10
LEAST_BATCHES = 4  # are made before training starts
# An input of each network, and which of its axes may have any length.
INPUTS = {
    "pen": ((1, 3, 96, 96), {2: "height", 3: "width"}),
    "numbers": ((2, 4, *NUMBER_SIZE[::-1]), {0: "fields"}),
    "marks": ((2, 4, *MARK_SIZE[::-1]), {0: "fields"}),
}


@torch.no_grad()
def dev_report(networks: nn.ModuleDict, supply: Supply, sheets: int) -> str:
    networks.eval()
    parts: dict[str, list[torch.Tensor]] = {name: [] for name in WEIGHTS}
    for batch in supply.dev(sheets):
        for name, loss in losses(networks, batch).items():
            parts[name].append(torch.stack([loss.mean(), (loss > 0.693).float().mean()]))
    networks.train()
    means = {name: torch.stack(rows).mean(0).tolist() for name, rows in parts.items()}
    return ", ".join(
        f"{name} {loss:.4f} ({unsure:.2%} unsure or wrong)" for name, (loss, unsure) in means.items()
    )


def export(networks: nn.ModuleDict, folder: Path) -> None:
    networks = networks.cpu().eval()
    for name, (shape, axes) in INPUTS.items():
        torch.onnx.export(
            networks[name],
            (torch.zeros(shape),),
            str(folder / f"{name}.onnx"),
            opset_version=13,
            dynamo=False,
            input_names=["levels"],
            output_names=["scores"],
            dynamic_axes={
                "levels": axes,
                "scores": {axis: f"{name} of scores" for axis, name in axes.items()},
            },
        )


@click.command(help=__doc__)
@data_option
@click.option(
    "--out", type=click.Path(path_type=Path), required=True, help="For weights.pt and the ONNX files."
)
@click.option("--minutes", type=float, required=True)
@click.option(
    "--start", type=click.Path(exists=True, path_type=Path), help="The weights.pt of an earlier run."
)
@click.option("--rate", default=0.004, help="The highest learning rate.")
@click.option("--sheets", default=20, help="In a batch.")
@click.option("--kept", default=12_000, help="How many sheets to hold, at 4 MB each.")
@click.option("--workers", default=14, help="Processes that make sheets.")
@click.option("--seed", default=1)
def main(
    data: Path,
    out: Path,
    minutes: float,
    start: Path | None,
    rate: float,
    sheets: int,
    kept: int,
    workers: int,
    seed: int,
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    device = torch.device("cuda" if torch.cuda.device_count() else "cpu")
    supply = Supply(data, workers, kept, seed, device)
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    networks = all_networks()
    if start:
        networks.load_state_dict(torch.load(start))
    networks.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = Optimiser(networks, rate)
    while supply.made < LEAST_BATCHES * sheets:
        supply.check()
        time.sleep(0.2)
    began, steps, reports = time.monotonic(), 0, 0
    while (progress := (time.monotonic() - began) / 60 / minutes) < 1:
        parts = losses(networks, supply.training(sheets))
        optimiser.step(
            torch.stack([WEIGHTS[name] * loss.mean() for name, loss in parts.items()]).sum(), progress
        )
        steps += 1
        if progress * REPORTS > reports + 1:
            reports += 1
            supply.check()
            click.echo(f"{steps} steps, {supply.made} sheets: {dev_report(networks, supply, sheets)}")
    click.echo(f"{steps} steps, {supply.made} sheets: {dev_report(networks, supply, sheets)}")
    torch.save(
        {
            name: weights.half() if weights.dim() == 4 else weights
            for name, weights in networks.cpu().state_dict().items()
        },
        out / "weights.pt",
    )
    export(networks, out)


if __name__ == "__main__":
    main()
