"""The page's requests about a tournament. Its sheets come and go as those of any game."""

import threading
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from scanner.results.tournament.report import TournamentReport
from scanner.web.lan import qr_svg
from scanner.web.routes.answers import download
from scanner.web.routes.context import Body, Name, Server, json_body
from scanner.web.routes.games import Asked, Changing
from scanner.web.store import GoneError, RequestOutcome
from scanner.web.tournaments import changes
from scanner.web.tournaments.stored import FILE, KIND, tournament_of
from sheetgen.tournament.names import stand_in_notes
from sheetgen.tournament.planning import DEFAULT_ROUNDS, DEFAULT_TABLE_SIZE, plan_tournament
from sheetgen.tournament.prints import printers
from templates.errors import CompanionError, plain_words
from templates.tournament.file import (
    is_tournament_file,
    parse_tournament,
    tournament_from_json,
    tournament_text,
    tournament_to_json,
)
from templates.tournament.model import MAX_SEATS, STANDINGS, TOURNAMENT_FILE
from templates.tournament.roster import parse_roster
from templates.town.loader import DEFAULT, template_from_json

router = APIRouter(prefix="/api", include_in_schema=False)

_ONE = "/games/{game}/tournament"
_PLANNING = threading.Lock()  # a request that is sent again waits for the first, and plans nothing


class Names(Body):
    roster: str = ""


class NewTournament(Names):
    title: Name = ""
    rounds: int = DEFAULT_ROUNDS
    table_size: int = DEFAULT_TABLE_SIZE
    seed: int | None = None
    template: Any = DEFAULT
    advanced: bool = False
    language: Name | None = None
    file: Any = None  # one that is planned already, in place of all the above


class InRound(Body):
    player: str
    round: int


class NewTable(InRound):
    table: int | None


class Swap(InRound):
    other: str


class NewName(Body):
    player: str
    name: str


class RealCards(Body):
    round: int
    plans: Annotated[tuple[Name, ...], Field(max_length=10)] | None


class Aside(Body):
    sheets: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_SEATS)]


@router.post("/tournaments/names")
def preview_names(names: Annotated[Names, json_body(Names)]) -> dict[str, Any]:
    """A list with a mistake is no failed request here: it is still being typed."""
    try:
        return _roster_view(names.roster)
    except CompanionError as error:
        return {"problem": plain_words(error.message)}


def _roster_view(content: bytes | str) -> dict[str, Any]:
    names, notes = parse_roster(content)
    return {"names": names, "notes": [plain_words(note) for note in (*notes, *stand_in_notes(names))]}


@router.post("/tournaments/upload")
async def upload_names(server: Server, request: Request) -> dict[str, Any]:
    """A roster's names, or a tournament's file. Nothing is stored."""

    def read(content: bytes) -> dict[str, Any]:
        if is_tournament_file(content):
            return {"file": tournament_to_json(parse_tournament(content))}
        return _roster_view(content)

    async with server.upload(request) as form:
        if len(uploads := form.files("roster")) != 1:
            raise HTTPException(422, "Send one file, in the field `roster`.")
        return await run_in_threadpool(lambda: read(uploads[0].file.read()))


@router.post("/tournaments")
def create_tournament(asked: Changing, new: Annotated[NewTournament, json_body(NewTournament)]) -> Response:
    with _PLANNING:
        outcome = asked.server.store.outcome(asked.key) or _create(asked, new)
    return asked.answer(outcome["id"], outcome, 201)


def _create(asked: Asked, new: NewTournament) -> RequestOutcome:
    if new.file is not None:
        tournament = tournament_from_json(new.file)
    else:
        choices = new.model_dump(exclude={"roster", "template", "file"})
        tournament = plan_tournament(new.roster, template=template_from_json(new.template), **choices)
    extra = {FILE: tournament_to_json(tournament)}
    return asked.server.games.create(asked.key, tournament.template, tournament.title, kind=KIND, extra=extra)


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
        tournament = tournament_of(server.views.stored(game))
        if name == TOURNAMENT_FILE:
            return download(tournament_text(tournament), "application/json", name)
        if name == STANDINGS:
            report = server.views.report(game)[1]
            assert isinstance(report, TournamentReport)
            pdf = report.to_pdf(paper=paper, style=style)
        elif draw := printers(
            tournament, paper=paper, per_page=per_page, style=style, players=player or ()
        ).get(name):
            pdf = draw()
        else:
            raise GoneError("This tournament has no such print.")
        return download(pdf, "application/pdf", f"{tournament.title} {name}")

    return await server.printing(make)


@router.get(_ONE + "/link.svg")
def players_link(server: Server, game: str) -> Response:
    """The invitation, straight to the screen on which players hand in their sheets."""
    if not server.access.link:
        raise GoneError("Only this computer can reach the page.")
    screen = f"#/tournaments/{server.views.stored(game).id}/send"
    return Response(qr_svg(server.access.link + screen), media_type="image/svg+xml")


@router.post(_ONE + "/join")
def add_player(asked: Changing, game: str, late: Annotated[InRound, json_body(InRound)]) -> Response:
    return asked.change(game, lambda draft: changes.add_player(draft, late.player, late.round))


@router.post(_ONE + "/leave")
def withdraw_player(asked: Changing, game: str, gone: Annotated[InRound, json_body(InRound)]) -> Response:
    return asked.change(game, lambda draft: changes.withdraw_player(draft, gone.player, gone.round))


@router.post(_ONE + "/rename")
def rename_player(asked: Changing, game: str, new: Annotated[NewName, json_body(NewName)]) -> Response:
    return asked.change(game, lambda draft: changes.rename_player(draft, new.player, new.name))


@router.post(_ONE + "/move")
def move_player(asked: Changing, game: str, move: Annotated[NewTable, json_body(NewTable)]) -> Response:
    return asked.change(game, lambda draft: changes.move_player(draft, move.player, move.round, move.table))


@router.post(_ONE + "/swap")
def swap_players(asked: Changing, game: str, swap: Annotated[Swap, json_body(Swap)]) -> Response:
    return asked.change(
        game, lambda draft: changes.swap_players(draft, (swap.player, swap.other), swap.round)
    )


@router.post(_ONE + "/cards")
def choose_cards(asked: Changing, game: str, cards: Annotated[RealCards, json_body(RealCards)]) -> Response:
    return asked.change(game, lambda draft: changes.choose_cards(draft, cards.round, cards.plans))


@router.post(_ONE + "/sheets/{sheet}/seat")
def seat_sheet(
    asked: Changing, game: str, sheet: str, seat: Annotated[InRound, json_body(InRound)]
) -> Response:
    return asked.change(game, lambda draft: changes.seat_sheet(draft, sheet, seat.player, seat.round))


@router.post(_ONE + "/aside")
def set_aside(asked: Changing, game: str, aside: Annotated[Aside, json_body(Aside)]) -> Response:
    return asked.change(game, lambda draft: changes.set_aside(draft, aside.sheets))
