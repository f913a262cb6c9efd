"""The one way that a picture from outside is opened, and the worker's jobs on portraits and imported pictures."""

from __future__ import annotations

import base64
import io
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from rules.engine.refusal import Refusal

if TYPE_CHECKING:  # the server names these jobs, and only the worker needs Pillow
    from PIL import Image

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_METADATA = 256 * 2**20  # Photoshop writes its whole history into a PNG, and Pillow stops at 1 MB
TILE = 512  # pixels along a map tile's side
LARGEST_TILE = 2**20  # bytes, which is more than noise takes


def decode(
    source: IO[bytes], name: str, most_pixels: int, *, side: int | None = None, other: str = ""
) -> Image.Image:
    """The picture, upright, in RGB or RGBA. `side` says that it need be no sharper than that.

    `other` ends the list of what the file could have been.
    """
    from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

    Image.MAX_IMAGE_PIXELS = None  # ours is checked below, before any pixel is read
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MOST_METADATA
    try:
        picture = Image.open(source, formats=FORMATS)
        if picture.width * picture.height > most_pixels:
            raise Refusal(
                f"{name} is {picture.width:,} by {picture.height:,} pixels, "
                f"which is more than {most_pixels // 10**6} megapixels. Scale it down first."
            )
        picture.draft(None, (2 * side, 2 * side) if side else None)
        ImageOps.exif_transpose(picture, in_place=True)
        return _in_eight_bits(picture)
    except UnidentifiedImageError:
        raise Refusal(f"{name} is damaged, or is not a PNG, JPEG, WebP or GIF picture{other}.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(f"{name} is damaged: {str(error).rstrip('.')}.") from None


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # converting would clip sixteen bits to eight, not scale them
        wide, clear = picture.convert("I"), picture.info.get("transparency")
        picture = wide.point([value >> 8 for value in range(2**16)], "L")
        picture.info = {}
        if clear is not None:
            picture.putalpha(wide.point([255 * (value != clear) for value in range(2**16)], "L"))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def shrink(content: bytes, name: str, most_pixels: int, side: int) -> str:
    """A WebP that fits `side` and has no metadata, in base64."""
    picture, encoded = decode(io.BytesIO(content), name, most_pixels, side=side), io.BytesIO()
    picture.thumbnail((side, side))
    picture.save(encoded, "WEBP", quality=85)
    return base64.b64encode(encoded.getvalue()).decode()


def shrink_each(files: Sequence[tuple[bytes, str]], most_pixels: int, side: int) -> list[tuple[str, str]]:
    """For each file's content and name, what `shrink` gives, or else why not."""
    shrunk = []
    for content, name in files:
        try:
            shrunk.append((shrink(content, name, most_pixels, side), ""))
        except Refusal as refusal:
            shrunk.append(("", refusal.reason))
    return shrunk


def check_stored(files: list[tuple[Path, str, str, int]]) -> None:
    """Each file, given with its name, format and longest side, must be such as Tabletop writes."""
    from PIL import Image

    for path, name, kind, side in files:
        try:
            with Image.open(path, formats=[kind]) as picture:
                if max(picture.size) > side:
                    raise Refusal(f"{name} has a side of more than {side:,} pixels.")
                # The server paints fog over tiles, which is quick and small only for a plain one.
                plain = "progressive" not in picture.info and path.stat().st_size <= LARGEST_TILE
                if kind == "JPEG" and not plain:
                    raise Refusal(f"{name} is not a tile as Tabletop writes them.")
                picture.load()
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            raise Refusal(f"{name} is damaged, or is not a {kind} picture.") from None
