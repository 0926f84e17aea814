"""One version of a saved game, and what the page is told of it. It is scored once for each language."""

import threading
from collections.abc import Callable
from typing import NotRequired, Required, TypedDict

from scanner.results.report import Report, ScoredSheet
from scanner.results.tournament.report import TournamentReport
from scanner.web.games.scoring import score_table, score_tournament
from scanner.web.games.state import Change, Entry, SavedGame, TableGame, TournamentGame
from scanner.web.store.rows import PastChange, PictureFields, StoredGame
from scanner.web.views.sheet import Scored, SheetView, page_words, sheet_view
from scanner.web.views.table import TableView, table_sheet, table_summary, table_view
from scanner.web.views.tournament import TournamentView, tournament_sheet, tournament_summary, tournament_view
from scanner.web.views.town import TownView, town_view
from templates.errors import Problem, stored_problem
from templates.messages import Phrase
from templates.messages.language import language


class ChangeView(TypedDict):
    id: int
    made: str
    text: str
    undone: bool


class Heading(TypedDict):
    id: str
    version: int
    created: str
    title: str
    history: list[ChangeView]  # the last few


class GameHeading(Heading):
    town: TownView
    damaged: list[str]  # ids of sheets


class SheetScreen(Heading):
    people: tuple[str, ...]
    sheet: SheetView | None  # None if it has left the game,
    successor: str | None  # and then perhaps the retake that has its place


class ListedGame(TypedDict, total=False):
    id: Required[str]
    title: Required[str]
    summary: Required[str]
    damaged: bool  # if it is, the rest is not known
    version: int
    kind: str
    created: str
    mode: str
    dealing: bool


class Outcome(TypedDict):
    """The answer to a request for a change."""

    change: ChangeView | None
    notice: str  # why no change was needed
    added: tuple[str, ...]
    notes: list[str]
    unreadable: list[dict[str, str]]
    question: NotRequired[dict[str, str | None]]


class OpenGame:
    def __init__(self, stored: StoredGame) -> None:
        self.stored, self.game = stored, stored.game
        self._turn = threading.Lock()
        self._scored: dict[str, tuple[Report, TableView | TournamentView]] = {}  # by language

    @property
    def report(self) -> Report:
        return self._score()[0]

    def view(self) -> dict[str, object]:
        heading: GameHeading = {
            **self._heading(),
            "town": town_view(self.game.template),
            "damaged": self.game.damaged,
        }
        return {**heading, **self._score()[1]}

    def sheet_screen(
        self, upload_id: str, places: Callable[[Entry], PictureFields], place: int
    ) -> SheetScreen:
        """`place` is that of the entry that last showed the upload."""
        game, sheet = self.game, None
        entry = game.find(upload_id) or game.at_place(place)
        if entry and entry.upload.id == upload_id and entry.upload.sheet:
            scored, standing = self._placed(entry)
            sheet = sheet_view(scored, page_words(standing), places(entry))
        people = game.people if isinstance(game, TableGame) else ()
        successor = entry.upload.id if entry and entry.upload.id != upload_id else None
        return {**self._heading(), "people": people, "sheet": sheet, "successor": successor}

    def scored_sheet(self, entry: Entry) -> ScoredSheet:
        scored, _ = self._placed(entry)
        return scored.report.sheets[scored.position]

    def _placed(self, entry: Entry) -> tuple[Scored, Phrase]:
        game, report = self.game, self.report
        if isinstance(game, TableGame):
            return table_sheet(game, report, game.sheets.index(entry))
        assert isinstance(report, TournamentReport)
        return tournament_sheet(game, report, game.sheets.index(entry))

    def row(self) -> ListedGame:
        game, stored = self.game, self.stored
        summary = table_summary(game) if isinstance(game, TableGame) else tournament_summary(game)
        words = page_words(Phrase("game.with_damage", summary=summary) if game.damaged else summary)
        row = ListedGame(
            id=stored.id,
            title=game.name,
            summary=words,
            version=stored.version,
            kind=game.kind,
            created=stored.created,
        )
        if isinstance(game, TableGame):
            row.update({"mode": game.mode, "dealing": bool(game.dealer and not game.sheets)})
        return row

    def _heading(self) -> Heading:
        stored, history = self.stored, list(map(change_view, self.stored.recent))
        return Heading(
            id=stored.id,
            version=stored.version,
            created=stored.created,
            title=self.game.name,
            history=history,
        )

    def _score(self) -> tuple[Report, TableView | TournamentView]:
        with self._turn:
            if language() not in self._scored:
                self._scored[language()] = _report_and_view(self.game)
            return self._scored[language()]


def _report_and_view(game: SavedGame) -> tuple[Report, TableView | TournamentView]:
    if isinstance(game, TournamentGame):
        standings = score_tournament(game)
        return standings, tournament_view(game, standings)
    report, problem = score_table(game)
    return report, table_view(game, report, problem)


def change_view(change: PastChange) -> ChangeView:
    code = "game.undone" if change.reversals % 2 else "game.redone"
    said = stored_problem(change.words)
    text = page_words(Phrase(code, change=said) if change.reversals else said)
    return ChangeView(id=change.id, made=change.made, text=text, undone=bool(change.undone))


def outcome_view(change: Change[SavedGame], made: ChangeView | None) -> Outcome:
    outcome = Outcome(
        change=made,
        notice="" if made or change.unreadable else page_words(change.said),
        added=change.added,
        notes=list(map(page_words, change.notes)),
        unreadable=[
            {"source": one.source, "message": page_words(one.problem), "about": one.problem.about}
            for one in change.unreadable
        ],
    )
    if question := change.question:
        old = question.replaces
        replaces = {"replaces": old.upload.id, "name": old.name} if old else {"replaces": None}
        outcome["question"] = {"sheet": question.upload, "text": page_words(question.worry), **replaces}
    return outcome


def damaged_row(game_id: str, problem: Problem) -> ListedGame:
    return ListedGame(
        id=game_id, title=page_words(Phrase("game.a_damaged_game")), summary=page_words(problem), damaged=True
    )
