"""How far it is to walk: straight where the way is free, and then from square to square round corners."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from encounters.maps.geometry.plane import HAIR, Point, Segments, gaps, points, spread
from encounters.maps.geometry.sight import clear
from encounters.maps.geometry.squares import Mask, Shape, centres, holds, outline

LONGEST_DETOUR = 40  # squares; a straight walk has no limit
ELBOW_ROOM = 0.05  # a token on a wall would see both sides of it
STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Floor:
    """Where one can walk. Unknown ground is as solid as a wall, so no answer depends on what lies there."""

    def __init__(self, known: Mask, walls: Segments) -> None:
        self.known = known
        self.walls = walls

    @cached_property
    def _barriers(self) -> Segments:
        return self.walls if self.known.all() else np.concatenate((self.walls, outline(self.known)))

    def walk(self, start: Point, end: Point) -> float | None:
        """The length of the way in squares, if there is one. `end` is on the scene."""
        if not len(self._barriers):
            return math.dist(start, end)
        target = points([end])
        if not holds(self.known, target)[0] or (gaps(end, self.walls) < ELBOW_ROOM).any():
            return None
        if clear(start, target, self._barriers)[0]:
            return math.dist(start, end)
        column, row = int(end[0]), int(end[1])
        middle = (column + 0.5, row + 0.5)
        length = float(self.lengths(start, LONGEST_DETOUR)[row, column]) + math.dist(middle, end)
        return length if math.isfinite(length) and clear(end, points([middle]), self.walls)[0] else None

    def lengths(self, start: Point, most: float) -> NDArray[np.float64]:
        """The length of the way to each square's middle. It is infinite where that is more than `most`."""
        most = min(most, LONGEST_DETOUR)
        left, top = (max(int(each - most), 0) for each in start)
        window = np.s_[top : int(start[1] + most) + 1, left : int(start[0] + most) + 1]
        known = self.known[window]
        shape = (known.shape[0], known.shape[1])
        spots = centres(shape) + np.array((left, top))
        direct = clear(start, spots, self._barriers).reshape(shape) & known
        near = np.where(direct, np.hypot(*(spots - start).T).reshape(shape), np.inf)
        _go_round_corners(near, known, self.walls - (left, top, left, top), most)
        lengths = np.full(self.known.shape, np.inf)
        lengths[window] = np.where(near <= most + HAIR, near, np.inf)
        return lengths


def _go_round_corners(lengths: NDArray[np.float64], known: Mask, walls: Segments, most: float) -> None:
    rows, columns = known.shape
    steps = []
    for dx, dy in STEPS:
        here = np.s_[max(-dy, 0) : rows - max(dy, 0), : columns - dx]
        there = np.s_[max(dy, 0) : rows - max(-dy, 0), dx:]
        free = known[here] & known[there] & ~_blocked((dx, dy), (rows, columns), walls)[here]
        steps.append((lengths[here], lengths[there], np.where(free, math.hypot(dx, dy), np.inf)))
    for _ in range(math.ceil(most)):
        before = lengths.copy()
        for one, other, cost in steps:
            np.minimum(other, one + cost, out=other)
            np.minimum(one, other + cost, out=one)
        if np.array_equal(before, lengths):
            return


def _blocked(step: tuple[int, int], shape: Shape, walls: Segments) -> Mask:
    """The squares from which this step touches a wall.

    Such steps join up into parallel lanes through the squares' middles, so find where walls cross each lane.
    """
    dx, dy = step
    x1, y1, x2, y2 = (walls - 0.5).T
    lane1, lane2 = y1 * dx - x1 * dy, y2 * dx - x2 * dy
    widest = sum(shape)
    first = np.ceil(np.minimum(lane1, lane2) - HAIR).clip(-widest, None).astype(np.intp)
    stop = np.floor(np.maximum(lane1, lane2) + HAIR).clip(None, widest).astype(np.intp) + 1
    lane, wall = spread(first, np.where(np.abs(lane1 - lane2) > HAIR, stop, first))
    start, end = (x1, x2) if dx else (y1, y2)
    along = start[wall] + (end - start)[wall] * (lane - lane1[wall]) / (lane2 - lane1)[wall]
    blocked = np.zeros(shape, dtype=np.bool_)
    for margin in (-1e-6, 1e-6):  # a wall through a square's middle blocks the steps on both sides
        index = np.floor(along + margin).astype(np.intp)
        column, row = (index, lane + index * dy) if dx else (-lane, index)
        inside = (column >= 0) & (column < shape[1]) & (row >= 0) & (row < shape[0])
        blocked[row[inside], column[inside]] = True
    return blocked
