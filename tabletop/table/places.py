"""Everywhere that a seat can go. Search finds them all, and the menu and its two pages each list a few."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from django.templatetags.static import static

from tabletop.jinja import url
from tabletop.live.registry import View, dialog, draw
from tabletop.table.finder import Does, Group, Search, Thing, linking, opening, sending, source, thing

Listed = Literal["main", "menu", "device", "help", "search"]


class Place(NamedTuple):
    listed: Listed
    icon: str
    name: str
    does: Does
    detail: str = ""
    also: str = ""  # other words that find it


# fmt: off
INVITE = Place("main", "user-plus", "Invite players", opening("invite"), "A link and a code to scan", "spectators join")
RUNNING = (
    Place("main", "map", "Scenes and maps", opening("scenes"), "Upload a map, or open one"),
    Place("main", "skull", "NPC library", opening("library"), "Bring in any creature", "add npcs"),
    Place("main", "clipboard-list", "Prepared encounters", opening("encounters"), "Fights, ready to launch"),
)
DESIGN = Place("main", "pencil", "Design the sheet", opening("design"), "Your own numbers and rolls")
SETTINGS = Place("main", "settings", "Settings and house rules", opening("settings"), "Dice, odds, export and archive")
GMS_TOOLS = (
    Place("search", "hourglass", "Time, rest and experience", opening("table_actions"), also="clock"),
    Place("search", "megaphone", "Ask for a roll", opening("request_form"), also="request check"),
    Place("search", "list", "Random tables", opening("random_tables")),
    Place("search", "image", "Backdrop", opening("backdrop"), "What the stage shows when there is no map", "mood"),
    Place("search", "upload", "Import notes", opening("page_import"), also="markdown obsidian vault"),
    Place("search", "book-open", "Adventures", opening("adventure"), "Export one, or add one from a file", "import"),
    Place("search", "plus", "New monster", opening("table_row", table="creatures"), also="creature"),
    Place("search", "undo-2", "Undo or redo", opening("undoing")),
)
NEW_CHARACTER = Place("main", "plus", "New character", opening("choose_character"), "Pick one, build one or import one", "add player choose create")
STASH = Place("main", "coins", "The party’s stash", opening("loot", holder="stash"), "Shared things and money")
TABLES = Place("main", "swords", "Gear, spells and creatures", opening("tables"), "Look up the game’s tables")
PLAYING = (
    Place("search", "dices", "Dice tray", opening("tray"), also="roll"),
    Place("search", "pencil", "Write a page", opening("handout_editor"), also="new note handout"),
    Place("search", "hand", "Raise the pause card, unnamed", sending("raise_pause"), "Nobody is told who did", "safety x-card"),
)
PEOPLE = Place("menu", "users", "People", opening("people"), also="players seats rename view as")
READING = (
    Place("search", "notebook-text", "Journal", opening("handouts"), also="pages"),
    Place("search", "search", "Search or download the log", opening("log_search"), also="transcript"),
)
DEVICE = Place("menu", "smartphone", "This device", opening("device"))
HELP = Place("menu", "circle-help", "Help and shortcuts", opening("help"), also="keys keyboard commands")
ANOTHER_DEVICE = Place("device", "link", "Use another device", opening("personal_link"), "Your own link, to sit in this seat there too", "phone personal")
# fmt: on


def places(view: View) -> Iterator[Place]:
    viewer, system = view.viewer, view.snapshot.system
    if viewer.gm:
        yield from (INVITE, *RUNNING, *[DESIGN] * bool(system.first_design()), SETTINGS, *GMS_TOOLS)
    if not viewer.spectator:
        yield from (NEW_CHARACTER._replace(listed="search") if viewer.gm else NEW_CHARACTER, *PLAYING)
    yield PEOPLE
    yield from (each._replace(listed="menu") if viewer.gm else each for each in (STASH, TABLES))
    yield from (
        *READING,
        DEVICE,
        HELP,
        Place("menu", "house", "Your tables", {"href": url("home")}, also="home"),
    )
    yield from _on_this_device(view)
    yield Place("help", "book-open", f"{system.name} rules", linking(url("rules", system.key)))
    manual = url("manual", "running-a-game" if viewer.gm else "playing")
    yield Place("help", "library", "The manual", linking(manual))
    dice = url("dice", view.snapshot.campaign.id) + viewer.query
    yield Place("help", "chart-column", "Are the dice fair?", linking(dice), also="statistics luck")


def _on_this_device(view: View) -> Iterator[Place]:
    viewer = view.viewer
    if not (viewer.spectator or viewer.through):
        yield ANOTHER_DEVICE
    switch = {"data-sound": "", "data-module": static("table/sound.js")}
    yield Place("device", "volume-2", "Sound on your turn", switch, "A short chime", "audio mute")
    if not viewer.through:
        verb = "Stop watching" if viewer.spectator else "Leave this seat"
        kept = "" if viewer.spectator else "Your seat and characters stay, for your other devices."
        leaves = {
            "hx-post": url("leave-seat", view.snapshot.campaign.id),
            "hx-confirm": f"{verb} on this device? {kept}".strip(),
        }
        yield Place("device", "arrow-left", f"{verb} on this device", leaves, kept, "sign log out")


def listed(view: View, where: Listed) -> list[Place]:
    return [each for each in places(view) if each.listed == where]


@source
def found(view: View, search: Search) -> Iterator[Thing]:
    for where, icon, name, does, detail, also in places(view):
        # A switch is shown with its state, on its own page.
        leads = DEVICE.does if where == "device" and "data-opens" not in does else does
        yield thing(Group.PLACES, icon, name, leads, detail, also=also, usual=where == "main")


@dialog("menu")
def menu(view: View) -> str:
    return draw("table/menu.html", main=listed(view, "main"), others=listed(view, "menu"))


@dialog("device")
def device(view: View) -> str:
    return draw("table/device.html", places=listed(view, "device"))


@dialog("help")
def help(view: View) -> str:
    return draw("table/help.html", places=listed(view, "help"), gm=view.viewer.gm)
