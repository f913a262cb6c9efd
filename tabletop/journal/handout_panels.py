"""Handouts and notes as they are drawn: the list, a page, its editor, and the one on show."""

from collections.abc import Callable
from typing import NamedTuple

from tabletop.campaigns.folders import FolderPath, in_order, inside, tree
from tabletop.campaigns.models import Seat
from tabletop.campaigns.pictures import LARGEST_MB
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.journal import links
from tabletop.journal.limits import LONGEST_PAGE, LONGEST_TITLE, Heading, Title
from tabletop.journal.models import Attachment, Handout
from tabletop.journal.search import Search
from tabletop.journal.visibility import edition_for, keeps, readable, reads, writes
from tabletop.live.registry import Focus, View, dialog, draw, draw_once, panel

# Buttons that other apps add to a page, and to a folder.
PAGE_TOOLS: list[Callable[[View, Handout], str]] = []
FOLDER_TOOLS: list[Callable[[View, str], str]] = []


def _reach(snapshot: Snapshot, viewer: Viewer, page: Handout) -> str:
    """Only its keeper is told who else reads it."""
    seats = snapshot.of(Seat)
    if not keeps(viewer, page):
        keeper = seats[page.keeper].name if page.keeper in seats else "someone who has left"
        return f"From {keeper if page.keeper else 'the GM'}"
    if page.everyone:
        return "Shared with everyone"
    names = [seats[key].name for key in page.readers if key in seats]
    return f"Shared with {', '.join(names)}" if names else "Only you" if page.keeper else "GMs only"


class Listed(NamedTuple):
    id: str
    title: str
    reach: str  # blank while it is private
    picture: bool = False


@dialog("handouts")
def handouts(view: View, search: Search = "") -> str:
    return _index(view.snapshot, view.viewer, search)


@derived(Handout, Attachment, Seat)
def _index(snapshot: Snapshot, viewer: Viewer, search: str) -> str:
    placed = []
    for page in (each for each in snapshot.of(Handout).values() if reads(viewer, each)):
        own = keeps(viewer, page)
        reach = "" if own and not (page.everyone or page.readers) else _reach(snapshot, viewer, page)
        placed.append((page.folder if own else "", page.title, Listed(page.id, page.title, reach)))
    for each in snapshot.of(Attachment).values() if viewer.gm else ():
        placed.append((each.path.rpartition("/")[0], str(each), Listed(each.id, str(each), "", picture=True)))
    return draw(
        "journal/handouts.html",
        top=tree(placed),
        listed=len(placed),
        search=search,
        longest_title=LONGEST_TITLE,
        viewer=viewer,
        campaign=snapshot.campaign.id,
    )


@derived(Handout)
def _folders(snapshot: Snapshot, viewer: Viewer) -> tuple[str, ...]:
    own = (each for each in snapshot.of(Handout).values() if keeps(viewer, each) and not each.binned)
    return tuple(sorted({each.folder for each in own} - {""}, key=in_order))


@dialog("page_folder")
def page_folder(view: View, folder: FolderPath) -> str:
    pages = any(inside(each, folder) for each in _folders(view.snapshot, view.viewer))
    tools = [draw_tool(view, folder) for draw_tool in FOLDER_TOOLS] if pages else []
    return draw("journal/folder.html", folder=folder, pages=pages, tools=tools)


@dialog("handout")
def handout(view: View, handout: Id, clashed: bool = False, heading: Heading = "", find: Search = "") -> str:
    """The frame. Its browser fetches the text, which may be long, when the edition changes.

    It then scrolls to the `heading`, or to the first words under it that hold those of `find`.
    """
    page, viewer = readable(view.snapshot, view.viewer, handout, Handout), view.viewer
    others = [
        (key, seat.name, key in page.readers, key in page.writers, seat.is_spectator)
        for key, seat in view.snapshot.of(Seat).items()
        if not keeps(Viewer.of(seat), page)
    ]
    sharing = {"seats": others, "everyone": page.everyone, "everyone_writes": page.everyone_writes}
    return draw(
        "journal/handout.html",
        id=page.id,
        title=page.title,
        campaign=page.campaign_id,
        edition=f"{edition_for(viewer, page)}-{links.edition(view.snapshot, viewer):x}",
        folder=page.folder if keeps(viewer, page) else "",
        folders=_folders(view.snapshot, viewer),
        tools=[draw_tool(view, page) for draw_tool in PAGE_TOOLS],
        reach=_reach(view.snapshot, viewer, page),
        clashed=clashed,
        long=len(page.headings) > 2,
        writes=writes(viewer, page),
        sharing=sharing if keeps(viewer, page) else None,
        viewer=viewer,
    )


@dialog("handout_editor")
def handout_editor(view: View, handout: Id = "", title: Title | None = None, folder: FolderPath = "") -> str:
    """With no `handout`, it writes a new one. It stays open when the page is lost, since it holds someone's typing."""
    page = view.snapshot.of(Handout).get(handout)
    return draw_once(
        "journal/handout_editor.html",
        id=page.id if page and writes(view.viewer, page) else "",
        draft=handout,
        title=title or "",
        folder=folder,
        campaign=view.snapshot.campaign.id,
        viewer=view.viewer,
        longest=LONGEST_PAGE,
        longest_title=LONGEST_TITLE,
        largest_mb=LARGEST_MB,
    )


@panel("on_show", Handout)
def on_show(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    page = next((each for each in snapshot.of(Handout).values() if each.showing), None)
    if page is None:
        return ""
    return draw_once("journal/on_show.html", id=page.id, title=page.title, showing=page.showing, gm=viewer.gm)
