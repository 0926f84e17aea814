"""The page's requests about a game as a whole, and about its dealer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Path, Query, Response
from fastapi.responses import JSONResponse

from scanner.web.errors import GoneError
from scanner.web.games.dealer_taps import Tap, start_dealer, stop_dealer, tap_dealer
from scanner.web.games.settings import GameSettings, change_settings, named_apart
from scanner.web.games.shared_deal import deal_token, dealt_game
from scanner.web.games.sheets import dismiss_unread
from scanner.web.games.state import Change, SavedGame, TableGame, Upload
from scanner.web.library import new_seed, of_kind
from scanner.web.limits import Name
from scanner.web.link_codes import qr_svg
from scanner.web.routes.answers import download
from scanner.web.routes.context import Context, Server, host_only, json_body
from scanner.web.routes.keys import Keyed
from scanner.web.routes.routing import page_router
from scanner.web.store import rows
from scanner.web.store.database import RequestKey
from scanner.web.views.game import OpenGame, change_view
from scanner.web.views.town import blank_view
from templates.files.jsontext import format_json
from templates.messages.language import grammar
from templates.town.loader import load_template

router = page_router("/api/games")

_CHANGES_LISTED = 1000
_LONGEST_QR_LINK = 1800  # bytes; a denser code cannot be scanned from a phone's screen


@dataclass(frozen=True)
class NewGame(GameSettings):
    suggested_title: Name = ""  # for a game with no title; it gets a number if it is taken
    deal: Literal["basic", "advanced"] | None = None


@dataclass(frozen=True)
class GameChange(GameSettings):
    seen: GameSettings | None = None


@dataclass(frozen=True)
class NewDealer:
    advanced: bool = False


@dataclass(frozen=True)
class DealLink:
    token: str


@dataclass
class ChangeRequest:
    server: Context
    game: str
    key: RequestKey | None
    confirmed: bool  # the user has agreed to what the change loses

    def run(
        self, command: Callable[[SavedGame], Change[SavedGame]], uploads: Sequence[Upload] = ()
    ) -> Response:
        return JSONResponse(self.server.games.change(self.game, self.key, command, uploads, self.confirmed))

    def at_table(self, command: Callable[[TableGame], Change[TableGame]]) -> Response:
        return self.run(lambda game: command(of_kind(game, TableGame)))


async def _change_request(server: Server, game: str, key: Keyed, confirmed: bool = False) -> ChangeRequest:
    return ChangeRequest(server, game, key, confirmed)


Changing = Annotated[ChangeRequest, Depends(_change_request)]


def unless_seen(
    server: Context, game: str, seen: int | None, view: Callable[[OpenGame], Mapping[str, object]]
) -> Response:
    """Phones ask every second, and are told only the version if they have seen it."""
    try:
        opened = server.games.open(game)
    except GoneError:
        if seen is None:
            raise
        return JSONResponse({"deleted": True})
    return JSONResponse({"version": seen} if seen == opened.stored.version else view(opened))


@router.get("")
def list_games(server: Server, most: Annotated[int | None, Query(ge=1)] = None) -> Response:
    return JSONResponse(server.games.listed(most))


@router.post("")
def create_game(server: Server, key: Keyed, new: Annotated[NewGame, json_body(NewGame)]) -> Response:
    game = new.set_on(TableGame(template=load_template()))
    if not game.title:
        game = named_apart(game, new.suggested_title.strip() or game.name, server.games.titles())
    if new.deal:
        game = start_dealer(game, new.deal == "advanced", new_seed()).game
    return JSONResponse(server.games.create(key, game), 201)


@router.post("/shared")
def open_shared_deal(server: Server, key: Keyed, link: Annotated[DealLink, json_body(DealLink)]) -> Response:
    return JSONResponse(server.games.join(key, dealt_game(link.token)))


@router.get("/{game}")
def show_game(server: Server, game: str, seen: int | None = None) -> Response:
    return unless_seen(server, game, seen, OpenGame.view)


@router.patch("/{game}")
def change_game(asked: Changing, change: Annotated[GameChange, json_body(GameChange)]) -> Response:
    return asked.at_table(lambda game: change_settings(game, change, change.seen, new_seed()))


@router.delete("/{game}", dependencies=[host_only("server.host_deletes")])
def delete_game(server: Server, game: str, key: Keyed) -> Response:
    return JSONResponse(server.games.delete(game, key))


@router.delete("/{game}/unread")
def say_none_is_missing(asked: Changing) -> Response:
    return asked.at_table(dismiss_unread)


@router.post("/{game}/again")
def start_next_game(server: Server, game: str, key: Keyed) -> Response:
    return JSONResponse(server.games.play_again(game, key))


@router.get("/{game}/changes")
def list_changes(server: Server, game: str) -> Response:
    with server.store.reading() as db:
        rows.game_version(db, game)  # raises if it is gone
        return JSONResponse(list(map(change_view, rows.history(db, game, _CHANGES_LISTED))))


@router.post("/{game}/changes/{change}/undo")
def undo_change(asked: Changing, change: Annotated[int, Path(ge=1, lt=2**63)]) -> Response:
    return JSONResponse(asked.server.games.undo(asked.game, asked.key, change, asked.confirmed))


@router.get("/{game}/blank")
def show_blank_sheet(server: Server, game: str) -> Response:
    return JSONResponse(blank_view(server.games.open(game).game.template))


@router.get("/{game}/report.json")
def save_report(server: Server, game: str) -> Response:
    opened = server.games.open(game)
    return download(
        format_json(opened.report.to_json()) + "\n", "application/json", _file_name(opened, "json")
    )


@router.get("/{game}/standings.csv")
def save_standings(server: Server, game: str) -> Response:
    opened = server.games.open(game)
    return download(opened.report.to_csv(grammar()["csv_separator"]), "text/csv", _file_name(opened, "csv"))


@router.put("/{game}/dealer")
def start_dealing(asked: Changing, new: Annotated[NewDealer, json_body(NewDealer)]) -> Response:
    return asked.at_table(lambda game: start_dealer(game, new.advanced, new_seed()))


@router.post("/{game}/dealer")
def make_move(asked: Changing, tap: Annotated[Tap, json_body(Tap)]) -> Response:
    return asked.at_table(lambda game: tap_dealer(game, tap))


@router.get("/{game}/dealer/link", dependencies=[host_only("server.host_shares")])
def share_deal(
    server: Server, game: str, page: Annotated[str, Query(max_length=_LONGEST_QR_LINK)]
) -> Response:
    """`page` is the address at which another phone finds the page. The link gives away the cards to come."""
    link = f"{page}#/cards/{deal_token(of_kind(server.games.open(game).game, TableGame))}"
    return JSONResponse(
        {"link": link, "svg": qr_svg(link) if len(link.encode()) <= _LONGEST_QR_LINK else None}
    )


@router.delete("/{game}/dealer")
def stop_dealing(asked: Changing) -> Response:
    return asked.at_table(stop_dealer)


def _file_name(opened: OpenGame, suffix: str) -> str:
    return f"{opened.game.name} {opened.stored.created[:10]}.{suffix}"
