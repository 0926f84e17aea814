"""The page's own requests for sheets and cards."""

import io
import json
from functools import lru_cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from scanner.annotation.rendering import page_count, render_page
from scanner.web.games.towns import town_view
from scanner.web.limits import MAX_PRINTED_SHEETS
from scanner.web.routes.answers import download
from scanner.web.routes.context import Body, Name, Server, json_body
from sheetgen.cards import cards_pdf
from sheetgen.sheet import sheet_pdf
from templates.errors import CompanionError, UsageError, plain_words
from templates.layouts.page import page_layout
from templates.layouts.registry import DEFAULT_LAYOUT
from templates.town.loader import DEFAULT, parse_template, template_from_json
from templates.wording.languages import in_language

router = APIRouter(prefix="/api", include_in_schema=False)

_PREVIEW_WIDTH_PX = 1400


class Print(Body):
    kind: Literal["sheets", "cards"] = "sheets"
    template: Any = DEFAULT
    language: Name | None = None
    layout: int = DEFAULT_LAYOUT
    paper: Name = "a4"
    style: Name = "color"
    per_page: int = 1
    copies: Annotated[int, Field(ge=1, le=MAX_PRINTED_SHEETS)] = 1
    title: Name = ""
    label: Name = ""
    players: Annotated[tuple[Name, ...], Field(max_length=MAX_PRINTED_SHEETS)] = ()
    sides: Name = "long-edge"
    only: Annotated[tuple[Name, ...], Field(max_length=10)] = ()


@router.post("/templates")
async def upload_template(server: Server, request: Request) -> dict[str, Any]:
    """Nothing is stored: the page sends the template along with each print or new game."""
    async with server.upload(request) as form:
        if len(uploads := form.files("template")) != 1:
            raise HTTPException(422, "Send one TOML file, in the field `template`.")
        return await run_in_threadpool(lambda: town_view(parse_template(uploads[0].file.read())))


@router.post("/print")
async def print_pdf(server: Server, job: Annotated[Print, json_body(Print)]) -> Response:
    pdf = await server.printing(lambda: _pdf(job.model_dump_json()))
    title = job.title or template_from_json(job.template).look.title
    return download(pdf, "application/pdf", f"{title} {job.kind}.pdf")


@router.post("/print/preview", response_model=None)
async def preview(
    server: Server, job: Annotated[Print, json_body(Print)], page: int = 1
) -> Response | dict[str, str]:
    """A choice that cannot be printed is no failed request here: the form is still being filled in."""
    try:
        return await server.printing(lambda: _preview(job, page))
    except CompanionError as error:
        return {"problem": plain_words(error.message)}


def _preview(job: Print, page: int) -> Response:
    pdf = _pdf(job.model_dump_json())
    pages, picture = page_count(pdf), io.BytesIO()
    render_page(pdf, _PREVIEW_WIDTH_PX, min(max(page, 1), pages) - 1).save(picture, "PNG", compress_level=2)
    headers, template = {"X-Pages": str(pages)}, template_from_json(job.template)
    if job.kind == "sheets" and not page_layout(template, job.paper, job.per_page, job.layout).carries_rules:
        headers["X-Needs-Template"] = "yes"
    notes = in_language(template, job.language).notes[len(template.notes) :]
    headers["X-Notes"] = json.dumps([plain_words(note) for note in notes])
    return Response(picture.getvalue(), media_type="image/png", headers=headers)


@lru_cache(maxsize=4)
def _pdf(job_json: str) -> bytes:
    job = Print.model_validate_json(job_json)
    template = in_language(template_from_json(job.template), job.language)
    if job.kind == "cards":
        return cards_pdf(template, paper=job.paper, style=job.style, sides=job.sides, only=job.only)
    if job.copies * len(job.players) > MAX_PRINTED_SHEETS:
        raise UsageError(
            f"The page prints at most {MAX_PRINTED_SHEETS} sheets at a time. Ask for fewer.", about="copies"
        )
    return sheet_pdf(
        template,
        paper=job.paper,
        per_page=job.per_page,
        copies=job.copies,
        style=job.style,
        title=job.title or None,
        label=job.label,
        players=job.players,
        layout=job.layout,
    )
