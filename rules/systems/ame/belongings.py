"""Changing weapon and armour, and using what is carried."""

from rules.engine.gear import Table
from rules.engine.offers import Input, Offer
from rules.systems.ame.gear import ARMOUR, WEAPONS
from rules.systems.ame.sheet import AmePlay, AmeState, Person

NONE = "-"  # a blank would read as a choice not yet made
USED_UP = Input("used_up", "It is used up", "flag", False)


def _change(actor: Person, table: Table, label: str, bare: str) -> Offer | None:
    carried = [item for item in actor.items if item.table == table.key]
    choices = [(item.name, item.name) for item in carried if item.slot is None]
    if any(item.slot for item in carried):
        choices.append((NONE, bare))
    if not choices:
        return None
    return Offer(label, (Input("item", "Change to", "choice", choices[0][0], tuple(choices)),))


def offer_draw(state: AmeState, actor: Person) -> Offer | None:
    return _change(actor, WEAPONS, "Change weapon", "Bare hands")


def draw(play: AmePlay, actor: Person) -> None:
    actor.equip("weapon", play.action.inputs["item"])
    play.say(actor, f" takes up a weapon: {actor.weapon.name}" if actor.weapon else " is empty-handed")


def offer_wear(state: AmeState, actor: Person) -> Offer | None:
    return _change(actor, ARMOUR, "Change armour", "No armour")


def wear(play: AmePlay, actor: Person) -> None:
    actor.equip("armour", play.action.inputs["item"])
    play.say(actor, f" puts on armour: {actor.armour.name}" if actor.armour else " takes off their armour")


def offer_use(state: AmeState, actor: Person) -> Offer | None:
    choices = tuple((item.name, item.name) for item in actor.items if item.slot is None)
    if not choices:
        return None
    item = Input("item", "Item", "choice", choices[0][0], choices)
    return Offer("Use an item", (item, USED_UP), main=True, help="The Referee says what it does.")


def use(play: AmePlay, actor: Person) -> None:
    name = play.action.inputs["item"]
    play.say(actor, f" uses an item: {name}")
    if play.action.inputs["used_up"]:
        actor.lose(name)
        play.aside(actor, "It is used up")
