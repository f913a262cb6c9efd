"""Points and segments, as the arrays that the rest of the geometry works on."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Points = NDArray[np.float64]  # rows of x, y
Segments = NDArray[np.float64]  # rows of x1, y1, x2, y2
Indices = NDArray[np.intp]

HAIR = 1e-9


def points(rows: Sequence[Sequence[float]]) -> Points:
    return np.array(rows, dtype=np.float64).reshape(-1, 2)


def segments(rows: Sequence[Sequence[float]]) -> Segments:
    return np.fromiter(chain.from_iterable(rows), np.float64).reshape(-1, 4)


def spread(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Every number of every range, and beside each the range that it came from."""
    counts = np.maximum(stops - starts, 0)
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners], owners


def gaps(point: Point, walls: Segments) -> NDArray[np.float64]:
    """How far a point is from each segment."""
    x, y = walls[:, 0] - point[0], walls[:, 1] - point[1]
    dx, dy = walls[:, 2] - walls[:, 0], walls[:, 3] - walls[:, 1]
    along = np.clip(-(x * dx + y * dy) / np.maximum(dx * dx + dy * dy, HAIR), 0, 1)
    x, y = x + along * dx, y + along * dy
    distances: NDArray[np.float64] = np.sqrt(x * x + y * y)  # `hypot` takes ten times as long
    return distances


def snap(point: Point, size: float) -> Point:
    """The nearest centre at which a token of this size sits on whole squares."""
    shift = max(round(size), 1) % 2 / 2
    return (point[0] - shift + 0.5) // 1 + shift, (point[1] - shift + 0.5) // 1 + shift
