"""Links to hand to other people."""

import ipaddress
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


class Link(NamedTuple):
    url: str
    local: bool  # it works only on this computer

    def qr(self) -> str:
        import segno

        return segno.make(self.url).svg_data_uri(scale=5, light="#fff")


class Links(NamedTuple):
    """Built on the public URL if there is one, else on the name by which the browser came."""

    origin: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Links":
        return cls(f"{request.scheme}://{request.get_host()}")

    def to(self, path: str) -> Link:
        base = settings.PUBLIC_URL or (_is_local(self.origin) and settings.LAN_URL) or self.origin
        return Link(base + path, _is_local(base))


def _is_local(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
