"""A correction on the page, in a game of 80 sheets: with its own deal, and with one that fits no sheet.

A saved REPORT is timed too, with its sheets repeated until there are 80.
"""

import json
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import httpx

from scanner.play.engine import to_record
from scanner.rules.record_json import record_to_json
from templates import deal_to_json, load_template
from templates.dealing.shuffle import deal_game
from tools.bench.measuring import Figures, median_seconds
from tools.bots.games import play_match
from tools.serving import served

SHEETS = 80
MOST_SECONDS = 0.3


def correction_seconds(client: httpx.Client, report: dict[str, Any]) -> float:
    """Each correction is to another sheet, and is answered with the whole game."""
    game = f"/api/games/{client.post('/api/games', json={}).json()['id']}"
    saved = json.dumps({**report, "sheets": list(islice(cycle(report["sheets"]), SHEETS))})
    added = client.post(f"{game}/sheets", files={"files": ("game.json", saved)}).json()["added"]
    sheets = [client.get(f"{game}/sheets/{sheet}").json()["sheet"] for sheet in added]
    turns = count()

    def correct() -> None:
        sheet = sheets[next(turns)]
        fix = {"field": "lot.2.5", "value": "7" if sheet["values"].get("lot.2.5") == "8" else "8"}
        client.patch(f"{game}/sheets/{sheet['id']}", json=fix).raise_for_status()
        client.get(game).raise_for_status()

    return median_seconds(correct, 9)


@click.command(help=__doc__)
@click.argument("report", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(report: Path | None) -> None:
    template = load_template()
    match = play_match(template, 1, SHEETS)
    sheets = [{"record": record_to_json(to_record(template, board))} for board in match.boards]
    deals = {
        "its deal": match.deal,
        "a wrong deal": replace(deal_game(template.rules, seed=2), plans=match.deal.plans),
    }
    reports = {name: {"game": {"deal": deal_to_json(deal)}, "sheets": sheets} for name, deal in deals.items()}
    if report:
        reports[report.name] = json.loads(report.read_bytes())
    figures = Figures()
    with TemporaryDirectory() as folder, served(Path(folder, "data")) as server, server.client() as client:
        for name, saved in reports.items():
            figures.show(f"A correction, with {name}", correction_seconds(client, saved), "s", MOST_SECONDS)
    figures.finish()


if __name__ == "__main__":
    main()
