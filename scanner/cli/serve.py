"""`scanner serve`: listen, and say where."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scanner.cli.parameters import language_option
from scanner.cli.terminal.text import plain, say
from templates.errors import UsageError
from templates.messages import Phrase

if TYPE_CHECKING:
    from scanner.web.guard import Access

DEFAULT_PORT = 8765
LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_TOKEN_FILE = "link-token"


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 takes any free port. [default: {DEFAULT_PORT}, or a free one if that is taken]",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where games are kept. [default: your user's data folder]",
)
@click.option("--lan", is_flag=True, help="Let phones on this network in, with the printed link or QR code.")
@click.option("--new-link", is_flag=True, help="With --lan: revoke the old link, shutting every phone out.")
@language_option
def command(port: int | None, data: Path | None, lan: bool, new_link: bool, language: str | None) -> None:
    """Serve the web page: score from phones, print, and deal."""
    import platformdirs

    from scanner.web.app import create_app
    from scanner.web.guard import Access
    from scanner.web.lan import lan_addresses
    from scanner.web.server import alone_in, listen, serve

    if new_link and not lan:
        raise UsageError("server.new_link")
    folder = data or platformdirs.user_data_path("welcome-to-companion", appauthor=False)
    ports = (DEFAULT_PORT, 0) if port is None else (port,)
    with alone_in(folder), listen(EVERY_ADDRESS if lan else LOOPBACK, ports) as listener:
        port = listener.getsockname()[1]
        addresses = lan_addresses() if lan else []
        access = lan_access(addresses, port, folder) if lan else Access(token_file=folder / _TOKEN_FILE)
        if new_link:
            access.revoke()
        app = create_app(folder, access)
        _announce(access, addresses, port)
        say(Phrase("terminal.serving", folder=folder))
        serve(app, listener)


def lan_access(addresses: Sequence[str], port: int, folder: Path | None = None) -> "Access":
    from scanner.web.guard import LOOPBACK_HOSTS, Access
    from scanner.web.lan import machine_names

    hosts = LOOPBACK_HOSTS | machine_names() | set(addresses)
    return Access(hosts, _url(addresses[0] if addresses else LOOPBACK, port), folder and folder / _TOKEN_FILE)


def _url(address: str, port: int) -> str:
    return f"http://{address}:{port}/"


def _announce(access: "Access", addresses: Sequence[str], port: int) -> None:
    from scanner.web.link_codes import qr_for_terminal

    if not access.link:
        click.echo(Phrase("terminal.open", link=_url(LOOPBACK, port)))
        say(Phrase("terminal.loopback"))
        return
    click.echo(f"{Phrase('terminal.open', link=access.link)}\n")
    click.echo(qr_for_terminal(access.link, colour=sys.stdout.isatty(), blocks=plain("█▄▀") == "█▄▀") + "\n")
    for address in addresses[1:]:
        click.echo(Phrase("terminal.other_network", link=f"{_url(address, port)}?token={access.token}"))
    say(Phrase("terminal.scan" if addresses else "terminal.no_network"))
