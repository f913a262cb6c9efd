"""Which characters a seat may name, and which it may act for."""

from characters.models import Character
from rules.engine.refusal import Refusal
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, missing


def seen(snapshot: Snapshot, seat: Seat, key: str) -> Character:
    character = snapshot.get(Character, key)
    if character.unseen and not seat.is_gm:
        raise missing(Character)
    return character


def controlled(snapshot: Snapshot, seat: Seat, key: str) -> Character:
    character = seen(snapshot, seat, key)
    if not seat.is_gm and character.owner != seat.id:
        raise Refusal(f"{character.known_as} is not your character.")
    return character


def owner_of(snapshot: Snapshot, character: Character) -> Seat | None:
    """None too when the seat has been removed, which frees its characters."""
    return snapshot.of(Seat).get(character.owner)
