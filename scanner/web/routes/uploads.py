"""Request bodies, held to the limits while they arrive."""

import asyncio
import re
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import IO, Self

from fastapi import Request
from python_multipart.exceptions import FormParserError
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from scanner.executor import EXECUTOR
from scanner.intake.limits import megabytes
from scanner.vision.load.page import MAX_PIXELS
from scanner.vision.load.pictures import MAX_JPEG_PIXELS, oversize
from scanner.web import limits
from scanner.web.routes.answers import HttpError
from templates.errors import UsageError
from templates.messages import Phrase

PIXEL_LIMITS = Phrase("server.pixel_limits", most=MAX_PIXELS // 10**6, jpeg=MAX_JPEG_PIXELS // 10**6)
_HEADER_BYTES = 256 * 1024  # of a picture, within which its size is looked for
_FILE_NAME_CHARACTERS = 255
_SPOOL_BYTES = 128 * 1024  # of each file; the rest waits in a temporary file that has no name


@dataclass
class FormFile:
    field: str
    name: str  # shown to people, and never used as a path
    file: IO[bytes]

    def read(self) -> bytes:
        """As often as needed."""
        data = self.file.read()
        self.file.seek(0)
        return data


class Form:
    """Its files are gone when its `with` block ends."""

    def __init__(self, data: FormData) -> None:
        items = data.multi_items()
        self.fields = [(field, value) for field, value in items if isinstance(value, str)]
        self.uploads = [
            FormFile(field, (value.filename or "upload")[:_FILE_NAME_CHARACTERS], value.file)
            for field, value in items
            # A browser sends a nameless, empty file for an input left alone.
            if isinstance(value, UploadFile) and (value.filename or value.size)
        ]

    def files(self, name: str) -> list[FormFile]:
        return [upload for upload in self.uploads if upload.field == name]

    def only_file(self, name: str) -> bytes:
        if len(files := self.files(name)) != 1:
            raise UsageError("server.one_file", field=name)
        return files[0].read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for upload in self.uploads:
            upload.file.close()


async def chunks(request: Request, limit: int) -> AsyncGenerator[bytes, None]:
    """Starlette's own limit on a body has no timeout, and its refusal gives no reason."""
    too_large = HttpError("server.large_request", status=413, most=megabytes(limit))
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > len(str(limit)) or int(declared) > limit):
        raise too_large
    stream, size = request.stream(), 0
    try:
        while chunk := await asyncio.wait_for(anext(stream, b""), limits.UPLOAD_SILENCE_SECONDS):
            size += len(chunk)
            if size > limit:
                raise too_large
            yield chunk
    except (TimeoutError, ClientDisconnect):
        raise HttpError("server.upload_stopped", status=408, retry_seconds=1) from None


async def small_body(request: Request) -> bytes:
    """Of a request without files. It can be asked for again."""
    if not hasattr(request.state, "body"):
        request.state.body = b"".join([chunk async for chunk in chunks(request, limits.MAX_JSON_BYTES)])
    return bytes(request.state.body)


async def received_form(request: Request) -> Form:
    if not re.match(
        r"multipart/form-data\s*;.*boundary=", request.headers.get("content-type", ""), re.IGNORECASE
    ):
        raise HttpError("server.not_a_form", status=415)
    parser = _Parser(request.headers, chunks(request, limits.MAX_REQUEST_BYTES))
    # Starlette writes to a temporary file on a thread. Where there is none, 0 keeps it all in memory.
    parser.spool_max_size = _SPOOL_BYTES if EXECUTOR.side.is_parallel else 0
    try:
        form = Form(await parser.parse())
    except (MultiPartException, FormParserError):
        raise HttpError("server.damaged_form", status=400) from None
    if not parser.complete:
        with form:
            raise HttpError("server.short_form", status=400)
    return form


class _Parser(MultiPartParser):
    """Starlette's, with our limits in its public callbacks, and a look for the form's end."""

    complete = False

    def on_part_begin(self) -> None:
        super().on_part_begin()
        self._size, self._head, self._start = 0, b"", b""

    def on_header_value(self, data: bytes, start: int, end: int) -> None:
        super().on_header_value(data, start, end)
        self._head += data[start:end]

    def on_headers_finished(self) -> None:
        super().on_headers_finished()
        named = re.search(rb'filename="?([^"]*)', self._head)
        self._name = named[1].decode(errors="replace") if named else None  # a field has none

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        self._size += end - start
        if self._name is not None and self._size > limits.MAX_UPLOAD_BYTES:
            raise HttpError(
                "server.large_file", status=413, name=self._name, most=megabytes(limits.MAX_UPLOAD_BYTES)
            )
        if self._name is None and self._size > limits.MAX_FIELD_BYTES:
            raise _too_many()
        if len(self._start) < _HEADER_BYTES:
            self._start += data[start:end]
            if len(self._start) >= _HEADER_BYTES:
                self._check_pixels()
        super().on_part_data(data, start, end)

    def on_part_end(self) -> None:
        super().on_part_end()
        files = sum(isinstance(value, UploadFile) for _, value in self.items)
        if files > limits.MAX_UPLOAD_FILES or len(self.items) - files > limits.MAX_FORM_FIELDS:
            raise _too_many()
        if self._size < _HEADER_BYTES:
            self._check_pixels()

    def on_end(self) -> None:
        self.complete = True

    def _check_pixels(self) -> None:
        """Where the header does not tell, the reader holds the same limits before it decodes anything."""
        if size := oversize(self._start):
            raise HttpError(
                "server.large_picture",
                status=413,
                name=self._name,
                width=size[0],
                height=size[1],
                limit=PIXEL_LIMITS,
            )


def _too_many() -> HttpError:
    return HttpError(
        "server.large_form",
        status=413,
        files=limits.MAX_UPLOAD_FILES,
        fields=limits.MAX_FORM_FIELDS,
        size=limits.MAX_FIELD_BYTES,
    )
