"""One photo through the product's public functions, beside its truth."""

from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import scanner
from scanner.results.report import ScoredSheet
from scanner.rules.record import record_to_json
from scanner.vision.result import Engine
from tools.evaluation.cases import Case
from tools.evaluation.tally import Misreading, Tally


@dataclass(frozen=True)
class Trial:
    tally: Tally
    misread: list[tuple[ScoredSheet, Misreading]]
    refusals: list[str]


def try_case(case: Case, engine: Engine = "builtin", pictures: Path | None = None) -> Trial:
    truth = scanner.score(list(map(record_to_json, case.records)), other_temps=case.other_temps)
    reading = scanner.read(("photo.jpg", case.photo), engine=engine, pictures=pictures)
    sheets = scanner.score(reading, other_temps=case.other_temps).sheets
    trial = Trial(Tally(), [], [entry.message for entry in reading.unreadable])
    for true, sheet in zip_longest(truth.sheets, sheets):
        trial.misread.extend((sheet, miss) for miss in trial.tally.add(true, sheet))
    return trial
