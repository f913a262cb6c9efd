"""Grids of hexes. Neighbours' middles are 1 apart, and the first hex fits the scene's top left corner.

Hexes in columns are hexes in rows with x and y swapped, so all is worked out along and across the lines of hexes.
A hex is named by its `line`, and by `q`, which counts along it from a start that slants half a hex a line.
"""

import math
from functools import cached_property

import numpy as np

from encounters.maps.geometry.cells import FINE
from encounters.maps.geometry.grids import SLIVER, Grid, Lengths, Window
from encounters.maps.geometry.plane import Indices, Point, Points, Segments, gaps
from encounters.maps.geometry.remembering import remembering
from encounters.maps.geometry.squares import Mask, Shape, cut_at_grid, holds

PITCH = 3**0.5 / 2  # from one line of hexes to the next
RADIUS = 3**-0.5  # from a hex's middle to its corners
MARGIN = 0.25  # a middle that is nearer the scene's edge is off it
BLUR = 0.01  # more than rounding moves a position
NUDGE = (0.004, 0.001)  # so that a tie always falls the same way


class Hexes(Grid):
    """A token of odd size stands on a hex's middle, and one of even size on a corner."""

    steps = (((1, 0), 1), ((0, 1), 1), ((1, -1), 1))
    # Along an edge, for the price of going round it. A straight corridor can have walls on every other line's middles.
    leaps = (((1, 1), 2), ((1, -2), 2), ((2, -1), 2))

    def __init__(self, shape: Shape, *, in_columns: bool) -> None:
        super().__init__(shape)
        self._way = -1 if in_columns else 1
        self._long, self._deep = self._turned((shape[1], shape[0]))
        lines = math.floor((self._deep - MARGIN - RADIUS) / PITCH) + 1
        # A mask has a border of hexes that are off the scene.
        self._first = (-(lines // 2) - 1, -1)
        self._mask_shape = (lines + 2, int(self._long) + lines // 2 + 2)
        self._roomy = remembering(2)(self._find_room)

    def _turned(self, point: Point) -> Point:
        return point if self._way == 1 else (point[1], point[0])

    def _named(self, point: Point) -> Point:
        along, across = self._turned(point)
        line = (across - RADIUS) / PITCH
        return along - 0.5 - line / 2, line

    def _hex(self, point: Point) -> tuple[int, int]:
        q, line = self._named(self._nudged(point))
        nearest = [round(q), round(line), round(-q - line)]
        errors = [abs(nearest[0] - q), abs(nearest[1] - line), abs(nearest[2] + q + line)]
        nearest[errors.index(max(errors))] -= sum(nearest)
        return nearest[0], nearest[1]

    def _nudged(self, point: Point) -> Point:
        dx, dy = self._turned(NUDGE)
        return point[0] + dx, point[1] + dy

    def _anchor(self, point: Point) -> Point:
        """What a point is measured from: the corner that it is on, or else the middle of its hex."""
        q, line = self._named(point)
        thirds = round(3 * q), round(3 * line)
        if (thirds[0] - thirds[1]) % 3 or max(abs(q - thirds[0] / 3), abs(line - thirds[1] / 3)) > BLUR:
            return self._hex(point)
        return thirds[0] / 3, thirds[1] / 3

    def snap(self, point: Point, size: float) -> Point:
        """A point on the scene stays on it, and one that is off it stays off."""
        return (self.spots_near(point, size) or self.spots_near(point, 1))[0] if self.holds(point) else point

    def brought_on(self, point: Point, size: float) -> Point:
        return self.snap(point if self.holds(point) else self._clamped(point), size)

    def spots_near(self, point: Point, size: float) -> list[Point]:
        (q, line), nudged = self._hex(point), self._nudged(point)
        around = (
            (q + dq + 0.5 + (line + dl) / 2, round(RADIUS + (line + dl) * PITCH + aside, 4))
            for dl in range(-2, 3)
            for dq in range(max(-2, -2 - dl), min(2, 2 - dl) + 1)
            for aside in ((0,) if max(round(size), 1) % 2 else (-RADIUS, RADIUS))
        )
        inside = (
            self._turned((along, across))
            for along, across in around
            if MARGIN <= along <= self._long - MARGIN and MARGIN <= across <= self._deep - MARGIN
        )
        return sorted(inside, key=lambda each: math.dist(each, nudged))

    def gathering(self, near: Point) -> Point:
        return self._clamped(near)  # its hex's middle may be beyond a wall

    def distance(self, one: Point, other: Point) -> float:
        return math.ceil(self.rings(one, other) - BLUR)

    def distances(self, start: Point, middles: Points) -> Lengths:
        q, line = (self.on_mask(middles) - 0.5 + self._first - self._anchor(start)).T
        far: Lengths = np.ceil((abs(q) + abs(line) + abs(q + line)) / 2 - BLUR).clip(0)
        return far

    def rings(self, one: Point, other: Point) -> float:
        (q1, line1), (q2, line2) = self._anchor(one), self._anchor(other)
        return max(abs(q2 - q1), abs(line2 - line1), abs(q2 - q1 + line2 - line1))

    def length(self, dx: float, dy: float) -> float:
        along, across = self._turned((abs(dx), abs(dy)))
        return max(across / PITCH, along + across / PITCH / 2)

    @cached_property
    def everywhere(self) -> Mask:
        along, across = self.middles(*np.indices(self._mask_shape).reshape(2, -1))[:, :: self._way].T
        inside: Mask = (abs(along - self._long / 2) <= self._long / 2 - MARGIN) & (
            abs(across - self._deep / 2) <= self._deep / 2 - MARGIN
        )
        return inside.reshape(self._mask_shape)

    def on_mask(self, spots: Points) -> Points:
        along, across = spots[:, :: self._way].T
        line = (across - RADIUS) / PITCH
        return np.column_stack((along - line / 2 - self._first[0], line + 0.5 - self._first[1]))

    def _on_plane(self, spots: Points) -> Points:
        q, line = (spots - 0.5 + self._first).T
        return np.column_stack((q + 0.5 + line / 2, RADIUS + line * PITCH))[:, :: self._way]

    def place_of(self, point: Point) -> tuple[int, int]:
        q, line = self._hex(point)
        place = line - self._first[1], q - self._first[0]
        return place if self.everywhere[place] else self.place_of(self.snap(point, 1))

    def middles(self, rows: Indices, columns: Indices) -> Points:
        return self._on_plane(super().middles(rows, columns)).round(4)

    def window(self, start: Point, most: float) -> Window:
        q, line = self._anchor(start)
        return super().window((q + 0.5 - self._first[0], line + 0.5 - self._first[1]), most)

    @cached_property
    def _cells(self) -> tuple[Indices, Indices]:
        """Each hex's middle is on the edge between two cells of fog."""
        middles = self.middles(*np.nonzero(self.everywhere))
        before, after = (
            np.floor((middles + self._turned((side, 0))) * FINE).astype(np.intp) @ (1, self.shape[1] * FINE)
            for side in (-BLUR, BLUR)
        )
        return before, after

    def among(self, fog_cells: Mask) -> Mask:
        found = np.zeros(self._mask_shape, dtype=np.bool_)
        found[self.everywhere] = fog_cells.take(self._cells[0]) | fog_cells.take(self._cells[1])
        return found

    def clear_of(self, places: Mask, walls: Segments, room: float) -> Mask:
        return places & self._roomy(walls.tobytes(), room)

    def _find_room(self, walls: bytes, room: float) -> Mask:
        ends = self.on_mask(np.frombuffer(walls).reshape(-1, 2))
        pieces, _ = cut_at_grid(ends.reshape(-1, 4), self._mask_shape)
        pieces = pieces[holds(self.everywhere, (pieces[:, :2] + pieces[:, 2:]) / 2)]
        columns, rows = ((pieces[:, :2] + pieces[:, 2:]) / 2).astype(np.intp).T
        around = self._on_plane(pieces.reshape(-1, 2)).reshape(-1, 4) - np.tile(
            self.middles(rows, columns), 2
        )
        cramped, roomy = gaps((0, 0), around) < room + BLUR / 5, self.everywhere.copy()
        roomy[rows[cramped], columns[cramped]] = False
        return roomy

    def outline(self, places: Mask) -> Segments:
        edges = []
        for one, other, ends in (
            (places[:, :-1], places[:, 1:], (2, -1, 1, 1)),
            (places[:-1], places[1:], (1, 1, -1, 2)),
            (places[:-1, 1:], places[1:, :-1], (2, 2, 1, 1)),
        ):
            rows, columns = np.nonzero(one != other)
            edges.append(np.tile(super().middles(rows, columns), 2) + np.array(ends) / 3)
        return self._on_plane(np.concatenate(edges).reshape(-1, 2)).reshape(-1, 4)

    def width_of(self, count: float) -> float:
        return count if self._way == 1 else (count - 1) * PITCH + 2 * RADIUS

    def count_across(self, width: float) -> float:
        return width if self._way == 1 else max((width - 2 * RADIUS) / PITCH + 1, 1)

    def dragged(self, start: Point, end: Point, count: float) -> tuple[float, Point]:
        """The drag runs through a straight line of hexes, from flat side to flat side, in any of the six ways."""
        (x1, y1), (x2, y2) = self._turned(start), self._turned(end)
        factor = count / max(math.dist(start, end), 1e-6)
        bearing = round(math.atan2(y2 - y1, x2 - x1) / (math.pi / 3)) * math.pi / 3
        back = (count - 1) / 2
        along = (x1 + x2) / 2 - (back * math.cos(bearing) + 0.5) / factor
        across = (y1 + y2) / 2 - (back * math.sin(bearing) + RADIUS) / factor
        return factor, self._turned((along, across))

    def overhang(self, offset: Point) -> Point:
        along, across = self._turned(offset)
        lines, across = divmod(across + SLIVER, PITCH)
        return self._turned(((along - lines / 2 + SLIVER) % 1 - SLIVER, across - SLIVER))
