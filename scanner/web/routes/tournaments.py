"""The page's requests about a tournament. Its sheets come and go as those of any game."""

import threading
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query, Request, Response
from fastapi.responses import JSONResponse

from scanner.executor import EXECUTOR
from scanner.results.tournament.report import TournamentReport
from scanner.web.errors import GoneError
from scanner.web.games.state import TournamentGame
from scanner.web.games.tournament import COMMANDS, Order
from scanner.web.library import of_kind
from scanner.web.limits import Name
from scanner.web.link_codes import qr_svg
from scanner.web.routes.answers import download
from scanner.web.routes.context import Server, json_body
from scanner.web.routes.games import Changing
from scanner.web.routes.keys import Keyed
from scanner.web.routes.routing import page_router
from sheetgen.tournament.names import stand_in_notes
from sheetgen.tournament.planning import DEFAULT_ROUNDS, DEFAULT_TABLE_SIZE, plan_tournament
from sheetgen.tournament.prints import printers
from templates.errors import CompanionError
from templates.files.kinds import is_json_object
from templates.tournament.file import (
    parse_tournament,
    tournament_from_json,
    tournament_text,
    tournament_to_json,
)
from templates.tournament.model import STANDINGS, TOURNAMENT_FILE, Tournament
from templates.tournament.roster import parse_roster
from templates.town.loader import DEFAULT, template_from_json

router = page_router("/api")

_ONE = "/games/{game}/tournament"
_PLANNING = threading.Lock()  # a request that is sent again waits for the first, and plans nothing


@dataclass(frozen=True)
class Names:
    roster: str = ""


@dataclass(frozen=True)
class NewTournament(Names):
    title: Name = ""
    rounds: int = DEFAULT_ROUNDS
    table_size: int = DEFAULT_TABLE_SIZE
    seed: int | None = None
    template: Any = DEFAULT
    advanced: bool = False
    language: Name | None = None
    file: Any = None  # one that is planned already, in place of all the above


@router.post("/tournaments/names")
def preview_names(names: Annotated[Names, json_body(Names)]) -> dict[str, Any]:
    """A list with a mistake is no failed request here: it is still being typed."""
    try:
        return _roster_view(names.roster)
    except CompanionError as error:
        return {"problem": error.problem.words("page")}


def _roster_view(content: bytes | str) -> dict[str, Any]:
    names, notes = parse_roster(content)
    return {"names": names, "notes": [note.words("page") for note in (*notes, *stand_in_notes(names))]}


@router.post("/tournaments/upload")
async def upload_names(server: Server, request: Request) -> dict[str, Any]:
    """A roster's names, or a tournament's file. Nothing is stored."""

    def read(content: bytes) -> dict[str, Any]:
        if is_json_object(content):
            return {"file": tournament_to_json(parse_tournament(content))}
        return _roster_view(content)

    async with server.upload(request) as form:
        return await EXECUTOR.side.call(lambda: read(form.only_file("roster")))


@router.post("/tournaments")
def create_tournament(
    server: Server, key: Keyed, new: Annotated[NewTournament, json_body(NewTournament)]
) -> Response:
    with _PLANNING:
        outcome = server.store.outcome(key) or server.games.create(key, TournamentGame(planned=_planned(new)))
    return JSONResponse(outcome, 201)


def _planned(new: NewTournament) -> Tournament:
    if new.file is not None:
        return tournament_from_json(new.file)
    choices = {key: value for key, value in vars(new).items() if key not in ("roster", "template", "file")}
    return plan_tournament(new.roster, template=template_from_json(new.template), **choices)


@router.get(_ONE + "/files/{name}")
async def save_file(
    server: Server,
    game: str,
    name: str,
    *,
    paper: str = "a4",
    per_page: int = 1,
    style: str = "color",
    player: Annotated[list[str] | None, Query()] = None,
) -> Response:
    def make() -> Response:
        opened = server.games.open(game)
        tournament = of_kind(opened.game, TournamentGame).tournament
        if name == TOURNAMENT_FILE:
            return download(tournament_text(tournament), "application/json", name)
        if name == STANDINGS:
            report = opened.report
            assert isinstance(report, TournamentReport)
            pdf = report.to_pdf(paper=paper, style=style)
        elif draw := printers(
            tournament, paper=paper, per_page=per_page, style=style, players=player or ()
        ).get(name):
            pdf = draw()
        else:
            raise GoneError("server.no_print")
        return download(pdf, "application/pdf", f"{tournament.title} {name}")

    return await server.printing(make)


@router.get(_ONE + "/link.svg")
def players_link(server: Server, game: str) -> Response:
    """The invitation, straight to the screen on which players hand in their sheets."""
    if not server.access.link:
        raise GoneError("server.no_lan")
    screen = f"#/tournaments/{server.games.open(game).stored.id}/send"
    return Response(qr_svg(server.access.link + screen), media_type="image/svg+xml")


@router.post(_ONE + "/{action}")
def give_order(asked: Changing, action: str, order: Annotated[Order, json_body(Order)]) -> Response:
    if action not in COMMANDS:
        raise GoneError("server.not_understood")
    return asked.run(lambda game: COMMANDS[action](of_kind(game, TournamentGame), order))
