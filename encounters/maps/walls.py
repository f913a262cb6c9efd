"""Walls, doors and windows."""

from typing import Annotated, Literal

from pydantic import Field

from characters.models import Character
from encounters.actions import hindrance, run_errand
from encounters.maps.fields import Line, Spot
from encounters.maps.geometry.laying import lay
from encounters.maps.geometry.openings import ON_THE_LINE, doorway_at, set_into
from encounters.maps.geometry.plane import Point, gaps, segments
from encounters.maps.layout import doors_on
from encounters.maps.limits import MOST_CORNERS, MOST_DOORS, MOST_WALLS
from encounters.maps.models import Door, Scene
from encounters.maps.vision import doors_in_view
from encounters.maps.whereabouts import characters_on, scenes_open_to
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.snapshot import missing
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer

ARMS_LENGTH = 1.1  # squares from a token's edge to a door that it can work


@command("build", "gm", ruling="Building a wall or door")
def build(change: Change, scene: Id, sort: Literal["wall", "door", "secret", "window"], line: Line) -> None:
    """Add a wall, or a door or window, which takes the place of any wall along it."""
    if line[:2] == line[2:]:
        raise Refusal("Drag from one end of it to the other.")
    if sort == "wall":
        change.label = "Building a wall"
        build_walls(change, scene, [line[:2], line[2:]])
    else:
        _set_door(change, change.snapshot.get(Scene, scene), Door.Sort(sort), line[:2], line[2:])


@command("build_walls", "gm", ruling="Building walls")
def build_walls(
    change: Change, scene: Id, corners: Annotated[list[Spot], Field(min_length=2, max_length=MOST_CORNERS)]
) -> None:
    """From corner to corner, wherever there is no wall or door yet. A room ends on its first corner."""
    site = change.snapshot.get(Scene, scene)
    doors = [door.line for door in doors_on(change.snapshot, scene)]
    _save_walls(change, site, lay(site.walls, doors, corners))


@command("build_door", "gm", ruling="Building a door")
def build_door(change: Change, scene: Id, at: Spot, sort: Door.Sort = Door.Sort.DOOR) -> None:
    """Make a door or window of the wall at a spot, or of the door that is there."""
    site, doors = change.snapshot.get(Scene, scene), doors_on(change.snapshot, scene)
    there = (door.line for door in doors if gaps(at, segments([door.line]))[0] <= ON_THE_LINE)
    if not (line := next(there, None) or doorway_at(site.walls, at, grid=site.grid and not site.hexes)):
        raise Refusal("Tap a wall to put it in.")
    _set_door(change, site, sort, (line[0], line[1]), (line[2], line[3]))


def _set_door(change: Change, site: Scene, sort: Door.Sort, start: Point, end: Point) -> None:
    change.label = f"Building a {sort.label.lower()}"
    opening, walls = set_into(site.walls, start, end)
    doors, same = doors_on(change.snapshot, site.id), ([*start, *end], [*end, *start], opening)
    if old := next((door for door in doors if door.line in same), None):
        change.save(old, sort=sort.value)
        return
    if len(doors) >= MOST_DOORS:
        raise Refusal(f"A scene can have {MOST_DOORS:,} doors and windows.")
    change.create(Door(scene=site.id, sort=sort.value, line=opening))
    _save_walls(change, site, walls)


def _save_walls(change: Change, site: Scene, walls: list[list[float]]) -> None:
    if len(walls) > MOST_WALLS:
        raise Refusal(f"A scene can have {MOST_WALLS:,} wall segments.")
    change.save(site, walls=walls)


@command("demolish", "gm", ruling="Removing a wall or door")
def demolish(change: Change, scene: Id, line: Line) -> None:
    """Remove the wall, door or window that has these ends."""
    site = change.snapshot.get(Scene, scene)
    gone = list(line)
    change.save(site, walls=[wall for wall in site.walls if wall != gone])
    change.delete(*(door for door in doors_on(change.snapshot, scene) if door.line == gone))


@command("move_corner", "gm", ruling="Moving a corner")
def move_corner(change: Change, scene: Id, corner: Spot, to: Spot) -> None:
    """Move every end of a wall or door that lies at `corner`. What shrinks to a point is removed."""

    def moved(line: list[float]) -> list[float]:
        return [value for end in (line[:2], line[2:]) for value in (to if tuple(end) == corner else end)]

    site = change.snapshot.get(Scene, scene)
    walls, (x, y) = [], corner
    for wall in site.walls:
        if not ((wall[0] == x and wall[1] == y) or (wall[2] == x and wall[3] == y)):
            walls.append(wall)
        elif (line := moved(wall))[:2] != line[2:]:
            walls.append(line)
    change.save(site, walls=walls)
    for door in doors_on(change.snapshot, scene):
        if (line := moved(door.line))[:2] == line[2:]:
            change.delete(door)
        else:
            change.save(door, line=line)


@command("lock_door", "gm", ruling="Locking or unlocking a door")
def lock_door(change: Change, door: Id, locked: bool) -> None:
    found = change.snapshot.get(Door, door)
    change.save(found, locked=locked, **found.swung(open=found.open and not locked))


@command("swing_door", "player", ruling="Working a door")
def swing_door(change: Change, door: Id, open: bool) -> None:
    found = change.snapshot.get(Door, door)
    words = f"{'opens' if open else 'shuts'} a {'window' if found.sort == Door.Sort.WINDOW else 'door'}"
    change.label = f"The GM {words}"
    if not change.seat.is_gm:
        who = _at_the_door(change, found)
        change.label = f"{who.name} {words}"
        if found.open == open or not run_errand(change, who, words):
            return
    change.save(found, locked=found.locked and not open, **found.swung(open=open))


def _at_the_door(change: Change, door: Door) -> Character:
    """The player's character who is next to a door, and of several, one who can act."""
    snapshot = change.snapshot
    viewer = Viewer.of(change.seat)
    if door.scene not in scenes_open_to(snapshot, viewer) or door not in doors_in_view(
        snapshot, door.scene, viewer
    ):
        raise missing(Door)
    cast = snapshot.of(Character)
    beside = [
        cast[key]
        for key, token in characters_on(snapshot, door.scene).items()
        if cast[key].owner == change.seat.id
        and gaps(token.at, segments([door.line]))[0] <= token.size / 2 + ARMS_LENGTH
    ]
    if not beside:
        raise Refusal("Move next to it first.")
    who = min(beside, key=lambda each: hindrance(snapshot, each.id))
    if door.locked:
        raise Refusal(hindrance(snapshot, who.id) or "It is locked.")
    return who
