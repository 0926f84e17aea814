"""The output of `read`: what is written on each sheet."""

from collections.abc import Iterable, Iterator

from scanner.cli.terminal.scores import doubt_advice, doubt_lines, explanation_lines
from scanner.cli.terminal.text import GAP, plain, styled
from scanner.results.report import Report
from scanner.results.wording import part_named
from scanner.rules.editing import field_value
from scanner.rules.record import Record
from templates.messages import Phrase
from templates.town.fields import MARK_KINDS, MARKED

_LOT_COLUMNS = 4
_LABEL_COLUMNS = 11


def read_lines(report: Report, explain: bool) -> Iterator[str]:
    for sheet in report.sheets:
        record = sheet.record
        yield styled(sheet.origin, bold=True) + styled(f"  {record.template.look.title}", dim=True)
        if record.player:
            guess = Phrase("terminal.guessed_name", name=record.player)
            yield _line(Phrase("terminal.name"), guess if sheet.suggested_name else record.player)
        if sheet.round is not None:
            yield _line(Phrase("terminal.round"), sheet.round)
        yield from _streets(record)
        yield from _tracks(record)
        yield from doubt_lines(sheet)
        if explain:
            yield ""
            yield from explanation_lines(sheet)
        yield ""
    yield styled(Phrase("terminal.legend"), dim=True)
    yield from doubt_advice(report)


def _streets(record: Record) -> Iterator[str]:
    longest = max(len(row.lots) for row in record.streets)
    for number, row in enumerate(record.streets, 1):
        cells = (
            f"{str(lot) or '.':^{_LOT_COLUMNS}}{'|' if n in row.fences or n == len(row.lots) else ' '}"
            for n, lot in enumerate(row.lots, 1)
        )
        indent = " " * (_LOT_COLUMNS + 1) * (longest - len(row.lots))
        yield _line(Phrase("terminal.street", number=number), f"{indent}|{''.join(cells)}")
    for label, kind in ((part_named("pools"), "pools"), (Phrase("terminal.plan_lines"), "used")):
        lots = [f"{s}.{n}" for s, row in enumerate(record.streets, 1) for n in sorted(getattr(row, kind))]
        if lots:
            yield _line(label, Phrase("terminal.on_lots", lots=lots))


def _tracks(record: Record) -> Iterator[str]:
    def counts(prefix: str) -> str:
        return " ".join(str(count) for track, count in record.crossed.items() if track.startswith(prefix))

    yield _line(
        Phrase("terminal.boxes"),
        Phrase("terminal.box_counts", parks=counts("park."), estates=counts("track.estate")),
    )
    others = ("pools", "temps", "bis", "roundabouts", "refusals")
    yield _line(
        "",
        ", ".join(
            str(Phrase("terminal.part_count", part=one, count=record.crossed[f"track.{one}"]))
            for one in others
        ),
    )
    yield _line(part_named("plans"), _points(record.plans))
    for variant in record.rules.variants:
        for group, form in variant.groups.items():
            values = {
                f.partition(".")[2]: field_value(record, f)
                for f in variant.fields()
                if f.startswith(f"{group}.")
            }
            marked = " ".join(name for name, value in values.items() if value == MARKED) or Phrase(
                "term.none"
            )
            numbers = _points(values.values())
            yield _line(Phrase(form.heading), marked if form.kind in MARK_KINDS else numbers)
    if record.written:
        yield _line(
            Phrase("terminal.own_sums"),
            ", ".join(f"{key} {points}" for key, points in record.written.items()),
        )


def _points(points: Iterable[int | str | None]) -> str:
    return ", ".join(str(Phrase("term.blank") if value in (None, "") else value) for value in points)


def _line(label: Phrase | str, text: object) -> str:
    return f"{GAP}{plain(label):<{_LABEL_COLUMNS - 1}} {plain(text)}"
