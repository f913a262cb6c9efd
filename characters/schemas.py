"""How characters and a campaign's tables travel in its file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

import orjson
from pydantic import Field, JsonValue, StringConstraints

from characters import dice_tray
from characters.cast import glimpse
from characters.gear import adventure_rows, packing
from characters.gear.catalogue import catalogue
from characters.inventory import MOST_ITEMS
from characters.models import Character, GearRow
from characters.roster import MOST_CHARACTERS
from characters.state import PLAYED, figure_of, played_fields
from rules.engine import clock, storage
from rules.engine.effects.applying import MOST_EFFECTS
from rules.engine.effects.clauses import LONGEST
from rules.engine.gear import HEAVIEST, LONGEST_DESCRIPTION, Slot
from rules.engine.money import MOST_MONEY
from rules.engine.notation.limits import LONGEST_TEXT
from rules.engine.notation.upgrading import with_dice_respelled
from rules.engine.refusal import Refusal
from rules.engine.state import Ending, ShownTo
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import Design
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Notes
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.transfer.dry_run import trying
from tabletop.transfer.records import keys_in
from tabletop.transfer.schemas import (
    Arrival,
    Choice,
    EmblemKey,
    Going,
    KeyOrBlank,
    Modest,
    Object,
    P,
    Record,
    Schema,
    Shape,
    Whole,
    Words,
    declare,
)

RowName = Annotated[str, StringConstraints(max_length=80)]


Seconds = Annotated[int, Field(ge=0, le=clock.LONGEST)]


Money = Annotated[int, Field(ge=0, le=MOST_MONEY)]


class ItemDetails(Shape):
    description: Annotated[str, Field(max_length=LONGEST_DESCRIPTION)] = ""
    weight: Annotated[float, Field(ge=0, le=HEAVIEST)] | None = None
    price: Money | None = None


class Carried(Shape):
    name: Annotated[RowName, Field(min_length=1)]
    quantity: Annotated[Whole, Field(ge=1)]
    table: Words
    row: Object | None
    slot: Slot | None
    source: RowName  # the name of the row that it follows
    flames: Annotated[list[tuple[bool, Seconds]], Field(max_length=10_000)] = []
    details: ItemDetails = ItemDetails()


Inventory = Annotated[list[Carried], Field(max_length=MOST_ITEMS)]
Known = Annotated[list[Carried], Field(max_length=2 * MOST_ITEMS)]
Left = Annotated[int, Field(ge=1, le=clock.LONGEST)] | None


class StoredEffect(NamedTuple):
    name: Words
    rounds: Left
    seconds: Left = None
    clauses: Annotated[str, Field(max_length=2 * LONGEST)] = ""
    shown_to: ShownTo = "all"
    source: KeyOrBlank = ""
    level: Modest = 0
    ends: Ending = ""


Conditions = Annotated[list[StoredEffect], Field(max_length=MOST_EFFECTS)]
SavedRolls = Annotated[
    list[tuple[Words, Annotated[str, Field(max_length=LONGEST_TEXT)]]], Field(max_length=dice_tray.MOST_SAVED)
]


class Figure(Shape):
    """A character as the rules store it. The system then checks its sheet, its status and its gear."""

    name: Words
    player: bool
    hidden: bool
    side: Annotated[str, Field(max_length=40)]
    sheet: Object
    status: dict[str, Modest | bool | str | list[JsonValue] | None]
    pools: dict[str, Modest]
    items: Inventory
    known: Known = []
    money: Money
    conditions: Conditions
    granted: Annotated[list[tuple[Words, Modest]], Field(max_length=100)]


class TableRow(Shape):
    table: str
    row: Object
    retired: bool
    shipped_as: RowName = ""


class Tables(Schema[GearRow]):
    """Not the campaign's own rows but all that it plays with, since two sites need not have the same."""

    section = "tables"
    shape = TableRow

    def written(self, snapshot: Snapshot, reader: Viewer | None) -> list[Record]:
        return packing.rows_played_with(snapshot)

    def from_version_1(self, record: Record, manifest: Record) -> Record:
        respelled: Record = with_dice_respelled(record)
        return respelled

    def read(self, snapshot: Snapshot, records: list[Record]) -> list[GearRow]:
        with trying("the tables"):
            return packing.lacking(snapshot, records)

    def choices(self, snapshot: Snapshot) -> Iterable[Choice]:
        return adventure_rows.choices(snapshot)

    def added_once(self, snapshot: Snapshot) -> Iterable[str]:
        """A row is known again by its name and its numbers."""
        return ()

    def sent(self, snapshot: Snapshot, going: Going) -> Iterable[Record]:
        return adventure_rows.sent(snapshot, going)

    def received(self, snapshot: Snapshot, records: list[Record], arrival: Arrival) -> list[GearRow]:
        with trying("the tables"):
            return adventure_rows.received(records, arrival)

    def admit(self, change: Change, pieces: Sequence[GearRow], arrival: Arrival) -> None:
        adventure_rows.admit(change, pieces, arrival)


class Designs(Schema[Design]):
    def read(self, snapshot: Snapshot, records: list[Record]) -> list[Design]:
        designs = super().read(snapshot, records)
        with trying("the sheet’s design"):
            if len(designs) > 1:
                raise Refusal("there is more than one.")
            for each in designs:
                each.applied_to(snapshot.campaign.rules)
        return designs


class Characters(Schema[Character]):
    def written(self, snapshot: Snapshot, reader: Viewer | None) -> Iterator[Record]:
        for each in snapshot.of(Character).values():
            yield packing.packed_bearer(snapshot, self.record_of(each) | packing.as_it_stands(snapshot, each))

    def from_version_1(self, record: Record, manifest: Record) -> Record:
        if manifest["system"] == "bind" and record.get("player"):
            record["sheet"]["xp"] = max(record["sheet"].get("xp", 0), manifest["options"].get("budget", 0))
        respelled: Record = with_dice_respelled(record)
        return respelled

    def read(self, snapshot: Snapshot, records: list[Record]) -> list[Character]:
        return [Character(**packing.unpacked_bearer(snapshot, each)) for each in records]

    def check(self, snapshot: Snapshot) -> None:
        for character in snapshot.of(Character).values():
            with trying(character.name):
                glimpse(snapshot, ONLOOKERS[True], character)
                for effect in figure_of(snapshot, character).effects:
                    snapshot.campaign.rules.vocabulary.check(effect.clauses)

    def choices(self, snapshot: Snapshot) -> Iterable[Choice]:
        library = (each for each in snapshot.of(Character).values() if each.library and self.may_go(each))
        return (Choice(each.id, "Library NPCs", each.name) for each in library)

    def twins(self, snapshot: Snapshot, records: list[Record]) -> dict[str, str]:
        """Campaigns start with the same library."""

        def likeness(record: Record) -> bytes:
            return orjson.dumps(record | {"id": ""}, option=orjson.OPT_SORT_KEYS)

        library = {each.id: snapshot.get(Character, each.id) for each in self.choices(snapshot)}
        own = {likeness(each): each["id"] for each in self.sent(snapshot, library)}
        return {each["id"]: key for each in records if (key := own.pop(likeness(each), ""))}

    def may_go(self, piece: Character) -> bool:
        return not (piece.player or piece.owner)

    def sent(self, snapshot: Snapshot, going: Going) -> Iterator[Record]:
        """One who is caught up with somebody who stays behind, as in a hold, is let go."""
        for each in super().sent(snapshot, going):
            if set(keys_in(each["status"])) - going.keys():
                free = figure_of(snapshot, snapshot.get(Character, each["id"])).copy()
                free.status = snapshot.system.status()
                each["status"] = played_fields(snapshot, free)["status"]
            yield each

    def received(self, snapshot: Snapshot, records: list[Record], arrival: Arrival) -> list[Character]:
        unmet = [each | {"unknown": not each.get("library")} for each in records]
        return super().received(snapshot, unmet, arrival)

    def admit(self, change: Change, pieces: Sequence[Character], arrival: Arrival) -> None:
        super().admit(change, pieces, arrival)
        arrival.added += (Choice(each.id, "NPCs on scenes", each.name) for each in pieces if not each.library)


class Holding(Schema[P]):
    """For a piece that has the columns `HELD`."""

    def written(self, snapshot: Snapshot, reader: Viewer | None) -> Iterator[Record]:
        for each in super().written(snapshot, reader):
            yield each | {"items": [packing.packed(snapshot, item) for item in each["items"]]}

    def read(self, snapshot: Snapshot, records: list[Record]) -> list[P]:
        return [
            self.kind(
                **each | {"items": [packing.unpacked(snapshot, item) for item in each.get("items", ())]}
            )
            for each in records
        ]

    def check(self, snapshot: Snapshot) -> None:
        for piece in snapshot.of(self.kind).values():
            for item in self.record_of(piece)["items"]:
                with trying(item["name"]):
                    catalogue(snapshot).present(storage.load_item(snapshot.system, item))


HELD = {"items": Inventory, "money": Money}
COLUMNS = {name: Figure.model_fields[name].rebuild_annotation() for name in PLAYED if name != "side"}
COLUMNS |= {"notes": Notes, "gm_notes": Notes, "standing": dict[str, Words], "saved_rolls": SavedRolls}
COLUMNS["emblem"] = EmblemKey

declare(
    Designs(Design, {"plan": Object}, rank=-2),
    Tables(GearRow, most=50_000, rank=-1, in_adventures=True),
    Characters(
        Character, COLUMNS, MOST_CHARACTERS, afresh={"numbers": False, "origin": ""}, in_adventures=True
    ),
)
