"""The addresses of this machine, and the QR code that takes a phone to one."""

import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import numpy as np
import zxingcpp

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "hyper-v")
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")
_QUIET_MODULES = 2


def lan_addresses() -> list[str]:
    """The likeliest to be the Wi-Fi comes first. The interfaces are only listed: nothing is sent."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda item: (item[0], item[1] not in _HOME_NETWORKS, not item[1].is_private))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def machine_names() -> set[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return {name, f"{name}.local"}


def qr_modules(text: str) -> list[list[bool]]:
    """Rows of modules, True for dark, with a light border."""
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode)
    pixels = np.asarray(zxingcpp.write_barcode_to_image(code, add_quiet_zones=False))
    return [[bool(dark) for dark in row] for row in np.pad(pixels == 0, _QUIET_MODULES)]


def qr_for_terminal(text: str, *, colour: bool, blocks: bool) -> str:
    """Black on white where there is colour; else light modules are the ink, as on a dark terminal."""
    rows = qr_modules(text)
    if blocks:
        rows.append([False] * len(rows))
        lines = [
            "".join("█▄▀ "[upper + 2 * lower] for upper, lower in zip(*pair, strict=True))
            for pair in zip(rows[0::2], rows[1::2], strict=False)
        ]
        return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if colour else line for line in lines)
    light, dark = ("\x1b[107m  \x1b[0m", "\x1b[40m  \x1b[0m") if colour else ("##", "  ")
    return "\n".join("".join(dark if module else light for module in row) for row in rows)


def qr_svg(text: str) -> str:
    rows = qr_modules(text)
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}" '
        f'shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/>'
        f'<path d="{squares}"/></svg>'
    )
