"""Who is looking, and which of the log’s entries they may read. Each app's `visibility` builds on this."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from tabletop.campaigns.change import GMS
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import Snapshot

WATCH = "watch"  # in a URL's query, it asks for the spectators' view, whatever seat the browser holds


class Viewer(NamedTuple):
    seat: str
    gm: bool
    spectator: bool = False
    through: str = ""  # the GM's seat, when a GM is viewing the table as this one

    @classmethod
    def of(cls, seat: Seat, through: str = "") -> "Viewer":
        return cls(seat.id, seat.is_gm, seat.is_spectator, through)

    @classmethod
    def at(cls, snapshot: Snapshot, seat: Seat, viewing_as: str) -> "Viewer":
        """A GM may ask to view the table as another seat."""
        other = snapshot.of(Seat).get(viewing_as) if seat.is_gm else None
        return cls.of(other, seat.id) if other and not other.is_gm else cls.of(seat)

    @property
    def query(self) -> str:
        """What a link from this viewer's page must end in, to stay in the same view."""
        return f"?as={self.seat}" if self.through else f"?{WATCH}" if self.spectator else ""


# What any GM sees, and any player, of characters that are not their own.
ONLOOKERS = {True: Viewer("gm", gm=True), False: Viewer("player", gm=False)}


def in_sight(viewer: Viewer, entry: Entry) -> bool:
    """`entries_for`, for one entry."""
    if entry.audience:
        listed = entry.audience.split(",")
        if not (viewer.seat in listed or (viewer.gm and GMS in listed)):
            return False
        if viewer.through and not (GMS in listed or viewer.through in listed):
            return False
    return viewer.gm or bool(entry.shown_text)


def entries_for(campaign_id: str, viewer: Viewer) -> QuerySet[Entry]:
    """The log entries that a viewer may read. A whisper between players is closed to the GM, even viewing as one."""

    def listed(*names: str) -> Q:
        return Q(audience="") | Q(*(Q(audience__contains=f",{name},") for name in names), _connector=Q.OR)

    entries = Entry.objects.filter(campaign=campaign_id)
    if viewer.gm:
        return entries.filter(listed(viewer.seat, GMS))
    entries = entries.filter(listed(viewer.seat)).exclude(shown_text="")
    return entries.filter(listed(viewer.through, GMS)) if viewer.through else entries


def lines_for(viewer: Viewer, entry: Entry) -> list[dict[str, Any]] | None:
    """None if the viewer is not to know of the entry."""
    if not in_sight(viewer, entry):
        return None
    card = entry.card if viewer.gm else entry.shown or {}
    lines = [
        line
        for line in card["lines"]
        if line.get("only", viewer.seat) == viewer.seat
        if "button" not in line or line["button"][1] not in card.get("followed", ())
    ]
    return lines if lines or viewer.gm else None


def card_for(viewer: Viewer, entry: Entry) -> dict[str, Any] | None:
    """An entry as the viewer reads it."""
    if (lines := lines_for(viewer, entry)) is None:
        return None
    card = entry.card if viewer.gm else entry.shown or {}
    return {
        "id": entry.uid,
        "kind": entry.kind,
        "author": entry.author,
        "at": entry.at,
        "struck": entry.struck,
        "lines": lines,
        "speaker": card.get("speaker", ""),
        "face": card.get("face", ()),
        "privacy": card.get("privacy", "") or ("Players do not see this" if entry.shown is None else ""),
        "real_dice": card.get("real_dice", False),
        "state": card.get("state", ""),
        "revealable": "held_back" in card,
        "undoable": viewer.gm and entry.ruling is not None and not entry.struck,
    }
