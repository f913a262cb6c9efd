"""Who is in the campaign, whose they are, and what players know of them."""

from collections.abc import Callable, Sequence
from typing import Any

from characters import visibility
from characters.emblems.catalogue import suggested
from characters.gear.catalogue import catalogue, unhidden
from characters.models import Character
from characters.state import figure_of, played_fields
from characters.visibility import controlled, owner_of, seen
from rules.engine.catalogue import shipped_catalogue
from rules.engine.creation import Written, embody, refit, shipped_cast
from rules.engine.refusal import Refusal
from rules.engine.state import AnyCharacter
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.models import Seat, new_id
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id, Name

MOST_CHARACTERS = 1000
MOST_PER_PLAYER = 20
# The maps app, above, supplies this. While the GM has a map open, a new NPC is unknown until it is seen.
MAP_IS_OPEN: list[Callable[[Snapshot], bool]] = []


def enrol(change: Change, characters: Sequence[Character]) -> Sequence[Character]:
    present = change.snapshot.of(Character).values()
    if len(present) + len(characters) > MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS} characters. Delete some first.")
    if not change.seat.is_gm and sum(each.owner == change.seat.id for each in present) >= MOST_PER_PLAYER:
        raise Refusal(f"A player can have at most {MOST_PER_PLAYER} characters.")
    return change.create_all(characters)


def from_figure(snapshot: Snapshot, figure: AnyCharacter, **fields: Any) -> Character:
    played = played_fields(snapshot, figure)
    return Character(id=figure.id, name=figure.name, player=figure.player, **played, **fields)


def from_written(snapshot: Snapshot, written: Written, **fields: Any) -> Character:
    """A shipped name means the shipped row, whatever has since been done to it."""
    system, own = snapshot.system, unhidden(snapshot).tables
    figure = embody(
        system, {key: {**own[key], **rows} for key, rows in system.shipped.items()}, written, new_id()
    )
    shipped_catalogue(system).follow(figure)
    unhidden(snapshot).follow(figure)
    if written.player:  # who keeps the emblem under any new name
        return from_figure(snapshot, figure, notes=written.notes, emblem=suggested(written.name), **fields)
    return from_figure(snapshot, figure, gm_notes=written.notes, **fields)


def from_shipped(snapshot: Snapshot, written: Written, **fields: Any) -> Character:
    """A ready player character, with as much to spend as a new one."""
    character, system = from_written(snapshot, written, **fields), snapshot.system
    figure = figure_of(snapshot, character).copy()
    refit(
        system,
        catalogue(snapshot).tables,
        figure,
        system.builder.ready(figure.sheet, snapshot.campaign.options),
    )
    return from_figure(snapshot, figure, notes=character.notes, emblem=character.emblem, **fields)


@command("take_ready_character", "player")
def take_ready_character(change: Change, name: Name) -> Result:
    """Add one of the system's ready player characters. A GM adds it for a player to take."""
    ready = {each.name: each for each in shipped_cast(change.snapshot.system).characters if each.player}
    if name not in ready:
        raise Refusal(f"There is no ready character named {name}.")
    if any(each.player and each.name == name for each in change.snapshot.of(Character).values()):
        raise Refusal(f"{name} is already at the table.")
    owner = "" if change.seat.is_gm else change.seat.id
    (character,) = enrol(change, [from_shipped(change.snapshot, ready[name], owner=owner)])
    if owner:
        change.note(f"{change.seat.name} plays {name}")
    return {"character": character.id}


@command("take_character", "player")
def take_character(change: Change, character: Id) -> Result:
    wanted = seen(change.snapshot, change.seat, character)
    if not wanted.player:
        raise Refusal("Only the GM can hand you an NPC.")
    if owner := owner_of(change.snapshot, wanted):
        raise Refusal(f"{owner.name} already plays {wanted.known_as}.")
    change.save(wanted, owner=change.seat.id)
    change.note(f"{change.seat.name} plays {wanted.known_as}")
    return {"character": wanted.id}


@command("hand_over", "player")
def hand_over(change: Change, character: Id, seat: Id = "") -> None:
    """Give a character to a seat, or with none, leave it free."""
    handed = controlled(change.snapshot, change.seat, character)
    if seat and not change.seat.is_gm:
        raise Refusal("Only the GM can hand a character to someone else.")
    heir = change.snapshot.get(Seat, seat) if seat else None
    if heir and (not visibility.in_the_open(handed) or heir.is_spectator):
        raise Refusal("A character must be in the open, and go to a player.")
    change.save(handed, owner=seat)
    if heir:
        change.note(f"{heir.name} plays {handed.known_as}")
