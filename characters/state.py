"""Between a stored character and the figure that the rules play with."""

from collections.abc import Mapping
from typing import Any

from characters import visibility
from characters.gear.catalogue import catalogue
from characters.models import Character, GearRow, Pending
from rules.engine import storage
from rules.engine.catalogue import Catalogue
from rules.engine.notation.names import Named
from rules.engine.refusal import Refusal
from rules.engine.state import AnyCharacter, AnyState, State
from tabletop.campaigns.change import Change
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import Viewer

PLAYED = ("side", "sheet", "status", "pools", "items", "known", "money", "conditions", "granted")


def figure_of(snapshot: Snapshot, character: Character) -> AnyCharacter:
    """The character as the rules see it. It is shared: `copy()` it before changing it."""
    return _figure(snapshot, catalogue(snapshot), character)


@derived(Character, GearRow)
def figures(snapshot: Snapshot) -> Mapping[str, AnyCharacter]:
    """Everyone at the table, by id. They are shared too."""
    gear, cast = catalogue(snapshot), snapshot.of(Character)
    return {key: _figure(snapshot, gear, each) for key, each in cast.items() if not each.library}


def _figure(snapshot: Snapshot, gear: Catalogue, character: Character) -> AnyCharacter:
    known: tuple[object, AnyCharacter] | None = character.__dict__.get("_figure")
    if known is None or known[0] is not gear:
        # The rules get the alias, so that nothing they work out, such as a tie-break, rests on a true name.
        data = character.image() | {
            "name": character.known_as,
            "hidden": not visibility.in_the_open(character),
        }
        figure = storage.load_character(snapshot.system, character.id, data)
        gear.follow(figure)
        known = character.__dict__["_figure"] = (gear, figure)
    return known[1]


def out_of_a_fight(snapshot: Snapshot) -> AnyState:
    return State(dict(figures(snapshot)), snapshot.campaign.options, catalogue(snapshot).tables, None)


def names_of(snapshot: Snapshot, character: Character) -> Mapping[str, Named]:
    """What `@name` reads on their sheet."""
    return snapshot.system.names(out_of_a_fight(snapshot), figure_of(snapshot, character))


def played_fields(snapshot: Snapshot, figure: AnyCharacter) -> dict[str, Any]:
    """The columns that hold a figure."""
    linked = figure.copy()
    catalogue(snapshot).follow(linked)
    dumped = storage.dump_character(snapshot.system, linked)
    return {name: dumped[name] for name in PLAYED}


def store(change: Change, figure: AnyCharacter) -> Character:
    character = change.snapshot.get(Character, figure.id)
    check_free(change, character)
    return change.save(character, **played_fields(change.snapshot, figure))


def tie_sheets_to_rows(change: Change) -> None:
    """After a change to the tables: a sheet that names a row which has just appeared must follow it from now on.

    A row that has lowered a maximum takes the pool down with it.
    """
    for character in change.snapshot.of(Character).values():
        tied = {(each["table"], each["source"]) for each in character.known}
        figure = figure_of(change.snapshot, character)
        new = [
            storage.dump_item(each)
            for each in figure.known
            if not each.slot and (each.table, each.source) not in tied
        ]
        pools = {
            pool.key: pool.clamp(figure.pools[pool.key]) for pool in change.snapshot.system.pools(figure)
        }
        change.save(character, known=character.known + new, pools=character.pools | pools)


def check_free(change: Change, character: Character) -> None:
    """Refuse to change someone who is part of a roll that waits for an answer."""
    if any(character.id in pending.locked for pending in change.snapshot.of(Pending).values()):
        who = character.known_as if visibility.sees(Viewer.of(change.seat), character) else "The table"
        raise Refusal(f"{who} is waiting on an answer. Try again once it is given, or the GM cancels it.")
