"""A picture of a plan."""

from functools import cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from encounters.maps.samples.plans import CASK, CRATE, TREE, SamplePlan

SQUARE = 46  # pixels; a sample then fits in four tiles
GROUND = {
    ".": (104, 133, 76),
    '"': (88, 117, 78),
    ":": (178, 156, 116),
    "~": (58, 104, 128),
    "*": (14, 17, 32),
    "=": (143, 108, 72),
    ",": (142, 140, 134),
    "_": (104, 114, 126),
    "#": (166, 132, 92),
}
WILD = '.":~'  # its edges wander; built ground keeps to its squares
SEAMS = {"=": (1, 4), "#": (1, 3), ",": (2, 2), "_": (1, 1)}  # boards or slabs across and down a square
INK = (28, 24, 22)


@cache
def paint(plan: SamplePlan) -> Image.Image:
    terrain, rng = plan.terrain(), Random(plan.rows[0])
    picture = _ground(terrain, rng)
    pen = ImageDraw.Draw(picture, "RGBA")
    for row, letters in enumerate(terrain):
        for column, letter in enumerate(letters):
            _texture(pen, letter, column * SQUARE, row * SQUARE, rng)
    for sort, line in plan.barriers():
        if sort == "wall":
            x1, y1, x2, y2 = (value * SQUARE for value in line)
            pen.rectangle((x1 - 5, y1 - 5, x2 + 5, y2 + 5), (62, 56, 54))
    for letter in (CRATE, CASK, TREE):
        for x, y in plan.places(letter):
            _object(pen, letter, x * SQUARE, y * SQUARE, rng)
    return picture


def _ground(terrain: list[str], rng: Random) -> Image.Image:
    rows, columns = len(terrain), len(terrain[0])
    size = (columns * SQUARE, rows * SQUARE)

    def noise(grain: int) -> "np.ndarray[tuple[int, int], np.dtype[np.int16]]":
        coarse = (columns * grain, rows * grain)
        specks = Image.frombytes("L", coarse, rng.randbytes(coarse[0] * coarse[1]))
        return np.array(specks.resize(size, Image.Resampling.BICUBIC), dtype=np.int16) - 128

    colours = np.array([[GROUND[letter] for letter in row] for row in terrain], dtype=np.int16)
    wild = np.array([[letter in WILD for letter in row] for row in terrain])
    y, x = np.indices(size[::-1], sparse=True)
    row, column = (
        ((y + noise(2) // 10) // SQUARE).clip(0, rows - 1),
        ((x + noise(2) // 10) // SQUARE).clip(0, columns - 1),
    )
    wanders = wild[row, column] & wild[y // SQUARE, x // SQUARE]
    pixels = colours[np.where(wanders, row, y // SQUARE), np.where(wanders, column, x // SQUARE)]
    pixels += (noise(1) // 20 + noise(12) // 32)[..., None]
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).filter(ImageFilter.BoxBlur(1))


def _texture(pen: ImageDraw.ImageDraw, letter: str, left: int, top: int, rng: Random) -> None:
    if letter in SEAMS:
        wide, high = (SQUARE / count for count in SEAMS[letter])
        for across, down in np.ndindex(SEAMS[letter]):
            x, y = left + across * wide, top + down * high
            pen.rectangle((x, y, x + wide, y + high), (*INK, rng.randrange(26)), (*INK, 48))
        return
    for _ in range(12 if letter == '"' else 2):
        x, y = left + rng.uniform(6, SQUARE - 6), top + rng.uniform(8, SQUARE - 4)
        if letter == '"':
            pen.line((x, y, x + rng.uniform(-4, 4), y - 13), rng.choice([(176, 178, 104), (52, 80, 48)]), 2)
        elif letter == "~":
            pen.arc((x - 8, y - 6, x + 8, y), 20, 160, (220, 240, 250, 70))
        elif letter == ".":
            pen.line((x - 3, y - 4, x, y, x + 2, y - 5), (48, 80, 40, 110))
        else:
            pen.circle((x, y), 1, (255, 255, 255, rng.randrange(30, 160)))


def _object(pen: ImageDraw.ImageDraw, letter: str, x: float, y: float, rng: Random) -> None:
    if letter == CRATE:
        pen.rectangle((x - 14, y - 13, x + 21, y + 22), (*INK, 80))
        pen.rectangle((x - 17, y - 17, x + 17, y + 17), (186, 146, 88), (92, 64, 36), 3)
        pen.line((x - 15, y - 15, x + 15, y + 15), (92, 64, 36), 3)
    elif letter == CASK:
        pen.circle((x + 3, y + 4), 16, (*INK, 80))
        pen.circle((x, y), 16, (122, 84, 50), INK, 2)
        pen.circle((x, y), 11, (168, 124, 76), (70, 52, 38), 2)
    else:
        pen.circle((x + 6, y + 8), 30, (*INK, 60))
        for spread, radius, green in ((17, 15, (42, 76, 44)), (12, 11, (58, 98, 52)), (8, 6, (84, 126, 64))):
            for _ in range(12):
                pen.circle(
                    (x + rng.uniform(-spread, spread), y + rng.uniform(-spread, spread)), radius, green
                )
