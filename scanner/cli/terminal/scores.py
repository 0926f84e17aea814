"""The output of `score` and `check`."""

from collections.abc import Iterator, Sequence

import click

from scanner.cli.terminal.text import GAP, grid, item, plain, screen_width, shortened, styled, width
from scanner.intake.corrections import handle
from scanner.results.report import Report, TableFinding
from scanner.results.sheet import labels
from scanner.results.standings import Named, best_first, missing_sheets, shown_parts, ties_explained
from scanner.results.wording import TEMPS_FROM, doubt_text, provisional_text
from scanner.rules.finding import Finding
from scanner.rules.wording import count_of

_NAME_CHARACTERS = 40
_COLOURS = {"error": "red", "warning": "yellow", "doubt": "cyan"}


def score_lines(report: Report) -> Iterator[str]:
    named = list(zip(labels(report.sheets), report.sheets, strict=True))
    tables: dict[str, list[Named]] = {}
    for entry in named:
        tables.setdefault(entry[1].table if report.settings.tables else "", []).append(entry)
    for table, seated in tables.items():
        if table:
            yield styled(table, bold=True, underline=True)
        yield from _score_table(report, best_first(seated))
        yield ""
        yield from map(plain, _caveats(report, best_first(seated)))
        yield ""
    if len(tables) > 1:
        yield from _overall(named)
    yield from _remarks(report, named)


def check_lines(report: Report) -> Iterator[str]:
    yield from _remarks(report, list(zip(labels(report.sheets), report.sheets, strict=True)))
    errors = len(report.errors)
    findings = len(report.findings) + sum(len(sheet.findings) for sheet in report.sheets)
    others = {
        "warning": findings - errors,
        "open doubt": sum(len(sheet.doubts) for sheet in report.sheets),
        "unreadable input": len(report.unreadable),
    }
    counts = [count_of(errors, "rule error"), *(count_of(n, noun) for noun, n in others.items() if n)]
    colour = "red" if errors else "yellow" if len(counts) > 1 else "green"
    yield styled(
        f"Checked {count_of(len(report.sheets), 'sheet')}: {', '.join(counts)}.", fg=colour, bold=True
    )


def doubt_lines(report: Report, index: int) -> Iterator[str]:
    for doubt in report.sheets[index].doubts:
        yield item("doubt", f"{doubt_text(doubt)} [{doubt.field}]", fg=_COLOURS["doubt"])


def doubt_advice(report: Report) -> Iterator[str]:
    for index, sheet in enumerate(report.sheets):
        if sheet.doubts:
            example = f"{handle(report.sheets, index)}{sheet.doubts[0].field}={sheet.doubts[0].value}"
            yield styled(f"Settle doubts with --review, or one by one as in --set {example}", dim=True)
            return


def _score_table(report: Report, ranking: Sequence[Named]) -> list[str]:
    """A row for each player, or a column each if the rows would not fit the screen."""
    parts, ranked = shown_parts(report), not report.settings.each
    rows = [
        [styled(head.capitalize(), bold=True) for head in (*["rank"] * ranked, "player", *parts, "total")]
    ]
    for name, sheet in ranking:
        score = sheet.score.parts
        rows.append(
            [
                *[str(sheet.rank)] * ranked,
                shortened(name, _NAME_CHARACTERS),
                *(str(score[part]) for part in parts),
                styled(f"{score['total']}{'*' if sheet.provisional else ''}", bold=True),
            ]
        )
    if any(sheet.provisional for _, sheet in ranking):
        for row, (_, sheet) in zip(rows[1:], ranking, strict=True):
            row[-1] += "" if sheet.provisional else " "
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


def _caveats(report: Report, ranking: Sequence[Named]) -> Iterator[str]:
    if not report.settings.each:
        yield from ties_explained(ranking)
        if missing := missing_sheets(report, len(ranking)):
            yield f"{missing} Give the missing players' temps with --other-temps."
    sources = dict.fromkeys(sheet.temps_from for _, sheet in ranking)
    for source in sources:
        names = ", ".join(name for name, sheet in ranking if sheet.temps_from == source)
        advice = " Give the others' with --other-temps." if source == "assumed" else ""
        yield f"Temps{f' of {names}' if len(sources) > 1 else ''}: {TEMPS_FROM[source]}.{advice}"
    if report.aaa:
        without = (
            " Give its other points with --aaa-points." if report.settings.game.aaa_points is None else ""
        )
        yield f"The AAA has {report.aaa.total} points, {report.aaa.ducklings} of them for ducklings.{without}"
    reasons: dict[str, list[str]] = {}
    for name, sheet in ranking:
        if sheet.provisional:
            reasons.setdefault(provisional_text(sheet), []).append(name)
    for reason, affected in reasons.items():
        yield f"* Provisional, with {reason}: {', '.join(affected)}."


def _overall(named: Sequence[Named]) -> Iterator[str]:
    ranking = sorted(named, key=lambda entry: entry[1].overall_rank or 0)
    rows = [[click.style(head, bold=True) for head in ("Rank", "Player", "Table", "Total", "")]]
    rows += [
        [
            str(sheet.overall_rank),
            *(shortened(text, _NAME_CHARACTERS) for text in (name, sheet.table)),
            click.style(str(sheet.score.total), bold=True),
            "provisional" if sheet.provisional else "",
        ]
        for name, sheet in ranking
    ]
    yield click.style("Overall", bold=True, underline=True)
    yield from grid([row[: 4 + any(row[4] for row in rows[1:])] for row in rows], left=[1, 2, 4])
    yield ""


def _remarks(report: Report, named: Sequence[Named]) -> Iterator[str]:
    for table in dict.fromkeys(finding.table for finding in report.findings):
        yield styled(table or "The table", bold=True)
        yield from (_finding_line(finding) for finding in report.findings if finding.table == table)
        yield ""
    for index, (name, sheet) in enumerate(named):
        if sheet.findings or sheet.doubts:
            yield styled(name, bold=True) + (
                styled(f"  {sheet.origin}", dim=True) if name == sheet.known_name else ""
            )
            yield from map(_finding_line, sheet.findings)
            yield from doubt_lines(report, index)
            yield ""
    yield from doubt_advice(report)


def _finding_line(finding: Finding | TableFinding) -> str:
    return item(finding.severity, f"{finding.message} [{finding.rule}]", fg=_COLOURS[finding.severity])
