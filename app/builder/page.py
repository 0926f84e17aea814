"""The served page as static files, with what makes it an app."""

import base64
import hashlib
import io
import json
import re
from collections.abc import Sequence

from PIL import Image

from app.builder.folders import ROOT, Files, Folder, digest_of, files_in, replaced
from app.builder.licences import licences_page
from scanner.annotation.colours import PAPER
from scanner.annotation.rendering import render_page
from scanner.web.guard import PAGE_POLICY
from scanner.web.routes import site
from sheetgen.drawing.colour import Colour
from sheetgen.drawing.document import Document
from sheetgen.drawing.icons import all_icons, draw_icon
from sheetgen.drawing.palette import Palette
from templates.messages.language import SPOKEN, speaking
from templates.town.loader import load_template

_ICON_SIDES = (180, 192, 512)
_MANIFEST = {
    "name": "Welcome To… companion",
    "short_name": "Welcome To…",
    "description": "Photograph the score sheets, and see who won.",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": PAPER,
    "theme_color": PAPER,
    "icons": [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in _ICON_SIDES[1:]
        for purpose in ("any", "maskable")
    ],
}


def page_folder(wheels: dict[str, Files]) -> Folder:
    """It has the tree of the sources, so that the scripts find each other as they do there."""
    files = files_in(site.STATIC) | files_in(ROOT / "app" / "page") | files_in(ROOT / "app" / "worker")
    del files["scanner/web/static/index.html"]
    files |= {f"scanner/web/icons/{name}.svg": site.drawn_icon(name).encode() for name in all_icons()}
    files |= {f"scanner/web/fonts/{weight}.ttf": site.font_file(weight).read_bytes() for weight in site.FONTS}
    files["scanner/web/texts.js"] = site.texts_script().encode()
    for code in SPOKEN:
        with speaking(code):
            files[f"setup-{code}.json"] = json.dumps(site.setup_view(host=True)).encode()
    return Folder("page", "page", files | {"licences.html": licences_page(wheels)})


def root_files(folders: Sequence[Folder]) -> Files:
    """Those whose address stays the same from release to release."""
    return {
        "index.html": _index(folders).encode(),
        "service-worker.js": (ROOT / "app" / "service-worker.js").read_bytes(),
        "manifest.json": json.dumps(_MANIFEST, indent=2).encode(),
        **{f"icon-{side}.png": _home_screen_icon(side) for side in _ICON_SIDES},
    }


def _index(folders: Sequence[Folder]) -> str:
    paths = {folder.name: folder.path for folder in folders}
    release = {
        "version": digest_of(dict.fromkeys(paths.values(), b"")),
        "folders": paths,
        "packages": {package: folder.part for folder in folders for package in folder.packages},
        "files": [
            {
                "url": folder.path + name,
                "part": folder.part,
                "size": len(content),
                "sha256": base64.b64encode(hashlib.sha256(content).digest()).decode(),
            }
            for folder in folders
            for name, content in folder.files.items()
        ],
    }
    own = f"{paths['page']}app/page"
    head = f"""<link rel="stylesheet" href="{own}/style.css">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icon-180.png">
    <script type="application/json" id="release">{json.dumps(release)}</script>
    <script src="{own}/browser-check.js"></script>
    <script type="module" src="{own}/start.js"></script>"""
    html = (site.STATIC / "index.html").read_text("utf-8")
    html = replaced(html, '<script type="module" src="/static/main.js"></script>', head)
    html = replaced(
        html, "<title>", f'<meta http-equiv="Content-Security-Policy" content="{PAGE_POLICY}">\n    <title>'
    )
    html = replaced(html, "Safari 16, Chrome 105", "Safari 16.4, Chrome 112")
    html = replaced(html, ", or later.", ", or later, with WebAssembly switched on.")
    html = replaced(html, "show the page rightly", "run the app")
    return re.sub(r'(href|src)="/', rf'\1="{paths["page"]}scanner/web/', html)


def _home_screen_icon(side_px: int) -> bytes:
    """The house keeps within the circle that a phone may cut it to."""
    document = Document((100, 100), "Icon")
    with document.page() as pen:
        pen.rect((0, 0, 100, 100), Colour.parse(PAPER))
        draw_icon(pen, Palette.of(load_template().look), "house", 50, 49, 62)
    Image.fromarray(render_page(document.finish(), side_px)[:side_px, :side_px]).save(
        png := io.BytesIO(), "PNG"
    )
    return png.getvalue()
