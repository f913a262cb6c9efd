"""Who may know of a character, read its numbers, and act for it. Nothing else decides that."""

from collections.abc import Iterable

from characters.models import Character
from rules.engine.refusal import Refusal
from rules.engine.state import Effect
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, missing
from tabletop.campaigns.visibility import Viewer


def in_the_open(character: Character) -> bool:
    """Players know that it exists."""
    return not (character.hidden or character.unknown or character.library)


def open_book(character: Character) -> bool:
    """Every player may read its numbers."""
    return in_the_open(character) and (character.player or character.numbers)


def sees(viewer: Viewer, character: Character) -> bool:
    return viewer.gm or in_the_open(character)


def controls(viewer: Viewer, character: Character) -> bool:
    return viewer.gm or (character.owner == viewer.seat and in_the_open(character))


def reads(viewer: Viewer, character: Character) -> bool:
    """Whether the sheet and its numbers are open to them."""
    return controls(viewer, character) or open_book(character)


def effects_seen(viewer: Viewer, character: Character, effects: Iterable[Effect]) -> list[Effect]:
    """An effect is as secret as its bearer's sheet, unless anyone could see it."""
    shown = {"all": True, "readers": reads(viewer, character), "bearer": controls(viewer, character)}
    return [each for each in effects if shown[each.shown_to]]


def name_of(viewer: Viewer, character: Character) -> str:
    return character.name if viewer.gm else character.known_as


def seen(snapshot: Snapshot, seat: Seat, key: str) -> Character:
    """A character that a command names. One that the seat cannot see is refused like one that is gone."""
    character = snapshot.get(Character, key)
    if not sees(Viewer.of(seat), character):
        raise missing(Character)
    return character


def controlled(snapshot: Snapshot, seat: Seat, key: str) -> Character:
    character = seen(snapshot, seat, key)
    if not controls(Viewer.of(seat), character):
        raise Refusal(f"{character.known_as} is not your character.")
    return character


def owner_of(snapshot: Snapshot, character: Character) -> Seat | None:
    """None too when the seat has been removed, which frees its characters."""
    return snapshot.of(Seat).get(character.owner)
