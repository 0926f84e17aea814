"""From inputs to sheets. What an input is, is told by its content."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from scanner.intake.inputs import Input
from scanner.intake.limits import MAX_READERS
from scanner.intake.saved import read_document
from scanner.results.report import Reading
from scanner.results.sheet import Unreadable, file_name
from templates.errors import CompanionError, UnreadableError, UsageError
from templates.jsontext import parse_json
from templates.model import Template
from templates.text import decode_text

Progress = Callable[[int, int], None]
"""Called with the number of inputs that are done, and of all."""

_SNIFF_BYTES = 4096
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]|%PDF-|^P[1-7]\\s")
_JSON_START = re.compile(r"\s*(?:[{\[]|/[/*])")


@dataclass(frozen=True)
class Reader:
    template: Template | None = None
    engine: Literal["builtin", "tesseract"] = "builtin"
    pictures: Path | None = None  # a folder for the straightened sheets
    threads: int | None = None

    def read_all(self, inputs: Sequence[Input], progress: Progress | None = None) -> Reading:
        parts: list[Reading] = []
        first_with: dict[bytes, str] = {}
        tables = _table_names(inputs)
        if progress:
            progress(0, len(inputs))
        for given, (part, digest) in zip(inputs, self._in_order(inputs), strict=True):
            parts.append(_placed(part, tables.get(given.folder, ""), given.name, first_with.get(digest, "")))
            first_with.setdefault(digest, given.name)
            if progress:
                progress(len(parts), len(inputs))
        return _joined(parts)

    def _in_order(self, inputs: Sequence[Input]) -> Iterator[tuple[Reading, bytes]]:
        threads = min(len(inputs), self.threads or reader_count())
        if threads <= 1:
            yield from map(self._read_one, inputs)
            return
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(threads) as pool:
            yield from pool.map(self._read_one, inputs)

    def _read_one(self, given: Input) -> tuple[Reading, bytes]:
        try:
            data = given.load()
            return self._read_content(given.name, data), hashlib.sha256(data).digest()
        except UsageError:
            raise  # such as an engine that is not installed, which no other file would escape
        except CompanionError as error:
            cause: str = error.message
        except MemoryError:
            cause = "There is not enough memory to read it. Give a smaller picture."
        except Exception as error:  # a fault of ours on one file must not cost the rest of the batch
            cause = f"Reading it failed unexpectedly ({error!r}). Try another photo, and report this one."
        return Reading(unreadable=(Unreadable(given.name, cause),)), b""

    def _read_content(self, name: str, data: bytes) -> Reading:
        start = decode_text(data[:_SNIFF_BYTES])
        if not start.strip() and len(data) <= _SNIFF_BYTES:
            raise UnreadableError("The file is empty. Copy or save it again.")
        if start.startswith("{\\rtf"):
            raise UnreadableError("It is a rich text document. Save it as plain text.")
        if _JSON_START.match(start) or not start.strip():
            return read_document(name, parse_json(data), self.template)
        if not _BINARY.search(start):
            raise UnreadableError(
                "It is a text file, but no record or report, which start with {. Give a photo, a PDF or JSON."
            )
        from scanner.intake.photos import read_picture

        return read_picture(name, data, self.template, self.engine, self.pictures)


def reader_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_READERS)


def _joined(parts: Sequence[Reading]) -> Reading:
    return Reading(
        sheets=tuple(sheet for part in parts for sheet in part.sheets),
        unreadable=tuple(entry for part in parts for entry in part.unreadable),
        notes=tuple(dict.fromkeys(note for part in parts for note in part.notes)),
        saved_options=tuple(saved for part in parts for saved in part.saved_options),
    )


def _table_names(inputs: Sequence[Input]) -> dict[str, str]:
    """A table is named after its folder, with the whole path if another has the same name."""
    folders = {given.folder: file_name(given.folder) for given in inputs if given.folder}
    counts = Counter(folders.values())
    return {folder: name if counts[name] == 1 else folder for folder, name in folders.items()}


def _placed(part: Reading, table: str, name: str, same_file_as: str) -> Reading:
    """A report or a scan of several sheets that is in no folder can be a table of its own."""
    own = name if part.saved_options or len(part.sheets) > 1 else ""
    sheets = (
        replace(sheet, table=table or sheet.table or own, same_file_as=sheet.same_file_as or same_file_as)
        for sheet in part.sheets
    )
    unreadable = (replace(entry, table=table or entry.table or own) for entry in part.unreadable)
    return replace(part, sheets=tuple(sheets), unreadable=tuple(unreadable))
