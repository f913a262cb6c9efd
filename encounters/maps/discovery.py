"""Keeping what the party has seen: ground, secret doors and strangers."""

from functools import partial
from typing import NamedTuple

from characters.models import Character, Pending
from encounters.maps.geometry.cells import Stored, to_stored
from encounters.maps.layout import doors_on, exploration_of, fog_of
from encounters.maps.models import Door, Scene
from encounters.maps.vision import BASIS, PARTY, Sightable, doors_in_view, known, vision
from encounters.maps.whereabouts import characters_on, in_play
from encounters.npcs import meet
from tabletop.campaigns.change import Change
from tabletop.campaigns.snapshot import Snapshot, derived


class Discoveries(NamedTuple):
    explored: Stored | None  # if there is more of it
    doors: list[Door]  # secret ones that stand open, and any that is not as it was remembered
    strangers: list[str]


@derived(*BASIS)
def _discoveries(snapshot: Snapshot, scene_id: str) -> Discoveries:
    sight, cast, explored = partial(vision, snapshot, scene_id, PARTY), snapshot.of(Character), None
    if (
        snapshot.get(Scene, scene_id).fog == Scene.Fog.SIGHT
        and (sight().seen > fog_of(snapshot, scene_id)[1]).any()
    ):
        explored = to_stored(known(snapshot, scene_id))
    news = [
        door for door in doors_on(snapshot, scene_id) if (door.unfound and door.open) or door.swung_unseen
    ]
    unmet = [
        token
        for key, token in characters_on(snapshot, scene_id).items()
        if cast[key].unknown and not cast[key].hidden
    ]
    return Discoveries(
        explored,
        news and [door for door in news if door in doors_in_view(snapshot, scene_id, PARTY)],
        [token.character for token in (Sightable.of(unmet).seen_with(sight()) if unmet else ())],
    )


def explore(change: Change) -> None:
    """It follows every command, since so many can change what the party sees."""
    for scene in in_play(change.snapshot):
        explored, doors, strangers = _discoveries(change.snapshot, scene)
        if explored is not None:
            change.save(exploration_of(change.snapshot, scene), explored=explored)
        for door in doors:
            change.save(door, found=door.sort == Door.Sort.SECRET, swung_unseen=False)
        # One who is part of a roll that waits for an answer is met once that is over.
        locked = {key for pending in change.snapshot.of(Pending).values() for key in pending.locked}
        meet(change, [key for key in strangers if key not in locked], by_sight=True)
