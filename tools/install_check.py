"""Install the project outside the checkout, and use it as a new user would, with no Tesseract.

It installs from a wheel, or from the requirement given, such as a git+file:// URL. With the public data at
hand, it also scores a sheet of each layout on real paper, and a pad.
"""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import httpx

import scanner
from scanner.rules.record_json import record_to_json
from tools.evaluation.cases import make_case
from tools.options import ROOT, SAMPLES
from tools.serving import served
from tools.simulator.evening import Simulator

DATA = Path(os.environ.get("WELCOME_DATA", ROOT.parent / "shared"))
ON_PAPER = (("real-paper", 0), ("real-paper", 3), ("pad-good", 1))  # layout 2, layout 1 and the pad
SAMPLE_TOTALS = [38, 72, 68]


def install(folder: Path, requirement: str | None) -> Path:
    """Gives the folder of the commands."""
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if requirement is None:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        requirement = str(next(folder.glob("*.whl")))
    venv.create(folder / "venv", symlinks=os.name != "nt")
    subprocess.run([*pip, "--python", folder / "venv", "install", requirement], check=True)
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin")


@click.command(help=__doc__)
@click.argument("requirement", required=False)
def main(requirement: str | None) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        commands = install(folder, requirement)

        def run(*command: str) -> bytes:
            # Windows cannot start a program without SYSTEMROOT, and looks for it on our PATH, not on its own.
            kept = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
            program = commands / command[0]
            return subprocess.check_output(
                [program, *command[1:]], cwd=folder, env={**kept, "PATH": str(commands)}
            )

        def totals(report: bytes) -> list[int]:
            return [sheet["score"]["total"] for sheet in json.loads(report)["sheets"]]

        run("sheetgen", "sheet", "-o", "blank.pdf")
        run("sheetgen", "cards", "winter", "--only", "aid", "-o", "cards.pdf")
        (folder / "deal.json").write_bytes(run("sheetgen", "deal", "--seed", "1", "--advanced", "--json"))
        assert totals(run("scanner", "score", "--json", "blank.pdf")) == [0]
        run(
            "sheetgen", "tournament", str(SAMPLES / "tournament" / "roster.csv"), "-o", "cup", "--rounds", "1"
        )
        run("scanner", "read", str(SAMPLES / "photos"), "--set", "cleo:lot.3.6=8", "--save", "report.json")
        assert (
            totals(run("scanner", "check", "--json", "report.json", "--deal", "deal.json")) == SAMPLE_TOTALS
        )
        for name, number in ON_PAPER if (DATA / "handwriting").is_dir() else ():
            case = make_case(Simulator(DATA, "dev"), name, number)
            (folder / "photo.jpg").write_bytes(case.photo)
            (truth,) = scanner.score(record_to_json(case.records[0])).sheets
            assert totals(run("scanner", "score", "--json", "photo.jpg")) == [truth.score.total], name
        with (
            served(folder / "data", python=str(commands / "python")) as server,
            httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
        ):
            for path in ("/", "/static/main.js", "/fonts/bold.ttf"):
                client.get(path).raise_for_status()
            upload = {"files": ("blank.pdf", (folder / "blank.pdf").read_bytes())}
            assert totals(client.post("/api/score", files=upload).content) == [0]
    click.echo("The installed commands print, score and serve.")


if __name__ == "__main__":
    main()
