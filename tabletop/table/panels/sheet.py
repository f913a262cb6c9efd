"""A character's sheet, open beside the table."""

from typing import Any

from characters.building import version_of
from characters.figures import figure_of
from characters.gear import catalogue
from characters.models import Character
from characters.permissions import controlled
from encounters.state import state_of
from tabletop.campaigns.messages import Id
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.table.panels.actions import buttons
from tabletop.table.panels.tracker import PLAY
from tabletop.table.sight import Viewer, cast, glimpse
from tabletop.table.view import Focus, View, dialog, draw, panel


def sheet_context(snapshot: Snapshot, viewer: Viewer, character: Character) -> dict[str, Any]:
    """As much of a character as the viewer may read."""
    system, figure = snapshot.system, figure_of(snapshot, character)
    controls, reads = viewer.controls(character), viewer.reads(character)
    context: dict[str, Any] = {
        "campaign": snapshot.campaign.id,
        "who": glimpse(snapshot, viewer, character),
        "gm": viewer.gm,
        "spectator": viewer.spectator,
        "controls": controls,
        "reads": reads,
        "playable": controls and not character.library,
        "library": character.library,
    }
    if reads:
        context["traits"] = system.traits(state_of(snapshot), figure)
        context["items"] = [
            (each.name, each.quantity, each.row.summary() if each.row else "", each.slot)
            for each in figure.items
        ]
        context |= {"money": figure.money, "coin": system.coin, "granted": figure.granted}
    if controls:
        context["version"] = version_of(character) if viewer.gm or character.player else None
        context["notes"] = character.notes
        context["standing"] = [(each, character.standing.get(each.key, "")) for each in system.standing]
    if viewer.gm:
        context |= {"gm_notes": character.gm_notes, "numbers": character.numbers, "owner": character.owner}
        context["seats"] = [
            (key, each.name) for key, each in snapshot.of(Seat).items() if each.role != "spectator"
        ]
        context["overrules"] = list(buttons(snapshot, viewer, character.id, gm_only=True))
    return context


@panel(*PLAY)
def sheet(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    character = snapshot.of(Character).get(focus.sheet)
    if character is None or not viewer.sees(character):
        return ""
    return draw(f"systems/{snapshot.system.key}/sheet.html", **sheet_context(snapshot, viewer, character))


@dialog()
def acquire(view: View, character: Id) -> str:
    snapshot = view.snapshot
    bearer, tables = controlled(snapshot, view.seat, character), catalogue(snapshot).tables
    rows = [row for table in snapshot.system.tables if table.carried for row in tables[table.key].values()]
    return draw(
        "table/dialogs/acquire.html",
        character=character,
        who=view.viewer.name_of(bearer),
        rows=[(row.name, row.summary()) for row in rows[:500]],
        coin=snapshot.system.coin,
    )


@dialog()
def part_with(view: View, character: Id, item: str = "") -> str:
    """Give or drop an item, or with none named, give money."""
    bearer = controlled(view.snapshot, view.seat, character)
    figure = figure_of(view.snapshot, bearer)
    held = figure.item(item)
    fits = bearer.library and held and held.table and view.snapshot.system.table(held.table).slot
    return draw(
        "table/dialogs/part_with.html",
        character=character,
        item=item,
        equip=("Put away" if held.slot else "Equip") if held and fits else "",
        coin=view.snapshot.system.coin,
        most=(held.quantity if held else 0) if item else figure.money,
        others=[each for key, each in cast(view.snapshot, view.viewer).items() if key != character],
    )
