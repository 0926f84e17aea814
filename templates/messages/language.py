"""The language in which phrases are put into words, and what its grammar asks for."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

ENGLISH = "en"
CATALOGUES = Path(__file__).parent
SPOKEN = (ENGLISH, *sorted({file.parent.name for file in CATALOGUES.glob("*/grammar.toml")} - {ENGLISH}))

_SPEAKING = ContextVar("language", default=ENGLISH)


def language() -> str:
    return _SPEAKING.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """It holds for this thread or task alone, so a server can answer each phone in its own language."""
    token = _SPEAKING.set(code)
    try:
        yield
    finally:
        _SPEAKING.reset(token)


@cache
def catalogue(code: str, topic: str) -> Mapping[str, Any]:
    return tomllib.loads((CATALOGUES / code / f"{topic}.toml").read_text(encoding="utf-8"))


def grammar() -> Mapping[str, Any]:
    return catalogue(language(), "grammar")
