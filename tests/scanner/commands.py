"""The `scanner` command, run in this process."""

import json
from pathlib import Path

from click.testing import CliRunner

from scanner.cli import main
from scanner.rules.record_json import record_to_json

ROOT = Path(__file__).parents[2]
RECORDS = ROOT / "samples" / "records"
PHOTOS = ROOT / "samples" / "photos"
STORED = ROOT / "tests" / "frozen" / "stored"


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def report(*arguments, stdin=None):
    return json.loads(run("score", "--json", *arguments, stdin=stdin).stdout)


def totals(report):
    return [sheet["score"]["total"] for sheet in report["sheets"]]


def holds(later, earlier):
    """A later release may add keys, and reword messages."""
    if isinstance(earlier, dict):
        return all(holds(later[key], value) for key, value in earlier.items() if key != "message")
    if isinstance(earlier, list):
        return len(later) == len(earlier) and all(map(holds, later, earlier))
    return later == earlier


def write(name, value, **changes):
    """A record or any JSON value, saved in the working folder."""
    value = value if isinstance(value, dict | list) else record_to_json(value)
    file = Path(name)
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({**value, **changes} if changes else value))
    return file


def with_doubt(record, field, value, *alternatives):
    """A saved report of one sheet."""
    doubt = {"field": field, "value": value, "alternatives": list(alternatives), "confidence": 0.6}
    return {"sheets": [{"source": "photo.jpg", "record": record_to_json(record), "doubts": [doubt]}]}
