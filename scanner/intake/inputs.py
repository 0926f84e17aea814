"""From what the user gave to a list of named inputs, none of them opened yet."""

import json
import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from scanner.intake.limits import MAX_FILE_BYTES, MAX_FILES, megabytes
from templates.errors import UnreadableError, UsageError

STANDARD_INPUT = "-"
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "icon\r", "__macosx"}
_PHONE_SIDECARS = {".aae", ".xmp"}

Source = str | os.PathLike[str] | bytes | Mapping[str, Any] | tuple[str, bytes | IO[bytes]]
"""A file or folder, a file's content, a record or report as parsed JSON, or a name with a content."""


@dataclass(frozen=True)
class Input:
    name: str
    load: Callable[[], bytes]  # raises UnreadableError
    folder: str = ""  # if it came as part of one


def gather(
    sources: Source | Iterable[Source], note: Callable[[str], None], skip: Collection[Path] = ()
) -> list[Input]:
    """Folders are opened one level deep, leaving out the files in `skip`."""
    listed = _listed(sources)
    if listed.count(STANDARD_INPUT) > 1:
        raise UsageError("Standard input (-) can be read only once.")
    skipped = {identity for path in skip if (identity := _identity(path))}
    return [
        found for number, source in enumerate(listed, 1) for found in _expand(source, number, skipped, note)
    ]


def load_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            _refuse_past_limit(os.fstat(file.fileno()).st_size)
            return _load_stream(file)
    except FileNotFoundError:
        raise UnreadableError("There is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise _cannot_open(error) from None


def valid_text(text: str) -> str:
    """A file name or JSON string can hold lone surrogates, which no output accepts."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def _listed(sources: Any) -> list[Source]:
    if isinstance(sources, str | os.PathLike | bytes | Mapping) or _is_named_content(sources):
        return [sources]
    return list(sources)


def _is_named_content(source: object) -> bool:
    return (
        isinstance(source, tuple)
        and len(source) == 2
        and isinstance(source[0], str)
        and (isinstance(source[1], bytes) or hasattr(source[1], "read"))
    )


def _expand(
    source: Source, number: int, skipped: set[tuple[int, int]], note: Callable[[str], None]
) -> Iterator[Input]:
    if source == STANDARD_INPUT:
        yield _single(STANDARD_INPUT, _load_standard_input)
    elif isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir takes "" for ".", and raises on a long name)
            yield from _folder(Path(name), skipped, note)
        else:
            yield _single(name, partial(load_file, Path(name)))
    elif isinstance(source, bytes):
        yield _single(f"input {number}", partial(_load_content, source))
    elif isinstance(source, Mapping):
        yield _single(f"input {number}", partial(_load_mapping, source))
    elif _is_named_content(source):
        name = valid_text(source[0])
        yield Input(name, partial(_load_content, source[1]), name.rpartition("/")[0])
    else:
        raise UsageError(f"Input {number} is a {type(source).__name__}. Give a path, bytes or a record.")


def _single(name: str, load: Callable[[], bytes]) -> Input:
    return Input(valid_text(name), load)


def _folder(folder: Path, skipped: set[tuple[int, int]], note: Callable[[str], None]) -> list[Input]:
    name = valid_text(str(folder))
    try:
        entries = sorted(filter(_is_users, folder.iterdir()), key=_natural_order)
        entries = [entry for entry in entries if _identity(entry) not in skipped]
        inner = [entry for entry in entries if entry.is_dir()]
        files = [entry for entry in entries if _is_file(entry)]
    except OSError as error:
        return [_refused(name, str(_cannot_open(error)))]
    if len(files) > MAX_FILES:
        return [_refused(name, f"The folder holds more than {MAX_FILES:,} files. Give a smaller one.")]
    if not files:
        advice = f"Give the folders inside it, as in {folder / '*'}." if inner else "Put the photos in it."
        return [_refused(name, f"The folder holds no files. {valid_text(advice)}")]
    if inner:
        note(f"{name}: the folders inside it were not read. Name them too if they hold sheets.")
    return [Input(valid_text(str(file)), partial(load_file, file), name) for file in files]


def _is_users(entry: Path) -> bool:
    name = entry.name.lower()
    return not (name.startswith(".") or name in _SYSTEM_FILES or entry.suffix.lower() in _PHONE_SIDECARS)


def _is_file(entry: Path) -> bool:
    # A broken link is a lost sheet, and is reported. A pipe would wait for ever.
    return entry.is_file() or not entry.exists()


def _natural_order(entry: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", entry.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], entry.name


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _refused(name: str, message: str) -> Input:
    def refuse() -> bytes:
        raise UnreadableError(message)

    return Input(name, refuse, name)


def _load_standard_input() -> bytes:
    if sys.stdin is None:
        raise UnreadableError("Standard input is closed. Pipe a file in, or name it.")
    return _load_stream(sys.stdin.buffer)


def _load_content(content: bytes | IO[bytes]) -> bytes:
    if not isinstance(content, bytes):
        return _load_stream(content)
    _refuse_past_limit(len(content))
    return content


def _load_mapping(value: Mapping[str, Any]) -> bytes:
    try:
        return json.dumps(dict(value)).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise UnreadableError(f"It is not made of JSON values: {error}.") from None


def _load_stream(stream: IO[bytes]) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    _refuse_past_limit(len(data))
    return data


def _refuse_past_limit(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableError(
            f"The file is larger than {megabytes(MAX_FILE_BYTES)}. Give a smaller photo, or split the scan."
        )


def _cannot_open(error: Exception) -> UnreadableError:
    cause = getattr(error, "strerror", None) or str(error)
    return UnreadableError(f"It cannot be opened ({cause.lower()}). Check its name and permissions.")
