"""Routers whose plain handlers run where the executor says. FastAPI's own choice is always a thread."""

from collections.abc import Callable
from functools import partial, wraps
from inspect import iscoroutinefunction
from typing import Any

from fastapi import APIRouter
from fastapi.routing import APIRoute

from scanner.executor import EXECUTOR


class _Route(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        @wraps(endpoint)
        async def handler(**arguments: Any) -> Any:
            return await EXECUTOR.side.call(partial(endpoint, **arguments))

        super().__init__(path, endpoint if iscoroutinefunction(endpoint) else handler, **options)


def page_router(prefix: str = "") -> APIRouter:
    """For the page's own requests, which are no part of the public API."""
    return APIRouter(prefix=prefix, include_in_schema=False, route_class=_Route)
