"""How bright each cell of a scene is."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from characters.models import Character, GearRow
from characters.state import figures
from encounters.maps.geometry.cells import every_cell
from encounters.maps.geometry.light_levels import DARK, DIM, LEVELS, LIT, Levels, level_at
from encounters.maps.geometry.line_of_sight import clear
from encounters.maps.geometry.plane import Point, points
from encounters.maps.geometry.squares import Mask
from encounters.maps.layout import Outlook, barriers, lying_on, tokens_on
from encounters.maps.limits import WIDEST_LIGHT
from encounters.maps.models import Door, Light, Scene
from encounters.maps.whereabouts import PLACES, characters_on
from rules.engine.effects.in_force import by_word
from rules.engine.light import Senses, senses
from rules.engine.offers import Brightness
from tabletop.campaigns.snapshot import Snapshot, derived

LIGHTING = (*PLACES, Door, Light, GearRow)
PLAIN = Senses()


class Source(NamedTuple):
    outlook: Outlook
    radius: float  # in squares


class Lighting:
    """One is kept for as long as the light stays the same, so two are equal only if they are one."""

    def __init__(self, levels: Levels, lights: Sequence[Source], shadows: Sequence[Source] = ()) -> None:
        self.levels, self.lights, self.shadows = levels, lights, shadows
        self.even = bool(levels.min() >= LIT)

    @cached_property
    def visible(self) -> Mask:
        return np.broadcast_to(True, self.levels.shape) if self.even else self.levels > DARK

    @cached_property
    def lit(self) -> Mask:
        return self.visible if self.even else self.levels >= LIT


@derived(Character, GearRow)
def unusual_senses(snapshot: Snapshot) -> Mapping[str, Senses]:
    cast = figures(snapshot).values()
    return {each.id: found for each in cast if by_word(each) and (found := senses(each)) != PLAIN}


def _shone_on(levels: Levels, lights: list[Source]) -> Levels:
    levels = levels.copy()
    for outlook, radius in lights:
        for level, (box, cells) in ((DIM, outlook.within(2 * radius)), (LIT, outlook.within(radius))):
            np.maximum(levels[box], cells.view(np.uint8) * np.uint8(level), out=levels[box])
    return levels


@derived(Scene, Door, Light)
def _without_characters(snapshot: Snapshot, scene_id: str) -> Lighting:
    walls = barriers(snapshot, scene_id)
    levels = np.broadcast_to(
        np.uint8(LEVELS.index(walls.scene.lighting)), every_cell(walls.scene.shape).shape
    )
    lights = () if walls.scene.lighting == Scene.Lighting.BRIGHT else lying_on(snapshot, Light, scene_id)
    sources = [
        Source(walls.view(each.id, each.at, 2 * each.radius), each.radius) for each in lights if each.radius
    ]
    return Lighting(_shone_on(levels, sources) if sources else levels, sources)


def _props(snapshot: Snapshot, scene_id: str) -> list[Source]:
    walls = barriers(snapshot, scene_id)
    lit = (each for each in tokens_on(snapshot, scene_id).values() if each.light and not each.hidden)
    return [Source(walls.view(each.id, each.at, 2 * each.light), each.light) for each in lit]


def standing_light(snapshot: Snapshot, scene_id: str) -> Levels | None:
    """Without what any character sheds. None for a bright scene."""
    if snapshot.get(Scene, scene_id).lighting == Scene.Lighting.BRIGHT:
        return None
    levels, props = _without_characters(snapshot, scene_id).levels, _props(snapshot, scene_id)
    return _shone_on(levels, props) if props else levels


@derived(*LIGHTING)
def lighting(snapshot: Snapshot, scene_id: str) -> Lighting:
    """Someone hidden sheds nothing, since it would show. Someone not yet met does, round the corner."""
    walls, fixed = barriers(snapshot, scene_id), _without_characters(snapshot, scene_id)
    cast, here, scene = snapshot.of(Character), characters_on(snapshot, scene_id), walls.scene
    lights, shadows = list[Source](), list[Source]()
    for key, found in unusual_senses(snapshot).items():
        if key in here and not cast[key].hidden:
            for sources, radius in ((lights, found.light * (not fixed.even)), (shadows, found.darkness)):
                if radius:
                    sources.append(
                        Source(walls.view(key, here[key].at), min(radius / scene.scale, WIDEST_LIGHT))
                    )
    lights += () if fixed.even else _props(snapshot, scene_id)

    def work_out() -> Lighting:
        levels = _shone_on(fixed.levels, lights)
        for outlook, radius in shadows:
            box, cells = outlook.within(radius)
            levels[box][cells] = DARK
        return Lighting(levels, (*fixed.lights, *lights), shadows)

    return walls.walls.kept("lighting", (fixed, lights, shadows), work_out) if lights or shadows else fixed


def brightness(snapshot: Snapshot, scene_id: str, spot: Point) -> Brightness:
    """For the rules, which also count a light's faint edge, out to four times its radius."""
    light, walls = lighting(snapshot, scene_id), barriers(snapshot, scene_id).opaque

    def within(sources: Sequence[Source], times: int) -> bool:
        near = [each.fan.eye for each, radius in sources if math.dist(each.fan.eye, spot) <= times * radius]
        return bool(near and clear(spot, points(near), walls).any())

    level = level_at(light.levels, spot)
    return "faint" if level == "dark" and within(light.lights, 4) and not within(light.shadows, 1) else level
