"""Listening, alone on its folder, and stopping cleanly."""

import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from filelock import FileLock, Timeout

from templates.errors import UsageError

_BACKLOG = 512
_SHUTDOWN_SECONDS = 5


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """A second server would not hear of a revoked link. The system frees the lock however a server ends."""
    lock = FileLock(folder / "server.lock", timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout:
        raise UsageError("server.folder_taken", folder=folder) from None
    except OSError as error:
        raise UsageError("server.folder_unusable", folder=folder, reason=error.strerror) from None
    try:
        yield
    finally:
        lock.release()


def listen(address: str, ports: Sequence[int]) -> socket.socket:
    """On the first of `ports` that is free."""
    for port in ports:
        try:
            listener = socket.create_server((address, port), backlog=_BACKLOG)
            # asyncio switches Nagle's algorithm off only where a socket names its protocol.
            return socket.socket(listener.family, listener.type, socket.IPPROTO_TCP, listener.detach())
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
    raise UsageError("server.port_taken", port=ports[0], reason=cause)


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
