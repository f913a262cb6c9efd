"""Fog and light are kept in cells, a quarter of a square across, whatever the scene's grid."""

import zlib
from base64 import b64decode, b64encode
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from encounters.maps.geometry.plane import Point, Points, Segments, spread
from encounters.maps.geometry.squares import Mask, Shape, cut_at_grid, from_runs, holds

FINE = 4  # cells across a square
BEHIND_A_WALL = 0.25  # squares of picture that may be shown, so that the wall drawn on it is

Stored = str | list[int]  # the cells' bits, deflated; or run lengths of whole squares


class Patch(NamedTuple):
    """Some cells, in the smallest box that holds them."""

    box: tuple[slice, slice]
    cells: Mask

    def within(self, middle: Point, radius: float) -> "Patch":
        """Those of them that are no further than `radius` squares from a point."""
        box, crop, squared = [], [], []
        for span, at in zip(self.box, reversed(middle), strict=True):
            start = min(max(span.start, int((at - radius) * FINE)), span.stop)
            stop = max(min(span.stop, int((at + radius) * FINE) + 1), start)
            box.append(slice(start, stop))
            crop.append(slice(start - span.start, stop - span.start))
            squared.append((np.arange(start, stop, dtype=np.float32) + (0.5 - at * FINE)) ** 2)
        near = squared[0][:, None] + squared[1] <= (radius * FINE) ** 2
        return Patch((box[0], box[1]), self.cells[crop[0], crop[1]] & near)


def no_cells(shape: Shape) -> Mask:
    return np.zeros((shape[0] * FINE, shape[1] * FINE), dtype=np.bool_)


@lru_cache(256)
def every_cell(shape: Shape) -> Mask:
    """It takes no memory, and cannot be changed."""
    return np.broadcast_to(True, (shape[0] * FINE, shape[1] * FINE))


def on_cells(cells: Mask, spots: Points) -> Mask:
    return holds(cells, spots * FINE)


def to_stored(cells: Mask) -> Stored:
    return b64encode(zlib.compress(np.packbits(cells).tobytes(), 3)).decode() if cells.any() else []


def from_stored(stored: Stored, shape: Shape) -> Mask:
    if isinstance(stored, list):
        return from_runs(stored, shape).repeat(FINE, axis=0).repeat(FINE, axis=1)
    count = shape[0] * shape[1] * FINE**2
    bits = zlib.decompressobj().decompress(b64decode(stored), count // 8)
    return (
        np.unpackbits(np.frombuffer(bits or b"\0", np.uint8), count=count)
        .view(np.bool_)
        .reshape(shape[0] * FINE, -1)
    )


def to_squares(cells: Mask) -> Mask:
    """The squares whose middles touch one of the cells."""
    rows = cells[1::FINE] | cells[2::FINE]
    return rows[:, 1::FINE] | rows[:, 2::FINE]


def inside(outline: Points, shape: Shape) -> Patch:
    """The cells whose middles a polygon holds."""
    x, y = (outline * FINE - 0.5).T
    column, row = np.ceil(x).clip(0, shape[1] * FINE), np.ceil(y).clip(0, shape[0] * FINE).astype(np.intp)
    left, right, top, bottom = int(column.min()), int(column.max()), row.min(), row.max()
    next_x, next_y, next_row = (np.concatenate((each[1:], each[:1])) for each in (x, y, row))
    crossed, edge = spread(np.minimum(row, next_row), np.maximum(row, next_row))
    at = x[edge] + (crossed - y[edge]) * (next_x - x)[edge] / (next_y - y)[edge]
    # Each edge flips the rest of its row. A row has an even number of them, so the rows can run on.
    flips = np.zeros((bottom - top, right - left + 1), dtype=np.uint8)
    places = (crossed - top) * flips.shape[1] + np.ceil(at).clip(left, right).astype(np.intp) - left
    np.bitwise_xor.at(flips.ravel(), places, 1)
    cells = np.bitwise_xor.accumulate(flips.ravel()).view(np.bool_).reshape(flips.shape)
    return Patch(np.s_[top:bottom, left:right], cells[:, :-1])


def along(lines: Segments, shape: Shape) -> Mask:
    """The cells beside these lines that reach no further from them than `BEHIND_A_WALL`."""
    cells, (pieces, _) = no_cells(shape), cut_at_grid(lines, shape)
    x1, y1, x2, y2 = (pieces * FINE).T[..., None]
    steps = np.indices((FINE + 2, FINE + 2)).reshape(2, -1) - 1
    column, row = np.floor(np.minimum(x1, x2)) + steps[0], np.floor(np.minimum(y1, y2)) + steps[1]
    length = np.hypot(x2 - x1, y2 - y1)
    dx, dy, x, y = (x2 - x1) / length, (y2 - y1) / length, column + 0.5 - x1, row + 0.5 - y1
    farthest = np.abs(x * dy - y * dx) + (np.abs(dx) + np.abs(dy)) / 2
    near = (farthest <= BEHIND_A_WALL * FINE + 0.01) & (
        np.abs(x * dx + y * dy - length / 2) <= length / 2 + 0.51
    )
    near &= (column >= 0) & (column < cells.shape[1]) & (row >= 0) & (row < cells.shape[0])
    cells[row[near].astype(np.intp), column[near].astype(np.intp)] = True
    return cells


def with_walls(cells: Mask, fringe: Mask) -> Mask:
    """The cells, and those of `fringe` that touch them."""
    tall = cells.copy()
    tall[1:] |= cells[:-1]
    tall[:-1] |= cells[1:]
    grown = tall.copy()
    grown[:, 1:] |= tall[:, :-1]
    grown[:, :-1] |= tall[:, 1:]
    return cells | (grown & fringe)
