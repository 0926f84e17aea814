"""A game at one table, as the page shows it."""

from typing import TypedDict

from scanner.results.report import Report
from scanner.results.report_json import AaaJson, FindingJson
from scanner.results.standings import best_first, missing_sheets, shown_parts, ties_explained
from scanner.results.wording import aaa_text, temps_text
from scanner.web.games.state import TableGame
from scanner.web.views.dealer import DealerView, dealer_view
from scanner.web.views.sheet import Scored, SheetRow, finding_view, page_words, sheet_row
from templates.errors import Problem
from templates.files.shapes import to_json
from templates.messages import Phrase
from templates.town.language_files import as_spoken

_FIGURES = ("players", "other_temps", "aaa_cards", "aaa_points")


class AaaView(AaaJson):
    complete: bool
    text: str


class TableView(TypedDict):
    own_title: str
    options: dict[str, object]
    people: tuple[str, ...]
    next: str | None
    problem: str
    notes: list[str]
    unread: list[str]
    parts: list[str]
    sheets: list[SheetRow]
    findings: list[FindingJson]
    ties: list[str]
    missing: str
    temps: list[str]
    audited_rounds: int
    aaa: AaaView | None
    dealer: DealerView | None


def table_view(game: TableGame, report: Report, problem: Problem | None) -> TableView:
    deal, figures = report.settings.game.deal, {key: getattr(game, key) for key in _FIGURES}
    ranking = best_first([(sheet.origin.label, sheet) for sheet in report.sheets])
    return TableView(
        own_title=game.title,
        options={"mode": game.mode, "plans": sorted(game.shown_plans.values())}
        | {key: value for key, value in figures.items() if value not in (None, ())},
        people=game.people,
        next=game.next,
        problem=page_words(problem),
        notes=[page_words(note) for note in report.problems if note.code != "file.named"],  # not those unread
        unread=[page_words(entry.note) for entry in report.unread],
        parts=shown_parts(report),
        sheets=[sheet_row(table_sheet(game, report, index)[0]) for index in range(len(game.sheets))],
        findings=list(map(finding_view, report.findings)),
        ties=list(map(page_words, ties_explained(ranking))),
        missing=page_words(missing_sheets(report, len(game.sheets))) if game.sheets else "",
        temps=[
            page_words(temps_text(source)) for source in dict.fromkeys(s.temps_from for s in report.sheets)
        ],
        audited_rounds=len(deal.rounds) if deal else 0,
        aaa=_aaa_view(report),
        dealer=dealer_view(game.dealer, as_spoken(game.template), game.people) if game.dealer else None,
    )


def table_sheet(game: TableGame, report: Report, index: int) -> tuple[Scored, Phrase]:
    """With its standing."""
    sheet, count = report.sheets[index], len(report.sheets)
    standing = Phrase("game.rank", rank=sheet.rank, count=count) if count > 1 else Phrase("game.score")
    scored = Scored(game.sheets[index], report, index, sheet.origin.label)
    return scored, Phrase(f"game.winner_{sheet.winner}") if sheet.winner else standing


def table_summary(game: TableGame) -> Phrase:
    if game.dealer and game.dealer.round and not game.sheets:
        return Phrase("game.round", round=game.dealer.round)
    if names := [entry.name for entry in game.sheets if entry.sheet.player]:
        return Phrase("game.names", names=names)
    return Phrase("game.sheet_count", count=len(game.sheets))


def _aaa_view(report: Report) -> AaaView | None:
    if not report.aaa:
        return None
    figures: AaaJson = to_json(AaaJson, report.aaa)
    return {**figures, "complete": not report.aaa.missing, "text": page_words(aaa_text(report))}
