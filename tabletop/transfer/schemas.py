"""How each kind of piece travels in a campaign's file or an adventure's. An app declares its own in a `schemas.py`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import attrgetter
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from django.db import models
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    ValidationInfo,
    create_model,
)

from rules.engine.refusal import Refusal
from tabletop.campaigns import pictures
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import Backdrop, Picture, Piece, Seat
from tabletop.campaigns.seats import MOST_SEATS
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer
from tabletop.table.backdrops import MoodOrBlank
from tabletop.table.models import Pause
from tabletop.transfer.models import Arrivals

P = TypeVar("P", bound=Piece)

KEY = "[0-9a-f]{16}"
STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def _noted(key: str, info: ValidationInfo) -> str:
    if key and info.context is not None:
        info.context.add(key)
    return key


# An id. Validating one adds it to the set that is the validation's context.
Key = Annotated[str, StringConstraints(pattern=f"^{KEY}$"), AfterValidator(_noted)]
KeyOrBlank = Annotated[str, StringConstraints(pattern=f"^({KEY})?$"), AfterValidator(_noted)]

Words = Annotated[str, StringConstraints(max_length=200)]
EmblemKey = Annotated[str, StringConstraints(pattern="^[a-z0-9-]{0,40}$")]
Whole = Annotated[int, Field(ge=-(2**31) + 10**6, le=2**31 - 10**6)]  # with room to count on
Modest = Annotated[int, Field(ge=-(10**6), le=10**6)]
Object = dict[str, JsonValue]


class Shape(BaseModel):
    model_config = STRICT


Record = dict[str, Any]
# An order is the order of the lines. The rest tie a row to one server, or would let someone in.
LEFT_OUT = frozenset(("campaign_id", "order", "user_id", "secret", "binned"))
LONGEST_TEXT = 200_000


@cache
def columns_of(kind: type[Piece]) -> list["models.Field[Any, Any]"]:
    return [column for column in kind._meta.concrete_fields if column.attname not in LEFT_OUT]


def _is_key(column: "models.Field[Any, Any]") -> bool:
    return column.max_length == Picture._meta.pk.max_length


def id_columns(kind: type[Piece]) -> list[str]:
    """Those that name another piece."""
    return [each.attname for each in columns_of(kind) if _is_key(each) and not each.primary_key]


def may_hold_keys(column: "models.Field[Any, Any]") -> bool:
    return _is_key(column) or isinstance(column, models.JSONField)


def _type_of(column: "models.Field[Any, Any]") -> Any:
    if column.choices:
        return Literal[tuple(value for value, _ in column.flatchoices)]
    if _is_key(column):
        return KeyOrBlank if column.blank else Key
    if isinstance(column, models.CharField | models.TextField):
        return Annotated[str, Field(max_length=column.max_length or LONGEST_TEXT)]
    plain = {"BooleanField": bool, "IntegerField": Whole, "BigIntegerField": Whole, "FloatField": float}
    return plain.get(column.get_internal_type(), JsonValue)


class Choice(NamedTuple):
    """Something that a GM can tick for an adventure."""

    id: str
    group: str
    name: str
    folder: str = ""


Going = Mapping[str, Piece]  # all that an adventure holds, by id


@dataclass
class Arrival:
    """An adventure on its way into a campaign, and what the GM will be told of it."""

    name: str
    campaign: Snapshot  # as it was before
    added: list[Choice] = field(default_factory=list)
    already: list[Choice] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def overtaken(self) -> Refusal:
        return Refusal("The campaign changed while the adventure was being read. Add it again.")


@dataclass
class Schema(Generic[P]):
    """As it stands, a piece travels as its columns. A subclass can leave some out, convert them or check them."""

    kind: type[P]
    # The types of the columns whose own type does not say enough.
    columns: Mapping[str, Any] = field(default_factory=dict)
    most: int | None = None  # in a campaign, or for what lies on a scene, on each scene
    rank: int = 0  # lower ones are written and read first
    afresh: Record = field(default_factory=dict)  # what these columns are in an adventure
    in_adventures: bool = False  # what lies on a scene always is

    def __post_init__(self) -> None:
        self.id_columns = [each for each in id_columns(self.kind) if each not in self.afresh]
        self.in_adventures |= "scene" in self.id_columns

    @property
    def section(self) -> str:
        return f"pieces/{self.kind._meta.label_lower}"

    @cached_property
    def shape(self) -> type[BaseModel]:
        """A column that has a default may be left out, so an older file still opens once one is added."""
        fields: dict[str, Any] = {
            each.attname: (
                self.columns.get(each.attname) or _type_of(each),
                None if (each.has_default() or each.blank or each.null) and not each.primary_key else ...,
            )
            for each in columns_of(self.kind)
        }
        return create_model(self.kind.__name__, __config__=STRICT, **fields)

    def record_of(self, piece: P) -> Record:
        return {each.attname: getattr(piece, each.attname) for each in columns_of(self.kind)}

    def written(self, snapshot: Snapshot, reader: Viewer | None) -> Iterable[Record]:
        """What `reader`, a GM, can read at the table; with no reader, everything."""
        return map(self.record_of, snapshot.of(self.kind).values())

    def from_version_1(self, record: Record, manifest: Record) -> Record:
        """The record has yet to be checked. The migrations do the same to a database."""
        return record

    def read(self, snapshot: Snapshot, records: list[Record]) -> list[P]:
        """`snapshot` has the kinds that were read earlier."""
        return [self.kind(**each) for each in records]

    def check(self, snapshot: Snapshot) -> None:
        """Refuse pieces that are well formed, but do not fit the rest."""

    def entries(self, snapshot: Snapshot) -> Iterable[str]:
        """The log entries that its pieces cannot do without."""
        return ()

    # The rest is for adventures. choosing.py says how these decide what goes.

    def choices(self, snapshot: Snapshot) -> Iterable[Choice]:
        return ()

    def added_once(self, snapshot: Snapshot) -> Iterable[str]:
        """The ids of those that an adventure does not bring a second time, while they last."""
        return (each.id for each in self.choices(snapshot))

    def twins(self, snapshot: Snapshot, records: list[Record]) -> dict[str, str]:
        """By its id in the file, the campaign's own copy of anything that it has had all along."""
        return {}

    def may_go(self, piece: P) -> bool:
        return True

    def lies_with(self, piece: P) -> str:
        """The id of what it goes along with."""
        return getattr(piece, "scene", "")

    def brings(self, snapshot: Snapshot, piece: P) -> Iterable[str]:
        """The ids of what must go with it, ticked or not."""
        return ()

    def sent(self, snapshot: Snapshot, going: Going) -> Iterable[Record]:
        return (each | self.afresh for each in self.written(snapshot, None) if each["id"] in going)

    def received(self, snapshot: Snapshot, records: list[Record], arrival: Arrival) -> list[P]:
        """`snapshot` has only the adventure's kinds that were read earlier."""
        return self.read(snapshot, [each | self.afresh for each in records])

    def admit(self, change: Change, pieces: Sequence[P], arrival: Arrival) -> None:
        """Store them, or refuse for want of room. What lies on a scene comes with a new one."""
        if self.most and not self.lies_with(pieces[0]):
            check_count(change.snapshot.of(self.kind), pieces, self.most, self.kind._meta.verbose_name_plural)
        change.create_all(pieces)


def check_count(had: Collection[object], more: Collection[object], most: int, things: object) -> None:
    if len(had) + len(more) > most:
        raise Refusal(
            f"This adventure has {len(more):,} {things}, and the campaign has room for "
            f"{max(most - len(had), 0):,} more. Delete some first."
        )


class Pictures(Schema[Picture]):
    def admit(self, change: Change, pieces: Sequence[Picture], arrival: Arrival) -> None:
        pictures.record_all(change, {each.id: each.size for each in pieces})


# Pictures come last, since only those that something still shows go along.
SCHEMAS: list[Schema[Any]] = [
    Schema(Seat, most=MOST_SEATS),
    Schema(Pause),
    Schema(Backdrop, {"mood": MoodOrBlank}, most=1),
    Schema(Arrivals, {"pieces": dict[Words, Key]}, most=1),
    Pictures(Picture, {"size": Annotated[Whole, Field(ge=0)]}, rank=1, in_adventures=True),
]


def declare(*schemas: Schema[Any]) -> None:
    SCHEMAS.extend(schemas)
    SCHEMAS.sort(key=attrgetter("rank"))
