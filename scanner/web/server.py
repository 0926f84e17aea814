"""Listening, and stopping cleanly."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from templates.errors import UsageError

_BACKLOG = 512
_SHUTDOWN_SECONDS = 5


def listen(address: str, ports: Sequence[int]) -> socket.socket:
    """On the first of `ports` that is free."""
    for port in ports:
        try:
            return socket.create_server((address, port), backlog=_BACKLOG)
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
    raise UsageError(f"Cannot listen on port {ports[0]} ({cause}). Give another with --port.")


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Until Ctrl-C."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.context.stop()  # or else uvicorn waits for each photo, and then breaks off its answer
            await super().shutdown(sockets)

    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # it would show the token
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
