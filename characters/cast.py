"""Everyone at the table at a glance, for one viewer. Templates get these values, never a model.

They are hashable, so equal views are rendered once.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

from characters import visibility
from characters.emblems.faces import Face, face_of
from characters.models import Character, GearRow
from characters.state import figure_of, figures, names_of
from rules.engine.clock import spoken
from rules.engine.state import PARTY, AnyCharacter, Effect
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.speakers import Speaker
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.live.registry import Focus, draw_once, panel


class Gauge(NamedTuple):
    key: str
    label: str
    value: int
    most: int | None
    vital: bool


class Glimpse(NamedTuple):
    """A character at a glance."""

    id: str
    name: str
    alias: str  # for the GM: what players call it
    face: Face
    portrait: str
    player: bool
    party: bool
    owner: str  # the seat's name
    mine: bool
    hidden: bool
    unknown: bool
    health: str
    down: bool
    gauges: tuple[Gauge, ...]  # empty where the numbers are secret
    effects: tuple[tuple[str, str], ...]  # name, and the time left


def glimpse(snapshot: Snapshot, viewer: Viewer, character: Character) -> Glimpse:
    return _glimpse(snapshot, viewer, character, figure_of(snapshot, character))


def _glimpse(snapshot: Snapshot, viewer: Viewer, character: Character, figure: AnyCharacter) -> Glimpse:
    owner = character.owner and snapshot.of(Seat).get(character.owner)
    # A row is never changed, so what it looks like to one kind of viewer can be kept on it, until the tables change.
    key = (viewer.gm, character.owner == viewer.seat, owner.name if owner else "")
    kept = character.__dict__.get("_glimpses")
    if kept is None or kept[0] is not figure:
        kept = character.__dict__["_glimpses"] = (figure, {})
    known: dict[object, Glimpse] = kept[1]
    if key not in known:
        system = snapshot.system
        name, health = visibility.name_of(viewer, character), system.health(figure)
        pools = system.pools(figure) if visibility.reads(viewer, character) else ()
        known[key] = Glimpse(
            character.id,
            name,
            character.alias if viewer.gm else "",
            face_of(viewer, character),
            character.portrait,
            character.player,
            character.side == PARTY,
            key[2],
            key[1],
            character.hidden,
            character.unknown,
            health.word,
            health.down,
            tuple(
                Gauge(pool.key, pool.label, figure.pools[pool.key], pool.most, pool.vital)
                for pool in pools
                if visibility.controls(viewer, character) or not pool.private
            ),
            tuple(
                (each.name, _time_left(each))
                for each in visibility.effects_seen(viewer, character, figure.effects)
            ),
        )
    return known[key]


def _time_left(effect: Effect) -> str:
    return spoken(effect.rounds, effect.seconds) if effect.rounds or effect.seconds else ""


@derived(Character, Seat, GearRow)
def cast(snapshot: Snapshot, viewer: Viewer) -> dict[str, Glimpse]:
    """Everyone at the table whom the viewer can see, by id."""
    seen = _cast_in_common(snapshot, viewer.gm)
    own = (each for each in owned_by(snapshot, viewer.seat) if each.id in seen)
    return seen | {each.id: glimpse(snapshot, viewer, each) for each in own}


@derived(Character, Seat, GearRow)
def _cast_in_common(snapshot: Snapshot, gm: bool) -> dict[str, Glimpse]:
    viewer, characters = ONLOOKERS[gm], snapshot.of(Character)
    return {
        key: _glimpse(snapshot, viewer, characters[key], figure)
        for key, figure in figures(snapshot).items()
        if visibility.sees(viewer, characters[key])
    }


@derived(Character, Seat, GearRow)
def roll_call(snapshot: Snapshot, gm: bool) -> int:
    """A number that changes whenever GMs, or players, would list other names."""
    names = "\n".join(each.name for each in _cast_in_common(snapshot, gm).values())
    return crc32(names.encode())


def owned_by(snapshot: Snapshot, seat: str) -> Sequence[Character]:
    return _by_owner(snapshot).get(seat, ())


@derived(Character)
def _by_owner(snapshot: Snapshot) -> dict[str, list[Character]]:
    owned: dict[str, list[Character]] = {}
    for each in snapshot.of(Character).values():
        if each.owner:
            owned.setdefault(each.owner, []).append(each)
    return owned


MOST_VOICES = 100


@panel("voices", Character, Seat)
def voices(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    """Whom the viewer can speak as. Of a great cast: the newest, and whoever this tab is attending to."""
    among = snapshot.of(Character).values() if viewer.gm else owned_by(snapshot, viewer.seat)
    own = [each for each in among if visibility.controls(viewer, each) and not each.library]
    listed = [each for each in own[:-MOST_VOICES] if each.id in focus] + own[-MOST_VOICES:]
    names = tuple((each.id, visibility.name_of(viewer, each)) for each in listed)
    seat = snapshot.get(Seat, viewer.seat).name
    return draw_once("log/voices.html", seat=seat, characters=names, more=len(listed) < len(own))


@derived(Character)
def as_speakers(snapshot: Snapshot, viewer: Viewer) -> dict[str, Speaker]:
    return {
        key: Speaker(
            visibility.name_of(viewer, each),
            each.name,
            each.known_as if visibility.in_the_open(each) else "A voice",
            each.owner,
            visibility.controls(viewer, each),
            visibility.in_the_open(each),
            visibility.open_book(each),
            partial(names_of, snapshot, each),
            face_of(ONLOOKERS[True], each),
            face_of(ONLOOKERS[False], each) if visibility.in_the_open(each) else (),
        )
        for key, each in snapshot.of(Character).items()
        if visibility.sees(viewer, each)
    }
