"""`scanner serve`: listen, and say where."""

import os
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
import platformdirs
import uvicorn

from scanner.cli.terminal.text import plain, say
from scanner.web.app import create_app
from scanner.web.guard import LOOPBACK_HOSTS, Access
from scanner.web.lan import lan_addresses, machine_names, qr_for_terminal
from scanner.web.routes.context import Context
from templates.errors import UsageError

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_TOKEN_FILE = "link-token"
_BACKLOG = 512
_SHUTDOWN_SECONDS = 5


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, context: Context) -> None:
        super().__init__(config)
        self._context = context

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._context.stop()  # or else uvicorn waits for each photo, and then breaks off its answer
        await super().shutdown(sockets)


def run_server(ports: Sequence[int], data: Path | None, lan: bool, new_link: bool = False) -> None:
    """Listens on the first of `ports` that is free."""
    if new_link and not lan:
        raise UsageError("--new-link revokes the link for phones, which only --lan has. Add --lan.")
    folder = data or platformdirs.user_data_path("welcome-to-companion", appauthor=False)
    with _listen(EVERY_ADDRESS if lan else LOOPBACK, ports) as listener:
        port = listener.getsockname()[1]
        addresses = lan_addresses() if lan else []
        access = lan_access(addresses, port, folder) if lan else Access()
        if new_link:
            access.revoke()
        app = create_app(folder, access)
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,  # it would show the token
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        _announce(access, addresses, port)
        say(f"Games are kept in {folder}. Stop with Ctrl+C.")
        with suppress(KeyboardInterrupt):
            _Server(config, app.state.context).run([listener])


def lan_access(addresses: Sequence[str], port: int, folder: Path | None = None) -> Access:
    hosts = LOOPBACK_HOSTS | machine_names() | set(addresses)
    url = _link(addresses[0] if addresses else LOOPBACK, port, None)
    return Access(hosts, url, folder and folder / _TOKEN_FILE)


def _listen(address: str, ports: Sequence[int]) -> socket.socket:
    for port in ports:
        try:
            return socket.create_server((address, port), backlog=_BACKLOG)
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
    raise UsageError(f"Cannot listen on port {ports[0]} ({cause}). Give another with --port.")


def _link(address: str, port: int, token: str | None) -> str:
    return f"http://{address}:{port}/" + (f"?token={token}" if token else "")


def _announce(access: Access, addresses: Sequence[str], port: int) -> None:
    if not access.link:
        click.echo(f"Open {_link(LOOPBACK, port, None)}")
        say("Only this computer can reach it. To let phones in, add --lan.")
        return
    click.echo(f"Open {access.link}\n")
    click.echo(qr_for_terminal(access.link, colour=sys.stdout.isatty(), blocks=plain("█▄▀") == "█▄▀") + "\n")
    for address in addresses[1:]:
        click.echo(f"On another of this computer's networks: {_link(address, port, access.token)}")
    if addresses:
        say(
            "Scan the code with a phone on the same Wi-Fi. Anyone with the link can see and change "
            "the games, until you revoke it with --new-link."
        )
    else:
        say("This computer is on no network, so phones cannot reach it. Join the Wi-Fi, and start again.")
