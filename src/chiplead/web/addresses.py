"""Where the room listens, and where other people can find it."""

import errno
import ipaddress
import os
import socket

import ifaddr

from chiplead.core.errors import InvalidInput

DEFAULT_PORT = 8021
LOOPBACK = "127.0.0.1"
EVERYWHERE = ("0.0.0.0", "::")

# Tried in order, so that a restarted room comes back where its players' pages are looking.
_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket: on the port that was asked for, or else on the first free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in _PORTS if port is None else (port,):
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
                raise InvalidInput(f"cannot listen on {host}, port {candidate}: {cause}") from None
        else:
            # Connections inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InvalidInput(f"another program has port {port}; choose a different --port, or leave it out")


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def every_address() -> list[str]:
    entries = (entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips)
    return [ip if isinstance(ip, str) else ip[0] for ip in entries]


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, the likeliest for a phone first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for entry in adapter.ips:
            if isinstance(entry.ip, str):
                address = ipaddress.ip_address(entry.ip)
                if not (address.is_loopback or address.is_link_local):
                    found.append(
                        (virtual, not entry.ip.startswith("192.168."), not address.is_private, entry.ip)
                    )
    return [address for *_, address in sorted(found)]
