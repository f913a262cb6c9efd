"""A long panel as its rows, and sending only those that the browser does not have. static/live/socket.js rebuilds it."""

from collections.abc import Iterable
from itertools import chain

from markupsafe import Markup

ROW = "<li "
SLOT = Markup("<rows>")  # where a template is to have a list's rows
SHORTEST = 1000  # characters, under which a panel goes whole

Rows = tuple[str, ...]  # HTML, cut at each `ROW`
Drawn = str | Rows
Patch = str | list[str | int]  # the whole, or row by row: a new one's HTML, or an old one's place


def cut(drawn: Drawn) -> Rows:
    return drawn if isinstance(drawn, tuple) else tuple(str.split(drawn, ROW))


def whole(drawn: Drawn) -> str:
    return Markup(ROW.join(drawn)) if isinstance(drawn, tuple) else drawn


def filled(html: str, *lists: Iterable[Rows]) -> Rows:
    """With a list in each `SLOT`. The rows are not copied, so all who see one share it."""
    start, *between = str.split(html, SLOT)
    rows = start.split(ROW)
    for listed, after in zip(lists, between, strict=True):
        rows += chain.from_iterable(listed)
        end, *more = after.split(ROW)
        rows[-1] += end
        rows += more
    return tuple(rows)


def patch(old: Drawn | None, new: Drawn) -> Patch:
    if old is None or (isinstance(new, str) and len(new) < SHORTEST):
        return str(whole(new))
    places = {row: place for place, row in enumerate(cut(old))}
    return [places.get(row, row) for row in cut(new)]
