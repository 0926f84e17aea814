"""The page's requests about a game as a whole, and about its dealer."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Header, Path, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from scanner.web.games import history
from scanner.web.games.changes import Work, name_apart, play_again
from scanner.web.games.dealer_taps import Tap, make_move, start_dealer, stop_dealer
from scanner.web.games.draft import GameDraft
from scanner.web.games.kinds import View
from scanner.web.games.rows import StoredGame
from scanner.web.games.settings import GameOption, change_settings
from scanner.web.games.towns import blank_view
from scanner.web.games.unread import dismiss_unread
from scanner.web.limits import MAX_GAME_SHEETS
from scanner.web.routes.answers import download
from scanner.web.routes.context import Body, Context, Name, Server, json_body
from scanner.web.routes.keys import Keyed
from scanner.web.store import GoneError, RequestOutcome
from templates.files.jsontext import format_json
from templates.town.loader import DEFAULT, template_from_json

router = APIRouter(prefix="/api/games", include_in_schema=False)

_People = Annotated[list[Name], Field(max_length=MAX_GAME_SHEETS)]


class GameSettings(Body):
    title: Name | None = None
    template: Any = None
    people: _People | None = None
    options: dict[GameOption, Any] = Field(default_factory=dict)

    def flat(self) -> dict[str, Any]:
        people = self.people and list(filter(None, map(str.strip, self.people)))
        title = self.title and self.title.strip()
        options = {str(key): value for key, value in self.options.items()}
        return {"title": title, "template": self.template, "people": people, **options}


class NewGame(GameSettings):
    template: Any = DEFAULT
    suggested_title: Name = ""  # for a game with no title; it gets a number if it is taken
    deal: Literal["basic", "advanced"] | None = None


class GameChange(GameSettings):
    seen: GameSettings | None = None
    redeal: bool = False


class NewDealer(Body):
    advanced: bool = False


class Asked:
    """A request for a change. The answer has the game as it then stands, unless the sender prefers not."""

    def __init__(self, server: Server, key: Keyed, prefer: Annotated[str, Header()] = "") -> None:
        self.server = server
        self.key = key
        self.wants_game = prefer != "return=minimal"

    def change(self, game: str, work: Work) -> Response:
        return self.answer(game, self.server.games.change(game, self.key, work))

    def answer(self, game: str, outcome: RequestOutcome, status: int = 200) -> Response:
        return JSONResponse({**(self.server.views.game(game) if self.wants_game else {}), **outcome}, status)


Changing = Annotated[Asked, Depends()]


def unless_seen(server: Context, game: str, seen: int | None, view: Callable[[], View]) -> Response:
    """Phones ask every second, and are told only the version if they have seen it."""
    try:
        return JSONResponse({"version": seen} if seen == server.views.version(game) else view())
    except GoneError:
        if seen is None:
            raise
        return JSONResponse({"deleted": True})


@router.get("")
def list_games(server: Server) -> Response:
    return JSONResponse(server.views.past_games())


@router.post("")
def create_game(asked: Changing, new: Annotated[NewGame, json_body(NewGame)]) -> Response:
    taken = asked.server.views.titles()

    def prepare(draft: GameDraft) -> None:
        change_settings(draft, new.flat())
        if not draft.game.title:
            name_apart(draft, new.suggested_title.strip() or draft.game.name, taken)
        if new.deal:
            start_dealer(draft, advanced=new.deal == "advanced")

    outcome = asked.server.games.create(asked.key, template_from_json(new.template), "", prepare=prepare)
    return asked.answer(outcome["id"], outcome, 201)


@router.get("/{game}")
def show_game(server: Server, game: str, seen: int | None = None) -> Response:
    return unless_seen(server, game, seen, lambda: server.views.game(game))


@router.patch("/{game}")
def change_game(asked: Changing, game: str, change: Annotated[GameChange, json_body(GameChange)]) -> Response:
    seen = change.seen.flat() if change.seen else None
    return asked.change(game, lambda draft: change_settings(draft, change.flat(), seen, redeal=change.redeal))


@router.delete("/{game}")
def delete_game(server: Server, game: str, key: Keyed) -> View:
    return server.games.delete(game, key)


@router.delete("/{game}/unread")
def say_none_is_missing(asked: Changing, game: str) -> Response:
    return asked.change(game, dismiss_unread)


@router.post("/{game}/again")
def start_next_game(asked: Changing, game: str) -> Response:
    taken = asked.server.views.titles()
    return asked.change(game, lambda draft: play_again(draft, taken))


@router.get("/{game}/changes")
def list_changes(server: Server, game: str) -> Response:
    return JSONResponse(server.views.history(game))


@router.post("/{game}/changes/{change}/undo")
def undo_change(asked: Changing, game: str, change: Annotated[int, Path(ge=1, lt=2**63)]) -> Response:
    return asked.change(game, lambda draft: history.undo(draft, change))


@router.get("/{game}/blank")
def show_blank_sheet(server: Server, game: str) -> Response:
    return JSONResponse(blank_view(server.views.stored(game).template))


@router.get("/{game}/report.json")
def save_report(server: Server, game: str) -> Response:
    stored, report = server.views.report(game)
    return download(format_json(report.to_json()) + "\n", "application/json", _file_name(stored, "json"))


@router.get("/{game}/standings.csv")
def save_standings(server: Server, game: str) -> Response:
    stored, report = server.views.report(game)
    return download(report.to_csv(), "text/csv", _file_name(stored, "csv"))


@router.put("/{game}/dealer")
def start_dealing(asked: Changing, game: str, new: Annotated[NewDealer, json_body(NewDealer)]) -> Response:
    return asked.change(game, lambda draft: start_dealer(draft, new.advanced))


@router.post("/{game}/dealer")
def tap_dealer(asked: Changing, game: str, tap: Annotated[Tap, json_body(Tap)]) -> Response:
    return asked.change(game, lambda draft: make_move(draft, tap))


@router.delete("/{game}/dealer")
def stop_dealing(asked: Changing, game: str) -> Response:
    return asked.change(game, stop_dealer)


def _file_name(game: StoredGame, suffix: str) -> str:
    return f"{game.name} {game.created[:10]}.{suffix}"
