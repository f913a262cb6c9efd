"""permessage-deflate (RFC 7692), with nothing carried from one message to the next.

So the length of one message says nothing of another's secrets, and a socket needs no compressor of its own.
"""

import zlib
from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

SMALLEST = 512  # bytes. A move or a reply is sent as it is, since it would gain less than it cost
LEVEL = 4  # of 9. The usual 6 is barely tighter
CLIENT_WINDOW = 10  # bits, which autobahn keeps for each socket


def accept(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer,
                request_no_context_takeover=offer.accept_no_context_takeover,
                request_max_window_bits=CLIENT_WINDOW if offer.accept_max_window_bits else 0,
                no_context_takeover=True,
            )
    return None


@lru_cache(4)  # those who see the same are sent it one after another
def deflated(payload: bytes, window: int) -> bytes:
    bits = min(window, len(payload).bit_length() + 1)  # a full-sized one takes longer to set up than to use
    compressor = zlib.compressobj(LEVEL, wbits=-bits, memLevel=bits - 7)
    return (compressor.compress(payload) + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]
