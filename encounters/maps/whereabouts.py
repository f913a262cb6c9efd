"""Where each character stands, which scenes are in play, and which of them each viewer is shown.

A character can have tokens on several scenes, as the GM prepares ahead, but stands on at most one.
"""

from collections.abc import Mapping
from typing import NamedTuple

from characters import visibility
from characters.cast import owned_by
from characters.models import Character
from encounters.maps.layout import stage_of, tokens_of
from encounters.maps.models import Scene, Stage, Token
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import ONLOOKERS, Viewer

PLACES = (Scene, Stage, Token, Character, Seat)


def live_scene(snapshot: Snapshot) -> Scene | None:
    """The one that the table was brought to."""
    return snapshot.of(Scene).get(stage_of(snapshot).live)


@derived(Character, Seat)
def played(snapshot: Snapshot) -> frozenset[str]:
    """The characters whose eyes the players look through."""
    seats = snapshot.of(Seat)
    return frozenset(
        key
        for key, who in snapshot.of(Character).items()
        if (who.player or who.owner in seats) and visibility.in_the_open(who)
    )


class Whereabouts(NamedTuple):
    """It holds no positions, so what rests on it need not be worked out again after a step."""

    scenes: dict[str, str]  # where each character stands
    placed: dict[str, dict[str, str]]  # by scene, the id of each character's token there


@derived(Token)
def _placings(snapshot: Snapshot) -> list[tuple[str, str, str, bool]]:
    tokens = snapshot.of(Token).items()
    return [(key, each.character, each.scene, each.apart) for key, each in tokens if each.character]


@derived(Stage, Character, Seat, _placings)
def whereabouts(snapshot: Snapshot) -> Whereabouts:
    """A character stands at its token that is apart, or else at that on the table's scene.

    Failing those, an NPC stands where some of the party has gone, or else at its newest.
    """
    live, cast, found = stage_of(snapshot).live, snapshot.of(Character), Whereabouts({}, {})
    placings = [each for each in _placings(snapshot) if each[1] in cast and not cast[each[1]].library]
    for key, who, scene, _ in placings:
        found.placed.setdefault(scene, {})[who] = key
    party = played(snapshot)
    visited = {scene for _, who, scene, apart in placings if apart and who in party}
    placings.sort(key=lambda each: (each[3], each[2] == live, each[2] in visited))
    for _, who, scene, apart in placings:
        if apart or scene == live or not (cast[who].player or who in party):
            found.scenes[who] = scene
    return found


def standing(snapshot: Snapshot, character: str) -> Token | None:
    """The token at which a character stands."""
    scenes, placed = whereabouts(snapshot)
    return snapshot.get(Token, placed[scenes[character]][character]) if character in scenes else None


WHERE = (Scene, Stage, Character, Seat, whereabouts)


def scene_of(snapshot: Snapshot, character: str) -> Scene | None:
    """The scene in play on which a character stands."""
    key = whereabouts(snapshot).scenes.get(character, "")
    return snapshot.get(Scene, key) if key in in_play(snapshot) else None


@derived(*WHERE)
def in_play(snapshot: Snapshot) -> list[str]:
    """The table's scene, and then every other on which one of the party stands."""
    live, scenes = stage_of(snapshot).live, snapshot.of(Scene)
    others = set(map(whereabouts(snapshot).scenes.get, played(snapshot))) - {live}
    return [live] * (live in scenes) + [key for key in scenes if key in others]


@derived(*WHERE)
def who_is_on(snapshot: Snapshot, scene_id: str) -> dict[str, str]:
    """With their tokens' ids. On a private scene, all who would be if the table were brought there."""
    scenes, placed = whereabouts(snapshot)
    private = scene_id not in in_play(snapshot)
    here = placed.get(scene_id, {}).items()
    return {key: token for key, token in here if private or scenes.get(key) == scene_id}


def elsewhere(snapshot: Snapshot, scene_id: str) -> set[str]:
    """The characters that stand on some other scene."""
    return whereabouts(snapshot).scenes.keys() - who_is_on(snapshot, scene_id).keys()


@derived(*PLACES)
def characters_on(snapshot: Snapshot, scene_id: str) -> Mapping[str, Token]:
    """Their tokens, by their ids."""
    tokens = snapshot.of(Token)
    return {key: tokens[token] for key, token in who_is_on(snapshot, scene_id).items()}


@derived(*PLACES)
def party_on(snapshot: Snapshot, scene_id: str) -> Mapping[str, Token]:
    party = played(snapshot)
    return {key: token for key, token in characters_on(snapshot, scene_id).items() if key in party}


@derived(*WHERE)
def scenes_open_to(snapshot: Snapshot, viewer: Viewer) -> list[str]:
    """The first is on their screen, unless they are acting for a character on another."""
    stage, playing = stage_of(snapshot), in_play(snapshot)
    if viewer.gm:
        return [key for key in (stage.prepared, *playing) if key in snapshot.of(Scene)]
    if viewer.spectator:
        return [key for key in (stage.watched, stage.live) if key in playing][:1]
    places = (
        scene_of(snapshot, each.id) for each in owned_by(snapshot, viewer.seat) if each.id in played(snapshot)
    )
    own = [scene.id if scene else stage.live for scene in places]
    return [key for key in own or [stage.live] if key in playing]


def open_scene(snapshot: Snapshot, viewer: Viewer, actor: str = "") -> Scene | None:
    """The scene on a viewer's screen. A player with characters on several is shown that of `actor`, if it is theirs."""
    scenes, acting = scenes_open_to(snapshot, viewer), snapshot.of(Character).get(actor)
    if scenes[1:] and acting and acting.owner == viewer.seat and not viewer.gm:
        return scene_of(snapshot, actor) or live_scene(snapshot)
    return snapshot.get(Scene, scenes[0]) if scenes else None


def private_scene(snapshot: Snapshot) -> Scene | None:
    """The scene that GMs have open, if it is not in play."""
    scene = open_scene(snapshot, ONLOOKERS[True])
    return scene if scene and scene.id not in in_play(snapshot) else None


def map_is_open(snapshot: Snapshot) -> bool:
    return open_scene(snapshot, ONLOOKERS[True]) is not None


def stand(change: Change, token: Token) -> None:
    """Make this token where its character is."""
    for each in tokens_of(change.snapshot, token.character):
        change.save(each, apart=each.id == token.id and each.scene != stage_of(change.snapshot).live)
