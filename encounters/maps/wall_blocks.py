"""Walls as the browser gets them: in blocks of the map, so that an edit or a step sends only those that it changes."""

from itertools import pairwise
from typing import Any

import numpy as np

from encounters.maps.geometry.plane import Indices, Segments

BLOCK = 4  # squares across
PARTS = 10_000  # of a square, to which every coordinate is rounded


def block_of(lines: Segments) -> Indices:
    blocks: Indices = np.floor(lines[:, :2] / BLOCK).astype(np.intp) @ (1, 1000)
    return blocks


def in_blocks(lines: Segments) -> dict[str, dict[str, Any]]:
    """A block's `steps` lead from 0, 0 to each end of each wall in turn, as x and y in whole `unit`s of `PARTS`."""
    if not len(lines):
        return {}
    order = np.argsort(blocks := block_of(lines), kind="stable")
    keys, firsts, counts = np.unique(blocks[order], return_index=True, return_counts=True)
    ends = np.rint(lines[order] * PARTS).astype(np.int64).reshape(-1, 2)
    steps = np.diff(ends, axis=0, prepend=0)
    steps[2 * firsts] = ends[2 * firsts]
    units = np.maximum(np.gcd.reduceat(steps.ravel(), 4 * firsts), 1)
    flat = (steps.ravel() // units.repeat(4 * counts)).tolist()
    spans = pairwise([*(4 * firsts).tolist(), len(flat)])
    return {
        f"walls {key}": {"kind": "walls", "unit": unit, "steps": flat[start:stop]}
        for key, unit, (start, stop) in zip(keys.tolist(), units.tolist(), spans, strict=True)
    }
