"""A campaign's rows as the lines of an export, and the check of such a line. docs/formats.md has the format."""

import re
from typing import Annotated

import orjson
from pydantic import (
    BaseModel,
    Field,
    ValidationError,
)

from rules.engine.refusal import Refusal
from tabletop.campaigns.validation import check_storable
from tabletop.storage import archives
from tabletop.transfer.schemas import (
    KEY,
    Object,
    Record,
    Shape,
)

FORMAT = archives.Format("tabletop-campaign", 2)
ADVENTURE = archives.Format("tabletop-adventure", FORMAT.version)  # its lines are those of a campaign
SETTINGS = ("name", "system", "options", "real_dice", "show_odds", "archived")
LOG, FILES = "log", "files"
PART = re.compile(r"(?P<section>[a-z_./]+)/[0-9]{6}\.jsonl")
FILE = re.compile(rf"{FILES}/(?P<folder>[a-z]+)/(?P<key>{KEY})(?P<rest>(/[0-9-]{{5,20}})?\.(webp|jpg))")
QUOTED_KEY = re.compile(f'"({KEY})"')
TIGHTEST = 50  # no export unpacks to more than this many times its size

DEEPEST = 16


def keys_in(record: Record) -> list[str]:
    """Every id that a record holds, at any depth."""
    return QUOTED_KEY.findall(orjson.dumps(record).decode())


class AdventureManifest(Shape):
    version: int
    name: Annotated[str, Field(min_length=1, max_length=80)]
    system: str
    counts: dict[str, int]


class Manifest(AdventureManifest):
    options: Object
    real_dice: bool
    show_odds: bool
    archived: bool


def _storable(record: object) -> bytes:
    """As JSON. Indented, that shows at a glance whether it might be too deep, so few need be gone through."""
    try:
        written = orjson.dumps(record, option=orjson.OPT_INDENT_2)
    except orjson.JSONEncodeError:
        check_storable(record, DEEPEST)
        raise
    if b"  " * DEEPEST in written or rb"\u0000" in written:
        check_storable(record, DEEPEST)
    return written


def checked(record: object, shape: type[BaseModel], where: str, keys: set[str] | None = None) -> Record:
    """The record exactly as it was given, if it has the shape. The ids in it are added to `keys`."""
    try:
        shape.model_validate_json(_storable(record), context=keys)
    except ValidationError as error:
        raise archives.damaged(Refusal.invalid(error, where).reason) from None
    except Refusal as refusal:
        raise archives.damaged(f"{where}: {refusal.reason}") from None
    assert isinstance(record, dict)
    return record
