"""Portraits and illustrations. What is stored is our own re-encoding: upright, small, and free of metadata."""

import io
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.lifecycle import uploads_of
from tabletop.campaigns.models import Picture, new_id

LARGEST_MB = 20
MOST_MEGAPIXELS = 50
STORAGE_MB = 500  # of such pictures, per campaign

_decoding = threading.Lock()  # one at a time, since the largest takes hundreds of megabytes


def path_of(campaign_id: str, key: str) -> Path:
    return uploads_of(campaign_id) / "pictures" / f"{key}.webp"


def _encode(upload: "UploadedFile[bytes] | None", side: int) -> bytes:
    if upload is None:
        raise Refusal("Choose a picture first.")
    if (upload.size or 0) > LARGEST_MB * 2**20:
        raise Refusal(f"{upload.name} is larger than {LARGEST_MB} MB.")
    too_many = Refusal(f"{upload.name} has more than {MOST_MEGAPIXELS} megapixels. Scale it down first.")
    try:
        with _decoding, Image.open(upload, formats=("PNG", "JPEG", "WEBP", "GIF")) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                raise too_many
            opened.thumbnail((side, side))
            encoded = io.BytesIO()
            ImageOps.exif_transpose(opened).convert("RGBA").save(encoded, "WEBP", quality=85)
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(f"{upload.name} is damaged, or is not a PNG, JPEG, WebP or GIF picture.") from None
    return encoded.getvalue()


@contextmanager
def stored(campaign_id: str, upload: "UploadedFile[bytes] | None", side: int) -> Iterator[dict[str, Any]]:
    """Write the file, and yield the fields `picture` and `size` for a command. If that fails, the file goes."""
    content, key = _encode(upload, side), new_id()
    path = path_of(campaign_id, key)
    try:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise Refusal(f"The picture could not be saved: {error.strerror}. Tell the host.") from None
        yield {"picture": key, "size": len(content)}
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def record(change: Change, picture: str, size: int) -> None:
    if size + sum(each.size for each in change.snapshot.of(Picture).values()) > STORAGE_MB * 2**20:
        raise Refusal(f"This campaign already holds its limit of {STORAGE_MB} MB of pictures.")
    change.create(Picture(id=picture, size=size))
