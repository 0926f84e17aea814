"""The page itself, what it needs to start, and the link for phones."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal

import font_source_sans_pro
from fastapi import Request, Response
from fastapi.responses import FileResponse, JSONResponse

from scanner.web import limits
from scanner.web.errors import GoneError
from scanner.web.guard import admit, is_host
from scanner.web.link_codes import qr_svg
from scanner.web.routes import schema
from scanner.web.routes.answers import HttpError
from scanner.web.routes.context import Server
from scanner.web.routes.keys import Keyed
from scanner.web.routes.routing import page_router
from scanner.web.store.database import RequestOutcome
from scanner.web.views.rules import taught_rules
from scanner.web.views.town import town_view
from sheetgen.drawing.icons import Icon, all_icons
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.svg import icon_svg
from templates.messages import Phrase
from templates.messages.language import SPOKEN, catalogue
from templates.town.loader import BUILT_IN_NAMES, load_template
from templates.town.model import MODES
from templates.wording.languages import LANGUAGES

STATIC = Path(__file__).parents[1] / "static"
FONTS = {"regular": "SourceSansPro", "bold": "SourceSansProBold", "black": "SourceSansProBlack"}
_KEEP_A_DAY = {"Cache-Control": "private, max-age=86400"}
_SVG = "image/svg+xml"

router = page_router()


@router.api_route("/", methods=["GET", "HEAD"])
def index() -> Response:
    return FileResponse(STATIC / "index.html")


@router.get("/texts.js")
def texts() -> Response:
    return Response(texts_script(), media_type="text/javascript")


@cache
def texts_script() -> str:
    """The page's own texts in every language, so that it can speak before anything else has answered."""
    topics = ("page", "grammar", "word")
    texts = {
        code: {"name": LANGUAGES[code], **{topic: catalogue(code, topic) for topic in topics}}
        for code in SPOKEN
    }
    return f"globalThis.CATALOGUES = {json.dumps(texts, ensure_ascii=False, separators=(',', ':'))};\n"


@router.get("/api/setup")
def setup(server: Server, request: Request) -> dict[str, Any]:
    return setup_view(is_host(request, server.access))


def setup_view(host: bool) -> dict[str, Any]:
    return {
        "towns": [town_view(load_template(name)) for name in BUILT_IN_NAMES],
        "modes": {mode: Phrase(f"game.mode_{mode}").words("page") for mode in MODES},
        "languages": LANGUAGES,
        "taught": taught_rules(),
        "host": host,
        "limits": {
            "text": str(schema.LIMITS),
            "file": limits.MAX_UPLOAD_BYTES,
            "name": limits.MAX_NAME_CHARACTERS,
        },
    }


@router.get("/api/link")
def show_link(server: Server, request: Request) -> dict[str, Any]:
    return {"link": server.access.link, "host": is_host(request, server.access)}


@router.post("/api/link")
def revoke_link(server: Server, request: Request, key: Keyed) -> Response:
    """Every phone is shut out until it scans the new link. The host's own browser stays in."""
    if not server.access.link or not is_host(request, server.access):
        raise HttpError("server.host_revokes", status=403)

    def revoke(_: object) -> RequestOutcome:
        server.access.revoke()
        return {}

    answer = JSONResponse(server.store.once(key, revoke))
    admit(request, answer.headers, server.access)
    return answer


@router.get("/link.svg")
def link_code(server: Server) -> Response:
    if not server.access.link:
        raise GoneError("server.no_lan")
    return Response(qr_svg(server.access.link), media_type=_SVG)


@router.get("/icons/{name}.svg")
def icon(name: str) -> Response:
    for known in all_icons():
        if known == name:
            return Response(drawn_icon(known), headers=_KEEP_A_DAY, media_type=_SVG)
    raise GoneError("server.no_icon")


@router.get("/fonts/{weight}.ttf")
def font(weight: Literal["regular", "bold", "black"]) -> Response:
    return FileResponse(font_file(weight), headers=_KEEP_A_DAY, media_type="font/ttf")


def font_file(weight: str) -> Path:
    return Path(font_source_sans_pro.font_files_ttf[FONTS[weight]])


@cache
def drawn_icon(name: Icon) -> str:
    return icon_svg(name, Palette.of(load_template().look))
