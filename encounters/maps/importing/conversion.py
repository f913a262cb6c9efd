"""Turns a map file into a plan and tiles, in the worker."""

import codecs
import io
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from encounters.maps.importing import pyramid, universal_vtt
from encounters.maps.importing.plan import Plan
from encounters.maps.limits import LARGEST_FILE, MEGABYTE
from rules.engine.refusal import Refusal
from tabletop.imaging import worker

DECODED = 0.4  # about how much of the time has gone when the cutting starts


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"This file is larger than the limit of {LARGEST_FILE // MEGABYTE} MB.")
    if size <= 0:
        raise Refusal("This file is empty.")


def convert(source: Path, folder: Path, progress: Callable[[float], None] = lambda part: None) -> Plan:
    """Read a map and put its tiles in a new folder, which exists afterwards only if there is a picture.

    `progress` may raise to cancel.
    """
    check_size(source.stat().st_size)
    folder.mkdir(parents=True)
    plan = None
    try:
        plan = Plan.model_validate(worker.run(_read, source.resolve(), folder.resolve(), progress=progress))
        return plan
    finally:
        if plan is None or plan.pixels is None:
            shutil.rmtree(folder)


def _read(source: Path, folder: Path) -> dict[str, Any]:
    from encounters.maps.importing import svg

    content = source.read_bytes().removeprefix(codecs.BOM_UTF8)
    plan = Plan()
    if content[:100].lstrip().startswith(b"{"):
        plan, inside = universal_vtt.read(content)
        if inside is None:
            return plan.model_dump()
        content = inside
    worker.report(progress=0.1)
    if content[:1000].lstrip().startswith((b"<", codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = svg.rasterise(content, folder)
    picture = pyramid.decode(io.BytesIO(content))
    plan.pixels = picture.size
    pyramid.cut(picture, folder, lambda part: worker.report(progress=DECODED + part * (1 - DECODED)))
    return plan.model_dump()
