"""A picture as square tiles. Level 0 is full size, and each level halves it until one tile holds it all."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from encounters.maps.limits import MOST_PIXELS
from tabletop.imaging import decoding
from tabletop.imaging.decoding import TILE

if TYPE_CHECKING:
    from PIL import Image

QUALITY = 88
BLANK = (16, 17, 20)


def tile_path(folder: Path, level: int, column: int, row: int) -> Path:
    return folder / f"{level}-{column}-{row}.jpg"


def top_level(pixels: Sequence[int]) -> int:
    """The level at which one tile holds the whole picture."""
    return max(math.ceil(math.log2(max(pixels) / TILE)), 0)


def decode(source: IO[bytes]) -> Image.Image:
    """The picture, upright and opaque."""
    from PIL import Image

    picture = decoding.decode(source, "This picture", MOST_PIXELS, other=", an SVG or a Universal VTT file")
    if picture.mode == "RGB":
        return picture
    backed = Image.new("RGB", picture.size, BLANK)
    backed.paste(picture, mask=picture)
    return backed


def _store(tile: Image.Image, path: Path) -> None:
    with path.open("wb") as file:
        tile.save(file, "JPEG", quality=QUALITY)
        file.flush()
        os.fsync(file.fileno())


def cut(picture: Image.Image, folder: Path, progress: Callable[[float], None]) -> None:
    levels = top_level(picture.size) + 1
    total, done = picture.width * picture.height * sum(4.0**-level for level in range(levels)), 0
    for level in range(levels):
        if level:
            picture = picture.reduce(2)  # a plain average, so a pixel holds nothing from outside its own area
        for top in range(0, picture.height, TILE):
            bottom = min(top + TILE, picture.height)
            for left in range(0, picture.width, TILE):
                tile = picture.crop((left, top, min(left + TILE, picture.width), bottom))
                tile.info = {}  # Pillow would copy a JPEG's comment into every tile
                _store(tile, tile_path(folder, level, left // TILE, top // TILE))
            done += picture.width * (bottom - top)
            progress(min(done / total, 1))
