"""Characters, states and actions as JSON, and back."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules.engine.gear import Details, Flame, Item, Tables
from rules.engine.offers import Action
from rules.engine.state import DAWN, AnyCharacter, AnyState, Character, Effect, Fight, State, Status
from rules.engine.system import AnySystem

Json = dict[str, Any]

_fight = TypeAdapter(Fight)
_action = TypeAdapter(Action)


_adapter: Callable[[Any], TypeAdapter[Status]] = cache(TypeAdapter)


def status_adapter(system: AnySystem) -> TypeAdapter[Status]:
    return _adapter(system.status)


def dump_item(item: Item) -> Json:
    dumped = item._asdict() | {"row": item.row and item.row.model_dump(mode="json")}
    del dumped["flames"], dumped["details"]
    if item.details != Details():
        dumped["details"] = item.details._asdict()
    return dumped | {"flames": [list(each) for each in item.flames]} if item.flames else dumped


def load_item(system: AnySystem, data: Mapping[str, Any]) -> Item:
    row = data["row"] and system.table(data["table"]).row.model_validate(data["row"])
    flames = tuple(Flame(*each) for each in data.get("flames", ())[: data["quantity"]])
    details = Details(**data.get("details", {}))
    return Item(
        data["name"], data["quantity"], data["table"], row, data["slot"], data["source"], flames, details
    )


def dump_effect(effect: Effect) -> list[Any]:
    """Without the fields at its end that have their defaults, so a plain condition is its name and its rounds."""
    dumped = list(effect)
    while len(dumped) > 2 and dumped[-1] == Effect._field_defaults[Effect._fields[len(dumped) - 1]]:
        dumped.pop()
    return dumped


def dump_character(system: AnySystem, character: AnyCharacter) -> Json:
    return {
        "name": character.name,
        "player": character.player,
        "side": character.side,
        "hidden": character.hidden,
        "sheet": character.sheet.model_dump(mode="json"),
        "status": status_adapter(system).dump_python(character.status, mode="json"),
        "pools": dict(character.pools),
        "items": [dump_item(item) for item in character.items],
        "known": [dump_item(item) for item in character.known],
        "money": character.money,
        "conditions": [dump_effect(each) for each in character.effects],
        "granted": [list(each) for each in character.granted],
    }


def load_character(system: AnySystem, key: str, data: Mapping[str, Any]) -> AnyCharacter:
    character = Character(
        key,
        data["name"],
        data["player"],
        system.sheet.model_validate(data["sheet"]),
        status_adapter(system).validate_python(data["status"]),
        dict(data["pools"]),
        data["side"],
        data["hidden"],
        money=data["money"],
        effects=tuple(Effect(*each) for each in data["conditions"]),
        granted=tuple((label, value) for label, value in data["granted"]),
        known=system.with_bare_hands(load_item(system, item) for item in data.get("known", ())),
    )
    character.carry(load_item(system, item) for item in data["items"])
    system.complete(character)
    return character


def dump_fight(fight: Fight) -> Json:
    dumped: Json = _fight.dump_python(fight, mode="json")
    return dumped


def load_fight(data: Mapping[str, Any]) -> Fight:
    return _fight.validate_python(data)


def dump_state(system: AnySystem, state: AnyState, action: Action | None = None) -> Json:
    """A state, with the rows that the action names, or else the usual conditions. Those that characters know or carry travel with them."""
    given = action.inputs.values() if action else state.tables.get("conditions", ())
    named = [each for each in given if isinstance(each, str)]
    return {
        # A list, since PostgreSQL does not keep the order of an object's keys.
        "characters": [[key, dump_character(system, each)] for key, each in state.characters.items()],
        "options": dict(state.options),
        "fight": state.fight and dump_fight(state.fight),
        "clock": state.clock,
        "tables": {
            key: found
            for key, rows in state.tables.items()
            if (found := [rows[name].model_dump(mode="json") for name in named if name in rows])
        },
    }


def load_state(system: AnySystem, data: Mapping[str, Any], tables: Tables) -> AnyState:
    kept = {
        key: {row["name"]: system.table(key).row.model_validate(row) for row in rows}
        for key, rows in data["tables"].items()
    }
    return State(
        {key: load_character(system, key, each) for key, each in data["characters"]},
        system.with_defaults(data["options"]),
        {key: {**rows, **kept[key]} if key in kept else rows for key, rows in tables.items()},
        load_fight(data["fight"]) if data["fight"] else None,
        data.get("clock", DAWN),
    )


def dump_action(action: Action) -> list[Any]:
    dumped: list[Any] = _action.dump_python(action._replace(inputs=dict(action.inputs)), mode="json")
    return dumped


def load_action(data: list[Any]) -> Action:
    return _action.validate_python(data)
