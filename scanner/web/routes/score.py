"""`POST /api/score`: the report for some files, with nothing stored."""

from collections.abc import Callable
from threading import Event
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response

from scanner import api
from scanner.results.option_list import OPTIONS, check_options
from scanner.web.language import PUBLIC_PATH
from scanner.web.routes import schema
from scanner.web.routes.context import Server
from scanner.web.routes.uploads import Form
from templates.errors import CompanionError, UsageError
from templates.files.jsontext import format_json, parse_json
from templates.town.language_files import known_language
from templates.town.loader import parse_template

T = TypeVar("T")

router = APIRouter()

_FILE_FIELDS = ("files", "deal", "template")
_LIST_FIELDS = [name for name, option in OPTIONS.items() if option.schema["type"] == "array"]


@router.post(
    PUBLIC_PATH,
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
            raise UsageError("server.no_field", field=upload.field)
    for name, value in form.fields:
        if name in _FILE_FIELDS and value:
            raise UsageError("server.not_a_file", field=name)
    if not form.files("files"):
        raise UsageError("server.no_input")
    if any(len(form.files(name)) > 1 for name in _FILE_FIELDS[1:]):
        raise UsageError("server.two_files")


async def _report(form: Form, stop: Event) -> str:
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
            raise UsageError("server.field_twice", about=key, field=key)
    engine = fields.pop("engine", "builtin")
    spoken = known_language(fields.pop("language", "en"))
    options = check_options({**fields, "deal": _parsed(form, "deal", parse_json)})
    inputs = [(upload.name, upload.file) for upload in form.files("files")]
    reading = api.read(
        inputs,
        template=_parsed(form, "template", parse_template),
        engine=engine,
        corrections=corrections,
        threads=1,
        stop=stop,
    )
    return format_json(api.score(reading, **options).to_json(spoken))


def _parsed(form: Form, field: str, parse: Callable[[bytes], T]) -> T | None:
    try:
        return next((parse(upload.read()) for upload in form.files(field)), None)
    except CompanionError as error:
        raise UsageError("file.named", about=field, name=field, cause=error.problem) from None
