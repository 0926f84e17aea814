"""Answers of the kinds that many routes give: a download, and a failure with its cause."""

import re
import sqlite3
import unicodedata
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from scanner.web.errors import ConflictError, DamagedError, GoneError
from scanner.web.language import PUBLIC_PATH
from templates.errors import DISK_FULL, CompanionError, Problem
from templates.files.node import Mistake
from templates.files.text import valid_text
from templates.messages import Phrase

FAILURES = (CompanionError, RequestValidationError, sqlite3.DatabaseError, OSError)

_STATUSES: dict[type[Exception], int] = {GoneError: 404, ConflictError: 409, DamagedError: 410}
_NAME_CHARACTERS = 100
# A mistake anywhere else in a request is the page's own.
_TYPED_KEYS = ("players", "people", "title", "label", "copies", "value")


class HttpError(CompanionError):
    """A refusal with a status of its own."""

    def __init__(self, code: str, /, status: int, retry_seconds: int = 0, **arguments: Any) -> None:
        super().__init__(code, **arguments)
        self.status, self.headers = status, {"Retry-After": str(retry_seconds)} if retry_seconds else {}


class RequestError(CompanionError):
    """A request's JSON that does not have the types asked for."""


def download(content: bytes | str, media_type: str, file_name: str) -> Response:
    return Response(content, media_type=media_type, headers=attachment(file_name))


def attachment(file_name: str) -> dict[str, str]:
    """The header of a download. The name may hold any user's text."""
    name = re.sub(r"[^\w.]+", "-", file_name).strip("-.")[-_NAME_CHARACTERS:]
    in_ascii = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().strip("-")
    disposition = 'attachment; filename="' + re.sub(r"[^\w.]+", "-", in_ascii) + '"'
    if not name.isascii():
        disposition += f"; filename*=UTF-8''{quote(name)}"
    return {"Content-Disposition": disposition}


async def failure(request: Request, error: Exception) -> Response:
    """`detail` is for people, and `about` names the option or key at fault."""
    status, problem = _status_and_problem(error)
    detail = valid_text(problem.words("terminal" if request.url.path == PUBLIC_PATH else "page"))
    body = {"detail": detail, **({"about": problem.about} if problem.about else {})}
    return JSONResponse(body, status, error.headers if isinstance(error, HttpError) else None)


def _status_and_problem(error: Exception) -> tuple[int, Problem]:
    match error:
        case HttpError():
            return error.status, error.problem
        case RequestError(problem=Mistake(path=[key, *within]) as mistake) if key in _TYPED_KEYS:
            subject = Phrase("server.subject_name" if within else f"server.subject_{key}")
            return 422, Problem("server.wrong_value", about=str(key), subject=subject, cause=mistake.cause)
        case RequestError() | RequestValidationError():
            return 422, Problem("server.not_understood")
        case CompanionError():
            return _STATUSES.get(type(error), 422), error.problem
        case OSError():
            code = "server.temporary_full" if error.errno in DISK_FULL else "server.temporary_unusable"
            return 507, Problem(code, reason=error.strerror)
        case sqlite3.OperationalError(sqlite_errorcode=sqlite3.SQLITE_FULL):
            return 503, Problem("server.store_full")
        case sqlite3.OperationalError():
            return 503, Problem("server.unsaved", reason=str(error))
    return 410, Problem("server.damaged")
