"""The page's requests about the sheets of a game."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from scanner import api
from scanner.annotation.contribution import contribution
from scanner.annotation.rendering import blank_sheet
from scanner.executor import EXECUTOR
from scanner.intake.batch import Reader
from scanner.intake.folders import Folders
from scanner.results.report import Reading, ScoredSheet
from scanner.results.sheet import Origin, Sheet
from scanner.rules.record import blank_record
from scanner.vision.load.pictures import page_count
from scanner.web.designer.towns import printed_town
from scanner.web.games import retakes, sheets
from scanner.web.games.checks import check_room
from scanner.web.games.state import SavedGame
from scanner.web.limits import Name
from scanner.web.routes.answers import download
from scanner.web.routes.context import Context, Server, json_body
from scanner.web.routes.games import Changing, unless_seen
from scanner.web.routes.keys import with_uploads
from scanner.web.routes.routing import page_router
from scanner.web.routes.uploads import FormFile
from scanner.web.store import rows
from scanner.web.views.game import OpenGame, SheetScreen
from scanner.web.views.sheet import layout_view
from templates.errors import UsageError
from templates.messages import Phrase
from templates.town.loader import BUILT_IN_NAMES, template_to_json
from templates.town.model import Template
from templates.wording.languages import in_language

router = page_router("/api/games/{game}/sheets")

_KEEP = {"Cache-Control": "private, max-age=86400, immutable"}  # a retake is a new upload, with a new id
_MOST_FIELDS = 1000
_SIDES_OF_A_SHEET = 2


@dataclass(frozen=True)
class NewValue:
    field: Name
    value: Name
    seen: Name | None = None


@dataclass(frozen=True)
class TypedSheet:
    values: Annotated[dict[Name, Name], range(_MOST_FIELDS + 1)]


@dataclass(frozen=True)
class Acceptance:
    replace: Name | None = None


@router.post("")
async def add_sheets(asked: Changing, request: Request, replace: str | None = None) -> Response:
    """The sheets are stored apart from their reading, so that one which is given up stores nothing."""
    server, request_id = asked.server, asked.key and asked.key.id
    game = await EXECUTOR.side.call(lambda: server.games.open(asked.game).game)  # if it is gone, say so now
    async with server.upload(request, request_id) as form:
        if not (files := form.files("files")):
            raise UsageError("server.no_photo")
        asked.key = await EXECUTOR.side.call(lambda: with_uploads(asked.key, files))
        if (known := await EXECUTOR.side.call(lambda: server.store.outcome(asked.key))) is not None:
            return JSONResponse(known)
        # Photos chosen at once have keys that start alike.
        pick = asked.key.id.rpartition(".")[0] if asked.key else ""

        def store(reading: Reading) -> Response:
            uploads = list(map(rows.new_upload, reading.sheets))
            if replace:
                return asked.run(lambda now: retakes.retake(now, uploads, reading, replace), uploads)
            return asked.run(
                lambda now: (
                    retakes.offer(now, uploads, reading) or sheets.add_sheets(now, uploads, reading, pick)
                ),
                uploads,
            )

        def advance(share: float) -> None:
            server.shares_read[request_id] = share

        with TemporaryDirectory(prefix="scanner-", ignore_cleanup_errors=True) as pictures:
            reader = Reader(pictures=Path(pictures), threads=1, stop=server.stopping, advance=advance)
            reading = await server.reading(lambda: _read(server, game, files, reader, bool(replace)))
            return await EXECUTOR.side.call(lambda: store(reading))


@router.post("/typed")
def add_typed_sheet(asked: Changing, typed: Annotated[TypedSheet, json_body(TypedSheet)]) -> Response:
    record = blank_record(asked.server.games.open(asked.game).game.template)
    blank = rows.new_upload(Sheet(Origin(str(Phrase("game.typed"))), record))
    return asked.run(lambda game: sheets.add_typed_sheet(game, blank, typed.values), [blank])


@router.get("/{sheet}")
def show_sheet(server: Server, game: str, sheet: str, seen: int | None = None) -> Response:
    def screen(opened: OpenGame) -> SheetScreen:
        with server.store.reading() as db:
            place = rows.last_place(db, sheet)
        return opened.sheet_screen(sheet, server.games.places, place)

    return unless_seen(server, game, seen, screen)


@router.patch("/{sheet}")
def correct(asked: Changing, sheet: str, fix: Annotated[NewValue, json_body(NewValue)]) -> Response:
    return asked.run(lambda game: sheets.correct_sheet(game, sheet, fix.field, fix.value, fix.seen))


@router.delete("/{sheet}")
def remove_sheet(asked: Changing, sheet: str) -> Response:
    return asked.run(lambda game: sheets.remove_sheet(game, sheet))


@router.post("/{sheet}/accept")
def accept(asked: Changing, sheet: str, answer: Annotated[Acceptance, json_body(Acceptance)]) -> Response:
    with asked.server.store.reading() as db:
        waiting = rows.load_upload(db, asked.game, sheet)
    return asked.run(lambda game: retakes.accept(game, waiting, answer.replace))


@router.get("/{sheet}/layout")
def show_layout(server: Server, game: str, sheet: str) -> Response:
    entry = server.games.open(game).game.entry(sheet)
    return JSONResponse(layout_view(entry, server.games.places(entry)))


@router.get("/{sheet}/picture.jpg")
async def show_picture(server: Server, game: str, sheet: str, language: str | None = None) -> Response:
    """The straightened sheet, or a blank one in that language if it came without a photo."""
    entry = await EXECUTOR.side.call(lambda: server.games.open(game).game.entry(sheet))
    if entry.upload.has_picture:
        jpeg = await EXECUTOR.side.call(lambda: server.games.jpeg(entry))
    else:
        town = in_language(entry.sheet.record.template, language)
        jpeg = await server.picturing(lambda: blank_sheet(town), "JPEG")
    return Response(jpeg, headers=_KEEP, media_type="image/jpeg")


@router.get("/{sheet}/contribution.zip")
async def download_contribution(server: Server, game: str, sheet: str) -> Response:
    def parts() -> tuple[ScoredSheet, bytes, rows.PictureFields]:
        opened = server.games.open(game)
        entry = opened.game.entry(sheet)
        if not (entry.upload.has_picture and entry.upload.sheet):
            raise UsageError("output.contribute_no_picture")
        return opened.scored_sheet(entry), server.games.jpeg(entry), server.games.places(entry)

    scored, jpeg, places = await EXECUTOR.side.call(parts)
    name, data = await server.reading(lambda: contribution(scored, jpeg, places.size, places.boxes))
    return download(data, "application/zip", name)


async def _read(
    server: Context, game: SavedGame, files: Sequence[FormFile], reader: Reader, retake: bool
) -> Reading:
    def check_count(done: int, count: int) -> None:
        if retake and count > _SIDES_OF_A_SHEET:
            raise UsageError("game.retake_pages", count=count)
        if not retake and not done:
            check_room(game, count)

    async def read(town: Template | None) -> Reading:
        for one in files:
            one.file.seek(0)
        inputs = [(one.name, one.file) for one in files]
        # Its progress first tells how many files the zips hold.
        return await api.read_with(
            dataclasses.replace(reader, template=town), inputs, Folders([], False), check_count
        )

    check_count(0, sum(page_count(one.read()) for one in files))
    reading = await read(None if template_to_json(game.template) in BUILT_IN_NAMES else game.template)
    wanted = {entry.problem.root.arguments.get("digest") for entry in reading.unreadable} - {None}
    with server.store.reading() as db:
        town = printed_town(db, wanted)
    return await read(town) if town else reading
