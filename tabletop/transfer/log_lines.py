"""The check of an exported log's lines. There can be a million, so each is parsed and checked in one pass."""

from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Literal, Required

import orjson
from pydantic import AfterValidator, AwareDatetime, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict  # pydantic takes typing's only from Python 3.12

from rules.engine.notation.limits import MOST_SIDES
from rules.engine.refusal import Refusal
from tabletop.campaigns import sql
from tabletop.campaigns.validation import DEEPEST, check_storable
from tabletop.storage.archives import damaged
from tabletop.transfer.schemas import KEY, STRICT, EmblemKey, Object, Record, Words

Key = Annotated[str, Field(pattern=f"^{KEY}$")]
KeyOrBlank = Annotated[str, Field(pattern=f"^({KEY})?$")]
Number = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Face = Annotated[int, Field(ge=1, le=MOST_SIDES)]


def _storable(inputs: Object) -> Any:
    """pydantic lets NaN and numbers of any size through, which orjson does not."""
    check_storable(inputs, DEEPEST)
    return orjson.loads(sql.to_json(inputs))


class CardLine(TypedDict, total=False):
    kind: Required[Annotated[str, Field(pattern="^[a-z]{1,20}$")]]
    text: Required[str]
    html: str
    dice: list[tuple[Number, Number, Words] | tuple[Number, Number, Words, str]]
    terms: list[tuple[str, Number]]
    total: Number
    tone: Annotated[str, Field(pattern="^[a-z]{0,20}$")]
    only: KeyOrBlank
    button: tuple[str, Key | None, Annotated[Object, AfterValidator(_storable)]]
    cue: tuple[Key, Literal["harm", "heal", "miss"], Number] | None


def _can_be_drawn(lines: list[CardLine]) -> list[CardLine]:
    for line in lines:
        if line["kind"] == "suggestion" and "button" not in line:
            raise ValueError("a suggestion needs its button")
    return lines


class PlainCard(TypedDict, total=False):
    lines: Required[Annotated[list[CardLine], AfterValidator(_can_be_drawn)]]
    speaker: str
    face: tuple[EmblemKey, Literal["party", "foe"], Annotated[str, Field(max_length=6)]] | tuple[()]
    privacy: str
    real_dice: bool
    state: Words
    cued: Number


class Card(PlainCard, total=False):
    followed: list[KeyOrBlank]
    held_back: PlainCard


@with_config(STRICT)
class LogEntry(TypedDict):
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


@cache
def _reader() -> TypeAdapter[Any]:
    return TypeAdapter(LogEntry)


def read(line: bytes, where: str) -> Record:
    try:
        entry: Record = _reader().validate_json(line)
        if rb"\u0000" in line:
            check_storable(orjson.loads(line), 2 * DEEPEST)
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise damaged(f"{where}, is not JSON") from None
        raise damaged(Refusal.invalid(error, where).reason) from None
    except Refusal as refusal:
        raise damaged(f"{where}: {refusal.reason}") from None
    return entry
