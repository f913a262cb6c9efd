"""A scene's pieces gathered from a snapshot, and remembered until one of them changes."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from encounters.maps.geometry.cells import Patch, along, from_stored
from encounters.maps.geometry.line_of_sight import Fan, fan
from encounters.maps.geometry.plane import Indices, Point, Points, Segments, gaps, segments
from encounters.maps.geometry.squares import Mask, Shape
from encounters.maps.models import AtASpot, Door, Exploration, OnScene, Scene, Stage, Stairs, Token
from encounters.maps.wall_blocks import block_of
from tabletop.campaigns.snapshot import Snapshot, derived

T = TypeVar("T")
P = TypeVar("P", bound=OnScene)

EMPTY_STAGE = Stage()
CROWD = 200  # points
MANY_WALLS, SHARES = 500, 31


def stage_of(snapshot: Snapshot) -> Stage:
    return next(iter(snapshot.of(Stage).values()), EMPTY_STAGE)


def lying_on(snapshot: Snapshot, kind: type[P], scene_id: str) -> list[P]:
    return [each for each in snapshot.of(kind).values() if each.scene == scene_id]


def all_lying_on(snapshot: Snapshot, scene_id: str) -> list[list[OnScene]]:
    """Kind by kind."""
    return [lying_on(snapshot, kind, scene_id) for kind in snapshot.pieces if issubclass(kind, OnScene)]


def loose_ends(snapshot: Snapshot) -> list[OnScene]:
    """What lies on a scene that is gone, and stairs whose other end is."""
    lying = (
        each for kind in snapshot.pieces if issubclass(kind, OnScene) for each in snapshot.of(kind).values()
    )
    ends = snapshot.of(Stairs)
    return [each for each in lying if each.scene not in snapshot.of(Scene)] + [
        each for each in ends.values() if each.twin not in ends
    ]


def at_spots_on(snapshot: Snapshot, scene_id: str) -> list[AtASpot]:
    return [
        each for pieces in all_lying_on(snapshot, scene_id) for each in pieces if isinstance(each, AtASpot)
    ]


def exploration_of(snapshot: Snapshot, scene_id: str) -> Exploration:
    return lying_on(snapshot, Exploration, scene_id)[0]


def fog_of(snapshot: Snapshot, scene_id: str) -> tuple[Mask, Mask]:
    """The cells that are revealed, and those that are explored. They are shared, so copy one to change it."""
    fog, shape = exploration_of(snapshot, scene_id), snapshot.get(Scene, scene_id).shape
    kept = walls_of(snapshot, scene_id).kept
    return (
        kept("revealed", fog.revealed, lambda: from_stored(fog.revealed, shape)),
        kept("explored", fog.explored, lambda: from_stored(fog.explored, shape)),
    )


@derived(Token)
def tokens_on(snapshot: Snapshot, scene_id: str) -> Mapping[str, Token]:
    return {key: token for key, token in snapshot.of(Token).items() if token.scene == scene_id}


def tokens_of(snapshot: Snapshot, character: str) -> list[Token]:
    """On every scene. A deleted character's tokens stay, unseen, for undo to bring back."""
    return [each for each in snapshot.of(Token).values() if character and each.character == character]


@derived(Door)
def doors_on(snapshot: Snapshot, scene_id: str) -> list[Door]:
    return lying_on(snapshot, Door, scene_id)


class Store:
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def kept(self, key: Hashable, basis: object, work_out: Callable[[], T]) -> T:
        """One value is kept for each key, for as long as its `basis` stays equal."""
        if (known := self._kept.get(key)) is None or known[0] != basis:
            known = self._kept[key] = (basis, work_out())
        value: T = known[1]
        return value


class Walls(Store):
    """A scene's walls, with what has been worked out among them. A step changes little, so most of that stays good."""

    def __init__(self, scene: Scene, lasting: Store) -> None:
        super().__init__()
        self.lines, self._shape, self._lasting = segments(scene.walls), scene.shape, lasting

    def outlook(self, whose: Hashable, eye: Point, reach: float, opaque: Segments) -> "Outlook":
        """The last one is still good if all that has changed lies further off than it sees."""
        last: list[tuple[Outlook, Segments]] = self._lasting.kept(whose, (eye, reach, self._shape), list)
        for outlook, before in last[:]:
            far = np.hypot(*outlook.fan.corners.T).max() + 1
            if np.array_equal(*(each[gaps(eye, each) <= far] for each in _once_they_differ(before, opaque))):
                break
        else:
            outlook = Outlook(fan(eye, opaque, reach), self._shape)
        last[:] = [(outlook, opaque)]
        return outlook

    def in_shares(self, work_out: Callable[[Segments, Shape], T]) -> list[T]:
        """For what is worked out wall by wall. After an edit, only the shares that it touched are done again."""
        return [
            self._lasting.kept(
                (work_out, share), (lines.tobytes(), self._shape), partial(work_out, lines, self._shape)
            )
            for share, lines in enumerate(self._shares)
        ]

    @cached_property
    def _shares(self) -> list[Segments]:
        count = SHARES if len(self.lines) > MANY_WALLS else 1
        shares = (block_of(self.lines) % count).astype(np.uint8)
        ends = np.bincount(shares, minlength=count).cumsum()
        return np.split(self.lines[np.argsort(shares, kind="stable")], ends[:-1])


def _once_they_differ(one: Segments, other: Segments) -> tuple[Segments, Segments]:
    """New walls, and doors, are at the end."""
    same = np.append(one[: len(other)] != other[: len(one)], True).argmax() // 4
    return one[same:], other[same:]


@derived()
def _outlasting_edits(snapshot: Snapshot, scene_id: str) -> Store:
    return Store()


@derived(Scene)
def walls_of(snapshot: Snapshot, scene_id: str) -> Walls:
    return Walls(snapshot.get(Scene, scene_id), _outlasting_edits(snapshot, scene_id))


def _cells_along(lines: Segments, shape: Shape) -> Indices:
    return np.flatnonzero(along(lines, shape))


class Outlook:
    """What an eye or a light has a free line to."""

    def __init__(self, fan: Fan, shape: Shape) -> None:
        self.fan, self.patch = fan, fan.cells(shape)
        self.within: Callable[[float], Patch] = lru_cache(4)(partial(self.patch.within, fan.eye))
        self._held = (np.empty((0, 2)), np.empty(0, dtype=np.bool_))

    def holds(self, spots: Points) -> Mask:
        """A crowd is asked about again whenever one of it moves, so only those that have are tested afresh."""
        if len(spots) < CROWD:
            return self.fan.holds(spots)
        before, held = self._held
        if before.shape != spots.shape:
            held = self.fan.holds(spots)
        elif before is not spots:
            held, moved = held.copy(), np.flatnonzero(before != spots) // 2
            held[moved] = self.fan.holds(spots[moved])
        self._held = spots, held
        return held


class Barriers(NamedTuple):
    scene: Scene
    walls: Walls
    doorways: Segments  # every door, open or shut
    shut: Segments  # the doors that stop sight
    opaque: Segments  # those and the walls
    solid: Segments  # a closed window stops a body but not an eye

    def view(self, whose: Hashable, eye: Point, reach: float = 0) -> Outlook:
        """A door beyond `reach`, if there is one, can swing without changing it."""

        def work_out() -> Outlook:
            return self.walls.outlook(whose, eye, reach or sum(self.scene.shape), self.opaque)

        doors = self.shut[gaps(eye, self.shut) <= reach] if reach else self.shut
        return self.walls.kept(whose, (eye, reach, doors.tobytes()), work_out)

    def fringe(self) -> Mask:
        """The cells on which a wall or a door is drawn. An open one counts too, or its swinging would show."""

        def work_out() -> Mask:
            cells = along(self.doorways, self.scene.shape)
            cells.put(np.concatenate(self.walls.in_shares(_cells_along)), True)
            return cells

        return self.walls.kept("fringe", self.doorways.tobytes(), work_out)


@derived(Scene, Door)
def barriers(snapshot: Snapshot, scene_id: str) -> Barriers:
    walls, closed = (
        walls_of(snapshot, scene_id),
        [door for door in doors_on(snapshot, scene_id) if not door.open],
    )
    shut = segments([door.line for door in closed if door.sort != Door.Sort.WINDOW])
    windows = segments([door.line for door in closed if door.sort == Door.Sort.WINDOW])
    opaque = np.concatenate((walls.lines, shut))
    doorways = segments([door.line for door in doors_on(snapshot, scene_id) if door.sort != Door.Sort.WINDOW])
    return Barriers(
        snapshot.get(Scene, scene_id), walls, doorways, shut, opaque, np.concatenate((opaque, windows))
    )
