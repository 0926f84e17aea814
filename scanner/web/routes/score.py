"""`POST /api/score`: the report for some files, with nothing stored."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from scanner import api
from scanner.intake.jsontext import format_json, parse_json
from scanner.results.options import check_options
from scanner.web.routes import schema
from scanner.web.routes.context import Server
from scanner.web.routes.uploads import Form
from templates.errors import CompanionError, UsageError
from templates.loader import parse_template
from templates.model import Template
from templates.text import printable

router = APIRouter()

_FILE_FIELDS = ("files", "deal", "template")
_LIST_FIELDS = ("plans", "other_temps", "aaa_cards")


@router.post(
    "/api/score",
    operation_id="score",
    summary="Read, score and check sheets",
    description=schema.DESCRIPTION,
    response_model=schema.Report,
    responses=schema.REFUSALS,
    openapi_extra={"requestBody": schema.REQUEST_BODY},
)
async def score(server: Server, request: Request) -> Response:
    async with server.upload(request) as form:
        _check_files(form)
        report = await server.reading(lambda: _report(form))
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


def _report(form: Form) -> str:
    fields: dict[str, Any] = {}
    corrections = []
    for name, value in form.fields:
        key = name.replace("-", "_")
        if key == "set" and value:
            corrections.append(value)
        elif value.strip():
            fields[key] = f"{fields[key]},{value}" if key in fields and key in _LIST_FIELDS else value
    engine = fields.pop("engine", "builtin")
    options = check_options({**fields, "deal": _deal(form)})
    inputs = [(upload.name, upload.file) for upload in form.files("files")]
    reading = api.read(inputs, template=_template(form), engine=engine, corrections=corrections, threads=1)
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
