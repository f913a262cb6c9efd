"""What characters carry, and handing it on."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field, StringConstraints

from characters.figures import figure_of, store
from characters.gear import catalogue
from characters.models import Character
from characters.permissions import controlled, seen
from rules.engine.casting import find_item
from rules.engine.gear import Item
from rules.engine.refusal import Refusal
from rules.engine.state import AnyCharacter
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.messages import Id

MOST_ITEMS = 200
MOST_MONEY = 999_999_999

ItemName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Quantity = Annotated[int, Field(ge=1, le=9999)]


def alter(change: Change, character: Character, how: Callable[[AnyCharacter], None]) -> None:
    figure = figure_of(change.snapshot, character).copy()
    how(figure)
    if len(figure.items) > MOST_ITEMS:
        raise Refusal(f"An inventory holds at most {MOST_ITEMS} kinds of thing.")
    if not 0 <= figure.money <= MOST_MONEY:
        raise Refusal(
            f"That would leave {character.known_as} with less than nothing, or with more than can be counted."
        )
    store(change, figure)


def _carried(change: Change, character: Character, name: str, quantity: int) -> Item:
    item = figure_of(change.snapshot, character).item(name)
    if item is None or item.quantity < quantity:
        raise Refusal(f"{character.known_as} has {f'only {item.quantity}' if item else 'no'} {name}.")
    return item


def _log(change: Change, character: Character, text: str) -> None:
    change.note(f"{character.known_as} {text}", secret=character.unseen or not character.open_book)


def _counted(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{quantity} × {name}"


def _pay(amount: int) -> Callable[[AnyCharacter], None]:
    def pay(figure: AnyCharacter) -> None:
        figure.money += amount

    return pay


@command("player", ruling=True)
def add_item(change: Change, character: Id, name: ItemName, quantity: Quantity = 1) -> None:
    """A name from the tables brings its row; any other is a plain thing."""
    bearer = controlled(change.snapshot, change.seat, character)
    tables = catalogue(change.snapshot).tables
    spelled = next(
        (each for rows in tables.values() for each in rows if each.casefold() == name.casefold()), name
    )
    item = find_item(change.snapshot.system, tables, spelled) or Item(name)
    alter(change, bearer, lambda figure: figure.gain(item._replace(quantity=quantity)))
    _log(change, bearer, f"gains {_counted(item.name, quantity)}")


@command("gm", ruling=True)
def equip_in_library(change: Change, character: Id, name: ItemName) -> None:
    """At the table, changing weapon or armour is an action, which the rules may charge for."""
    npc = change.snapshot.get(Character, character)
    item = _carried(change, npc, name, 1)
    slot = change.snapshot.system.table(item.table).slot if item.table else None
    if not npc.library or slot is None:
        raise Refusal("Only a library NPC’s weapon or armour is equipped this way.")
    alter(change, npc, lambda figure: figure.equip(slot, None if item.slot else name))


@command("player", ruling=True)
def drop_item(change: Change, character: Id, name: ItemName, quantity: Quantity = 1) -> None:
    bearer = controlled(change.snapshot, change.seat, character)
    _carried(change, bearer, name, quantity)
    alter(change, bearer, lambda figure: figure.lose(name, quantity))
    _log(change, bearer, f"drops {_counted(name, quantity)}")


@command("player", ruling=True)
def adjust_money(
    change: Change, character: Id, amount: Annotated[int, Field(ge=-MOST_MONEY, le=MOST_MONEY)]
) -> None:
    bearer = controlled(change.snapshot, change.seat, character)
    alter(change, bearer, _pay(amount))
    _log(change, bearer, f"{'spends' if amount < 0 else 'gains'} {abs(amount)} {change.snapshot.system.coin}")


@command("player", ruling=True)
def give(
    change: Change,
    character: Id,
    to: Id,
    quantity: Annotated[int, Field(ge=1, le=MOST_MONEY)] = 1,
    name: str = "",
) -> None:
    """Hand over an item, or with no name, money."""
    giver, taker = controlled(change.snapshot, change.seat, character), seen(change.snapshot, change.seat, to)
    if giver.id == taker.id:
        raise Refusal("Choose someone else to give it to.")
    if name:
        item = _carried(change, giver, name, quantity)
        held = figure_of(change.snapshot, taker).item(name)
        if held and held.row != item.row:
            raise Refusal(f"{taker.known_as} cannot carry two different things called {name}.")
        alter(change, giver, lambda figure: figure.lose(name, quantity))
        alter(change, taker, lambda figure: figure.gain(item._replace(quantity=quantity, slot=None)))
    else:
        alter(change, giver, _pay(-quantity))
        alter(change, taker, _pay(quantity))
    what = _counted(name, quantity) if name else f"{quantity} {change.snapshot.system.coin}"
    change.note(f"{giver.known_as} gives {what} to {taker.known_as}", secret=giver.unseen or taker.unseen)
