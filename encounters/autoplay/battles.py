"""A scene and its combatants as the tactics' `Battle`, and keeping up what each has last seen."""

from collections.abc import Iterable, Mapping

import numpy as np

from characters.models import Character
from encounters.autoplay.stored_battles import Light, frozen
from encounters.maps.geometry.arena import Layout, SceneArena
from encounters.maps.geometry.plane import segments
from encounters.maps.layout import doors_on, walls_of
from encounters.maps.lighting import standing_light
from encounters.maps.models import Door, Scene, Stage, Token
from encounters.maps.whereabouts import characters_on, elsewhere, in_play, scene_of, whereabouts
from encounters.models import Encounter, Memory
from encounters.state import running, state_of
from rules.engine.tactics.battle import BLANK, Battle, Mind, Stance
from rules.engine.tactics.turn import standing
from tabletop.campaigns.change import Change
from tabletop.campaigns.snapshot import Snapshot


def workable_doors(snapshot: Snapshot, scene: Scene) -> list[Door]:
    """In the order in which the arena numbers them. A creature leaves a secret door alone, since it is the GM's to show."""
    return [each for each in doors_on(snapshot, scene.id) if each.sort == Door.Sort.DOOR and not each.locked]


def _arena(snapshot: Snapshot, scene: Scene) -> SceneArena:
    walls, doors = walls_of(snapshot, scene.id), workable_doors(snapshot, scene)
    fixed = [
        each
        for each in doors_on(snapshot, scene.id)
        if not each.open and (each.locked or each.sort != Door.Sort.DOOR)
    ]
    barred, windows = (
        [each.line for each in fixed if (each.sort == Door.Sort.WINDOW) == glass] for glass in (False, True)
    )
    lines = [each.line for each in doors]

    def work_out() -> SceneArena:
        opaque = np.concatenate((walls.lines, segments(barred)))
        return SceneArena(
            Layout((scene.grid, scene.hexes, scene.shape), scene.scale, opaque, segments(windows), lines)
        )

    return walls.kept("arena", (barred, windows, lines), work_out)


def _memory(snapshot: Snapshot) -> Mapping[str, list[object]]:
    fight = running(snapshot)
    return next(
        (each.minds for each in snapshot.of(Memory).values() if fight and each.encounter == fight.id), {}
    )


def battle_on(snapshot: Snapshot, scene: Scene | None) -> Battle:
    """With no scene, it has only the tempers."""
    battle = Battle(tempers={key: each.temper for key, each in snapshot.of(Character).items() if each.temper})  # type: ignore[misc]
    if scene:
        battle.arena, battle.away = _arena(snapshot, scene), elsewhere(snapshot, scene.id)
        battle.stances = {
            key: Stance(each.at, each.size) for key, each in characters_on(snapshot, scene.id).items()
        }
        battle.shut = frozenset(
            at for at, each in enumerate(workable_doors(snapshot, scene)) if not each.open
        )
        battle.minds = {
            key: Mind(*frozen(mind)) for key, (on, mind) in _memory(snapshot).items() if on == scene.id
        }
        battle.light = None if (levels := standing_light(snapshot, scene.id)) is None else Light(levels)
        battle.kindle(state_of(snapshot).characters.values())
    return battle


def battle_for(snapshot: Snapshot, who: str) -> Battle:
    """Someone on a scene that the party has left can reach nobody on another."""
    battle, scenes = battle_on(snapshot, scene := scene_of(snapshot, who)), whereabouts(snapshot).scenes
    if scene is None and who in scenes and in_play(snapshot):
        battle.away = {key for key, on in scenes.items() if on != scenes[who]}
    return battle


def scene_of_the_fight(snapshot: Snapshot) -> Scene | None:
    """Where most of its combatants stand."""
    scenes = _by_scene(snapshot, (each.id for each in state_of(snapshot).combatants()))
    return max(scenes, key=lambda each: len(each[1]))[0] if scenes else None


def remember(change: Change, scene: Scene, minds: Mapping[str, Mind]) -> None:
    if (fight := running(change.snapshot)) is None:
        return
    had = _memory(change.snapshot)
    new = {key: [scene.id, _thawed(mind)] for key, mind in minds.items()}
    if (kept := {key: each for key, each in {**had, **new}.items() if key in fight.fight["seating"]}) != had:
        memory = next(iter(change.snapshot.of(Memory).values()), None) or change.create(Memory())
        change.save(memory, encounter=fight.id, minds=kept)


def post_here(change: Change, guards: Iterable[str]) -> None:
    """Out of a fight there is no need, since everyone's first post is where they join it."""
    for scene, here in _by_scene(change.snapshot, guards):
        battle = battle_on(change.snapshot, scene)
        remember(
            change,
            scene,
            {key: battle.minds.get(key, BLANK)._replace(post=battle.stances[key].at) for key in here},
        )


def _by_scene(snapshot: Snapshot, keys: Iterable[str]) -> list[tuple[Scene, list[str]]]:
    """Whoever stands on no scene is left out."""
    found: dict[str, tuple[Scene, list[str]]] = {}
    for key in keys:
        if scene := scene_of(snapshot, key):
            found.setdefault(scene.id, (scene, []))[1].append(key)
    return [*found.values()]


def _thawed(value: object) -> object:
    return [*map(_thawed, value)] if isinstance(value, tuple) else value


def keep_watch(change: Change) -> None:
    """It follows every command. Whoever has moved or joined is seen, and a door that swings may show anyone."""
    snapshot, kinds = change.snapshot, {kind for kind, _ in change.touched}
    watching = kinds & {Token, Door, Encounter, Stage} and snapshot.system.has_tactics
    if change.restoring or not (watching and (fight := running(snapshot))):
        return
    moved = {
        token.character
        for kind, key in change.touched
        if kind is Token and (token := snapshot.of(Token).get(key))
    }
    newcomers = set(fight.fight["seating"]) - _memory(snapshot).keys()
    arrived = (key for key in fight.fight["seating"] if Door in kinds or key in moved or key in newcomers)
    for scene, here in _by_scene(snapshot, arrived):
        battle, state = battle_on(snapshot, scene), state_of(snapshot)
        fighters = standing(snapshot.system, state)
        for who in state.named(here):
            battle.minds.setdefault(who.id, Mind(post=battle.stances[who.id].at))
            battle.look_around(who, (each for each in fighters if each.side != who.side))
        remember(change, scene, battle.minds)
