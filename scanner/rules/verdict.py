"""Legal, illegal or undecided, and the question that decides."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Literal, get_args

from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.readings import combined, open_alternatives
from scanner.rules.referee import Referee
from templates.fields import parse_field

Verdict = Literal["legal", "undecided", "illegal"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # the worst last

MOST_COMBINATIONS = 60  # of a sheet's questions, after each alternative alone


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=VERDICTS.index, default="legal")


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    """As far as findings tell."""
    return worst(
        "illegal" if one.severity == "error" else "undecided" if one.undecided else "legal"
        for one in findings
    )


def incriminating_doubts(referee: Referee, seat: int, questions: Sequence[Doubt]) -> list[str]:
    """For a sheet that breaks no rule as read: the first fields whose answers could show that it does."""
    on_play = [doubt for doubt in questions if parse_field(doubt.field).group not in ("name", "written")]
    choices = open_alternatives(seat, referee.records[seat], on_play)
    alone = ((reading,) for readings in choices for reading in readings)
    for trial in chain(alone, islice(combined(choices), MOST_COMBINATIONS)):
        if any(referee.errors_left(trial)):
            return [reading.doubt.field for reading in trial]
    return [doubt.field for doubt in on_play if not doubt.alternatives][:1]
