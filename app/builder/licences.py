"""The page that names all that the app is made of."""

import json
import re
from collections.abc import Iterator
from email import message_from_bytes
from html import escape
from importlib.metadata import distribution
from typing import NamedTuple

from app.builder.folders import NODE_MODULES, ROOT, Files

_LICENCE_FILE = re.compile(r".*(licen[cs]e|copying|notice)[^/]*|.*\.dist-info/licenses/.*", re.IGNORECASE)
_PYODIDE = """Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide

It holds CPython, copyright © 2001 Python Software Foundation, under the PSF License Agreement.
That, and the software that CPython incorporates: https://docs.python.org/3/license.html
The standard library is compiled to bytecode here, and some modules are left out.

It also holds Emscripten's runtime (MIT), and SQLite, which is in the public domain."""
_ZXING = "It holds zxing-cpp (Apache-2.0, whose text stands under OpenCV) and zint (BSD-3-Clause)."


class _Work(NamedTuple):
    name: str
    version: str
    licence: str
    texts: list[str]


def licences_page(wheels: dict[str, Files]) -> bytes:
    ours = distribution("welcome-to-companion")
    works = [_Work("Welcome To… companion", ours.version, "MIT", [(ROOT / "LICENSE").read_text("utf-8")])]
    works += [*_javascript_works(), *map(_python_work, wheels.values())]
    sections = "\n".join(
        f'<details class="card"><summary><strong>{escape(name)}</strong> '
        f"{escape(version)} · {escape(licence)}</summary>"
        + "".join(f"<pre>{escape(text)}</pre>" for text in dict.fromkeys(texts))
        + "</details>"
        for name, version, licence, texts in works
    )
    frame = (ROOT / "app" / "builder" / "licences.html").read_text("utf-8")
    return frame.replace("{sections}", sections).encode()


def _javascript_works() -> Iterator[_Work]:
    runtime = distribution("onnxruntime")  # its npm package has no texts
    added = {
        "pyodide": [_PYODIDE],
        "@techstark/opencv-js": [],
        "onnxruntime-web": [
            file.read_text("utf-8") for file in runtime.files or () if _LICENCE_FILE.fullmatch(file.name)
        ],
        "zxing-wasm": [_ZXING],
        "highs": [],
    }
    for name, texts in added.items():
        package = json.loads((NODE_MODULES / name / "package.json").read_bytes())
        own = [file.read_text("utf-8") for file in (NODE_MODULES / name).glob("LICENSE*")]
        yield _Work(name, package["version"], package["license"], own + texts)


def _python_work(wheel: Files) -> _Work:
    about = message_from_bytes(
        next(text for path, text in wheel.items() if path.endswith(".dist-info/METADATA"))
    )
    classified = (
        line.rpartition(":: ")[2] for line in about.get_all("Classifier", []) if line.startswith("License ::")
    )
    licence = about["License-Expression"] or next(classified, None) or str(about["License"]).splitlines()[0]
    texts = [text.decode(errors="replace") for path, text in wheel.items() if _LICENCE_FILE.fullmatch(path)]
    return _Work(about["Name"], about["Version"], licence, texts)
