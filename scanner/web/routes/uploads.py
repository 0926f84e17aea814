"""Request bodies, held to the limits while they arrive."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import IO, Self

from fastapi import HTTPException, Request
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from scanner.intake.limits import megabytes
from scanner.web import limits
from scanner.web.routes.pixels import HEADER_BYTES, check_pixels
from templates.files.text import printable

_FILE_NAME_CHARACTERS = 255
_NOT_A_FORM = "Send the files as multipart/form-data, in the field `files`."
_PAST_A_LIMIT = ("Too many", "Part exceeded")  # Starlette has one exception for these and for a damaged form


@dataclass
class Upload:
    field: str
    name: str  # shown to people, and never used as a path
    file: IO[bytes]


class Form:
    """Its files are gone when its `with` block ends."""

    def __init__(self, data: FormData) -> None:
        items = data.multi_items()
        self.fields = [(field, value) for field, value in items if isinstance(value, str)]
        self.uploads = [
            Upload(field, (value.filename or "upload")[:_FILE_NAME_CHARACTERS], value.file)
            for field, value in items
            # A browser sends a nameless, empty file for an input left alone.
            if isinstance(value, UploadFile) and (value.filename or value.size)
        ]

    def files(self, name: str) -> list[Upload]:
        return [upload for upload in self.uploads if upload.field == name]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for upload in self.uploads:
            upload.file.close()


async def chunks(request: Request, limit: int) -> AsyncGenerator[bytes, None]:
    """Starlette's own limit on a body has no timeout, and its refusal gives no reason."""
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
        raise HTTPException(
            408, "The upload stopped before its end. Send it again.", {"Retry-After": "1"}
        ) from None


async def small_body(request: Request) -> bytes:
    """Of a request without files. It can be asked for again."""
    if not hasattr(request.state, "body"):
        request.state.body = b"".join([chunk async for chunk in chunks(request, limits.MAX_JSON_BYTES)])
    return bytes(request.state.body)


async def received_form(request: Request) -> Form:
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind.lower() != b"multipart/form-data" or not options.get(b"boundary"):
        raise HTTPException(415, _NOT_A_FORM)
    parser = _Parser(
        request.headers,
        chunks(request, limits.MAX_REQUEST_BYTES),
        max_files=limits.MAX_UPLOAD_FILES,
        max_fields=limits.MAX_FORM_FIELDS,
        max_part_size=limits.MAX_FIELD_BYTES,
    )
    try:
        form = Form(await parser.parse())
    except (MultiPartException, FormParserError) as error:
        if not str(error).startswith(_PAST_A_LIMIT):
            raise HTTPException(400, f"The form is damaged. {_NOT_A_FORM}") from None
        raise HTTPException(
            413,
            f"A request holds at most {limits.MAX_UPLOAD_FILES} files, and {limits.MAX_FORM_FIELDS} form "
            f"fields of {limits.MAX_FIELD_BYTES:,} bytes each. Send fewer.",
        ) from None
    if not parser.complete:
        with form:
            raise HTTPException(400, "The form ends too early. Send it again.")
    return form


class _Parser(MultiPartParser):
    """Adds what Starlette lacks: limits on one file's bytes and pixels, and a look for the form's end."""

    spool_max_size = 128 * 1024  # of each file; the rest waits in a temporary file that has no name
    complete = False

    def on_part_begin(self) -> None:
        super().on_part_begin()
        self._size, self._start = 0, bytearray()

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        super().on_part_data(data, start, end)
        self._size += end - start
        if self._size > limits.MAX_UPLOAD_BYTES:
            most = megabytes(limits.MAX_UPLOAD_BYTES)
            raise HTTPException(
                413, f"{printable(self._file_name)} is larger than {most}. Send a smaller photo."
            )
        if len(self._start) < HEADER_BYTES:
            self._start += data[start:end]
            if len(self._start) >= HEADER_BYTES:
                check_pixels(self._file_name, bytes(self._start))

    def on_part_end(self) -> None:
        super().on_part_end()
        if self._size < HEADER_BYTES:
            check_pixels(self._file_name, bytes(self._start))

    def on_end(self) -> None:
        self.complete = True

    @property
    def _file_name(self) -> str:
        file = self._current_part.file
        return (file and file.filename) or "upload"
