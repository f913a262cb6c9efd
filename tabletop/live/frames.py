"""All the panels and feeds that one viewer is shown at one moment. Browsers that see the same share a frame, and its push."""

from collections.abc import Mapping
from itertools import compress, count
from operator import is_not
from typing import Any

from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import Viewer
from tabletop.live.patches import Drawn, patch
from tabletop.live.registry import FEEDS, PANELS, Focus, draw_once

Things = Mapping[str, Any]
Changes = tuple[
    dict[str, Any], dict[str, Any]
]  # by panel, and by feed. They are shared, so copy one to change it

_serials = count(1)


class Frame:
    __slots__ = ("_changes", "_serial", "bases", "feeds", "focus", "panels")

    def __init__(
        self, snapshot: Snapshot, viewer: Viewer, focus: Focus, present: frozenset[str], last: "Frame | None"
    ) -> None:
        """Only the panels whose rows have changed since `last` are drawn."""
        self.focus, self.bases, self._serial = focus, _bases(snapshot), next(_serials)
        kept = last if last and last.focus == focus else None
        self.panels: dict[str, Drawn] = dict(kept.panels) if kept else {}
        for name in _stale(snapshot, kept.bases) if kept else PANELS:
            if viewer.gm or not PANELS[name].gm:
                self.panels[name] = PANELS[name].draw(snapshot, viewer, focus)
        self.panels["presence"] = _presence(snapshot, present)
        self.feeds = {name: things_of(snapshot, viewer, focus) for name, things_of in FEEDS.items()}
        self._changes: tuple[int, Changes] = (-1, ({}, {}))

    def since(self, last: "Frame | None") -> Changes:
        if self._changes[0] != (serial := last._serial if last else 0):
            shown, had = (last.panels, last.feeds) if last else ({}, {})
            panels = {} if shown == self.panels else self.panels
            differences = ((name, _difference(had.get(name), each)) for name, each in self.feeds.items())
            self._changes = (
                serial,
                (
                    {
                        name: patch(shown.get(name), html)
                        for name, html in panels.items()
                        if shown.get(name) != html
                    },
                    {name: each for name, each in differences if each},
                ),
            )
        return self._changes[1]


def frame_for(
    snapshot: Snapshot, viewer: Viewer, focus: Focus, present: frozenset[str], last: Frame | None = None
) -> Frame:
    if (frame := snapshot.settled.get(key := (viewer, focus))) is None or frame[0] != present:
        last = last or (frame[1] if frame else None)
        frame = snapshot.settled[key] = present, Frame(snapshot, viewer, focus, present, last)
    found: Frame = frame[1]
    return found


def _bases(snapshot: Snapshot) -> list[object]:
    if (bases := snapshot.settled.get(_bases)) is None:
        bases = snapshot.settled[_bases] = [each.basis(snapshot) for each in PANELS.values()]
    found: list[object] = bases
    return found


def _stale(snapshot: Snapshot, then: list[object]) -> list[str]:
    """The answer is the same for everyone who was up to date, so the last is kept."""
    if (known := snapshot.settled.get(_stale)) is None or known[0] is not then:
        names = [name for name, old, new in zip(PANELS, then, _bases(snapshot), strict=True) if old != new]
        known = snapshot.settled[_stale] = then, names
    stale: list[str] = known[1]
    return stale


def _difference(had: Things | None, things: Things) -> dict[str, Any] | None:
    if had is None:
        return {"reset": True, "set": things, "drop": []}
    if had is things:
        return None
    # An unchanged thing is usually the same object, in the same place.
    in_step = list(had) == list(things)
    others = map(is_not, had.values() if in_step else map(had.get, things), things.values())
    changed = {key: thing for key, thing in compress(things.items(), others) if had.get(key) != thing}
    dropped = [] if in_step else [key for key in had if key not in things]
    return {"set": changed, "drop": dropped} if changed or dropped else None


@derived(Seat)
def _presence(snapshot: Snapshot, present: frozenset[str]) -> str:
    names = tuple(seat.name for key, seat in snapshot.of(Seat).items() if key in present)
    return draw_once("live/presence.html", names=names)
