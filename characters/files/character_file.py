"""One character as a JSON file, to take to another campaign of the same system."""

from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Annotated, Any

import orjson
from pydantic import Field

from characters import visibility
from characters.builder.drafts import field_name, read_draft, value_at
from characters.gear import packing
from characters.gear.catalogue import catalogue, completed
from characters.models import Character, GearRow
from characters.roster import enrol, from_figure
from characters.schemas import Conditions, Inventory, Money, RowName, SavedRolls
from characters.sheets import sheet_context
from characters.state import figure_of, out_of_a_fight
from rules.engine import creation, storage
from rules.engine.notation.upgrading import with_dice_respelled
from rules.engine.refusal import Refusal
from rules.engine.resolve import outlines_for
from rules.engine.state import AnyCharacter, Effect, Sheet
from rules.engine.tactics.battle import Temper
from rules.systems import system_for
from tabletop.campaigns import pictures
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.models import new_id
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id, Notes
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.storage import archives
from tabletop.transfer.dry_run import trying
from tabletop.transfer.records import checked
from tabletop.transfer.schemas import EmblemKey, Modest, Object, Record, Shape, Words

FORMAT = archives.Format("tabletop-character", 2)
LARGEST_MB = 2


class CharacterFile(Shape):
    version: int
    system: str
    name: Annotated[RowName, Field(pattern=r"\S")]
    player: bool
    sheet: Object
    pools: dict[str, Modest]
    items: Inventory
    money: Money
    conditions: Conditions
    known: dict[str, Annotated[list[Object], Field(max_length=200)]]
    standing: dict[str, Words]
    saved_rolls: SavedRolls
    notes: Notes
    portrait: str
    emblem: EmblemKey = ""
    alias: RowName = ""
    gm_notes: Notes = ""
    temper: Temper = ""


def write(snapshot: Snapshot, viewer: Viewer, character: Character) -> bytes:
    stored = character.image() | packing.as_it_stands(snapshot, character)
    record = {name: stored[name] for name in CharacterFile.model_fields if name in stored}
    figure = figure_of(snapshot, character)
    record |= {
        "conditions": [
            storage.dump_effect(each._replace(source=""))
            for each in figure.effects
            if not snapshot.system.kept_up(figure, each)
        ],
        "system": snapshot.system.key,
        "name": visibility.name_of(viewer, character),
        "items": [packing.packed(snapshot, item) for item in stored["items"]],
        "known": _rows_known(snapshot, character),
        "portrait": "",
    }
    with suppress(FileNotFoundError):
        picture = pictures.path_of(snapshot.campaign.id, character.portrait).read_bytes()
        record["portrait"] = b64encode(picture).decode()
    if not viewer.gm:
        del record["alias"], record["gm_notes"], record["temper"]
    return orjson.dumps(FORMAT.stamp() | record, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _rows_known(snapshot: Snapshot, character: Character) -> dict[str, list[Record]]:
    """What is known rather than carried, such as a power."""
    figure, tables = figure_of(snapshot, character), snapshot.system.tables
    return {
        each.key: [row.model_dump(mode="json") for row in figure.knows(each.key).values()]
        for each in tables
        if not each.carried and figure.knows(each.key)
    }


def read(snapshot: Snapshot, content: bytes) -> tuple[Record, bytes]:
    """The character, and its portrait if it has one."""
    record = checked(FORMAT.read(content), CharacterFile, "")
    if record["version"] < 2:
        record = with_dice_respelled(record)
    if (system := system_for(record["system"])) is not snapshot.campaign.rules:
        raise Refusal(
            f"{record['name']} is a character for {system.name}, and this table plays {snapshot.system.name}."
        )
    with trying("the portrait"):
        return record, b64decode(record["portrait"], validate=True)


@command("import_character", "site", ruling="Importing a character")
def import_character(change: Change, record: dict[str, Any], picture: Id = "", size: int = 0) -> Result:
    """A player may bring only what they could have made here. An NPC goes to the library."""
    snapshot, seat = change.snapshot, change.seat
    with trying(record["name"]):
        figure = _figure(snapshot, record)
        faults = snapshot.system.builder.assess(figure.sheet, snapshot.campaign.options).faults
        unknown = _unknown_rows(snapshot, record, gm=seat.is_gm)
        questions = {each.key: each for each in snapshot.system.standing}
        standing = {key: questions[key].read(answer) for key, answer in record["standing"].items()}
    if not seat.is_gm:
        _check_allowed(
            snapshot, figure, [*faults, *(f"This campaign’s tables have no {each.name}." for each in unknown)]
        )
    if picture:
        pictures.record(change, picture, size)
    change.create_all(unknown)
    fields = {name: record[name] for name in ("notes", "saved_rolls")} | {"emblem": record.get("emblem", "")}
    if seat.is_gm:
        fields |= {"gm_notes": record.get("gm_notes", ""), "waived": figure.player and bool(faults)}
        if not figure.player:
            fields |= {"library": True, "alias": record.get("alias", ""), "temper": record.get("temper", "")}
    else:
        fields["owner"] = seat.id
    (character,) = enrol(
        change, [from_figure(change.snapshot, figure, portrait=picture, standing=standing, **fields)]
    )
    with trying(character.name):
        state = out_of_a_fight(change.snapshot)
        sheet_context(change.snapshot, ONLOOKERS[True], character, state)
        if not character.library:
            outlines_for(snapshot.system, state, state.characters[character.id], by_gm=True, overrules=False)
    change.note(f"{seat.name} imports {character.name}", secret=character.library)
    return {"character": character.id}


def _figure(snapshot: Snapshot, record: Record) -> AnyCharacter:
    """Out of any fight, but as hurt as it was. Gear that matches a row here will follow it; the rest is one-off."""
    system, player = snapshot.system, record["player"]
    sheet = system.sheet.model_validate(record["sheet"])
    figure = creation.create(
        system, catalogue(snapshot).tables, new_id(), " ".join(record["name"].split()), sheet, player=player
    )
    for each in record["items"]:
        row = each["row"] and completed(system, system.table(each["table"]).key, each["source"], each["row"])
        item = storage.load_item(system, each | {"source": "", "row": row})
        if item.slot and (item.row is None or system.table(item.table).slot != item.slot):
            raise Refusal(f"{item.name} cannot be used as {item.slot}.")
        figure.gain(item._replace(slot=None))
        if item.slot:
            figure.equip(item.slot, item.name)
    figure.money = record["money"]
    figure.effects = tuple(Effect(*each)._replace(source="") for each in record["conditions"])
    for effect in figure.effects:
        snapshot.campaign.rules.vocabulary.check(effect.clauses)
    for pool in system.pools(figure):
        figure.pools[pool.key] = pool.clamp(record["pools"].get(pool.key, pool.start))
    return figure


def _unknown_rows(snapshot: Snapshot, record: Record, *, gm: bool) -> list[GearRow]:
    """The known rows whose names this campaign lacks. Where it has the name, its own row rules.

    A player is not told what a secret table has or lacks.
    """
    had = {(table, name.casefold()) for table, rows in catalogue(snapshot).listed.items() for name in rows}
    rows = [
        {"table": key, "row": row, "retired": False}
        for key, each in record["known"].items()
        if gm or not snapshot.system.table(key).secret
        for row in each
    ]
    return [each for each in packing.lacking(snapshot, rows) if (each.table, each.name.casefold()) not in had]


def _check_allowed(snapshot: Snapshot, figure: AnyCharacter, faults: list[str]) -> None:
    if not figure.player:
        raise Refusal("Only the GM can import an NPC.")
    listed = catalogue(snapshot).tables
    faults += (
        f"{item.name} is not as this campaign’s tables have it."
        for item in figure.items
        if item.row and listed[item.table].get(item.name) != item.row
    )
    faults += (
        f"Only the GM can give the effect {each.name}."
        for each in figure.effects
        if each.clauses and not _from_a_row(snapshot, each)
    )
    faults += (f"Only the GM can set {label}." for label in _awarded(snapshot, figure.sheet))
    if faults:
        raise Refusal(f"{faults[0]} Give the file to the GM, who can import it as it is.")


def _from_a_row(snapshot: Snapshot, effect: Effect) -> bool:
    """Whether it is just what a usual condition, a potion or the like of that name does here."""
    listed = catalogue(snapshot).tables
    rows = (listed[table.key].get(effect.name) for table in snapshot.system.tables if not table.secret)
    return any(effect.clauses == cell for row in rows if row for _, cell in row)


def _awarded(snapshot: Snapshot, sheet: Sheet) -> list[str]:
    """The GM's fields that would not be as they are, had a player typed this sheet into the builder."""
    builder, options, data = snapshot.system.builder, snapshot.campaign.options, sheet.model_dump(mode="json")
    groups = builder.groups(sheet, options, catalogue(snapshot).tables)
    fields = [field for group in groups for purchase in group.purchases for field in purchase.fields]
    form = {field_name(field.path): value_at(data, field.path) for field in fields}
    form["entries"] = {
        field_name(group.adds.path): list(value_at(data, group.adds.path)) for group in groups if group.adds
    }
    typed = read_draft(snapshot, builder.blank(options), form, gm=False).sheet.model_dump(mode="json")
    return [
        field.control.label
        for field in fields
        if field.control.gm_only and value_at(typed, field.path) != value_at(data, field.path)
    ]
