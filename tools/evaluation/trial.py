"""One photo through the product's public functions, beside its truth."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import get_args

import scanner
from scanner.results.report import Reading, ScoredSheet
from scanner.results.sheet import Origin, Sheet
from tools.evaluation.cases import Case
from tools.evaluation.games import Given
from tools.evaluation.tally import Misreading, Tally


@dataclass(frozen=True)
class Trial:
    tally: Tally
    misread: list[tuple[ScoredSheet, Misreading]]
    troubles: list[str]  # refusals and wrong verdicts


def try_case(case: Case, given: Given = "sheet", reading: Reading | None = None) -> Trial:
    """The photo is read here, unless its `reading` is given."""
    given, count = max(given, case.given, key=get_args(Given).index), len(case.records)
    truth = case.game.report([Sheet(Origin("truth.json"), record) for record in case.records], count, given)
    reading = reading or scanner.read(("photo.jpg", case.photo))
    report = case.game.report(reading.sheets, count, given)
    trial = Trial(Tally(), [], [entry.message for entry in reading.unreadable])
    for true, sheet in zip_longest(truth.sheets[:count], report.sheets[: len(reading.sheets)]):
        trial.misread.extend((sheet, miss) for miss in trial.tally.add(true, sheet))
    if reading.sheets:
        trial.tally.add_verdict(truth.verdict, report.verdict)
        if (truth.verdict, report.verdict) in (("illegal", "legal"), ("legal", "illegal")):
            errors = " ".join(error.message for error in (*truth.errors, *report.errors))
            trial.troubles.append(f"wrongly {report.verdict}: {errors}")
    return trial
