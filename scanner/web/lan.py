"""The addresses of this machine."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Linux and macOS give an adapter a short name, and Windows a description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vnic|vbox|tun|tap|utun|wg|zt|lx[cd]|cni|podman|awdl|llw|ppp)"
    r"|virtual|vmware|hyper-v|parallels|vpn|tunnel|wireguard|wintun|tailscale|zerotier|loopback|bluetooth"
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11")
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


def lan_addresses() -> list[str]:
    """The likeliest to be the Wi-Fi comes first. The interfaces are only listed: nothing is sent."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda item: _unlikeliness(*item))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def _unlikeliness(name: str, address: IPv4Address) -> tuple[bool, ...]:
    virtual, wireless = bool(_VIRTUAL.search(name)), bool(_WIRELESS.search(name))
    return virtual, not wireless, address not in _HOME_NETWORKS, not address.is_private


def machine_names() -> set[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return {name, f"{name}.local"}
