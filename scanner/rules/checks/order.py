"""The numbers themselves: `order` and `range`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from scanner.rules.analysis import AnalysedRecord, AnalysedStreet, Run
from scanner.rules.finding import Finding, error
from scanner.rules.wording import lots_named
from templates.errors import Problem
from templates.messages import Phrase

House = tuple[int, int]
"""A lot and its number."""


def check_range(sheet: AnalysedRecord) -> Iterator[Finding]:
    for run in sheet.runs:
        if not sheet.in_range(run):
            yield error(
                "range",
                f"{run.street}.{run.number}",
                run.fields,
                Problem("finding.range", street=run.street, lots=lots_named(run.lots), number=run.number),
            )


def check_order(sheet: AnalysedRecord) -> Iterator[Finding]:
    for avenue in sheet.avenues:
        stretches = _stretches(sheet, avenue)
        falls = [(a, b) for runs in stretches for a, b in pairwise(runs) if a.number >= b.number]
        if not falls:
            continue
        misplaced = [
            _misplaced([(lot, run.number) for run in runs for lot in run.lots]) for runs in stretches
        ]
        fewest = sum(count for count, _ in misplaced)
        suspects = [lot for _, lots in misplaced for lot in lots]
        message = Problem(
            "finding.order",
            street=avenue.number,
            fall=_describe_fall(*falls[0]),
            suspects=_describe_suspects(fewest, suspects),
        )
        fields = [f"lot.{avenue.number}.{lot}" for lot in suspects]
        yield error("order", str(avenue.number), fields, message, gap=fewest)


def _stretches(sheet: AnalysedRecord, avenue: AnalysedStreet) -> list[list[Run]]:
    # A number out of range has a finding of its own.
    runs = filter(sheet.in_range, avenue.runs)
    return [list(group) for _, group in groupby(runs, key=lambda run: avenue.stretch_of(run.lots[0]))]


def _misplaced(houses: Sequence[House]) -> tuple[int, list[int]]:
    """How few houses explain the disorder, and the lots of every set so small that does."""
    ending = _longest_chains(houses)
    starting = _longest_chains([(-lot, -number) for lot, number in reversed(houses)])[::-1]
    longest = max(ending)
    kept = [index for index in range(len(houses)) if ending[index] + starting[index] - 1 == longest]
    positions = [ending[index] for index in kept]
    # A house is in every longest chain if no other house can take its position there.
    innocent = {index for index in kept if positions.count(ending[index]) == 1}
    return len(houses) - longest, [lot for index, (lot, _) in enumerate(houses) if index not in innocent]


def _longest_chains(houses: Sequence[House]) -> list[int]:
    """For each house, the most houses in good order that end with it."""
    lengths: list[int] = []
    for lot, number in houses:
        before = (
            length
            for (earlier_lot, earlier), length in zip(houses, lengths, strict=False)
            if earlier < number or (earlier == number and earlier_lot == lot - 1)
        )
        lengths.append(1 + max(before, default=0))
    return lengths


def _describe_fall(left: Run, right: Run) -> Phrase:
    if left.number == right.number:
        return Phrase("finding.repeated", number=left.number)
    return Phrase("finding.falling", left=left.number, right=right.number)


def _describe_suspects(fewest: int, lots: list[int]) -> Phrase:
    if fewest == len(lots):
        return Phrase("finding.all_misplaced", lots=lots_named(lots), count=fewest)
    return Phrase("finding.some_misplaced", lots=lots_named(lots), count=fewest)
