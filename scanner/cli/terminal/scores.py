"""The output of `score` and `check`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import click

from scanner.cli.terminal.scope import scope_lines
from scanner.cli.terminal.text import (
    GAP,
    grid,
    item,
    plain,
    screen_width,
    shortened,
    styled,
    width,
    wrapped,
)
from scanner.intake.corrections import handle
from scanner.results.report import Report, ScoredSheet
from scanner.results.sheet import labels
from scanner.results.standings import Named, best_first, missing_sheets, shown_parts, ties_explained
from scanner.results.tables import tables_of
from scanner.results.wording import doubt_text, outcome_text, part_named, provisional_text, temps_text
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from templates.messages import Phrase

RANK, PLAYER = Phrase("terminal.rank"), Phrase("terminal.player")

_NAME_CHARACTERS = 40
_PART_COLUMNS = 11
_COLOURS = {"error": "red", "warning": "yellow", "doubt": "cyan"}
_COLOURS |= {"illegal": "red", "undecided": "yellow", "legal": "green"}


def score_lines(report: Report, explain: bool) -> Iterator[str]:
    named = list(zip(labels(report.sheets), report.sheets, strict=True))
    together = replace(report.settings, each=False)  # separate games share one list
    tables = {one.name: [named[seat] for seat in one.seats] for one in tables_of(report.sheets, together)}
    for table, seated in tables.items():
        if table:
            yield styled(table, bold=True, underline=True)
        yield from _score_table(report, best_first(seated))
        yield ""
        yield from (line for text in _caveats(report, table, best_first(seated)) for line in wrapped(text))
        yield ""
    if len(tables) > 1:
        yield from _overall(named)
    yield from _remarks(report, named, explain)


def check_lines(report: Report, explain: bool) -> Iterator[str]:
    yield from _remarks(report, list(zip(labels(report.sheets), report.sheets, strict=True)), explain)
    errors = len(report.errors)
    findings = len(report.findings) + sum(len(sheet.findings) for sheet in report.sheets)
    others = {
        "warnings": findings - errors,
        "doubts": sum(len(sheet.questions) for sheet in report.sheets),
        "unreadable": len(report.unreadable),
        "unread": len(report.unread),
    }
    counts = [] if report.verdict == "undecided" else [Phrase("terminal.count_errors", count=errors)]
    counts += [Phrase(f"terminal.count_{kind}", count=count) for kind, count in others.items() if count]
    if unsettled := sum("temps" in sheet.provisional for sheet in report.sheets):
        yield plain(Phrase("terminal.temps_unsettled", count=unsettled))
    checked = Phrase("terminal.checked", sheets=len(report.sheets), counts=counts, verdict=report.verdict)
    yield styled(checked, fg=_COLOURS[report.verdict], bold=True)
    yield from scope_lines(report)


def remark_lines(sheet: ScoredSheet, heading: str, explain: bool) -> Iterator[str]:
    """All that there is to say of one sheet, beginning with the question that decides its verdict."""
    if sheet.findings or sheet.questions or explain:
        yield heading + _verdict_mark(sheet)
        deciding = [doubt for doubt in sheet.questions if doubt.decides]
        yield from (_doubt_line(doubt, f" {Phrase('terminal.decides')}") for doubt in deciding)
        yield from explanation_lines(sheet) if explain else ()
        yield from map(finding_line, sheet.findings)
        yield from (_doubt_line(doubt) for doubt in sheet.questions if not doubt.decides)
        yield from _harmless_lines(sheet) if explain else ()
        yield ""


def _verdict_mark(sheet: ScoredSheet) -> str:
    verdict = Phrase("term.verdict", verdict=sheet.verdict)
    return "" if sheet.verdict == "legal" else styled(f"{GAP}{verdict}", fg=_COLOURS[sheet.verdict])


def needs_no_decision(sheet: ScoredSheet) -> bool:
    """As a key for sorting, it puts the sheets with a deciding question first."""
    return not any(doubt.decides for doubt in sheet.doubts)


def doubt_lines(sheet: ScoredSheet) -> Iterator[str]:
    yield from map(_doubt_line, sheet.questions)
    yield from _harmless_lines(sheet)


def _doubt_line(doubt: Doubt, more: str = "") -> str:
    return item(_tag("doubt"), f"{doubt_text(doubt)} [{doubt.field}]{more}", fg=_COLOURS["doubt"])


def _harmless_lines(sheet: ScoredSheet) -> Iterator[str]:
    for doubt in (doubt for doubt in sheet.doubts if not doubt.matters):
        yield item(
            _tag("unsure"), Phrase("terminal.harmless", doubt=doubt_text(doubt), field=doubt.field), dim=True
        )


def doubt_advice(report: Report) -> Iterator[str]:
    for index, sheet in sorted(enumerate(report.sheets), key=lambda entry: needs_no_decision(entry[1])):
        if sheet.questions:
            example = f"{handle(report.sheets, index)}{sheet.questions[0].field}=VALUE"
            yield styled(Phrase("terminal.settle", example=example), dim=True)
            return


def explanation_lines(sheet: ScoredSheet) -> Iterator[str]:
    """Each part with its sum, and below it its lines. A slip is left to its finding."""
    score = sheet.score.parts
    for part in sheet.record.rules.score_parts:
        yield styled(f"{GAP}{part_named(part):<{_PART_COLUMNS}}{score[part]:>4}", bold=True)
        for line in (
            line for line in sheet.explanation if line.part == part and line.kind not in ("tie", "slip")
        ):
            yield item(f"{line.points or '':>{_PART_COLUMNS + 4}}", line.text, dim=True)
    yield styled(f"{GAP}{part_named('total'):<{_PART_COLUMNS}}{score['total']:>4}", bold=True)
    yield from (
        item(" " * (_PART_COLUMNS + 4), line.text) for line in sheet.explanation if line.kind == "tie"
    )


def _score_table(report: Report, ranking: Sequence[Named]) -> list[str]:
    """A row for each player, or a column each if the rows would not fit the screen."""
    alone_with_aaa = bool(report.aaa) and len(ranking) == 1  # a rank of 1 would pass for a win
    parts, ranked = shown_parts(report), not (report.settings.each or alone_with_aaa)
    heads = (*[RANK] * ranked, PLAYER, *map(part_named, (*parts, "total")))
    rows = [[styled(head, bold=True) for head in heads]]
    star_room = " " * any(sheet.provisional for _, sheet in ranking)
    for name, sheet in ranking:
        score = sheet.score.parts
        rows.append(
            [
                *[str(sheet.rank)] * ranked,
                shortened(name, _NAME_CHARACTERS),
                *(str(score[part]) for part in parts),
                styled(f"{score['total']}{'*' if sheet.provisional else star_room}", bold=True),
            ]
        )
    lines, screen = grid(rows, left=[int(ranked)]), screen_width()
    if screen is None or max(map(width, lines)) <= screen:
        return lines
    return _in_columns([[row[ranked], *row[ranked + 1 :], *row[:ranked]] for row in rows], screen)


def _in_columns(rows: list[list[str]], screen: int) -> list[str]:
    heads, *players = rows
    blocks = [[heads]]
    for player in players:
        needed = sum(max(map(width, column)) + len(GAP) for column in (*blocks[-1], player))
        if needed > screen and len(blocks[-1]) > 1:
            blocks.append([heads])
        blocks[-1].append(player)
    return [line for block in blocks for line in ("", *grid(list(zip(*block, strict=True)), left=[0]))][1:]


def _caveats(report: Report, table: str, ranking: Sequence[Named]) -> Iterator[object]:
    if not report.settings.each:
        yield from ties_explained(ranking)
        if missing := missing_sheets(report, len(ranking), table):
            yield Phrase("terminal.give_temps", cause=missing)
    sources = dict.fromkeys(sheet.temps_from for _, sheet in ranking)
    for source in sources:
        names = ", ".join(name for name, sheet in ranking if sheet.temps_from == source)
        advice = Phrase("terminal.give_others") if source == "assumed" else None
        code = "terminal.temps_of" if len(sources) > 1 else "terminal.temps"
        yield Phrase(code, names=names, how=temps_text(source), advice=advice)
    yield from (outcome_text(sheet, name) for name, sheet in ranking if sheet.aaa)
    reasons: dict[object, list[str]] = {}
    for name, sheet in ranking:
        if sheet.provisional:
            reasons.setdefault(provisional_text(sheet), []).append(name)
    for reason, affected in reasons.items():
        yield Phrase("terminal.provisional", reason=reason, sign="", players=", ".join(affected))


def _overall(named: Sequence[Named]) -> Iterator[str]:
    ranking = sorted(named, key=lambda entry: entry[1].overall_rank or 0)
    rows = [
        [
            styled(head, bold=True)
            for head in (RANK, PLAYER, Phrase("terminal.table"), part_named("total"), "")
        ]
    ]
    rows += [
        [
            str(sheet.overall_rank),
            *(shortened(text, _NAME_CHARACTERS) for text in (name, sheet.table)),
            click.style(str(sheet.score.total), bold=True),
            plain(Phrase("terminal.is_provisional")) if sheet.provisional else "",
        ]
        for name, sheet in ranking
    ]
    yield styled(Phrase("terminal.overall"), bold=True, underline=True)
    yield from grid([row[: 4 + any(row[4] for row in rows[1:])] for row in rows], left=[1, 2, 4])
    yield ""


def _remarks(report: Report, named: Sequence[Named], explain: bool) -> Iterator[str]:
    for name, sheet in sorted(named, key=lambda entry: needs_no_decision(entry[1])):
        origin = styled(f"{GAP}{sheet.origin}", dim=True) if name == sheet.known_name else ""
        yield from remark_lines(sheet, styled(name, bold=True) + origin, explain)
    for table in dict.fromkeys(finding.table for finding in report.findings):
        yield styled(table or Phrase("terminal.the_table"), bold=True)
        yield from (finding_line(finding) for finding in report.findings if finding.table == table)
        yield ""
    yield from doubt_advice(report)


def finding_line(finding: Finding) -> str:
    return item(_tag(finding.severity), f"{finding.message} [{finding.rule}]", fg=_COLOURS[finding.severity])


def _tag(severity: str) -> Phrase:
    return Phrase("term.severity", severity=severity)
