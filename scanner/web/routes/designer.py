"""The page's own requests for making, keeping and playtesting towns."""

from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated, Any

from fastapi import Response

from scanner.executor import EXECUTOR
from scanner.play.playtest.limits import DEFAULT_GAMES, DEFAULT_PLAYERS, PLAYERS
from scanner.play.playtest.report import Playtest
from scanner.web.designer import towns
from scanner.web.designer.design import control_limits, design_of
from scanner.web.designer.playtests import playtest_view
from scanner.web.designer.review import review
from scanner.web.errors import ConflictError
from scanner.web.limits import Name
from scanner.web.routes.answers import download
from scanner.web.routes.context import Context, Server, json_body
from scanner.web.routes.keys import Keyed
from scanner.web.routes.routing import page_router
from scanner.web.store.database import RequestOutcome
from templates import template_toml
from templates.files.node import Node
from templates.files.shapes import Shape, shape_of
from templates.messages import Phrase
from templates.town.loader import DEFAULT, template_from_json

MAX_PAGE_GAMES = 1000


def _read_stamp(node: Node) -> towns.Stamp:
    writer, step = node.items(range(2, 3))
    return towns.Stamp(shape_of(Name).read(writer), step.integer(range(2**53)))


_STAMP = Shape({}, _read_stamp)


router = page_router("/api")


@dataclass(frozen=True)
class Start:
    template: Any = DEFAULT


@dataclass(frozen=True)
class TownDesign:
    design: dict[str, Any]


@dataclass(frozen=True)
class Save(TownDesign):
    stamp: Annotated[towns.Stamp, _STAMP]
    opened: Annotated[towns.Stamp, _STAMP]


@dataclass(frozen=True)
class NewPlaytest(TownDesign):
    games: Annotated[int, range(1, MAX_PAGE_GAMES + 1)] = DEFAULT_GAMES
    players: Annotated[int, PLAYERS] = DEFAULT_PLAYERS


@dataclass(frozen=True)
class PlaytestCharts(NewPlaytest):
    paper: Name = "a4"
    language: Name | None = None


@router.get("/towns")
def list_towns(server: Server) -> list[dict[str, Any]]:
    with server.store.transaction() as db:
        return towns.list_towns(db)


@router.post("/towns")
def create_town(server: Server, body: Annotated[Start, json_body(Start)], key: Keyed) -> RequestOutcome:
    start = template_from_json(body.template)
    return server.store.once(key, lambda db: {"id": towns.create_town(db, start)})


@router.get("/towns/{town}")
def open_town(server: Server, town: str) -> dict[str, Any]:
    with server.store.transaction() as db:
        design, stamp = towns.load_town(db, town)
    return {
        "design": design,
        "stamp": stamp,
        "review": review(design),
        "built_in": design_of(template_from_json(design.get("extends", DEFAULT))),
        "limits": control_limits(),
    }


@router.put("/towns/{town}")
def save_town(
    server: Server, town: str, body: Annotated[Save, json_body(Save)], key: Keyed
) -> RequestOutcome:
    """A design with mistakes is kept too: it is somebody's work."""

    def save(db: Connection) -> RequestOutcome:
        towns.save_town(db, town, body.design, body.stamp, body.opened)
        return {}

    return server.store.once(key, save)


@router.delete("/towns/{town}")
def delete_town(server: Server, town: str, key: Keyed) -> RequestOutcome:
    def delete(db: Connection) -> RequestOutcome:
        towns.delete_town(db, town)
        return {}

    return server.store.once(key, delete)


@router.post("/designs/review")
def review_design(body: Annotated[TownDesign, json_body(TownDesign)]) -> Mapping[str, object]:
    return review(body.design)


@router.post("/designs/toml")
def design_toml(body: Annotated[TownDesign, json_body(TownDesign)]) -> Response:
    template = template_from_json(body.design)
    return download(template_toml(template), "application/toml", f"{template.look.title or 'town'}.toml")


@router.post("/designs/playtest")
def ask_for_playtest(server: Server, body: Annotated[NewPlaytest, json_body(NewPlaytest)]) -> dict[str, Any]:
    """The page asks again and again until the result is there."""
    state = _playtest(server, body)
    return {"result": playtest_view(state)} if isinstance(state, Playtest) else {"progress": state}


@router.post("/designs/playtest.pdf")
async def playtest_charts(
    server: Server, body: Annotated[PlaytestCharts, json_body(PlaytestCharts)]
) -> Response:
    result = await EXECUTOR.side.call(lambda: _playtest(server, body))
    if not isinstance(result, Playtest):
        raise ConflictError("designer.playtest_gone")
    pdf = await server.printing(lambda: result.to_pdf(paper=body.paper, language=body.language))
    return download(
        pdf, "application/pdf", f"{result.template.look.title} {Phrase('printing.file_playtest')}.pdf"
    )


def _playtest(server: Context, body: NewPlaytest) -> Playtest | tuple[int, int]:
    return server.playtests.ask(template_from_json(body.design), body.games, body.players)
