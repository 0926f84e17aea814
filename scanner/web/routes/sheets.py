"""The page's requests about the sheets of a game."""

from collections.abc import Sequence
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import Field

from scanner import api
from scanner.results.report import Reading
from scanner.vision.load.pictures import page_count
from scanner.web.games import sheets
from scanner.web.routes.context import Body, Context, Name, Server, json_body
from scanner.web.routes.games import Asked, Changing, unless_seen
from scanner.web.routes.keys import with_uploads
from scanner.web.routes.uploads import Upload
from scanner.web.store import RequestOutcome
from templates.errors import UsageError
from templates.town.loader import BUILT_IN_NAMES, template_to_json

router = APIRouter(prefix="/api/games/{game}/sheets", include_in_schema=False)

_KEEP = {"Cache-Control": "private, max-age=86400, immutable"}  # a retake is a new sheet, with a new id
_MOST_FIELDS = 1000
_SIDES_OF_A_SHEET = 2


class NewValue(Body):
    field: Name
    value: Name
    seen: Name | None = None


class TypedSheet(Body):
    values: Annotated[dict[Name, Name], Field(max_length=_MOST_FIELDS)]


class Acceptance(Body):
    replace: Name | None = None


@router.post("")
async def add_sheets(
    asked: Changing, request: Request, game: str, replace: str | None = None, ask: bool = False
) -> Response:
    server = asked.server
    await run_in_threadpool(server.views.version, game)  # if it is gone, say so before the upload
    outcome = await _receive(asked, request, game, replace, ask)
    if asked.wants_game:
        outcome = {**outcome, "game": await run_in_threadpool(server.views.game, game)}
    return JSONResponse(outcome)


@router.post("/typed")
def add_typed_sheet(
    asked: Changing, game: str, typed: Annotated[TypedSheet, json_body(TypedSheet)]
) -> Response:
    return asked.change(game, lambda draft: sheets.add_typed_sheet(draft, typed.values))


@router.get("/{sheet}")
def show_sheet(server: Server, game: str, sheet: str, seen: int | None = None) -> Response:
    return unless_seen(server, game, seen, lambda: server.views.sheet(game, sheet))


@router.patch("/{sheet}")
def correct(
    asked: Changing, game: str, sheet: str, fix: Annotated[NewValue, json_body(NewValue)]
) -> Response:
    return asked.change(
        game, lambda draft: sheets.correct_sheet(draft, sheet, fix.field, fix.value, fix.seen)
    )


@router.delete("/{sheet}")
def remove_sheet(asked: Changing, game: str, sheet: str) -> Response:
    return asked.change(game, lambda draft: sheets.remove_sheet(draft, sheet))


@router.post("/{sheet}/accept")
def accept(
    asked: Changing, game: str, sheet: str, answer: Annotated[Acceptance, json_body(Acceptance)]
) -> Response:
    return asked.change(game, lambda draft: sheets.accept_sheet(draft, sheet, answer.replace))


@router.get("/{sheet}/layout")
def show_layout(server: Server, game: str, sheet: str) -> Response:
    return JSONResponse(server.views.layout(game, sheet))


@router.get("/{sheet}/picture.jpg")
def show_picture(server: Server, game: str, sheet: str) -> Response:
    return Response(server.views.picture(game, sheet), headers=_KEEP, media_type="image/jpeg")


async def _receive(
    asked: Asked, request: Request, game: str, replaced: str | None, ask: bool
) -> RequestOutcome:
    """The sheets are stored apart from their reading, so that one which is given up stores nothing."""
    server = asked.server
    async with server.upload(request, asked.key and asked.key.id) as form:
        if not (uploads := form.files("files")):
            raise HTTPException(422, "Send at least one photo, in the field `files`.")
        key = await run_in_threadpool(with_uploads, asked.key, uploads)
        if (known := await run_in_threadpool(server.store.outcome, key)) is not None:
            return known
        # The page starts the keys of photos chosen at once alike.
        pick = key.id.rpartition(".")[0] if key else ""
        with TemporaryDirectory(prefix="scanner-", ignore_cleanup_errors=True) as pictures:
            reading = await server.reading(lambda: _read(server, game, uploads, pictures, bool(replaced)))
            return await run_in_threadpool(
                server.games.change,
                game,
                key,
                lambda draft: sheets.add_sheets(draft, reading, replaced, ask=ask, pick=pick),
            )


def _read(server: Context, game: str, uploads: Sequence[Upload], pictures: str, retake: bool) -> Reading:
    def check_count(done: int, count: int) -> None:
        if retake and count > _SIDES_OF_A_SHEET:
            raise UsageError(
                f"A retake must show one sheet, and this has {count} pages. Photograph it alone."
            )
        if not retake and not done:
            server.games.check_room(game, count)

    check_count(0, sum(map(_pages, uploads)))
    town = server.views.stored(game).template
    return api.read(
        [(upload.name, upload.file) for upload in uploads],
        template=None if template_to_json(town) in BUILT_IN_NAMES else town,
        pictures=pictures,
        threads=1,
        stop=server.stopping,
        progress=check_count,  # it first hears how many files the zips hold
    )


def _pages(upload: Upload) -> int:
    pages = page_count(upload.file.read())
    upload.file.seek(0)
    return pages
