"""A campaign's rows as the lines of an export, and the check of such a line. docs/formats.md has the format."""

import re
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

import orjson
from pydantic import (
    AwareDatetime,
    BaseModel,
    Field,
    ValidationError,
    model_validator,
)

from rules.engine.notation.limits import MOST_SIDES
from rules.engine.refusal import Refusal
from tabletop.campaigns.validation import check_storable
from tabletop.storage import archives
from tabletop.transfer.schemas import (
    KEY,
    EmblemKey,
    Key,
    KeyOrBlank,
    Object,
    Record,
    Shape,
    Words,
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


class CardLine(Shape):
    kind: Annotated[str, Field(pattern="^[a-z]{1,20}$")]
    text: str
    html: str = ""
    dice: list[tuple[int, int, Words] | tuple[int, int, Words, str]] = Field(default_factory=list)
    terms: list[tuple[str, int]] = Field(default_factory=list)
    total: int = 0
    tone: Annotated[str, Field(pattern="^[a-z]{0,20}$")] = ""
    only: KeyOrBlank = ""
    button: tuple[str, Key | None, Object] | None = None
    cue: tuple[Key, Literal["harm", "heal", "miss"], int] | None = None

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if self.kind == "suggestion" and self.button is None:
            raise ValueError("a suggestion needs its button")
        return self


class PlainCard(Shape):
    lines: list[CardLine]
    speaker: str = ""
    face: tuple[EmblemKey, Literal["party", "foe"], Annotated[str, Field(max_length=6)]] | tuple[()] = ()
    privacy: str = ""
    real_dice: bool = False
    state: Words = ""
    cued: int = 0


BLANK = PlainCard(lines=[])


class Card(PlainCard):
    followed: list[KeyOrBlank] = Field(default_factory=list)
    held_back: PlainCard = Field(default_factory=lambda: BLANK)


Face = Annotated[int, Field(ge=1, le=MOST_SIDES)]


class LogEntry(Shape):
    uid: Key
    kind: Annotated[str, Field(pattern="^[a-z]{1,10}$")]
    at: Annotated[
        AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))
    ]
    seat: KeyOrBlank
    author: Annotated[str, Field(max_length=60)]
    audience: list[Literal["gm"] | KeyOrBlank]
    struck: bool
    faces: list[tuple[Face | Literal[0], Face]] | None
    card: Card
    shown: Card | None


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
