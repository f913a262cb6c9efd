"""One daphne process for pages, static files and sockets."""

import ipaddress
import socket
from collections.abc import Callable

import ifaddr

from rules.engine.refusal import Refusal


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses that others could use, home networks first."""
    found = [
        ipaddress.ip_address(ip.ip)
        for each in ifaddr.get_adapters()
        for ip in each.ips
        if isinstance(ip.ip, str)
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(
        map(str, usable), key=lambda text: (not text.startswith("192.168."), not text.startswith("10."))
    )


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise Refusal(
            f"Cannot listen on {host} port {port}: {error}. Try another --port or --host."
        ) from None


def serve(host: str, port: int, ready: Callable[[], None]) -> None:
    from tabletop.asgi import application
    from tabletop.hosting.process import Process

    Process(application, host, port, ready).run()
