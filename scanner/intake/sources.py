"""From what the user gave to a list of inputs. Folders and zips are opened."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from scanner.intake.folders import Folders, file_input
from scanner.intake.inputs import Input, cannot_open, read_stream
from scanner.results.report import Report
from scanner.results.sheet import file_name
from templates.errors import Problem, UnreadableError, UsageError
from templates.files.text import valid_text

STANDARD_INPUT = "-"

Content = bytes | bytearray | memoryview | IO[bytes]
Source = str | os.PathLike[str] | Content | Mapping[str, Any] | Report | tuple[str, Content]
"""A file, folder or zip; a file's content, perhaps after its name; a report; a record or report as JSON."""


def gather(sources: Source | Iterable[Source], folders: Folders, cleanup: ExitStack) -> list[Input]:
    """Zips stay open until `cleanup` ends."""
    listed = _listed(sources)
    if sum(isinstance(source, str) and source == STANDARD_INPUT for source in listed) > 1:
        raise UsageError("input.stream_twice")
    named = [Path(os.fsdecode(source)) for source in listed if isinstance(source, str | os.PathLike)]
    inputs = [found for n, source in enumerate(listed, 1) for found in _inputs(source, n, folders, named)]
    return list(_unzipped(inputs, cleanup))


def _listed(sources: Any) -> list[Source]:
    single = (
        isinstance(sources, str | os.PathLike | Mapping) or _is_content(sources) or _is_named_content(sources)
    )
    return [sources] if single or not isinstance(sources, Iterable) else list(sources)


def _is_content(source: object) -> bool:
    return isinstance(source, bytes | bytearray | memoryview) or hasattr(source, "read")


def _is_named_content(source: object) -> bool:
    return (
        isinstance(source, tuple)
        and len(source) == 2
        and isinstance(source[0], str)
        and _is_content(source[1])
    )


def _inputs(source: Any, number: int, folders: Folders, named: list[Path]) -> list[Input]:
    if isinstance(source, str) and source == STANDARD_INPUT:
        if sys.stdin is None:
            return [Input.refused(source, Problem("input.stream_closed"))]
        return [_content_input(source, sys.stdin.buffer)]
    if isinstance(source, str | os.PathLike):
        name = os.fsdecode(source)
        # Path.is_dir takes "" for ".", and raises on a long name.
        return folders.inputs(Path(name), named) if os.path.isdir(name) else [file_input(name)]  # noqa: PTH112
    if isinstance(source, Mapping | Report):
        return [_json_input(f"input {number}", source.to_json() if isinstance(source, Report) else source)]
    if _is_content(source):
        own_name = getattr(source, "name", None)
        return [
            _content_input(valid_text(own_name) if isinstance(own_name, str) else f"input {number}", source)
        ]
    if _is_named_content(source):
        name = valid_text(source[0])
        return [_content_input(name, source[1], name.rpartition("/")[0])]
    raise UsageError("input.wrong_type", number=number, type=type(source).__name__)


def _json_input(name: str, value: Mapping[str, Any]) -> Input:
    try:
        return Input.holding(name, json.dumps(dict(value)).encode())
    except (TypeError, ValueError, RecursionError) as error:
        return Input.refused(name, Problem("input.not_json", reason=str(error)))


def _content_input(name: str, content: Any, folder: str = "") -> Input:
    if not hasattr(content, "read"):
        return Input.holding(name, bytes(content), folder)
    try:
        stream = content.buffer if isinstance(content, io.TextIOWrapper) else content
        if isinstance(stream, io.TextIOBase) or not (hasattr(stream, "seekable") and stream.seekable()):
            return Input.holding(name, read_stream(stream), folder)
        start = stream.tell()
        stream.seek(0, os.SEEK_END)
        return Input(name, partial(_rewound, stream, start), stream.tell() - start, folder)
    except (OSError, ValueError) as error:
        return Input.refused(name, cannot_open(error).problem, folder)
    except UnreadableError as error:
        return Input.refused(name, error.problem, folder)


@contextmanager
def _rewound(stream: IO[bytes], start: int) -> Iterator[IO[bytes]]:
    """It is the caller's, so it stays open."""
    stream.seek(start)
    yield stream


def _unzipped(inputs: list[Input], cleanup: ExitStack) -> Iterator[Input]:
    """A zip in a folder may be the one that the folder's photos were unpacked from."""
    unpacked = {(given.folder, file_name(given.name), given.size) for given in inputs if given.folder}
    for given in inputs:
        if given.kind == "zip":
            from scanner.intake.zips import zip_inputs

            members = zip_inputs(given, cleanup)
            yield from (
                one for one in members if (given.folder, file_name(one.name), one.size) not in unpacked
            )
        else:
            yield given
