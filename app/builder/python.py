"""Python and its packages, trimmed and compiled. As source, they would be compiled at every start."""

import io
import re
import subprocess
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from app.builder.folders import NODE_MODULES, ROOT, Files, Folder, files_in, files_in_zip, write_files

LATER = {
    "pdf": ("pypdf", "pypdfium2"),
    "spreadsheets": ("chardet", "et_xmlfile", "openpyxl"),
}
"""The wheels that a first score does without."""

_UNUSED_IN_PACKAGES = re.compile(
    r""".*\.(pyi|pxd|pyx|h|c|a|typed|md|ini|pc) | .*/tests/.* | .*\.dist-info/(?!METADATA$).*
    | anyio/_backends/_trio\.py | idna/uts46data\.py | pydantic/(v1/.*|mypy\.py) | pypdfium2_cli/.*
    | font_source_sans_pro/files/(?!SourceSansPro-(Regular|Bold|Black)\.ttf).*
    | numpy/(f2py|fft|random|polynomial|testing|_pyinstaller|_core/include|_core/lib)/.* | numpy/.*_tests\..*
    | reportlab/(fonts|graphics|platypus)/.*
    | scanner/(cli|web/static)/.* | scanner/.*\.onnx | sheetgen/cli/.*""",
    re.VERBOSE,
)
_UNUSED_IN_STANDARD_LIBRARY = re.compile(
    r"""(_pyrepl|unittest|wsgiref|xmlrpc)/.* | (bdb|doctest|optparse|pdb|pickletools|pydoc)\.py
    | (_pydatetime|_pyio|ftplib|imaplib|mailbox|poplib|smtplib)\.py""",
    re.VERBOSE,
)


def python_folders(wheels: dict[str, Files]) -> list[Folder]:
    later = [name for names in LATER.values() for name in names]
    groups = {"libraries": [name for name in wheels if name not in later], **LATER}
    sources = {
        group: {path: content for name in names for path, content in wheels[name].items()}
        for group, names in groups.items()
    }
    sources["product"] = {"app/__init__.py": b""}
    for package in ("app/platform", "scanner", "sheetgen", "templates"):
        sources["product"] |= files_in(ROOT / package)
    sources = {group: _without(files, _UNUSED_IN_PACKAGES) for group, files in sources.items()}
    standard = files_in_zip(NODE_MODULES / "pyodide" / "python_stdlib.zip")
    compiled = _compiled({**sources, "standard": _without(standard, _UNUSED_IN_STANDARD_LIBRARY)})
    return [
        _pyodide(compiled.pop("standard")),
        *(
            Folder(group, group if group in LATER else "python", _packed(files), LATER.get(group, ()))
            for group, files in compiled.items()
        ),
    ]


def _without(files: Files, unused: re.Pattern[str]) -> Files:
    return {path: content for path, content in files.items() if not unused.fullmatch(path)}


def _compiled(groups: dict[str, Files]) -> dict[str, Files]:
    """By Pyodide itself, as bytecode is for one version of Python."""
    with TemporaryDirectory() as folder:
        for group, files in groups.items():
            write_files(files, Path(folder, group))
        subprocess.run(["node", Path(__file__).with_name("compile.js"), folder], check=True)
        return {group: files_in(Path(folder, group), Path(folder, group)) for group in groups}


def _packed(files: Files) -> Files:
    """xz makes it a third smaller than gzip would."""
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w:xz") as packing:
        for path, content in files.items():
            (member := tarfile.TarInfo(path)).size = len(content)
            packing.addfile(member, io.BytesIO(content))
    return {"packages.tar.xz": archive.getvalue()}


def _zipped(files: Files) -> bytes:
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packing:
        for path, content in files.items():
            packing.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 9)
    return archive.getvalue()


def _pyodide(standard_library: Files) -> Folder:
    names = {
        "pyodide.js": "pyodide.mjs",  # not every host knows .mjs for JavaScript
        "pyodide.asm.js": "pyodide.asm.mjs",
        "pyodide.asm.wasm": "pyodide.asm.wasm",
        "pyodide-lock.json": "pyodide-lock.json",
    }
    files = {name: (NODE_MODULES / "pyodide" / source).read_bytes() for name, source in names.items()}
    return Folder("pyodide", "python", files | {"python_stdlib.zip": _zipped(standard_library)})
