"""Real photos, as players export them with `--contribute` or from the page."""

import zipfile
from pathlib import Path

from scanner.annotation.contribution import PICTURE, RECORD
from scanner.rules.record import blank_record
from scanner.rules.record_json import record_from_json
from templates.files.jsontext import parse_json
from tools.evaluation.cases import Case
from tools.evaluation.games import PlayedGame


def contributions(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.zip"))


def contributed_case(folder: Path, number: int) -> Case:
    """Its table is not known, so its temps are scored as if nobody else had any."""
    file = contributions(folder)[number]
    with zipfile.ZipFile(file) as archive:
        record = record_from_json(parse_json(archive.read(RECORD)))
        alone = blank_record(record.template)
        return Case(archive.read(PICTURE), [record], PlayedGame([record, alone]), (file.name,))
