"""Setting a door or window into the walls, however they run."""

import heapq
import math
from collections import defaultdict
from itertools import compress

import numpy as np

from encounters.maps.geometry.plane import Point, gaps, segments

Wall = list[float]

SNAP = 0.4  # a little more than a point of the half-square grid can be from a wall
ON_THE_LINE = 0.02
TOUCHING = 1e-3
MOST_CURVED = 1.25  # how much longer than the door a stretch of wall may be. Going round a corner is 1.41


def set_into(walls: list[Wall], start: Point, end: Point) -> tuple[Wall, list[Wall]]:
    """The opening's line with its ends on the walls that they are near, and what is left of the walls."""
    near = gaps(start, segments(walls)) <= MOST_CURVED * (math.dist(start, end) + 2 * SNAP) + 2 * SNAP
    close = list(compress(walls, near.tolist()))
    start, end = _snapped(close, start, end) if close else (start, end)
    line = [*start, *end]
    left = _without_curve([piece for wall in close for piece in around(wall, line)], start, end)
    # Those that are not cut keep their places, so that the edit is a small one.
    had, kept = set(map(tuple, close)), set(map(tuple, left))
    standing = (
        wall for wall, is_near in zip(walls, near.tolist(), strict=True) if not is_near or tuple(wall) in kept
    )
    return line, [*standing, *(piece for piece in left if tuple(piece) not in had)]


def doorway_at(walls: list[Wall], spot: Point, *, grid: bool) -> Wall | None:
    """A square's length of the wall at a spot, clear of the walls that join it. On a grid, a square's side."""
    lines = segments(walls)
    lines = lines[(lines[:, :2] != lines[:, 2:]).any(axis=1)]
    if not len(lines) or (apart := gaps(spot, lines)).min() > SNAP:
        return None
    start, end = lines[apart.argmin()].reshape(2, 2)
    length = math.dist(start, end)
    way = (end - start) / length
    ends = lines.reshape(-1, 2) - start
    joints = ends[np.abs(ends @ (way[1], -way[0])) < TOUCHING] @ way
    tapped = min(max((spot - start) @ way, TOUCHING), length - TOUCHING)
    low, high = joints[joints <= tapped].max(initial=0), joints[joints > tapped].min(initial=length)
    first = (np.floor(spot) + 0.5 - start) @ way - 0.5 if grid and not way.all() else tapped - 0.5
    last = first + 1
    if high - low >= 0.5:  # a shorter one is part of a curve, which `set_into` follows
        first = max(min(first, high - 1), low)
        last = min(first + 1, high)
    line: Wall = np.concatenate((start + first * way, start + last * way)).round(4).tolist()
    return line


def _snapped(walls: list[Wall], start: Point, end: Point) -> tuple[Point, Point]:
    """Both ends go to one wall if they can, or else each to its nearest."""
    apart = np.array([gaps(each, segments(walls)) for each in (start, end)])
    for distances, least_kept in (([apart.max(axis=0)] * 2, 0.9), (apart, 0.5)):
        one, other = (
            _nearest_on(walls[each.argmin()], point) if each.min() <= SNAP else point
            for point, each in zip((start, end), distances, strict=True)
        )
        # One that would shrink much runs across its wall, not along it.
        if (one, other) != (start, end) and math.dist(one, other) >= least_kept * math.dist(start, end):
            return one, other
    return start, end


def _nearest_on(wall: Wall, point: Point) -> Point:
    x, y, dx, dy = wall[0], wall[1], wall[2] - wall[0], wall[3] - wall[1]
    along = min(max(((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return round(x + along * dx, 4), round(y + along * dy, 4)


def around(wall: Wall, opening: Wall) -> list[Wall]:
    """What is left of a straight wall once an opening is cut along it."""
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


def _without_curve(walls: list[Wall], start: Point, end: Point) -> list[Wall]:
    """Take out the run of joined segments that leads from one end of an opening to the other, if there is one."""
    longest = MOST_CURVED * math.dist(start, end)
    pieces = walls
    for point in (start, end):
        under = gaps(point, segments(pieces)) < TOUCHING
        halves = (
            ([*each[:2], *point], [*point, *each[2:]]) if cut else (each,)
            for each, cut in zip(pieces, under, strict=True)
        )
        pieces = [each for pair in halves for each in pair if each[:2] != each[2:]]
    joins = defaultdict(list)
    for index in np.flatnonzero(gaps(start, segments(pieces)) <= longest).tolist():
        one, other = _joint(pieces[index][:2]), _joint(pieces[index][2:])
        joins[one].append((other, index))
        joins[other].append((one, index))
    waiting: list[tuple[float, Point, list[int]]] = [(0, _joint(start), [])]
    while waiting and waiting[0][0] <= longest:
        length, at, run = heapq.heappop(waiting)
        if at == _joint(end):
            return [each for index, each in enumerate(pieces) if index not in run]
        for other, index in joins.pop(at, ()):
            heapq.heappush(waiting, (length + math.dist(at, other), other, [*run, index]))
    return walls


def _joint(point: Point | Wall) -> Point:
    return round(point[0], 3), round(point[1], 3)
