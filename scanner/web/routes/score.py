"""`POST /api/score`: the report for some files, with nothing stored."""

from threading import Event
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from scanner import api
from scanner.results.options import OPTIONS, check_options
from scanner.web.routes import schema
from scanner.web.routes.context import Server
from scanner.web.routes.uploads import Form
from templates.errors import CompanionError, UsageError
from templates.files.jsontext import format_json, parse_json
from templates.files.text import printable
from templates.town.loader import parse_template
from templates.town.model import Template

router = APIRouter()

_FILE_FIELDS = ("files", "deal", "template")
_LIST_FIELDS = [name for name, option in OPTIONS.items() if option.schema["type"] == "array"]


@router.post(
    "/api/score",
    operation_id="score",
    summary="Read, score and check sheets",
    description=schema.DESCRIPTION,
    responses=schema.RESPONSES,
    openapi_extra={"requestBody": schema.REQUEST_BODY},
)
async def score(server: Server, request: Request) -> Response:
    async with server.upload(request) as form:
        _check_files(form)
        report = await server.reading(lambda: _report(form, server.stopping))
    return Response(report, media_type="application/json")


def _check_files(form: Form) -> None:
    for upload in form.uploads:
        if upload.field not in _FILE_FIELDS:
            raise HTTPException(422, f"There is no file field '{printable(upload.field)}'. Use `files`.")
    for name, value in form.fields:
        if name in _FILE_FIELDS and value:
            raise HTTPException(422, f"`{name}` must be an uploaded file, not text.")
    if not form.files("files"):
        raise HTTPException(422, "Send at least one photo, PDF, record or report, in the field `files`.")
    if any(len(form.files(name)) > 1 for name in _FILE_FIELDS[1:]):
        raise HTTPException(422, "Send at most one `deal` and one `template`.")


def _report(form: Form, stop: Event) -> str:
    fields: dict[str, Any] = {}
    corrections = []
    for name, value in form.fields:
        key = name.replace("-", "_")
        if key == "set" and value:
            corrections.append(value)
        elif not value.strip():
            continue
        elif key in fields and key in _LIST_FIELDS:
            fields[key] += f",{value}"
        elif fields.setdefault(key, value).strip().lower() != value.strip().lower():
            raise UsageError(
                f"`{printable(key)}` is given twice, with different values. Give it once.", about=key
            )
    engine = fields.pop("engine", "builtin")
    options = check_options({**fields, "deal": _deal(form)})
    inputs = [(upload.name, upload.file) for upload in form.files("files")]
    reading = api.read(
        inputs, template=_template(form), engine=engine, corrections=corrections, threads=1, stop=stop
    )
    return format_json(api.score(reading, **options).to_json())


def _deal(form: Form) -> object:
    try:
        return next((parse_json(upload.file.read()) for upload in form.files("deal")), None)
    except CompanionError as error:
        raise UsageError(f"deal: {error}") from None


def _template(form: Form) -> Template | None:
    try:
        return next((parse_template(upload.file.read()) for upload in form.files("template")), None)
    except CompanionError as error:
        raise UsageError(f"template: {error}") from None
