"""Characters written down: in a scenario, or in a system's shipped cast."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.engine.gear import DATA, Item, Slot, Table, Tables, row_called
from rules.engine.refusal import Refusal
from rules.engine.state import FOES, PARTY, AnyCharacter, Character, Pool, Sheet
from rules.engine.storage import status_adapter
from rules.engine.system import AnySystem


class Written(BaseModel):
    """`sheet` holds the system's sheet, and may add pools, `weapon`, `armour`, `items`, `money` and `status`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    name: str = Field(min_length=1, max_length=60)
    player: bool = False
    side: str | None = None
    notes: str = ""
    sheet: dict[str, Any] = {}


class Sample(BaseModel):
    """A ready campaign. It opens with the player characters fighting `foes`, watched by a hidden `lurker`."""

    name: str
    prompt: str  # what to try first
    handout_title: str
    handout: str  # Markdown
    foes: tuple[str, ...]  # NPC names; a repeated one is numbered
    lurker: str  # the NPC whose sheet the Lurker has


class Cast(BaseModel):
    """The contents of `data/<system>/cast.json`."""

    characters: tuple[Written, ...]
    sample: Sample


def shipped_cast(system: AnySystem) -> Cast:
    return _cast(system.key)


@cache
def _cast(system: str) -> Cast:
    return Cast.model_validate(json.loads((DATA / system / "cast.json").read_bytes()))


def create(
    system: AnySystem, tables: Tables, key: str, name: str, sheet: Sheet, *, player: bool
) -> AnyCharacter:
    """A rested character who carries nothing."""
    side, known = PARTY if player else FOES, system.with_bare_hands(())
    character = Character(key, name, player, sheet, system.status(), {}, side, known=known)
    _learn(system, tables, character)
    return rested(system, character)


def rested(system: AnySystem, character: AnyCharacter) -> AnyCharacter:
    character.pools = {pool.key: pool.start for pool in system.pools(character)}
    return character


def _learn(system: AnySystem, tables: Tables, character: AnyCharacter) -> None:
    """Have it know just the rows that its sheet names, since one of them may change its pools."""
    named = {(table, name.casefold()): name for table, name in system.rows_named(character.sheet)}
    kept = [
        item for item in character.known if named.pop((item.table, item.name.casefold()), None) or item.slot
    ]
    new = ((table, row_called(tables[table], name)) for (table, _), name in named.items())
    character.known = (*kept, *(Item(row.name, 1, table, row) for table, row in new if row))


def refit(system: AnySystem, tables: Tables, character: AnyCharacter, sheet: Sheet) -> list[Pool]:
    """Give a character a new sheet. Each pool stays as far below its maximum as it was, but for those returned."""
    before = {pool.key: pool.start for pool in system.pools(character)}
    character.sheet = sheet
    _learn(system, tables, character)
    wanted = {
        pool: pool.start + character.pools.get(pool.key, 0) - before.get(pool.key, 0)
        for pool in system.pools(character)
    }
    character.pools = character.pools | {pool.key: pool.clamp(value) for pool, value in wanted.items()}
    return [pool for pool, value in wanted.items() if pool.clamp(value) != value]


def find_item(system: AnySystem, tables: Tables, name: str, slot: Slot | None = None) -> Item | None:
    """The first row of that name, in whatever letter case, that can be carried or that fits `slot`."""
    for table in system.tables:
        if table.carried and slot in (None, table.slot) and (row := row_called(tables[table.key], name)):
            return Item(row.name, 1, table.key, row, slot)
    return None


def outfit(system: AnySystem, tables: Tables, character: AnyCharacter, names: Iterable[str]) -> None:
    """Add things by name, and equip the first for each empty slot."""
    for name in names:
        item = find_item(system, tables, name) or Item(name)
        character.gain(item)
        if item.table and (slot := system.table(item.table).slot) and getattr(character, slot) is None:
            character.equip(slot, item.name)


def embody(system: AnySystem, tables: Tables, written: Written, key: str) -> AnyCharacter:
    given = dict(written.sheet)
    gear = {slot: given.pop(slot, None) for slot in system.slots}
    try:
        extras = _Extras.model_validate(
            {name: given.pop(name) for name in _Extras.model_fields if name in given}
        )
        pools = {name: given.pop(name) for name in list(given) if name not in system.sheet.model_fields}
        sheet = system.builder.written(system.sheet.model_validate(given))
        character = create(system, tables, key, written.name, sheet, player=written.player)
        character.status = status_adapter(system).validate_python(extras.status)
        for slot, row in gear.items():
            if row is not None:
                character.gain(_equipped(system, tables, slot, row))
        for each in extras.items:
            if isinstance(each, str):
                character.gain(find_item(system, tables, each) or Item(each))
            else:
                character.gain(_written_out([table for table in system.tables if table.carried], each))
    except ValidationError as error:
        raise Refusal.invalid(error, written.name) from None
    for name, value in pools.items():
        if name not in character.pools:
            raise Refusal(f"{written.name}: a {system.name} sheet has no “{name}”.")
        if type(value) is not int:
            raise Refusal(f"{written.name}: {name} must be a whole number.")
    rested(system, character).pools |= pools
    character.money = extras.money
    character.side = written.side or character.side
    return character


class _Extras(BaseModel):
    items: tuple[str | dict[str, Any], ...] = ()
    money: int = 0
    status: dict[str, Any] = {}


def _equipped(system: AnySystem, tables: Tables, slot: Slot, given: object) -> Item:
    if isinstance(given, str):
        if item := find_item(system, tables, given, slot):
            return item
        raise Refusal(f"{system.name}’s tables have no {slot} named “{given}”.")
    return _written_out([table for table in system.tables if table.slot == slot], given)._replace(slot=slot)


def _written_out(candidates: list[Table], given: object) -> Item:
    """It belongs to the first table that has all of its columns."""
    columns = given.keys() if isinstance(given, Mapping) else ()
    table = next((each for each in candidates if set(columns) <= set(each.row.model_fields)), candidates[0])
    row = table.row.model_validate(given)
    return Item(row.name, 1, table.key, row)
