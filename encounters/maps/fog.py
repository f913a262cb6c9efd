"""Revealing and covering by hand, and keeping what the party has seen."""

import numpy as np

from encounters.maps.fields import Line
from encounters.maps.geometry.squares import from_runs, to_runs
from encounters.maps.layout import exploration_of, live_scene
from encounters.maps.models import Scene
from encounters.maps.vision import vision
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.messages import Id


def explore(change: Change) -> None:
    """Add what the party sees now to the explored ground. Whatever may change its sight begins with this."""
    scene = live_scene(change.snapshot)
    if scene and scene.fog == Scene.Fog.SIGHT:
        known = vision(change.snapshot, scene.id).known
        change.save(exploration_of(change.snapshot, scene.id), explored=to_runs(known))


@command("gm", ruling=True)
def paint_fog(change: Change, scene: Id, revealed: bool, box: Line | None = None) -> None:
    """Reveal or cover a box of squares, or with no box the whole scene. Covered ground is also forgotten."""
    explore(change)
    painted = change.snapshot.get(Scene, scene)
    fog = exploration_of(change.snapshot, scene)
    left, top, right, bottom = (max(int(edge), 0) for edge in box or (0, 0, painted.columns, painted.rows))
    shown = from_runs(fog.revealed, painted.shape)
    explored = from_runs(fog.explored, painted.shape)
    if painted.fog == Scene.Fog.OFF:
        if revealed:
            return
        change.save(painted, fog=Scene.Fog.MANUAL.value)
        shown = np.ones_like(shown)
    shown[top:bottom, left:right] = revealed
    explored[top:bottom, left:right] = False
    change.save(fog, revealed=to_runs(shown), explored=to_runs(explored))


@command("gm", ruling=True)
def set_fog(change: Change, scene: Id, fog: Scene.Fog) -> None:
    explore(change)
    change.save(change.snapshot.get(Scene, scene), fog=fog.value)
