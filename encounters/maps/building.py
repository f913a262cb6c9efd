"""Walls, doors and windows."""

from typing import Literal

from characters.models import Character
from encounters.maps.fields import Line, Spot
from encounters.maps.fog import explore
from encounters.maps.geometry.plane import gaps, segments
from encounters.maps.layout import characters_on, doors_on, on_the_table
from encounters.maps.limits import MOST_DOORS, MOST_WALLS
from encounters.maps.models import Door, Scene
from encounters.maps.vision import doors_in_view
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.messages import Id
from tabletop.campaigns.snapshot import missing

ARMS_LENGTH = 1.1  # squares from a token's edge to a door that it can work
ON_THE_LINE = 0.02


@command("gm", ruling=True)
def build(change: Change, scene: Id, sort: Literal["wall", "door", "secret", "window"], line: Line) -> None:
    """Add a wall, or a door or window, which takes the place of any wall along it."""
    explore(change)
    site = change.snapshot.get(Scene, scene)
    if line[:2] == line[2:]:
        raise Refusal("Drag from one end of it to the other.")
    if sort == "wall":
        walls = [*site.walls, list(line)]
    else:
        if len(doors_on(change.snapshot, scene)) >= MOST_DOORS:
            raise Refusal(f"A scene can have {MOST_DOORS:,} doors and windows.")
        change.create(Door(scene=scene, sort=sort, line=list(line)))
        walls = [piece for wall in site.walls for piece in _around(wall, line)]
    if len(walls) > MOST_WALLS:
        raise Refusal(f"A scene can have {MOST_WALLS:,} wall segments.")
    change.save(site, walls=walls)


def _around(wall: list[float], opening: Line) -> list[list[float]]:
    """What is left of a wall once an opening is cut along it."""
    x, y = wall[:2]
    dx, dy = wall[2] - x, wall[3] - y
    span = dx * dx + dy * dy
    ends = (opening[:2], opening[2:])
    if not span or any(((px - x) * dy - (py - y) * dx) ** 2 > ON_THE_LINE**2 * span for px, py in ends):
        return [wall]
    (first, near), (last, far) = sorted((((px - x) * dx + (py - y) * dy) / span, (px, py)) for px, py in ends)
    if last <= 0 or first >= 1:
        return [wall]
    return [[x, y, *near]] * (first > 0) + [[*far, *wall[2:]]] * (last < 1)


@command("gm", ruling=True)
def demolish(change: Change, scene: Id, line: Line) -> None:
    """Remove the wall, door or window that has these ends."""
    explore(change)
    site = change.snapshot.get(Scene, scene)
    change.save(site, walls=[wall for wall in site.walls if wall != list(line)])
    change.delete(*(door for door in doors_on(change.snapshot, scene) if door.line == list(line)))


@command("gm", ruling=True)
def move_corner(change: Change, scene: Id, corner: Spot, to: Spot) -> None:
    """Move every end of a wall or door that lies at `corner`. What shrinks to a point is removed."""

    def moved(line: list[float]) -> list[float]:
        return [value for end in (line[:2], line[2:]) for value in (to if tuple(end) == corner else end)]

    explore(change)
    site = change.snapshot.get(Scene, scene)
    change.save(site, walls=[wall for wall in map(moved, site.walls) if wall[:2] != wall[2:]])
    for door in doors_on(change.snapshot, scene):
        if (line := moved(door.line))[:2] == line[2:]:
            change.delete(door)
        else:
            change.save(door, line=line)


@command("gm", ruling=True)
def lock_door(change: Change, door: Id, locked: bool) -> None:
    explore(change)
    found = change.snapshot.get(Door, door)
    change.save(found, locked=locked, open=found.open and not locked)


@command("player", ruling=True)
def swing_door(change: Change, door: Id, open: bool) -> None:
    explore(change)
    found = change.snapshot.get(Door, door)
    if not change.seat.is_gm:
        snapshot = change.snapshot
        if not on_the_table(snapshot, found.scene) or found not in doors_in_view(snapshot, found.scene):
            raise missing(Door)
        cast, standing = snapshot.of(Character), characters_on(snapshot, found.scene).items()
        hands = [token for key, token in standing if cast[key].owner == change.seat.id]
        if not any(gaps(each.at, segments([found.line]))[0] <= each.size / 2 + ARMS_LENGTH for each in hands):
            raise Refusal("Move next to it first.")
        if found.locked:
            raise Refusal("It is locked.")
    change.save(found, open=open, locked=found.locked and not open)
