"""The page's own requests about games. Each change answers with the game as it then stands."""

import io
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from scanner import api
from scanner.annotation.rendering import blank_layout, blank_sheet
from scanner.intake.jsontext import format_json
from scanner.web.games.changes import loaded
from scanner.web.games.dealer import Action, Move
from scanner.web.games.views import View, layout_view
from scanner.web.routes.context import Body, Context, Name, Server, json_body
from scanner.web.routes.uploads import Form
from scanner.web.store import GoneError
from templates.loader import BUILT_IN_NAMES, DEFAULT, template_from_json

router = APIRouter(prefix="/api/games", include_in_schema=False)

_KEEP = {"Cache-Control": "private, max-age=86400, immutable"}  # a retake is a new sheet, with a new id
_BLANK_QUALITY = 88
_GameOptions = dict[Literal["mode", "plans", "players", "other_temps", "aaa_cards", "aaa_points"], Any]


class NewGame(Body):
    template: Any = DEFAULT
    title: Name = ""
    options: _GameOptions = Field(default_factory=dict)
    deal: Literal["basic", "advanced"] | None = None


class GameChange(Body):
    title: Name | None = None
    options: _GameOptions = Field(default_factory=dict)


class Correction(Body):
    field: Name
    value: Name


class NewDealer(Body):
    advanced: bool = False


class DealerMove(Body):
    action: Action
    step: int
    plan: Name = ""
    passes: Annotated[tuple[int, ...], Field(max_length=100)] = ()


@router.get("")
def list_games(server: Server) -> list[View]:
    return server.views.past_games()


@router.post("", status_code=201)
def create_game(server: Server, new: Annotated[NewGame, json_body(NewGame)]) -> View:
    template = template_from_json(new.template)
    return server.views.game(server.games.create(template, new.title.strip(), new.options, new.deal))


@router.get("/{game}", response_model=None)
def show_game(server: Server, game: str, seen: int | None = None) -> View:
    """Phones ask every second, and are told only the version if they have seen it."""
    try:
        return {"version": seen} if seen == server.views.version(game) else server.views.game(game)
    except GoneError:
        if seen is None:
            raise
        return {"deleted": True}


@router.patch("/{game}")
def change_game(server: Server, game: str, change: Annotated[GameChange, json_body(GameChange)]) -> View:
    server.games.change(game, change.title and change.title.strip(), change.options)
    return server.views.game(game)


@router.delete("/{game}")
def delete_game(server: Server, game: str) -> View:
    server.games.delete(game)
    return {}


@router.get("/{game}/report.json")
def save_report(server: Server, game: str) -> Response:
    snapshot = server.views.snapshot(game)
    text = format_json(snapshot.report()[0].to_json()) + "\n"
    return _download(text, "application/json", f"game-{snapshot.game.created[:10]}.json")


@router.get("/{game}/standings.csv")
def save_standings(server: Server, game: str) -> Response:
    snapshot = server.views.snapshot(game)
    return _download(snapshot.report()[0].to_csv(), "text/csv", f"game-{snapshot.game.created[:10]}.csv")


@router.post("/{game}/sheets")
async def add_sheets(server: Server, request: Request, game: str, replace: str | None = None) -> View:
    await run_in_threadpool(server.views.version, game)  # if it is gone, say so before the upload
    async with server.upload(request) as form:
        if not form.files("files"):
            raise HTTPException(422, "Send at least one photo, in the field `files`.")
        outcome = await server.reading(lambda: _read_into_game(server, game, form, replace))
    return {**outcome, "game": await run_in_threadpool(server.views.game, game)}


@router.patch("/{game}/sheets/{sheet}")
def correct(server: Server, game: str, sheet: str, fix: Annotated[Correction, json_body(Correction)]) -> View:
    server.games.correct(game, sheet, fix.field, fix.value)
    return server.views.game(game)


@router.delete("/{game}/sheets/{sheet}")
def remove_sheet(server: Server, game: str, sheet: str) -> View:
    server.games.remove_sheet(game, sheet)
    return server.views.game(game)


@router.get("/{game}/sheets/{sheet}/layout")
def show_layout(server: Server, game: str, sheet: str) -> View:
    with server.store.transaction() as tables:
        stored, picture = tables.sheet(game, sheet), tables.picture(sheet)
    record = loaded(stored).record
    if picture:
        return layout_view(record, picture[0])
    blank = blank_layout(record.template)
    return layout_view(record, {"size": blank.frame.size, "fields": blank.fields})


@router.get("/{game}/sheets/{sheet}/picture.jpg")
def show_picture(server: Server, game: str, sheet: str) -> Response:
    with server.store.transaction() as tables:
        stored, picture = tables.sheet(game, sheet), tables.picture(sheet)
    if picture:
        return Response(picture[1], headers=_KEEP, media_type="image/jpeg")
    jpeg = io.BytesIO()
    blank_sheet(loaded(stored).record.template).convert("RGB").save(jpeg, "JPEG", quality=_BLANK_QUALITY)
    return Response(jpeg.getvalue(), headers=_KEEP, media_type="image/jpeg")


@router.put("/{game}/dealer")
def start_dealer(server: Server, game: str, new: Annotated[NewDealer, json_body(NewDealer)]) -> View:
    server.games.start_dealer(game, new.advanced)
    return server.views.game(game)


@router.post("/{game}/dealer")
def move_dealer(server: Server, game: str, move: Annotated[DealerMove, json_body(DealerMove)]) -> View:
    claim = move.action == "claim"
    made = Move(move.action, move.plan if claim else "", move.passes if move.action == "next" else ())
    server.games.move_dealer(game, made, move.step)
    return server.views.game(game)


@router.delete("/{game}/dealer")
def stop_dealer(server: Server, game: str) -> View:
    server.games.stop_dealer(game)
    return server.views.game(game)


def _read_into_game(server: Context, game: str, form: Form, replaced: str | None) -> View:
    town = server.views.snapshot(game).game.template
    with TemporaryDirectory(prefix="scanner-") as pictures:
        reading = api.read(
            [(upload.name, upload.file) for upload in form.files("files")],
            template=None if town in BUILT_IN_NAMES else template_from_json(town),
            pictures=pictures,
            threads=1,
        )
        added = server.games.add_sheets(game, reading, replaced)
    unreadable = [{"source": entry.source, "message": entry.message} for entry in reading.unreadable]
    return {"added": added, "unreadable": unreadable, "notes": list(reading.notes)}


def _download(text: str, kind: str, name: str) -> Response:
    return Response(text, media_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
