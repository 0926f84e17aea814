"""Answers of the kinds that many routes give: a download, and a failure with its cause."""

import re
import sqlite3
import unicodedata
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError

from scanner.intake.inputs import valid_text
from scanner.web.store import ConflictError, DamagedError, GoneError
from templates.errors import DISK_FULL, CompanionError, plain_words

FAILURES = (CompanionError, ValidationError, RequestValidationError, sqlite3.DatabaseError, OSError)

_STATUSES: dict[type[Exception], int] = {GoneError: 404, ConflictError: 409, DamagedError: 410}
_NAME_CHARACTERS = 100
_SUBJECTS = {
    "players": "A list of names",
    "people": "A list of names",
    "title": "The title",
    "label": "The label",
    "copies": "The number of copies",
    "value": "What is written in a field",
}
_DEMANDS = {
    "string_too_long": "may have at most {max_length} characters",
    "too_long": "may hold at most {max_length}",
    "less_than_equal": "may be at most {le}",
    "greater_than_equal": "must be at least {ge}",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
}
_NOT_UNDERSTOOD = "The scorer did not understand that. Reload the page, and try again."


def download(content: bytes | str, media_type: str, file_name: str) -> Response:
    """The name may hold any user's text."""
    name = re.sub(r"[^\w.]+", "-", file_name).strip("-.")[-_NAME_CHARACTERS:]
    in_ascii = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().strip("-")
    disposition = 'attachment; filename="' + re.sub(r"[^\w.]+", "-", in_ascii) + '"'
    if not name.isascii():
        disposition += f"; filename*=UTF-8''{quote(name)}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def failure(request: Request, error: Exception) -> Response:
    """`detail` is for people, and `about` names the option or key at fault."""
    status, about = _STATUSES.get(type(error), 422), ""
    if isinstance(error, CompanionError):
        for_scripts = request.url.path == "/api/score"
        detail, about = str(error) if for_scripts else plain_words(error.message), error.message.about
    elif isinstance(error, ValidationError | RequestValidationError):
        detail, about = _invalid(error.errors()[0])
    elif isinstance(error, OSError):
        full = error.errno in DISK_FULL
        cause = "is full" if full else f"cannot be used ({error.strerror})"
        status, detail = 507, f"Nothing was saved: the temporary folder of the scorer's computer {cause}."
    elif isinstance(error, sqlite3.OperationalError):
        status, detail = 503, f"Nothing was changed, because the games cannot be saved ({error})."
    else:
        status, detail = 410, "Nothing was changed, because that part of the games file is damaged."
    return JSONResponse({"detail": valid_text(detail), **({"about": about} if about else {})}, status)


def _invalid(mistake: Mapping[str, Any]) -> tuple[str, str]:
    key, *within = map(str, mistake["loc"] or [""])
    if key not in _SUBJECTS or mistake["type"] not in _DEMANDS:
        return _NOT_UNDERSTOOD, ".".join([key, *within])
    demand = _DEMANDS[mistake["type"]].format(**mistake.get("ctx", {}))
    return f"{'A name' if within else _SUBJECTS[key]} {demand}.", key
