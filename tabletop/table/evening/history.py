"""The log beyond its last page: older entries, and search."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from django.db.models import Q
from pydantic import StringConstraints

from rules.engine.refusal import Refusal
from tabletop.campaigns.messages import Id
from tabletop.campaigns.snapshot import Snapshot
from tabletop.table.arrival import PAGE
from tabletop.table.sight import Viewer, entries_for
from tabletop.table.view import Focus, View, dialog, draw, draw_entry, draw_once, panel, query

# An evening starts after this long a silence. It is measured between the entries that a seat can read, since a
# mark made for everyone would tell of the GM's secret preparation.
EVENING_GAP = timedelta(hours=6)
MOST_WORDS = 8

Show = Literal["all", "talk", "rolls", "events", "private"]
FILTERS: dict[Show, Q] = {
    "all": Q(),
    "talk": Q(kind="chat"),
    "rolls": Q(kind="roll"),
    "events": ~Q(kind__in=("chat", "roll")),
    "private": ~Q(audience="") | Q(shown_text=""),
}


@query()
def log_page(
    view: View,
    before: Id = "",
    words: Annotated[str, StringConstraints(max_length=200)] = "",
    show: Show = "all",
) -> dict[str, Any]:
    """The newest entries older than the entry `before` that hold all the words, newest first."""
    snapshot, viewer = view.snapshot, view.viewer
    entries = entries_for(snapshot.campaign.id, viewer)
    if before:
        if (edge := entries.filter(uid=before).values_list("id", flat=True).first()) is None:
            raise Refusal("That entry is not in the log.")
        entries = entries.filter(id__lt=edge)
    wanted = set(words.casefold().split())
    if len(wanted) > MOST_WORDS:
        raise Refusal(f"Search for at most {MOST_WORDS} words.")
    column = "text" if viewer.gm else "shown_text"
    entries = entries.filter(FILTERS[show], *(Q(**{f"{column}__contains": word}) for word in wanted))
    cards: list[str] = []
    # An entry can be in sight and yet hold no line for this seat, so a page may take more than one batch.
    batch = list(entries.order_by("-id")[:PAGE])
    while True:
        cards += (str(html) for entry in batch if (html := draw_entry(snapshot, viewer, entry)))
        if cards or len(batch) < PAGE:
            return {"cards": cards, "more": len(batch) == PAGE}
        batch = list(entries.filter(id__lt=batch[-1].id).order_by("-id")[:PAGE])


@panel()
def log_tools(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    gap = EVENING_GAP // timedelta(milliseconds=1)
    return draw_once("evening/log_tools.html", gm=viewer.gm, spectator=viewer.spectator, gap=gap)


@dialog()
def log_search(view: View) -> str:
    viewing_as = view.viewer.seat if view.viewer.through else ""
    return draw("evening/log_search.html", campaign=view.snapshot.campaign.id, viewing_as=viewing_as)
