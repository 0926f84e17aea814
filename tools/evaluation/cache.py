"""Keep the photos, and what the networks saw in them, so that only the decision stage runs again."""

import pickle
import zlib
from collections.abc import AsyncGenerator, Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from scanner.executor import finish
from scanner.intake.photos import reading_of
from scanner.results.report import Reading
from scanner.vision.decide.choice import choose
from scanner.vision.pipeline import scan_file
from scanner.vision.result import Scan
from templates.errors import UnreadableError
from tools.options import ROOT

T = TypeVar("T")


def kept(file: Path | None, make: Callable[[], T]) -> T:
    if file and file.exists():
        stored: T = pickle.loads(file.read_bytes())
        return stored
    made = make()
    if file:
        file.write_bytes(pickle.dumps(made))
    return made


@cache
def reader_checksum() -> str:
    """Of all that comes before the decision stage, the networks included."""
    stages = (ROOT / "scanner" / "vision" / stage for stage in ("load", "find", "flatten", "ink"))
    files = sorted(file for stage in stages for file in stage.rglob("*.*") if file.suffix != ".pyc")
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in files)):08x}"


def cached_reading(photo: bytes, stem: Path) -> Reading:
    async def scans() -> list[Scan | UnreadableError]:
        return [_storable(one) async for one in scan_file(photo)]

    async def decided() -> AsyncGenerator[Scan | UnreadableError, None]:
        for one in kept(stem.with_suffix(f".{reader_checksum()}"), lambda: finish(scans())):
            if isinstance(one, Scan):
                values, doubts = choose(one.template, one.evidence)
                one = replace(one, values=values, doubts=tuple(doubts))
            yield one

    return finish(reading_of("photo.jpg", photo, decided()))


def _storable(found: Scan | UnreadableError) -> Scan | UnreadableError:
    if isinstance(found, Scan):
        return replace(found, picture=partial(np.zeros, 0))
    return UnreadableError(found.problem)
