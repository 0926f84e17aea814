"""One named input, whose bytes are loaded only when they are needed."""

import hashlib
import io
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Self

from scanner.intake.limits import MAX_FILE_BYTES, MEGABYTE, megabytes
from templates.errors import Problem, UnreadableError
from templates.files.kinds import SNIFF_BYTES, FileKind, file_kind

_DIGEST_LETTERS = 16


@dataclass(frozen=True)
class Input:
    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]  # from its start, as often as needed
    size: int = 0
    folder: str = ""  # if it came as part of one, or of a zip
    modified: float = 0
    is_inner_folder: bool = False  # it may hold sheets, and is not read

    @classmethod
    def holding(cls, name: str, data: bytes, folder: str = "") -> Self:
        return cls(name, lambda: io.BytesIO(data), len(data), folder)

    @classmethod
    def refused(cls, name: str, cause: Problem, folder: str = "") -> Self:
        def refuse() -> IO[bytes]:
            raise UnreadableError(cause)

        return cls(name, refuse, folder=folder)

    @classmethod
    def inner_folder(cls, name: str, folder: str) -> Self:
        return cls(name, io.BytesIO, folder=folder, is_inner_folder=True)

    @cached_property
    def start(self) -> bytes | None:
        """Its first bytes. None if it cannot be opened, which `load` will say."""
        try:
            return self._read(SNIFF_BYTES)
        except UnreadableError:
            return None

    @cached_property
    def kind(self) -> FileKind | None:
        return None if self.start is None else file_kind(self.start)

    def load(self) -> bytes:
        """Raises UnreadableError."""
        refuse_past_limit(self.size)
        return self._read(self.size)

    def _read(self, size: int) -> bytes:
        try:
            with self.open() as file:
                return file.read(size)
        except (OSError, ValueError) as error:
            raise cannot_open(error) from None


def read_stream(stream: IO[bytes]) -> bytes:
    """In pieces, as asking for the limit at once would reserve that much memory."""
    data = io.BytesIO()
    while piece := stream.read(MEGABYTE):
        data.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        refuse_past_limit(data.tell())
    return data.getvalue()


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LETTERS]


def natural_order(name: str) -> tuple[list[str | int], str]:
    """IMG_9 comes before IMG_10."""
    parts = re.split(r"([0-9]{1,30})", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def refuse_past_limit(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableError("input.large_file", most=megabytes(MAX_FILE_BYTES))


def cannot_open(error: Exception) -> UnreadableError:
    if isinstance(error, FileNotFoundError):
        return UnreadableError("input.no_file")
    cause = getattr(error, "strerror", None) or str(error)
    return UnreadableError("input.unopened", reason=cause.lower())
