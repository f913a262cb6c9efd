"""One browser's table: what it has been sent, and so what it needs next."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.engine.refusal import Refusal
from tabletop.accounts.links import Links
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer, card_for
from tabletop.live.frames import Frame, frame_for
from tabletop.live.portions import Portions
from tabletop.live.registry import (
    DIALOGS,
    Focus,
    View,
    call,
    draw_entry,
)

PLACES = ("dialog", "journal")  # where a dialog can be open: over the table, or beside it


class Screen:
    def __init__(self, seat: Seat, viewer: Viewer, links: Links) -> None:
        self.seat = seat  # as it was on arrival
        self.viewer = viewer
        self.links = links
        self.focus = Focus()
        self.dialogs: dict[str, Mapping[str, Any]] = {}  # what opened each, by its place
        self.drawn: dict[str, str] = {}  # each of those, as the browser has it
        self.frame: Frame | None = None
        self.portions: Portions | None = None  # if it has asked for long feeds that way

    def standing(self, snapshot: Snapshot) -> str:
        """Whether it may go on: "seated"; "gone" once its seat or link is; "changed" when it needs a new page."""
        seats = snapshot.of(Seat)
        seat, viewed = seats.get(self.seat.id), seats.get(self.viewer.seat)
        if seat is None or seat.secret != self.seat.secret:
            return "gone"
        same = seat.role == self.seat.role and viewed is not None and viewed.is_gm == self.viewer.gm
        return "seated" if same else "changed"

    def update(self, snapshot: Snapshot, entries: Iterable[Entry], present: frozenset[str]) -> dict[str, Any]:
        """The push that brings the browser up to date. It is empty if nothing that it may see has changed."""
        push: dict[str, Any] = {}
        last, self.frame = self.frame, frame_for(snapshot, self.viewer, self.focus, present, self.frame)
        panels, feeds = self.frame.since(last)
        if self.dialogs:
            panels = panels | self._redrawn(View(snapshot, self.viewer, self.links, present))
        if panels:
            push["panels"] = panels
        if entries and (log := self.draw_log(snapshot, entries)):
            push["log"] = log
            if last and (cues := self._cues(entries)):  # to someone arriving, the entries are past
                push["cues"] = cues
        if feeds and self.portions:
            feeds = {name: self.portions.trim(name, changes) for name, changes in feeds.items()}
        if feeds:
            push["feeds"] = feeds
        return push

    def more(self, size: int | None) -> dict[str, Any]:
        """The next portion of each feed that is owed one."""
        if not (self.portions and self.frame):
            return {}
        self.portions.size = size or self.portions.size
        return self.portions.more(self.frame.feeds)

    def _redrawn(self, view: View) -> dict[str, str]:
        """The dialogs that have changed. They go whole, since one also arrives as a reply."""
        changed = {}
        for place, fields in [*self.dialogs.items()]:
            try:
                html = str(call(DIALOGS, view, fields))
            except Refusal:  # what it was about has gone
                del self.dialogs[place]
                html = ""
            if html != self.drawn.get(place):
                changed[place] = self.drawn[place] = html
        return changed

    def _cues(self, entries: Iterable[Entry]) -> list[list[Any]]:
        """What the lines that this viewer reads show on tokens. A card that is undone, revealed or amended has none."""
        latest = {entry.pk: entry for entry in entries}
        finished = (each for each in latest.values() if each.card.get("cued") == each.revised)
        cards = filter(None, (card_for(self.viewer, each) for each in finished))
        return [line["cue"] for card in cards for line in card["lines"] if line.get("cue")]

    def draw_log(self, snapshot: Snapshot, entries: Iterable[Entry]) -> list[dict[str, Any]]:
        """An `amended` entry replaces its card, and is dropped by a browser that has scrolled none of it in.

        One that is the viewer's `own` takes the place of the line that stood for it while it was on its way.
        """
        latest = {entry.pk: entry for entry in entries}
        return [
            {"id": entry.uid, "html": str(html), "amended": entry.struck or entry.revised != entry.seq}
            | ({"own": True} if entry.seat == self.viewer.seat else {})
            for _, entry in sorted(latest.items())
            if (html := draw_entry(snapshot, self.viewer, entry))
        ]
