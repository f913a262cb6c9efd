"""The log beyond its last page: older entries, and search."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import Annotated, Any, Literal

from django.db.models import Q, QuerySet
from pydantic import StringConstraints

from rules.engine.refusal import Refusal
from tabletop.campaigns.cards import folded, searchable
from tabletop.campaigns.models import Entry
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer, card_for, entries_for
from tabletop.live.handshake import PAGE
from tabletop.live.registry import Focus, View, dialog, draw, draw_entry, draw_once, panel, query
from tabletop.table.finder import Group, Search, Thing, opening, source, thing
from tabletop.table.fragments import fragment

# An evening starts after this long a silence. It is measured between the entries that a seat can read, since a
# mark made for everyone would tell of the GM's secret preparation.
EVENING_GAP = timedelta(hours=6)
MOST_WORDS = 8

Words = Annotated[str, StringConstraints(max_length=200)]
Show = Literal["all", "talk", "rolls", "events", "private"]
FILTERS: dict[Show, Q] = {
    "all": Q(),
    "talk": Q(kind="chat"),
    "rolls": Q(kind="roll"),
    "events": ~Q(kind__in=("chat", "roll")),
    "private": ~Q(audience="") | Q(shown_text=""),
}


@query("log_page")
def log_page(view: View, before: Id = "") -> dict[str, Any]:
    """These cards join the live log, and pushes amend them, so they come by the socket."""
    page = _page(view, before, set(), "all")
    cards = [str(draw_entry(view.snapshot, view.viewer, entry)) for entry, _ in page[:PAGE]]
    return {"cards": cards, "more": len(page) > PAGE}


@fragment()
def search(view: View, words: Words = "", show: Show = "all", before: Id = "", count: int = 0) -> str:
    """`count` were found on the pages before this one."""
    if len(wanted := set(folded(words).split())) > MOST_WORDS:
        raise Refusal(f"Search for at most {MOST_WORDS} words.")
    page = _page(view, before, wanted, show)
    cards = [card for _, card in page[:PAGE]]
    count += len(cards)
    older = len(page) > PAGE and {"words": words, "show": show, "before": cards[-1]["id"], "count": count}
    return draw("log/found.html", campaign=view.snapshot.campaign, cards=cards, count=count, older=older)


def _page(view: View, before: str, words: set[str], show: Show) -> list[tuple[Entry, dict[str, Any]]]:
    """A page and one more of the entries older than `before` that hold all the words, newest first."""
    entries = entries_for(view.snapshot.campaign.id, view.viewer)
    if before:
        if (edge := entries.filter(uid=before).values_list("id", flat=True).first()) is None:
            raise Refusal("That entry is not in the log.")
        entries = entries.filter(id__lt=edge)
    column = "text" if view.viewer.gm else "shown_text"
    entries = entries.filter(FILTERS[show], *(Q(**{f"{column}__contains": word}) for word in words))
    # An entry can be in sight, and yet hold the words only in a line that is for some other seat.
    found = (
        (entry, card)
        for entry in _newest_first(entries)
        if (card := card_for(view.viewer, entry))
        and all(word in searchable(entry.author, card) for word in words)
    )
    return list(islice(found, PAGE + 1))


def _newest_first(entries: QuerySet[Entry]) -> Iterator[Entry]:
    batch = list(entries.order_by("-id")[: PAGE + 1])
    yield from batch
    while len(batch) > PAGE:
        batch = list(entries.filter(id__lt=batch[-1].id).order_by("-id")[: PAGE + 1])
        yield from batch


@panel("log_tools")
def log_tools(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    gap = EVENING_GAP // timedelta(milliseconds=1)
    return draw_once("log/tools.html", gm=viewer.gm, spectator=viewer.spectator, gap=gap)


@dialog("log_search")
def log_search(view: View, words: Words = "") -> str:
    return draw("log/search.html", campaign=view.snapshot.campaign.id, query=view.viewer.query, words=words)


@source
def found(view: View, asked: Search) -> Iterator[Thing]:
    name = f"Search the log for “{asked.words}”"
    yield thing(Group.TEXT, "scroll-text", name, opening("log_search", words=asked.words))
