"""Which straight lines from one point meet no wall."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from encounters.maps.geometry.cells import Patch, inside
from encounters.maps.geometry.plane import HAIR, Indices, Point, Points, Segments, gaps, spread
from encounters.maps.geometry.squares import Mask, Shape

Numbers = NDArray[np.float64]

FIRST_BATCH, LARGEST_BATCH, FAN_BATCH = 16, 256, 96
THICKET, NEAREST = 4000, 1500  # walls
SECTORS = 4096
GRAZE = 1e-6  # radians
ROUND = np.linspace(-np.pi, np.pi, 96, endpoint=False)  # rays that are cast whatever the walls


def clear(eye: Point, targets: Points, walls: Segments) -> Mask:
    """Which targets the eye has a free line to. Touching a wall blocks; a wall under the eye does not."""
    if len(walls) <= THICKET or len(targets) == 1:
        return _clear_of(eye, targets, walls)
    # The nearest leave few targets to test against the rest.
    nearest = np.argpartition(np.maximum(abs(walls[:, 0] - eye[0]), abs(walls[:, 1] - eye[1])), NEAREST)
    free = _clear_of(eye, targets, walls[nearest[:NEAREST]])
    free[free] = _clear_of(eye, targets[free], walls)
    return free


def _clear_of(eye: Point, targets: Points, walls: Segments) -> Mask:
    spanned = np.vstack((targets, eye))
    (left, top), (right, bottom) = spanned.min(axis=0), spanned.max(axis=0)
    x1, y1, x2, y2 = walls.T
    aside = (np.maximum(x1, x2) < left) | (np.minimum(x1, x2) > right)
    aside |= (np.maximum(y1, y2) < top) | (np.minimum(y1, y2) > bottom)
    if aside.all():
        return np.ones(len(targets), dtype=np.bool_)
    return _clear(eye, targets[:, 0] - eye[0], targets[:, 1] - eye[1], walls[~aside])


class Spans(NamedTuple):
    """Walls as an eye at 0 sees them. A wall's line is where x * across_x + y * across_y is 1."""

    first: Numbers  # the bearing of one end
    last: Numbers  # and of the other, which is greater
    across_x: Numbers
    across_y: Numbers
    gap: Numbers

    @classmethod
    def of(cls, eye: Point, walls: Segments, margin: float, reach: float = np.inf) -> "Spans":
        """Nearest first, each widened by `margin`, and without those that are seen edge on."""
        gap = gaps(eye, walls)
        near = np.flatnonzero(gap <= reach)
        near = near[np.argsort(gap[near])]
        ax, ay, bx, by = (walls[near] - (*eye, *eye)).T
        turn = ax * by - ay * bx
        real = np.abs(turn) > HAIR
        ax, ay, bx, by, turn, gap = (each[real] for each in (ax, ay, bx, by, turn, gap[near]))
        first, last = np.arctan2(ay, ax), np.arctan2(by, bx)
        first, last = np.where(turn > 0, first, last) - margin, np.where(turn > 0, last, first) + margin
        first[first < -np.pi] += 2 * np.pi
        last[last < first] += 2 * np.pi
        return cls(first, last, (by - ay) / turn, (ax - bx) / turn, gap)

    def only(self, which: Indices | slice) -> "Spans":
        return Spans(*(each[which] for each in self))

    def covering(self, bearings: Numbers) -> tuple[Indices, Indices]:
        """The slice of these sorted bearings that each wall covers, counting twice round."""
        twice_round = np.concatenate((bearings, bearings + 2 * np.pi))
        return np.searchsorted(twice_round, self.first), np.searchsorted(twice_round, self.last, "right")

    def covering_at_least(self, bearings: Numbers) -> tuple[Indices, Indices]:
        """For a thicket, a table of sectors is several times as quick as a search for each wall."""
        if len(self.first) <= THICKET:
            return self.covering(bearings)
        step = 2 * np.pi / SECTORS
        edges = np.arange(-1, 2 * SECTORS + 3) * step - np.pi
        table = np.searchsorted(np.concatenate((bearings, bearings + 2 * np.pi)), edges)
        first, last = (((each + np.pi) / step).astype(np.intp) for each in (self.first, self.last))
        return table[first], table[last + 3]


class Fan(NamedTuple):
    """All that an eye has a free line to, as a polygon."""

    eye: Point
    bearings: Numbers  # of its corners, in order
    corners: Points  # from the eye

    def holds(self, spots: Points) -> Mask:
        x, y = (spots - self.eye).T * 1.0001  # so that a point on a wall is not held
        after = np.searchsorted(self.bearings, np.arctan2(y, x))
        (ax, ay), (bx, by) = self.corners[after - 1].T, self.corners[after % len(self.corners)].T
        held: Mask = (bx - ax) * (y - ay) > (by - ay) * (x - ax)
        return held

    def cells(self, shape: Shape) -> Patch:
        return inside(self.corners + self.eye, shape)


def fan(eye: Point, walls: Segments, reach: float) -> Fan:
    """The nearest walls go first. Of the rest, only those count that stand where sight still gets through."""
    spans = Spans.of(eye, walls, 1.5 * GRAZE, reach)
    taken, rest = np.split(np.arange(len(spans.gap)), [FAN_BATCH])
    while True:
        bearings, depths = _cast(spans.only(taken), reach)
        if len(rest):
            gets_through = depths >= spans.gap[rest[0]]
            so_far = np.cumsum(
                np.concatenate(([0], gets_through[-1:], gets_through, gets_through, gets_through[:1]))
            )
            start, stop = spans.only(rest).covering_at_least(bearings)
            rest = rest[so_far[stop + 2] > so_far[start]]
        if not len(rest):
            return Fan(eye, bearings, np.column_stack((np.cos(bearings), np.sin(bearings))) * depths[:, None])
        taken, rest = np.concatenate((taken, rest[: 3 * len(taken)])), rest[3 * len(taken) :]


def _cast(spans: Spans, reach: float) -> tuple[Numbers, Numbers]:
    """A ray goes just inside and just outside each end of each wall. Returns their bearings and lengths."""
    ends = np.concatenate((spans.first, spans.last))
    bearings = np.unique(
        (np.concatenate((ends - GRAZE / 2, ends + GRAZE / 2, ROUND)) + np.pi) % (2 * np.pi) - np.pi
    )
    ray, wall = spread(*spans.covering(bearings))
    ray %= len(bearings)
    nearness = np.cos(bearings)[ray] * spans.across_x[wall] + np.sin(bearings)[ray] * spans.across_y[wall]
    nearest = np.full(len(bearings), 1 / reach)
    np.maximum.at(nearest, ray, np.minimum(nearness, 1 / spans.gap[wall]))
    return bearings, 1 / nearest


def _clear(eye: Point, x: Points, y: Points, walls: Segments) -> Mask:
    """With the targets sorted by bearing, each wall is tested only against the slice that it covers.

    The nearest walls go first: they hide the most, and a hidden target is not tested again.
    """
    spans, bearings = Spans.of(eye, walls, HAIR), np.arctan2(y, x)
    free = np.argsort(bearings)
    start, size = 0, FIRST_BATCH
    while start < len(spans.gap) and len(free):
        batch = spans.only(slice(start, start + size))
        place, wall = spread(*batch.covering(bearings[free]))
        target = np.concatenate((free, free))[place]
        beyond = x[target] * batch.across_x[wall] + y[target] * batch.across_y[wall] >= 1 - HAIR
        free = np.delete(free, place[beyond] % len(free))
        start, size = start + size, min(size * 4, LARGEST_BATCH)
    result = np.zeros(len(x), dtype=np.bool_)
    result[free] = True
    return result
