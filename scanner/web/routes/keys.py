"""The `Idempotency-Key` of a request, with a fingerprint of what it asks."""

import hashlib
from collections.abc import Iterable
from typing import Annotated

from fastapi import Depends, Header, Request

from scanner.web.routes.uploads import FormFile, small_body
from scanner.web.store.database import RequestKey


async def _request_key(
    request: Request,
    chosen: Annotated[str | None, Header(alias="Idempotency-Key", min_length=1, max_length=200)] = None,
) -> RequestKey | None:
    if chosen is None:
        return None
    query = [item for item in request.query_params.multi_items() if item[0] != "token"]
    # A form's boundary differs from copy to copy, so its files are added once they have arrived.
    is_form = request.headers.get("content-type", "").lower().startswith("multipart/")
    body = b"" if is_form else await small_body(request)
    return RequestKey(chosen, _digest(request.method, request.url.path, query, body))


def with_uploads(key: RequestKey | None, uploads: Iterable[FormFile]) -> RequestKey | None:
    if key is None:
        return None
    digests = [(upload.name, hashlib.sha256(upload.read()).digest()) for upload in uploads]
    return key._replace(fingerprint=_digest(key.fingerprint, digests))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


Keyed = Annotated[RequestKey | None, Depends(_request_key)]
"""The key is chosen by the sender, and is the same in every copy of one request."""
