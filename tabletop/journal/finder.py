"""What the search box finds of the journal: pages, their headings and random tables."""

from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import Viewer
from tabletop.journal.models import Handout, RandomTable
from tabletop.journal.visibility import keeps, reads
from tabletop.live.registry import View
from tabletop.table.finder import Group, Search, Thing, opening, source, thing

LONGEST_HEADING = 200  # that a page can be opened at


@source
def found(view: View, search: Search) -> list[Thing]:
    pages = _pages(view.snapshot, view.viewer)
    name, does = f"Search the journal for “{search.words}”", opening("handouts", search=search.words)
    return [*pages, thing(Group.TEXT, "notebook-text", name, does)] if pages else []


@derived(Handout, RandomTable)
def _pages(snapshot: Snapshot, viewer: Viewer) -> list[Thing]:
    things = []
    for page in snapshot.of(Handout).values():
        if reads(viewer, page):
            things += _page(page, kept=keeps(viewer, page))
    for key, table in snapshot.of(RandomTable).items():
        if reads(viewer, table):
            does = opening("random_table", table=key)
            things.append(thing(Group.PAGES, "list", table.title, does, "Random table", also="random table"))
    return things


def _page(page: Handout, *, kept: bool) -> list[Thing]:
    """Only its keepers know its folder, its aliases and its secret headings. A page is never changed, so it can keep these."""
    known: dict[bool, list[Thing]] = page.__dict__.setdefault("_things", {})
    if kept not in known:
        folder, aliases = (page.folder, page.aliases) if kept else ("", [])
        does, also = opening("handout", handout=page.id), " ".join([folder, *aliases])
        things = [thing(Group.PAGES, "notebook-text", page.title, does, folder, also=also)]
        headings = page.headings if kept else page.open_headings
        for words in dict.fromkeys(words[:LONGEST_HEADING] for _, words in headings if words != page.title):
            does = opening("handout", handout=page.id, heading=words)
            things.append(thing(Group.PAGES, "hash", words, does, page.title, minor=True))
        known[kept] = things
    return known[kept]
