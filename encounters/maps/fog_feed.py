"""Fog and light as the browser gets them: run lengths of cells."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from encounters.maps.geometry.cells import FINE, with_walls
from encounters.maps.geometry.plane import Indices, Points, Segments, segments
from encounters.maps.geometry.squares import Mask, Shape, beside, cut_at_grid, holds, to_runs
from encounters.maps.layout import Walls, barriers, doors_on
from encounters.maps.models import Scene
from encounters.maps.vision import BASIS, known, vision
from encounters.maps.wall_blocks import block_of, in_blocks
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import Viewer

Thing = dict[str, Any]

BAND = 4 * FINE  # rows of cells. Known ground goes in bands, so that a step sends only those that it changes


def in_sight(snapshot: Snapshot, scene_id: str, viewer: Viewer) -> Thing:
    """The cells that are seen now, and unless all is light, those that are well lit."""
    sight, walls = vision(snapshot, scene_id, viewer), barriers(snapshot, scene_id)

    def work_out() -> Thing:
        fringe, light = walls.fringe(), sight.light
        thing = {"seen": to_runs(with_walls(sight.seen, fringe))}
        lit = light.lit if viewer.gm else light.lit & sight.seen
        if not (light.even or (not viewer.gm and np.array_equal(lit, sight.seen))):
            thing["lit"] = to_runs(with_walls(lit, fringe))
        return thing

    return walls.walls.kept(("in sight", viewer), sight, work_out)


@derived(*BASIS)
def ground_shown(snapshot: Snapshot, scene_id: str) -> Mask:
    """The cells of a picture that players may have."""
    return with_walls(known(snapshot, scene_id), barriers(snapshot, scene_id).fringe())


def _in_pieces(lines: Segments, shape: Shape) -> tuple[Segments, Indices, Points, Points]:
    """With each piece's block, and a spot on either side of it."""
    # Each from its lesser end, so that nothing tells a secret door from the wall around it.
    x1, y1, x2, y2 = lines.T
    backwards = (x2 < x1) | ((x2 == x1) & (y2 < y1))
    pieces = cut_at_grid(np.where(backwards[:, None], lines[:, [2, 3, 0, 1]], lines), shape)[0]
    one_side, other_side = np.split(beside(pieces * FINE, 0.9), 2)
    return pieces, block_of(pieces), one_side, other_side


class WallsKnown:
    """A scene's walls in pieces a square long at most, and in blocks. A step sends only the blocks that it changes."""

    def __init__(self, walls: Walls, secret: list[list[float]], shape: Shape) -> None:
        shares = [*walls.in_shares(_in_pieces), _in_pieces(segments(secret), shape)]
        self.pieces, self.blocks, *self.sides = map(np.concatenate, zip(*shares, strict=True))
        self.last: tuple[object, Mask, dict[str, Thing]] = (None, np.zeros(len(self.pieces), np.bool_), {})

    def things(self, cells: Mask) -> Mapping[str, Thing]:
        cells_before, before, things = self.last
        if cells is cells_before:
            return things
        now = holds(cells, self.sides[0]) | holds(cells, self.sides[1])
        if len(changed := np.unique(self.blocks[now != before])):
            stale = {f"walls {block}" for block in changed.tolist()}
            # Sorted, so that a secret door does not come last.
            lines = np.unique(self.pieces[now & np.isin(self.blocks, changed)], axis=0)
            things = {key: thing for key, thing in things.items() if key not in stale} | in_blocks(lines)
        self.last = (cells, now, things)
        return things


@derived(*BASIS)
def known_ground(snapshot: Snapshot, scene_id: str) -> Mapping[str, Thing]:
    kept = barriers(snapshot, scene_id).walls.kept
    shown = ground_shown(snapshot, scene_id)
    bits, things = np.packbits(shown, axis=1), {}
    for top in range(0, len(shown), BAND):
        band = kept(("band", top), bits[top : top + BAND].tobytes(), partial(_band, shown, top))
        if band["known"]:
            things[f"ground {top}"] = band
    return things


@derived(*BASIS)
def known_walls(snapshot: Snapshot, scene_id: str) -> Mapping[str, Thing]:
    """A picture shows its own walls, so players have no need of the lines."""
    scene, walls = snapshot.get(Scene, scene_id), barriers(snapshot, scene_id).walls
    secret = [door.line for door in doors_on(snapshot, scene_id) if door.unfound]
    if scene.picture or not (scene.walls or secret):
        return {}
    pieces = walls.kept("pieces", secret, lambda: WallsKnown(walls, secret, scene.shape))
    return pieces.things(known(snapshot, scene_id))


def _band(shown: Mask, top: int) -> Thing:
    return {"kind": "ground", "top": top, "known": to_runs(shown[top : top + BAND])}
