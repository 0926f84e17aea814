"""The output of `tournament`."""

from collections.abc import Iterator
from typing import get_args

from scanner.cli.terminal.scores import (
    PLAYER,
    RANK,
    doubt_advice,
    finding_line,
    needs_no_decision,
    remark_lines,
)
from scanner.cli.terminal.text import grid, shortened, styled, wrapped
from scanner.results.report_json import Provisional
from scanner.results.tournament.placing import ASIDE, COUNTED
from scanner.results.tournament.ranking import tournament_ties
from scanner.results.tournament.report import TournamentReport
from scanner.results.wording import part_named, reason_text
from scanner.rules.finding import Finding
from scanner.rules.wording import named
from templates.messages import Phrase
from templates.tournament.standing import Standing
from templates.tournament.wording import ruling_notes

_NAME_CHARACTERS = 40
_SIGNS = {"missing": "? ", "absent": "- ", "lost": "0!"}


def tournament_lines(report: TournamentReport, explain: bool) -> Iterator[str]:
    """The standings come last, where a terminal leaves them in view."""
    yield from _sheets(report, explain)
    yield from _findings(report)
    counted = sum(sheet.standing == COUNTED for sheet in report.sheets)
    code = "terminal.final_standings" if report.final else "terminal.provisional_standings"
    seats = len(list(report.tournament.bookings()))
    yield styled(Phrase(code, title=report.tournament.title, counted=counted, seats=seats), bold=True)
    yield ""
    rounds = (f"{_round(number)} " for number in range(1, len(report.tournament.rounds) + 1))
    heads = [styled(head, bold=True) for head in (RANK, PLAYER, *rounds, f"{part_named('total')} ")]
    yield from grid([heads, *map(_row, report.standings)], left=[1])
    yield ""
    yield from (line for text in _caveats(report) for line in wrapped(text))


def _row(standing: Standing) -> list[str]:
    cells = (
        _SIGNS.get(state)
        or f"{points}{'*' if state == 'provisional' else '!' if number in standing.rulings else ' '}"
        for number, (points, state) in enumerate(zip(standing.rounds, standing.states, strict=True), 1)
    )
    total = styled(f"{standing.total}{'*' if standing.provisional else ' '}", bold=True)
    return [str(standing.rank), shortened(standing.player, _NAME_CHARACTERS), *cells, total]


def _caveats(report: TournamentReport) -> Iterator[object]:
    yield from (sentence for _, sentence in tournament_ties(report.standings))
    for reason in get_args(Provisional):
        if players := [standing.player for standing in report.standings if reason in standing.provisional]:
            sign = "(?)" if reason == "missing" else ""
            yield Phrase(
                "terminal.provisional", reason=reason_text(reason), sign=sign, players=named(players)
            )
    for verdict in ("illegal", "undecided"):
        if seats := [
            f"{one.player} ({_round(one.round)})" for one in report.ranking if one.verdict == verdict
        ]:
            yield Phrase("terminal.with_verdict", verdict=verdict, seats=named(seats))
    yield from (f"! {note}" for standing in report.standings for note in ruling_notes(standing))
    if {"errors", "missing"} & {reason for standing in report.standings for reason in standing.provisional}:
        yield Phrase("terminal.can_rule")
    if any("absent" in standing.states for standing in report.standings):
        yield Phrase("terminal.absent")
    if aside := [sheet.origin for sheet in report.sheets if sheet.standing == ASIDE]:
        yield Phrase("terminal.aside", sheets=named(aside))


def _sheets(report: TournamentReport, explain: bool) -> Iterator[str]:
    for sheet in sorted(report.ranking, key=lambda sheet: (needs_no_decision(sheet), sheet.round or 0)):
        table = report.tournament.table_of(sheet.round or 0, sheet.player)
        seat = styled(Phrase("terminal.seat", player=sheet.player, round=sheet.round, table=table), bold=True)
        yield from remark_lines(sheet, seat + styled(f"  {sheet.origin}", dim=True), explain)
    for advice in doubt_advice(report):
        yield from (advice, "")


def _findings(report: TournamentReport) -> Iterator[str]:
    groups: dict[Phrase, list[Finding]] = {}
    for finding in report.findings:
        heading = (
            Phrase("terminal.missing") if finding.rule == "missing" else report.table_named(finding.table)
        )
        groups.setdefault(heading, []).append(finding)
    for heading, findings in groups.items():
        yield styled(heading, bold=True)
        yield from map(finding_line, findings)
        yield ""


def _round(number: int | None) -> Phrase:
    return Phrase("terminal.round_short", round=number)
