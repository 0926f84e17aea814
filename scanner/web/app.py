"""The application, put together from its routes."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from scanner.executor import EXECUTOR
from scanner.results.report_json import REPORT_FORMAT
from scanner.web.guard import Access, Guard
from scanner.web.language import Speaking
from scanner.web.routes import (
    backups,
    designer,
    games,
    printing,
    regulars,
    requests,
    score,
    sheets,
    site,
    tournaments,
)
from scanner.web.routes.answers import FAILURES, failure
from scanner.web.routes.context import Context
from scanner.web.store.database import Store

_ROUTES = (site, games, sheets, requests, printing, designer, tournaments, regulars, backups)
# Windows takes them from its registry, which may say text/plain. Browsers then refuse the file.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def create_api(data: Path, access: Access) -> FastAPI:
    """What the page asks of a scorer, on a server or in the browser.

    Raises UsageError if games cannot be kept in the folder `data`.
    """
    context = Context(Store(data), access)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await EXECUTOR.side.call(context.close)

    # FastAPI's own pages of documentation load from a CDN.
    app = FastAPI(
        title="Welcome To… companion",
        version=str(REPORT_FORMAT),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.context = context
    for module in _ROUTES:
        app.include_router(module.router)
    for kind in FAILURES:
        app.add_exception_handler(kind, failure)
    app.add_middleware(Speaking)
    return app


def create_app(data: Path, access: Access | None = None) -> FastAPI:
    """All that `scanner serve` serves."""
    app = create_api(data, access := access or Access())
    app.include_router(score.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=site.STATIC))
    app.add_middleware(Guard, access=access)
    return app
