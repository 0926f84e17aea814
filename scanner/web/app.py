"""The application: the page, its files, its routes, and how mistakes are answered."""

import mimetypes
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Literal, cast

import font_source_sans_pro
from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from scanner.intake.inputs import valid_text
from scanner.results.report import REPORT_FORMAT
from scanner.web import limits
from scanner.web.games.towns import town_view
from scanner.web.guard import Access, Guard
from scanner.web.icons import icon_svg
from scanner.web.lan import qr_svg
from scanner.web.routes import games, printing, schema, score
from scanner.web.routes.context import Context, Server
from scanner.web.store import GoneError, Store
from sheetgen.drawing.icons import Icon
from templates.errors import CompanionError
from templates.loader import BUILT_IN_NAMES, load_template

STATIC = Path(__file__).parent / "static"
_FONTS = {"regular": "SourceSansPro", "bold": "SourceSansProBold", "black": "SourceSansProBlack"}
_KEEP_A_DAY = {"Cache-Control": "private, max-age=86400"}
_SVG = "image/svg+xml"

_page = APIRouter(include_in_schema=False)


def create_app(data: Path, access: Access | None = None) -> FastAPI:
    """Raises UsageError if games cannot be kept in the folder `data`."""
    context = Context(Store(data), access or Access())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        context.close()

    # FastAPI's own pages of documentation load from a CDN.
    app = FastAPI(
        title="Welcome To… companion",
        version=str(REPORT_FORMAT),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.context = context
    for router in (_page, score.router, games.router, printing.router):
        app.include_router(router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers will not run
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (
        CompanionError,
        GoneError,
        ValidationError,
        RequestValidationError,
        sqlite3.OperationalError,
    ):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, access=context.access)
    return app


def _explain(_: Request, error: Exception) -> Response:
    status, detail = 404 if isinstance(error, GoneError) else 422, str(error)
    if isinstance(error, ValidationError | RequestValidationError):
        first = error.errors()[0]
        detail = f"{'.'.join(map(str, first['loc'])) or 'The request'}: {first['msg']}."
    elif isinstance(error, sqlite3.OperationalError):
        status, detail = 503, f"Nothing was changed, because the games cannot be saved ({error})."
    return JSONResponse({"detail": valid_text(detail)}, status)


@_page.api_route("/", methods=["GET", "HEAD"])
def index() -> Response:
    return FileResponse(STATIC / "index.html")


@_page.get("/api/setup")
def setup(server: Server) -> dict[str, Any]:
    return {
        "towns": [town_view(load_template(name)) for name in BUILT_IN_NAMES],
        "link": server.access.link,
        "limits": {
            "text": schema.LIMITS,
            "file": limits.MAX_UPLOAD_BYTES,
            "name": limits.MAX_NAME_CHARACTERS,
        },
    }


@_page.get("/link.svg")
def link_code(server: Server) -> Response:
    if not server.access.link:
        raise HTTPException(404, "Only `scanner serve --lan` has a link for phones.")
    return Response(qr_svg(server.access.link), media_type=_SVG)


@_page.get("/icons/{name}.svg")
def icon(name: str) -> Response:
    try:
        return Response(icon_svg(cast(Icon, name)), headers=_KEEP_A_DAY, media_type=_SVG)
    except KeyError:
        raise HTTPException(404, "There is no such icon.") from None


@_page.get("/fonts/{weight}.ttf")
def font(weight: Literal["regular", "bold", "black"]) -> Response:
    file = font_source_sans_pro.font_files_ttf[_FONTS[weight]]
    return FileResponse(file, headers=_KEEP_A_DAY, media_type="font/ttf")
