"""The app's files. A folder is named after its content, so no two releases can mix theirs."""

import hashlib
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
NODE_MODULES = ROOT / "node_modules"

Files = dict[str, bytes]
"""By path, with forward slashes."""


@dataclass(frozen=True)
class Folder:
    name: str
    part: str  # what is downloaded and loaded together
    files: Files
    packages: Iterable[str] = ()  # of Python, that it holds for later

    @cached_property
    def path(self) -> str:
        return f"{self.name}-{digest_of(self.files)}/"


def digest_of(files: Files) -> str:
    listing = [(name, hashlib.sha256(content).hexdigest()) for name, content in sorted(files.items())]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:12]


def files_in(folder: Path, base: Path = ROOT) -> Files:
    found = (file for file in sorted(folder.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(base).as_posix(): file.read_bytes() for file in found}


def files_in_zip(file: Path) -> Files:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_files(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def replaced(text: str, old: str, new: str) -> str:
    """For a file that is not ours to write, and may change under us."""
    if text.count(old) != 1:
        raise ValueError(f"expected {old!r} once, and found it {text.count(old)} times")
    return text.replace(old, new)
