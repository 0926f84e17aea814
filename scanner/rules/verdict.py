"""Legal, illegal or undecided, and the question that decides."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain, islice
from typing import Literal, get_args

from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.readings import Doubted, every_reading, open_alternatives
from scanner.rules.referee import Referee
from templates.town.fields import parse_field

Verdict = Literal["legal", "undecided", "illegal"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)  # the worst last

MOST_COMBINATIONS = 60  # of a sheet's questions, after each alternative alone
_NOT_COMBINED = ("name", "written", "used")


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=VERDICTS.index, default="legal")


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    """As far as findings tell."""
    return worst(
        "illegal" if one.severity == "error" else "undecided" if one.undecided else "legal"
        for one in findings
    )


def incriminating_doubts(
    referee: Referee, seat: int, doubts: Sequence[Doubt], asked: Container[Doubted]
) -> list[str]:
    """For a sheet that breaks no rule as read: the first fields whose answers could show that it does.

    Only the doubts that are `asked` about anyway can, and those about plan lines. These bind only where they
    are whole, which several unclear ones together would not show, so each is tried alone.
    """
    groups = {doubt.field: parse_field(doubt.field).group for doubt in doubts}
    questions = [
        one for one in doubts if (seat, one.field) in asked and groups[one.field] not in _NOT_COMBINED
    ]
    lines = [doubt for doubt in doubts if groups[doubt.field] == "used"]
    choices, line_choices = (
        open_alternatives(seat, referee.records[seat], one) for one in (questions, lines)
    )
    trials = every_reading(choices)
    alone = chain(islice(trials, sum(map(len, choices))), zip(chain.from_iterable(line_choices)))
    for trial in chain(alone, islice(trials, MOST_COMBINATIONS)):
        if any(referee.errors_left(trial)):
            return [reading.doubt.field for reading in trial]
    return [doubt.field for doubt in questions if not doubt.alternatives][:1]
