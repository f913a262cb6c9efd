"""Who has a table open in the site's other processes."""

import time

from tabletop.live import peers
from tabletop.live.hub import Company, hubs

ROUND = 10  # beats in which each table says again who is at it, in case a note was lost
STALE = 2.5 * ROUND  # seconds

_last_heard: dict[str, float] = {}


def call_roll(beat: int) -> None:
    """Say that this process lives, and forget those that have stopped saying so."""
    peers.send(peers.EVERYONE, "alive")
    now = time.monotonic()
    for sender, heard in list(_last_heard.items()):
        if heard < now - peers.SILENCE:
            del _last_heard[sender]
    for key, hub in list(hubs.items()):
        for sender, company in list(hub.elsewhere.items()):
            if sender not in _last_heard or company.heard < now - STALE:
                del hub.elsewhere[sender]
                hub.count_heads()
        if (hash(key) + beat) % ROUND == 0:
            hub.announce()


@peers.hears
def alive(sender: str) -> None:
    if sender not in _last_heard:  # it may have been given up for dead
        for hub in hubs.values():
            hub.announce()
    _last_heard[sender] = time.monotonic()


@peers.hears
def seated(sender: str, campaign_id: str, seats: list[str], seq: int, known: list[str]) -> None:
    """Two processes that meet at a table each answer the other, with whatever was played before they knew."""
    alive(sender)
    if hub := hubs.get(campaign_id):
        met = hub.elsewhere.pop(sender, None) and peers.ME in known
        if seats:
            hub.elsewhere[sender] = Company(seats, time.monotonic())
            if not met:
                hub.announce()
        hub.count_heads()
        hub.wake(seq)
