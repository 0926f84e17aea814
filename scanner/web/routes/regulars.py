"""The page's requests about players across games."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, TypeVar

from fastapi import Response
from fastapi.responses import JSONResponse

from scanner.executor import EXECUTOR
from scanner.results.spreadsheet import csv_text
from scanner.web.games.state import TableGame
from scanner.web.library import of_kind
from scanner.web.limits import Name
from scanner.web.regulars.players import Players
from scanner.web.regulars.plays import catch_up, plays_of
from scanner.web.regulars.solo import course_of, solo_standing
from scanner.web.regulars.views import play_table, player_rows, record_view
from scanner.web.routes.answers import download
from scanner.web.routes.context import Context, Server, json_body
from scanner.web.routes.keys import Keyed
from scanner.web.routes.routing import page_router
from templates.messages import Phrase
from templates.messages.language import grammar

T = TypeVar("T")

router = page_router("/api")


@dataclass(frozen=True)
class Naming:
    player: str
    name: Name


@router.get("/players")
def list_players(server: Server) -> Response:
    uncounted = catch_up(server.store, server.games)
    return JSONResponse({"players": _with_players(server, player_rows), "uncounted": uncounted})


@router.get("/players/record")
def show_record(server: Server, player: str) -> Response:
    uncounted = catch_up(server.store, server.games)
    record = _with_players(server, lambda players: record_view(players.find(player)))
    return JSONResponse({**record, "uncounted": uncounted})


@router.get("/players/plays.csv")
async def save_plays(server: Server) -> Response:
    await _caught_up(server)
    table = await EXECUTOR.side.call(lambda: list(_with_players(server, play_table)))
    name = f"{Phrase('regulars.file', date=date.today().isoformat())}.csv"
    return download(csv_text(table, grammar()["csv_separator"]), "text/csv", name)


@router.post("/players/rename")
async def rename(
    server: Server, key: Keyed, new: Annotated[Naming, json_body(Naming)], confirmed: bool = False
) -> Response:
    await _caught_up(server)  # or else a game in which both played might be missed
    return await _changed(server, key, lambda players: players.rename(new.player, new.name, confirmed))


@router.post("/players/part")
async def part(server: Server, key: Keyed, old: Annotated[Naming, json_body(Naming)]) -> Response:
    return await _changed(server, key, lambda players: players.part(old.player, old.name))


@router.get("/games/{game}/players")
def identify_players(server: Server, game: str) -> dict[str, str]:
    """The lasting id of the player of each named sheet."""
    plays = list(plays_of(server.games.open(game)))
    return _with_players(
        server, lambda players: {play["sheet"]: players.id_of(play["name"]) for play in plays if play["name"]}
    )


@router.get("/games/{game}/par")
async def show_par(server: Server, game: str) -> dict[str, Any]:
    opened = await EXECUTOR.side.call(lambda: server.games.open(game))
    course = course_of(of_kind(opened.game, TableGame))
    totals = await server.playing(lambda: server.pars.totals(course))
    await _caught_up(server)

    def standings() -> list[Any]:
        plays = list(plays_of(opened))
        return _with_players(server, lambda players: [solo_standing(play, totals, players) for play in plays])

    return {"totals": totals, "same_cards": bool(course.deal), "sheets": await EXECUTOR.side.call(standings)}


def _with_players(server: Context, view: Callable[[Players], T]) -> T:
    with server.store.reading() as db:
        players = Players(db)
    return view(players)


async def _caught_up(server: Context) -> None:
    while await EXECUTOR.side.call(lambda: catch_up(server.store, server.games)):
        await EXECUTOR.side.pause()


async def _changed(server: Context, key: Keyed, change: Callable[[Players], str]) -> Response:
    return JSONResponse(
        await EXECUTOR.side.call(lambda: server.store.once(key, lambda db: {"id": change(Players(db))}))
    )
