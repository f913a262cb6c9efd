"""The process that decodes one file: `python -m` this module, with the file and a folder for its tiles.

It prints a line of JSON for each step of progress, and last the plan or a refusal.
"""

import codecs
import io
import json
import os
import sys
from pathlib import Path

from PIL import Image

from encounters.maps.importing import pyramid, universal_vtt
from encounters.maps.importing.plan import Plan
from encounters.maps.limits import MEGABYTE
from rules.engine.refusal import Refusal

MEMORY = 3072 * MEGABYTE  # WebP's decoder holds four copies of the largest picture
PROCESSOR_SECONDS = 300
DECODED = 0.4  # about how much of the time has gone when the cutting starts


def convert(source: Path, folder: Path) -> Plan:
    content = source.read_bytes().removeprefix(codecs.BOM_UTF8)
    plan = Plan()
    if content[:100].lstrip().startswith(b"{"):
        plan, inside = universal_vtt.read(content)
        if inside is None:
            return plan
        content = inside
    _report(progress=0.1)
    picture = pyramid.decode(io.BytesIO(content))
    plan.pixels = picture.size
    pyramid.cut(picture, folder, lambda part: _report(progress=DECODED + part * (1 - DECODED)))
    return plan


def _report(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _confine() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(10)  # tables that are playing come first
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
        if sys.platform == "linux":  # macOS does not enforce this limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def main(source: str, folder: str) -> None:
    _confine()
    Image.MAX_IMAGE_PIXELS = None  # `pyramid.decode` has its own limit, and names it
    try:
        _report(plan=convert(Path(source), Path(folder)).model_dump())
    except Refusal as refusal:
        _report(refusal=refusal.reason)
    except MemoryError:
        _report(
            refusal=f"Reading this map takes more than {MEMORY // MEGABYTE:,} MB of memory. Export it smaller."
        )
    except OSError as error:
        _report(refusal=f"The map could not be stored: {error.strerror}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
