"""The output of `tournament`."""

from collections.abc import Iterator
from typing import get_args

from scanner.cli.terminal.scores import doubt_advice, finding_line, needs_no_decision, remark_lines
from scanner.cli.terminal.text import grid, shortened, styled, wrapped
from scanner.results.report_json import Provisional
from scanner.results.tournament.placing import ASIDE, COUNTED
from scanner.results.tournament.ranking import tournament_ties
from scanner.results.tournament.report import TournamentReport
from scanner.results.wording import reason_text
from scanner.rules.finding import Finding
from scanner.rules.wording import named
from templates.tournament.standing import Standing

_NAME_CHARACTERS = 40
_SIGNS = {"missing": "? ", "absent": "- "}


def tournament_lines(report: TournamentReport, explain: bool) -> Iterator[str]:
    """The standings come last, where a terminal leaves them in view."""
    yield from _sheets(report, explain)
    yield from _findings(report)
    counted = sum(sheet.standing == COUNTED for sheet in report.sheets)
    kind = "final" if report.final else "provisional"
    progress = f"{counted} of {counted + len(report.missing)} sheets counted"
    yield styled(f"{report.tournament.title}: {kind} standings, {progress}", bold=True)
    yield ""
    rounds = (f"R{number} " for number in range(1, len(report.tournament.rounds) + 1))
    heads = [styled(head, bold=True) for head in ("Rank", "Player", *rounds, "Total ")]
    yield from grid([heads, *map(_row, report.standings)], left=[1])
    yield ""
    yield from (line for text in _caveats(report) for line in wrapped(text))


def _row(standing: Standing) -> list[str]:
    cells = (
        _SIGNS.get(state) or f"{points}{'*' if state == 'provisional' else ' '}"
        for points, state in zip(standing.rounds, standing.states, strict=True)
    )
    total = styled(f"{standing.total}{'*' if standing.provisional else ' '}", bold=True)
    return [str(standing.rank), shortened(standing.player, _NAME_CHARACTERS), *cells, total]


def _caveats(report: TournamentReport) -> Iterator[object]:
    yield from (sentence for _, sentence in tournament_ties(report.standings))
    for reason in get_args(Provisional):
        if players := [standing.player for standing in report.standings if reason in standing.provisional]:
            sign = " (?)" if reason == "missing" else ""
            yield f"* Provisional, with {reason_text(reason)}{sign}: {named(players)}."
    for verdict in ("illegal", "undecided"):
        if seats := [f"{one.player} (R{one.round})" for one in report.ranking if one.verdict == verdict]:
            yield f"{verdict.capitalize()}: {named(seats)}."
    if any("absent" in standing.states for standing in report.standings):
        yield "- Did not play."
    if aside := [sheet.origin for sheet in report.sheets if sheet.standing == ASIDE]:
        yield f"Set aside: {named(aside)}."


def _sheets(report: TournamentReport, explain: bool) -> Iterator[str]:
    for sheet in sorted(report.ranking, key=lambda sheet: (needs_no_decision(sheet), sheet.round or 0)):
        seat = styled(f"{sheet.player}, {sheet.table.lower()}", bold=True)
        yield from remark_lines(sheet, seat + styled(f"  {sheet.origin}", dim=True), explain)
    for advice in doubt_advice(report):
        yield from (advice, "")


def _findings(report: TournamentReport) -> Iterator[str]:
    groups: dict[str, list[Finding]] = {}
    for finding in report.findings:
        heading = "Missing" if finding.rule == "missing" else finding.table or "Not counted"
        groups.setdefault(heading, []).append(finding)
    for heading, findings in groups.items():
        yield styled(heading, bold=True)
        yield from map(finding_line, findings)
        yield ""
