"""Reading a plan: one letter a square."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from django.utils.text import slugify

from encounters.maps.geometry.plane import Point, points
from encounters.maps.geometry.squares import holds, outline

PARTY, FOE, LURKER = "P", "F", "L"
TREE, CRATE, CASK = "T", "x", "o"
INDOORS = "#"
OPENINGS = {"D": "door", "W": "window"}  # an indoor square with one of these in its outer wall
TERRAIN = '.:~=,_"*#'  # grass, road, water, planks, paving, deck, reeds, the void, indoors


class SamplePlan(NamedTuple):
    rows: tuple[str, ...]

    @classmethod
    def named(cls, name: str) -> "SamplePlan | None":
        path = Path(__file__).with_name(f"{slugify(name)}.txt")
        return cls(tuple(path.read_text(encoding="ascii").split())) if path.exists() else None

    def places(self, letter: str) -> list[Point]:
        return [
            (x + 0.5, y + 0.5)
            for y, row in enumerate(self.rows)
            for x, each in enumerate(row)
            if each == letter
        ]

    def terrain(self) -> list[str]:
        """The plan without what stands on it: each such thing stands on what lies to its left."""
        bare = []
        for row in self.rows:
            under, line = next(each for each in row if each in TERRAIN), ""
            for letter in row:
                under = letter if letter in TERRAIN else INDOORS if letter in OPENINGS else under
                line += under
            bare.append(line)
        return bare

    def barriers(self) -> Iterator[tuple[str, list[float]]]:
        """Each stretch of outer wall, and whether it is a "wall", "door" or "window"."""
        indoors = np.array([[letter == INDOORS for letter in row] for row in self.terrain()])
        for x1, y1, x2, y2 in outline(indoors).tolist():
            sides = points([(x1, y1), (x2 - 1, y2 - 1)])
            x, y = sides[holds(indoors, sides)][0].astype(int)
            yield OPENINGS.get(self.rows[y][x], "wall"), [x1, y1, x2, y2]
