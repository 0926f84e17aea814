"""The page's own requests for sheets and cards."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Literal

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from scanner.annotation.rendering import page_count, render_page
from scanner.executor import EXECUTOR
from scanner.web.designer.towns import keep_printed
from scanner.web.limits import MAX_PRINTED_SHEETS, Name
from scanner.web.routes.answers import download
from scanner.web.routes.context import Context, Server, json_body
from scanner.web.routes.routing import page_router
from scanner.web.views.rules import rules_view
from scanner.web.views.town import town_view
from sheetgen.cards import cards_pdf
from sheetgen.leaflet import rules_pdf
from sheetgen.sheet import sheet_pdf
from templates.errors import CompanionError, Problem, UsageError
from templates.layouts.page import page_layout
from templates.messages import Phrase
from templates.town.language_files import as_spoken
from templates.town.loader import StoredTemplate, load_template, parse_template
from templates.wording.languages import in_language

router = page_router("/api")

_PREVIEW_WIDTH_PX = 1400


@dataclass(frozen=True)
class Print:
    template: StoredTemplate = field(default_factory=load_template)
    kind: Literal["sheets", "cards", "rules"] = "sheets"
    language: Name | None = None
    paper: Name = "a4"
    style: Name = "color"
    per_page: int = 1
    copies: Annotated[int, range(1, MAX_PRINTED_SHEETS + 1)] = 1
    title: Name = ""
    label: Name = ""
    players: Annotated[tuple[Name, ...], range(MAX_PRINTED_SHEETS + 1)] = ()
    sides: Name = "long-edge"
    only: Annotated[tuple[Name, ...], range(11)] = ()

    @property
    def lacks_rules(self) -> bool:
        return (
            self.kind == "sheets" and not page_layout(self.template, self.paper, self.per_page).carries_rules
        )


@router.post("/templates")
async def upload_template(server: Server, request: Request) -> Mapping[str, object]:
    """Nothing is stored: the page sends the template along with each print or new game."""
    async with server.upload(request) as form:
        return await EXECUTOR.side.call(lambda: town_view(parse_template(form.only_file("template"))))


@router.post("/rules")
def show_rules(job: Annotated[Print, json_body(Print)]) -> Response:
    return JSONResponse(rules_view(job.template))


@router.post("/print")
async def print_pdf(server: Server, job: Annotated[Print, json_body(Print)]) -> Response:
    def make() -> bytes:
        pdf = _pdf(job)
        if job.lacks_rules:
            with server.store.transaction() as db:
                keep_printed(db, job.template)
        return pdf

    name = f"{job.title or as_spoken(job.template).look.title} {Phrase(f'printing.file_{job.kind}')}.pdf"
    return download(await server.printing(make), "application/pdf", name)


@router.post("/print/preview", response_model=None)
async def preview(
    server: Server, job: Annotated[Print, json_body(Print)], page: int = 1
) -> Response | dict[str, str]:
    """A choice that cannot be printed is no failed request here: the form is still being filled in."""
    try:
        return await _preview(server, job, page)
    except CompanionError as error:
        return {"problem": error.problem.words("page")}


async def _preview(server: Context, job: Print, page: int) -> Response:
    pdf, pages = await server.printing(lambda: (pdf := _pdf(job), page_count(pdf)))
    png = await server.picturing(
        lambda: render_page(pdf, _PREVIEW_WIDTH_PX, min(max(page, 1), pages) - 1), "PNG"
    )
    notes = in_language(job.template, job.language).problems[len(job.template.problems) :]
    if job.lacks_rules:
        notes += (Problem("designer.rules_kept"),)
    headers = {"X-Pages": str(pages), "X-Notes": json.dumps([note.words("page") for note in notes])}
    return Response(png, media_type="image/png", headers=headers)


@lru_cache(maxsize=4)
def _pdf(job: Print) -> bytes:
    template = in_language(job.template, job.language)
    if job.kind == "rules":
        return rules_pdf(template, paper=job.paper, style=job.style)
    if job.kind == "cards":
        return cards_pdf(template, paper=job.paper, style=job.style, sides=job.sides, only=job.only)
    if job.copies * len(job.players) > MAX_PRINTED_SHEETS:
        raise UsageError("server.many_sheets", about="copies", most=MAX_PRINTED_SHEETS)
    return sheet_pdf(
        template,
        paper=job.paper,
        per_page=job.per_page,
        copies=job.copies,
        style=job.style,
        title=job.title or None,
        label=job.label,
        players=job.players,
    )
