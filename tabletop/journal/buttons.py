"""A page as one reader gets it: each spot in its layout becomes a button if they may use it, and otherwise its words."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from markupsafe import Markup, escape

from rules.engine.notation import parse
from rules.engine.refusal import Refusal
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer
from tabletop.jinja import command, icon, opens, url
from tabletop.journal import links
from tabletop.journal.limits import LONGEST_TITLE
from tabletop.journal.markdown import Layout
from tabletop.journal.models import Handout
from tabletop.journal.rendering import Rendering, rendering
from tabletop.journal.spots import Spot
from tabletop.journal.visibility import keeps
from tabletop.journal.wikilinks import PICTURE, Link

F = TypeVar("F", bound=Callable[..., str])

DRAWERS: dict[str, Callable[..., str]] = {}


def draws(kind: str) -> Callable[[F], F]:
    """Register `function(reading, *fields of the spot)`. What it returns is escaped, unless it is `Markup`."""

    def register(function: F) -> F:
        DRAWERS[kind] = function
        return function

    return register


class Reading(NamedTuple):
    snapshot: Snapshot
    viewer: Viewer
    page: Handout

    def rendering(self, text: str) -> Rendering:
        checks = self.snapshot.system.written_checks if self.viewer.gm else None
        return rendering(
            text, with_comments=keeps(self.viewer, self.page), checks=checks.pattern if checks else ""
        )

    def html(self, layout: Layout) -> Markup:
        @cache
        def drawn(spot: Spot) -> Markup:
            return escape(DRAWERS[spot[0]](self, *spot[1:]))

        # `Markup.join` would check each part for escaping again.
        return Markup("".join(each if isinstance(each, str) else drawn(each) for each in layout))

    def pictures(self, layout: Layout) -> set[str | None]:
        """Those that it shows, or links to."""
        spots = (each for each in layout if not isinstance(each, str) and each[0] in ("picture", "link"))
        return {links.picture_named(*self, each[2]) for each in spots}


def button(kind: str, words: str, does: Markup, sign: str = "", title: str = "") -> Markup:
    hint = Markup(' title="{}"').format(title) if title else ""
    return Markup('<button class="spot {}" {}{}>{}{}</button>').format(
        kind, does, hint, sign and icon(sign), words
    )


def _address(reading: Reading, name: str) -> str | None:
    key = links.picture_named(*reading, name)
    return key and url("handout-picture", reading.page.campaign_id, reading.page.id, key)


@draws("link")
def _link(reading: Reading, label: str, name: str, heading: str, counted: bool) -> str:
    if target := links.target_of(*reading, Link(name, heading), "creature" if counted else ""):
        return button(target.kind, label, target.does, target.icon)
    if address := _address(reading, name):
        return Markup('<a href="{}" target="_blank">{}</a>').format(address, label)
    title = name.rpartition("/")[2].removesuffix(".md")
    if not keeps(reading.viewer, reading.page) or PICTURE.search(name) or not 0 < len(title) <= LONGEST_TITLE:
        return label
    writes = opens("handout_editor", title=title, folder=reading.page.folder)
    return button("missing", label, writes, title=f"Nothing is called “{title}” yet. Write that page")


@draws("picture")
def _picture(reading: Reading, label: str, name: str) -> str:
    if address := _address(reading, name):
        return Markup('<img src="{}" alt="{}" loading="lazy">').format(address, label or "A picture")
    return f"[{label or (keeps(reading.viewer, reading.page) and name) or 'A picture'}: upload it to show it here]"


@lru_cache(4096)
def _can_be_rolled(dice: str) -> bool:
    try:
        parse(dice)
    except Refusal:
        return False
    return True


@draws("dice")
def _dice(reading: Reading, words: str, dice: str, secret: bool) -> str:
    """What the GM rolls from a private page is private too, and its card can be revealed."""
    if reading.viewer.spectator or not _can_be_rolled(dice):
        return words
    if secret or not (reading.page.keeper or reading.page.everyone or not reading.viewer.gm):
        return button("dice", words, command("roll", text=dice, privacy="gm"), "lock", "Roll secretly")
    return button("dice", words, command("roll", text=dice), "dices", "Roll for all to see")


@draws("box")
def _box(reading: Reading, html: str) -> str:
    if not (html and reading.viewer.gm):
        return ""
    return button("aloud", "Read to the table", command("read_aloud", html=html), "megaphone")


@draws("citation")
def _citation(reading: Reading, label: str) -> str:
    jumps = opens("handout", handout=reading.page.id, heading=f"^note {label}")
    return Markup("<sup>{}</sup>").format(button("page", f"[{label}]", jumps))


@draws("footnote")
def _footnote(reading: Reading, label: str) -> str:
    return Markup('<b data-anchor="^note {0}">[{0}]</b>').format(label)


@draws("anchor")
def _anchor(reading: Reading, block: str) -> str:
    return Markup('<span data-anchor="{}"></span>').format(block)
