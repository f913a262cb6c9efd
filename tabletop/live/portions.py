"""A long feed arrives in portions, each when the browser asks, so that the table is live and answers meanwhile."""

from collections.abc import Mapping
from typing import Any

import orjson

from tabletop.live.registry import LATENESS

Changes = Mapping[str, Any]  # to one feed

SMALLEST, LARGEST = 4096, 2**20  # bytes of JSON that may be asked for


class Portions:
    """What one browser is still owed. A thing goes as it is by then, and at once if it changes."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.owed: dict[str, dict[str, None]] = {}  # by feed, the things' ids in the order that they go

    def trim(self, feed: str, changes: Changes) -> Changes:
        """`changes` as they are for a browser that has only what it was sent."""
        if changes.get("reset"):
            things, lateness = changes["set"], LATENESS[feed]
            late = {key: rank for key, thing in things.items() if (rank := lateness(key, thing))}
            self.owed[feed] = dict.fromkeys(sorted(late, key=late.__getitem__))
            first = {key: thing for key, thing in things.items() if key not in late}
            return {**changes, "set": first | self._take(feed, things), "left": len(self.owed[feed])}
        if not (owed := self.owed.get(feed)):
            return changes
        dropped = [key for key in changes["drop"] if key not in owed]
        for key in (*changes["set"], *changes["drop"]):
            owed.pop(key, None)
        return {**changes, "drop": dropped, "left": len(owed)}

    def more(self, feeds: Mapping[str, Mapping[str, Any]]) -> dict[str, Changes]:
        return {
            feed: {"set": self._take(feed, feeds[feed], at_least_one=True), "drop": [], "left": len(owed)}
            for feed, owed in self.owed.items()
            if owed
        }

    def _take(self, feed: str, things: Mapping[str, Any], *, at_least_one: bool = False) -> dict[str, Any]:
        taken: dict[str, Any] = {}
        room = min(max(self.size, SMALLEST), LARGEST)
        for key in self.owed[feed]:
            room -= len(orjson.dumps(things[key]))
            if room < 0 and (taken or not at_least_one):
                break
            taken[key] = things[key]
        for key in taken:
            del self.owed[feed][key]
        return taken
