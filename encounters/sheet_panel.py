"""The sheet beside the table, with the buttons that act in play."""

from typing import Any, NamedTuple

from markupsafe import Markup

from characters import visibility
from characters.models import Character
from characters.sheets import sheet_context
from encounters.action_bar import buttons
from encounters.sheet_edits import why_not_now
from encounters.state import PLAY, state_of
from rules.engine.gear import Item
from rules.engine.offers import Action, Cost
from rules.engine.refusal import Refusal
from rules.engine.resolve import offer_for, rules_of
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer
from tabletop.jinja import command
from tabletop.live.registry import Focus, draw, panel


class Equipping(NamedTuple):
    """The button beside an item that can be taken in hand or put on."""

    command: Markup
    cost: Cost = Cost()
    barred: str = ""


def _equipping(snapshot: Snapshot, viewer: Viewer, character: Character, item: Item) -> Equipping | None:
    slot = snapshot.system.table(item.table).slot if item.row else None
    if slot is None or item.slot or not visibility.controls(viewer, character):
        return None
    if character.library:
        return Equipping(command("equip_in_library", character=character.id, name=item.name))
    action, key = snapshot.system.equips[slot]
    try:
        offer = offer_for(snapshot.system, state_of(snapshot), Action(action, character.id, by_gm=viewer.gm))
        offer._replace(barred="").read({key: item.name}, by_gm=viewer.gm)
    except Refusal:  # it has been thrown, say
        return None
    return Equipping(
        command("act", action=action, actor=character.id, inputs={key: item.name}), offer.cost, offer.barred
    )


def in_play(snapshot: Snapshot, viewer: Viewer, character: Character) -> dict[str, Any]:
    context = sheet_context(snapshot, viewer, character, state_of(snapshot))
    return context | {
        "items": [
            (each, _equipping(snapshot, viewer, character, each.item)) for each in context.get("items", ())
        ],
        "sets_pools": viewer.gm or not rules_of(snapshot.system)["set_pool"].gm_only,
        "edit_barred": "" if viewer.gm else why_not_now(snapshot, character),
        "overrules": list(buttons(snapshot, viewer, character.id, gm_only=True)) if viewer.gm else [],
    }


@panel("sheet", *PLAY)
def sheet(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    character = snapshot.of(Character).get(focus.sheet)
    if character is None or not visibility.sees(viewer, character):
        return ""
    return draw(f"systems/{snapshot.system.key}/sheet.html", **in_play(snapshot, viewer, character))
