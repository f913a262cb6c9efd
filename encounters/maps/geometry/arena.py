"""A scene's geometry as the tactics ask for it. A simulation asks the same things thousands of times, so answers are kept."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from encounters.maps.geometry.lattices import grid_of
from encounters.maps.geometry.line_of_sight import clear, fan
from encounters.maps.geometry.measuring import Field, Figure, adjacent
from encounters.maps.geometry.paths import Paths
from encounters.maps.geometry.plane import HAIR, Point, Segments, gaps, points, segments
from encounters.maps.geometry.remembering import remembering
from encounters.maps.geometry.squares import Shape
from encounters.maps.geometry.walking import ELBOW_ROOM, Floor
from rules.engine.offers import Ground
from rules.engine.tactics.battle import Stance, Stop

KEPT = 50_000  # answers of one kind
BUCKET = 8  # squares across the patches by which doors are found
LARGEST_SURVEY = 40_000  # places
SURVEYS = 2_000


class Layout(NamedTuple):
    """A door that is locked, or secret and shut, is among the walls."""

    lattice: tuple[bool, str, Shape]  # the arguments of `grid_of`
    scale: float
    walls: Segments
    windows: Segments  # shut ones
    doors: Sequence[Sequence[float]]


class SceneArena:
    """See `rules.engine.tactics.battle.Arena`. One that `surveys` spends memory to answer a simulation sooner."""

    def __init__(self, layout: Layout, *, surveys: bool = False) -> None:
        self.layout, self.surveys = layout, surveys
        self.grid, self.scale = grid_of(*layout.lattice), layout.scale
        self._solid = np.concatenate((layout.walls, layout.windows))
        self._buckets: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for number, (x1, y1, x2, y2) in enumerate(layout.doors):
            for bucket in _buckets((x1, y1), (x2, y2)):
                self._buckets[bucket].append(number)
        keep = remembering(KEPT)
        self.distance, self.beside, self._crossed = (
            keep(self._distance),
            keep(self._beside),
            keep(self._doors_across),
        )
        self._near, self._path, self._foothold = (
            keep(self._within_reach),
            keep(self._find_path),
            keep(self._first_place),
        )
        self._shoved, self._walls_near = keep(self._push), remembering(SURVEYS)(self._solid_near)
        self._footing, self._survey = keep(self._stand_on), remembering(SURVEYS)(self._in_sight_of)

    @cached_property
    def _paths(self) -> Paths:
        return Paths(Floor(self.grid.everywhere, self._solid, self.grid))

    def _distance(self, one: Point, other: Point) -> float:
        return round(self.grid.distance(one, other) * self.scale, 2)

    def lines(self, eye: Point, spots: Sequence[Point], shut: Set[int]) -> list[bool]:
        if not len(self.layout.walls):
            free = [True] * len(spots)
        elif self.surveys and self._middles.issuperset(spots):
            free = [*map(self._survey(eye).__contains__, spots)]
        else:
            free = clear(eye, points(spots), self.layout.walls).tolist()
        if not shut:
            return free
        return [
            line and shut.isdisjoint(self._crossed(eye, spot)) for spot, line in zip(spots, free, strict=True)
        ]

    @cached_property
    def _middles(self) -> frozenset[Point]:
        """Those that a survey answers for. A great map's would be too many to keep for each eye."""
        return frozenset(self._paths.middles if len(self._paths.middles) <= LARGEST_SURVEY else ())

    def _in_sight_of(self, eye: Point) -> frozenset[Point]:
        sight = fan(eye, self.layout.walls, sum(self.grid.shape))
        near = np.flatnonzero((abs(self._paths.spots - eye) <= abs(sight.corners).max(axis=0)).all(axis=1))
        return frozenset(
            map(self._paths.middles.__getitem__, near[sight.holds(self._paths.spots[near])].tolist())
        )

    def _doors_across(self, one: Point, other: Point) -> tuple[int, ...]:
        near = {number for bucket in _buckets(one, other) for number in self._buckets.get(bucket, ())}
        return tuple(each for each in sorted(near) if _meets(one, other, self.layout.doors[each]))

    def touch(self, one: Stance, other: Stance, shut: Set[int]) -> bool:
        return self._near(one, other) and shut.isdisjoint(self._crossed(one.at, other.at))

    def _within_reach(self, one: Stance, other: Stance) -> bool:
        return (
            adjacent(self.grid, Figure(*one), Figure(*other))
            # Either way, since someone who stands on a wall sees past it, and cannot be seen.
            and any(
                self.lines(eye.at, [seen.at], frozenset())[0] for eye, seen in ((other, one), (one, other))
            )
            and not any(_meets(one.at, other.at, each) for each in self.layout.windows.tolist())
        )

    def _beside(self, other: Stance, size: float) -> list[Point]:
        rows, columns = self.grid.window(other.at, (other.size + size) / 2 + 1)
        down, across = np.nonzero(self.grid.everywhere[rows, columns])
        places = ((down + rows.start) * self._paths.columns + across + columns.start).tolist()
        spots = [*dict.fromkeys(self._footing(each, size) for each in places if self._paths.neighbours(each))]
        return [each for each in spots if each != other.at and self._near(Stance(each, size), other)]

    def _stand_on(self, place: int, size: float) -> Point:
        """A large figure stands on whole squares, if it can get there from the place's middle."""
        middle = self._paths.middle(place)
        if size < 1.5:
            return middle
        snapped = next(iter(self.grid.spots_near(middle, size)), middle)
        barriers = np.concatenate((self._solid, segments(self.layout.doors)))
        fits = (gaps(snapped, barriers) >= ELBOW_ROOM).all() and clear(middle, points([snapped]), barriers)[0]
        return snapped if fits else middle

    def _first_place(self, spot: Point, size: float) -> int:
        """The nearest place on the same side of any wall or door."""
        paths = self._paths
        if math.dist(paths.middle(own := paths.place(spot)), spot) < 0.01 and paths.neighbours(own):
            return own
        around = ((spot[0] + dx, spot[1] + dy) for dx, dy in product((0, -0.9, 0.9), repeat=2))
        places = sorted(
            {paths.place(each) for each in around if self.grid.holds(each)},
            key=lambda each: (self._footing(each, size) != spot, math.dist(paths.middle(each), spot)),
        )
        barriers = np.concatenate((self._solid, segments(self.layout.doors)))
        free = clear(spot, points([paths.middle(each) for each in places]), barriers)
        return next(
            (each for each, line in zip(places, free, strict=True) if line and paths.neighbours(each)), own
        )

    def path(self, start: Stance, goal: Point) -> Sequence[Stop]:
        return self._path(start, goal)

    def _find_path(self, start: Stance, goal: Point) -> tuple[Stop, ...]:
        paths, first = self._paths, self._foothold(*start)
        if (places := paths.between(first, self._foothold(goal, start.size))) is None:
            return ()
        stops, last, extra = [], start.at, math.dist(start.at, paths.middle(first))
        for place, length in [(first, 0.0)] * (not places or extra > 0.01) + places:
            doors, last = self._crossed(last, middle := paths.middle(place)), middle
            if (spot := self._footing(place, start.size)) != start.at or doors:
                stops.append(Stop(spot, round((extra + length) * self.scale, 2), doors))
        return tuple(stops)

    def wander(self, start: Stance, squares: float, rng: Random) -> Point:
        rows, columns = self.grid.shape
        x, y = (
            rng.uniform(max(at - squares, 0.5), min(at + squares, side - 0.5))
            for at, side in zip(start.at, (columns, rows), strict=True)
        )
        return self._paths.middle(self._paths.place((x, y)))

    def _field(
        self, stances: Mapping[str, Stance], down: Collection[str], shut: Set[int], walls: Segments
    ) -> Field:
        figures = {key: Figure(at, size, key in down) for key, (at, size) in stances.items()}
        return Field(figures, walls, self.scale, self.grid, lambda eye, spots: self.lines(eye, spots, shut))

    def ground(
        self,
        stances: Mapping[str, Stance],
        down: Collection[str],
        shut: Set[int],
        actor: str,
        target: str,
    ) -> Ground:
        return self._field(stances, down, shut, self._solid).ground(actor, target)

    def pushed(
        self,
        stances: Mapping[str, Stance],
        down: Collection[str],
        shut: Set[int],
        who: str,
        by: str,
        far: float,
    ) -> Point:
        loser, reach = stances[who], far / self.scale + stances[who].size + 1
        others = (each for key, each in stances.items() if key not in (who, by) and key not in down)
        (x, y), (from_x, from_y) = loser.at, stances[by].at
        behind = (
            each for each in others if (each.at[0] - x) * (x - from_x) + (each.at[1] - y) * (y - from_y) >= 0
        )
        near = (each for each in behind if math.dist(each.at, loser.at) < reach + each.size / 2)
        return self._shoved((loser, stances[by], *near), frozenset(shut), far)

    def _push(self, stances: tuple[Stance, ...], shut: frozenset[int], far: float) -> Point:
        """The first is pushed by the second."""
        walls = np.concatenate(
            (self._walls_near(stances[0].at, far), segments([self.layout.doors[each] for each in shut]))
        )
        return self._field({str(at): each for at, each in enumerate(stances)}, (), shut, walls).pushed(
            "0", "1", far
        )

    def _solid_near(self, spot: Point, far: float) -> Segments:
        near: Segments = self._solid[gaps(spot, self._solid) <= far / self.scale + 2]
        return near


def _buckets(one: Point, other: Point) -> Iterator[tuple[int, int]]:
    across, down = (
        range(int(min(pair) // BUCKET), int(max(pair) // BUCKET) + 1) for pair in zip(one, other, strict=True)
    )
    return product(across, down)


def _meets(one: Point, other: Point, line: Sequence[float]) -> bool:
    (ax, ay), (bx, by), (cx, cy, dx, dy) = one, other, line
    if abs(turn := (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)) < HAIR:
        return False
    along, across = (
        ((cx - ax) * y - (cy - ay) * x) / turn for x, y in ((dx - cx, dy - cy), (bx - ax, by - ay))
    )
    return HAIR < along <= 1 + HAIR and -HAIR <= across <= 1 + HAIR
