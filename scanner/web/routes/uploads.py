"""Request bodies, held to the limits while they arrive."""

import asyncio
import io
import re
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO

from fastapi import HTTPException, Request
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import ClientDisconnect

from scanner.intake.limits import megabytes
from scanner.web import limits
from scanner.web.routes.pixels import HEADER_BYTES, check_pixels
from templates.text import printable

_IN_MEMORY_BYTES = 128 * 1024  # of each file; the rest waits in a temporary file that has no name
_MAX_PART_HEADER_BYTES = 8192
_FILE_NAME_CHARACTERS = 255
_NOT_A_FORM = "Send the files as multipart/form-data, in the field `files`."


@dataclass
class Upload:
    field: str
    name: str  # shown to people, and never used as a path
    file: IO[bytes]


@dataclass
class Form:
    uploads: list[Upload] = field(default_factory=list)
    fields: list[tuple[str, str]] = field(default_factory=list)

    def files(self, name: str) -> list[Upload]:
        return [upload for upload in self.uploads if upload.field == name]


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    too_large = HTTPException(413, f"The request is larger than {megabytes(limit)}. Send less at a time.")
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
        raise HTTPException(408, "The upload stopped before its end. Send it again.") from None


@asynccontextmanager
async def received_form(request: Request) -> AsyncIterator[Form]:
    """The files are gone when the block ends."""
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind.lower() != b"multipart/form-data" or not options.get(b"boundary"):
        raise HTTPException(415, _NOT_A_FORM)
    with ExitStack() as files:
        try:
            receiver = _Receiver(options[b"boundary"], files)
            async for chunk in chunks(request, limits.MAX_REQUEST_BYTES):
                receiver.parser.write(chunk)
        except FormParserError:
            raise HTTPException(400, f"The form is damaged. {_NOT_A_FORM}") from None
        if not receiver.complete:
            raise HTTPException(400, "The form ends too early. Send it again.")
        yield receiver.form


class _Receiver:
    def __init__(self, boundary: bytes, files: ExitStack) -> None:
        self.form = Form()
        self.complete = False
        self._files = files
        self._begin_part()
        self.parser = MultipartParser(
            boundary,
            {
                "on_part_begin": self._begin_part,
                "on_header_field": self._add_to_headers,
                "on_header_value": self._add_to_headers,
                "on_header_end": lambda: self._headers.extend(b"\n"),
                "on_headers_finished": self._open_part,
                "on_part_data": self._add_to_part,
                "on_part_end": self._end_part,
                "on_end": self._end,
            },
        )

    def _begin_part(self) -> None:
        self._headers = bytearray()
        self._field = ""
        self._name: str | None = None
        self._content: IO[bytes] = io.BytesIO()

    def _add_to_headers(self, data: bytes, start: int, end: int) -> None:
        self._headers += data[start:end]
        if len(self._headers) > _MAX_PART_HEADER_BYTES:
            raise HTTPException(413, "A file's name is too long. Rename it.")

    def _open_part(self) -> None:
        disposition = re.search(rb"(?im)^content-disposition(.*)$", self._headers)
        options = parse_options_header(bytes(disposition[1]) if disposition else b"")[1]
        self._field = _text(options.get(b"name", b""))
        if b"filename" not in options:
            if len(self.form.fields) >= limits.MAX_FORM_FIELDS:
                raise HTTPException(413, f"A request holds at most {limits.MAX_FORM_FIELDS} form fields.")
            return
        if len(self.form.uploads) >= limits.MAX_UPLOAD_FILES:
            raise HTTPException(413, f"A request holds at most {limits.MAX_UPLOAD_FILES} files. Send fewer.")
        self._name = _text(options[b"filename"])[:_FILE_NAME_CHARACTERS]
        self._content = self._files.enter_context(SpooledTemporaryFile(_IN_MEMORY_BYTES))  # noqa: SIM115

    def _add_to_part(self, data: bytes, start: int, end: int) -> None:
        before = self._content.tell()
        size = before + self._content.write(data[start:end])
        if self._name is None:
            if size > limits.MAX_FIELD_BYTES:
                raise HTTPException(413, f"The field {printable(self._field)} is too long. Is it a file?")
        elif size > limits.MAX_UPLOAD_BYTES:
            most = megabytes(limits.MAX_UPLOAD_BYTES)
            raise HTTPException(413, f"{printable(self._name)} is larger than {most}. Send a smaller photo.")
        elif before < HEADER_BYTES <= size:
            self._check_header(self._name)

    def _check_header(self, name: str) -> None:
        self._content.seek(0)
        check_pixels(name, self._content.read(HEADER_BYTES))
        self._content.seek(0, io.SEEK_END)

    def _end_part(self) -> None:
        size = self._content.tell()
        if self._name is not None and size < HEADER_BYTES:
            self._check_header(self._name)
        self._content.seek(0)
        if self._name is None:
            self.form.fields.append((self._field, _text(self._content.read())))
        elif self._name or size:  # a browser sends a nameless, empty file for an input left alone
            self.form.uploads.append(Upload(self._field, self._name or "upload", self._content))

    def _end(self) -> None:
        self.complete = True


def _text(data: bytes) -> str:
    return data.decode(errors="replace")
