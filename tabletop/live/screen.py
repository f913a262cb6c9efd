"""One browser's table: what it has been sent, and so what it needs next."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.engine.refusal import Refusal
from tabletop.accounts.links import Links
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import Viewer, card_for
from tabletop.live.patches import patch
from tabletop.live.registry import (
    DIALOGS,
    FEEDS,
    PANELS_NEED,
    Focus,
    View,
    call,
    draw_entry,
    draw_once,
    draw_panels,
)

PLACES = ("dialog", "journal")  # where a dialog can be open: over the table, or beside it


class Screen:
    def __init__(self, seat: Seat, viewer: Viewer, links: Links) -> None:
        self.seat = seat  # as it was on arrival
        self.viewer = viewer
        self.links = links
        self.focus = Focus()
        self.dialogs: dict[str, Mapping[str, Any]] = {}  # what opened each, by its place
        self.panels: dict[str, str] = {}
        self.feeds: dict[str, Mapping[str, Any]] = {}
        self._drawn_from: tuple[object, ...] = ()

    def standing(self, snapshot: Snapshot) -> str:
        """Whether it may go on: "seated"; "gone" once its seat or link is; "changed" when it needs a new page."""
        seats = snapshot.of(Seat)
        seat, viewed = seats.get(self.seat.id), seats.get(self.viewer.seat)
        if seat is None or seat.secret != self.seat.secret:
            return "gone"
        same = seat.role == self.seat.role and viewed is not None and viewed.is_gm == self.viewer.gm
        return "seated" if same else "changed"

    def draw_panels(self, snapshot: Snapshot, present: frozenset[str]) -> dict[str, str]:
        panels = draw_panels(snapshot, self.viewer, self.focus)
        panels["presence"] = presence(snapshot, present)
        for place, fields in [*self.dialogs.items()]:
            try:
                panels[place] = call(DIALOGS, View(snapshot, self.viewer, self.links, present), fields)
            except Refusal:  # what it was about has gone
                del self.dialogs[place]
                panels[place] = ""
        return panels

    def update(self, snapshot: Snapshot, entries: Iterable[Entry], present: frozenset[str]) -> dict[str, Any]:
        """The push that brings the browser up to date. It is empty if nothing that it may see has changed."""
        push: dict[str, Any] = {}
        arriving = not self.panels  # so its entries are past
        needs = PANELS_NEED[self.viewer.gm]
        basis = (
            self.focus,
            present,
            *(snapshot.stamps[each] if isinstance(each, type) else each(snapshot) for each in needs),
        )
        if basis != self._drawn_from or self.dialogs or not self.panels:
            shown, self.panels = self.panels, self.draw_panels(snapshot, present)
            self._drawn_from = basis
            if panels := {
                # A dialog also arrives as a reply, so the browser's last push is not what it shows.
                name: patch(None if name in PLACES else shown.get(name), html)
                for name, html in self.panels.items()
                if shown.get(name) != html
            }:
                push["panels"] = panels
        if entries and (log := self.draw_log(snapshot, entries)):
            push["log"] = log
            if not arriving and (cues := self._cues(entries)):
                push["cues"] = cues
        for name, things_of in FEEDS.items():
            things, had = things_of(snapshot, self.viewer, self.focus), self.feeds.get(name)
            if had is not things and (difference := _difference(had, things)):
                push.setdefault("feeds", {})[name] = difference
            self.feeds[name] = things
        return push

    def _cues(self, entries: Iterable[Entry]) -> list[list[Any]]:
        """What the lines that this viewer reads show on tokens. A card that is undone, revealed or amended has none."""
        latest = {entry.pk: entry for entry in entries}
        finished = (each for each in latest.values() if each.card.get("cued") == each.revised)
        cards = filter(None, (card_for(self.viewer, each) for each in finished))
        return [line["cue"] for card in cards for line in card["lines"] if line.get("cue")]

    def draw_log(self, snapshot: Snapshot, entries: Iterable[Entry]) -> list[dict[str, Any]]:
        """An `amended` entry replaces its card, and is dropped by a browser that has scrolled none of it in."""
        latest = {entry.pk: entry for entry in entries}
        return [
            {"id": entry.uid, "html": str(html), "amended": entry.struck or entry.revised != entry.seq}
            for _, entry in sorted(latest.items())
            if (html := draw_entry(snapshot, self.viewer, entry))
        ]


def _difference(had: Mapping[str, Any] | None, things: Mapping[str, Any]) -> dict[str, Any] | None:
    if had is None:
        return {"reset": True, "set": things, "drop": []}
    changed = {
        key: thing for key, thing in things.items() if (old := had.get(key)) is not thing and old != thing
    }
    dropped = [key for key in had if key not in things]
    return {"set": changed, "drop": dropped} if changed or dropped else None


@derived(Seat)
def presence(snapshot: Snapshot, present: frozenset[str]) -> str:
    names = tuple(seat.name for key, seat in snapshot.of(Seat).items() if key in present)
    return draw_once("live/presence.html", names=names)
