"""Paints out the parts of a tile that lie on cells which the party does not know."""

import io
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from encounters.maps.geometry.plane import HAIR
from encounters.maps.geometry.squares import Mask
from encounters.maps.importing.pyramid import BLANK
from tabletop.imaging.decoding import TILE

BLOCK = 16  # pixels. JPEG keeps each such block apart, so a browser can be sent just those that it lacks
BLOCKS = re.compile(f"[0-9a-f]{{{(TILE // BLOCK) ** 2 // 4}}}")
QUALITY = 80


class Placement(NamedTuple):
    """Where a picture lies on the grid, in cells."""

    left: float
    top: float
    pixel_width: float
    pixel_height: float


def shown_pixels(known: Mask, placement: Placement, level: int, column: int, row: int) -> Mask:
    """The pixels of a tile that lie wholly on known cells, however many cells a pixel spans."""
    across = _wholly_on(known.T, placement.left, placement.pixel_width * 2**level, column)
    return _wholly_on(across.T, placement.top, placement.pixel_height * 2**level, row)


def _wholly_on(known: Mask, start: float, pixel: float, tile: int) -> Mask:
    """Turns rows of cells into rows of pixels."""
    edges = start + (tile * TILE + np.arange(TILE + 1)) * pixel
    first = np.floor(edges[:-1] + HAIR).astype(np.intp).clip(0, len(known) - 1)
    stop = np.ceil(edges[1:] - HAIR).astype(np.intp).clip(first + 1, len(known))
    unknown_before = np.pad(np.cumsum(~known, axis=0, dtype=np.int16), ((1, 0), (0, 0)))
    whole: Mask = unknown_before[stop] == unknown_before[first]
    return whole


def in_blocks(blocks: str) -> Mask:
    """The pixels of the blocks that a browser asks for: a hexadecimal digit for each four, in reading order."""
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(blocks), np.uint8)).view(np.bool_)
    return bits.reshape(TILE // BLOCK, -1).repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)


def blanked(path: Path, shown: Mask, wanted: Mask | None = None) -> bytes:
    """With some pixels `wanted`, it is cut down to the box around them."""
    if wanted is None and shown.all():
        return path.read_bytes()
    from PIL import Image

    with Image.open(path, formats=["JPEG"]) as tile:
        result = Image.new("RGB", (TILE, TILE) if wanted is not None else tile.size, BLANK)
        kept = shown if wanted is None else shown & wanted
        result.paste(tile, mask=Image.fromarray(kept[: tile.height, : tile.width]))
    if wanted is not None:
        result = result.crop(Image.fromarray(wanted).getbbox())
    encoded = io.BytesIO()
    result.save(encoded, "JPEG", quality=QUALITY, optimize=True)
    return encoded.getvalue()
