"""Saving everything as one file, and adding what such a file holds."""

from collections.abc import AsyncIterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from scanner.executor import EXECUTOR
from scanner.intake.limits import MEGABYTE
from scanner.web.limits import MAX_BACKUP_BYTES
from scanner.web.routes.answers import attachment
from scanner.web.routes.context import Server, host_only
from scanner.web.routes.routing import page_router
from scanner.web.routes.uploads import chunks
from scanner.web.store.backup import restore, write_backup
from scanner.web.store.database import DATABASE_NAME
from templates.messages import Phrase

router = page_router("/api/backup")

_HOST_ONLY = host_only("server.host_backs_up")  # a backup gives away the cards to come


@router.get("", dependencies=[_HOST_ONLY])
def save_backup(server: Server) -> Response:
    folder = TemporaryDirectory(prefix="scanner-", ignore_cleanup_errors=True)
    write_backup(server.store, file := Path(folder.name, DATABASE_NAME))

    async def pieces() -> AsyncIterator[bytes]:
        with folder, file.open("rb") as backup:
            while piece := backup.read(MEGABYTE):
                yield piece

    headers = {
        **attachment(f"{Phrase('backup.file', date=date.today().isoformat())}.sqlite3"),
        "Content-Length": str(file.stat().st_size),
    }
    return StreamingResponse(pieces(), media_type="application/vnd.sqlite3", headers=headers)


@router.post("", dependencies=[_HOST_ONLY])
async def restore_backup(server: Server, request: Request) -> dict[str, str]:
    """The body is the file. It needs no key, as a second copy of the request adds nothing."""
    with TemporaryDirectory(prefix="scanner-", ignore_cleanup_errors=True) as folder:
        with Path(folder, DATABASE_NAME).open("wb") as file:
            async for piece in chunks(request, MAX_BACKUP_BYTES):
                file.write(piece)
        restored = await EXECUTOR.side.call(lambda: restore(server.store, Path(folder)))
    return {"summary": restored.summary.words("page")}
