"""A character's values, and what a design makes of them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import pydantic
from pydantic import StrictBool, StrictInt, StringConstraints

from rules.engine import effects
from rules.engine.effects.clauses import ACTS, NUMBERS
from rules.engine.notation import parse_with, plain_dice
from rules.engine.notation.arithmetic import steady
from rules.engine.notation.names import Named, names_in
from rules.engine.offers import LONGEST_TEXT
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.state import Character, Pool, Sheet, State, Status
from rules.systems.freeform.checking import in_working_order
from rules.systems.freeform.design import GEAR_NAMES, MOST, Design, Field, Roll

Value = (
    StrictBool
    | Annotated[StrictInt, pydantic.Field(ge=-MOST, le=MOST)]
    | Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
)
Step = tuple[Field, list[str], list[str]]  # with the names that it needs, and what effects call it


class FreeSheet(Sheet):
    """By each field's key. A value stays when its field is removed, or becomes of a kind that cannot read it."""

    values: Annotated[
        dict[Annotated[str, StringConstraints(max_length=80)], Value], pydantic.Field(max_length=2000)
    ] = {}


@dataclass
class FreeStatus(Status):
    acted: bool = False
    initiative: int | None = None


Person = Character[FreeSheet, FreeStatus]
FreeState = State[FreeSheet, FreeStatus]
FreePlay = Play[FreeSheet, FreeStatus]


@lru_cache(4096, typed=True)
def read_as(kind: str, stored: Value) -> Value | None:
    """None if a field of this kind can make nothing of it."""
    if kind == "text":
        return ("no", "yes")[stored] if isinstance(stored, bool) else str(stored)
    if kind == "tick":
        return {"": False, "0": False, "no": False, "false": False, "1": True, "yes": True, "true": True}.get(
            str(stored).casefold()
        )
    if not isinstance(stored, str) or re.fullmatch(r"([-+]?[0-9]{1,4})?", stored):
        return int(stored or 0)
    with suppress(Refusal):
        return str(plain_dice(stored)) if kind == "dice" else None
    return None


def entered(sheet: FreeSheet, field: Field) -> Value:
    """What a player has put in a field, or else what it starts as."""
    found = read_as(field.kind, sheet.values.get(field.key, field.value))
    return (read_as(field.kind, field.value) or 0) if found is None else found


def words_for(design: Design, part: Field | Roll) -> list[str]:
    """What an effect calls it. A word that every game has keeps its own meaning."""
    words = (name.replace("_", " ") for name in design.known_as(part))
    return [word for word in words if word and word not in NUMBERS and word not in ACTS]


@lru_cache(8192)
def _worked_out(formula: str, known: tuple[tuple[str, int | str], ...]) -> int:
    """Sheets are drawn whatever is on them, so a division by zero comes to nothing."""
    with suppress(Refusal):
        return steady(parse_with(lambda name: Named("", dict(known)[name]), formula).root) or 0
    return 0


class Reader:
    """Reads sheets by one design."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.order: list[Step] = [
            (each, names_in(each.value) * each.worked_out, words_for(design, each))
            for each in in_working_order(design)
            if each.kind != "text"
        ]
        self.names = {each.key: [n for n, f in design.named.items() if f is each] for each in design.fields}
        self.for_bars: list[Step] = []  # and whatever their maximums rest on
        for step in reversed(self.order):
            needed = {name for _, needs, _ in self.for_bars for name in needs}
            if step[0].kind == "bar" or needed.intersection(self.names[step[0].key]):
                self.for_bars.insert(0, step)

    def __call__(self, person: Person, only: list[Step] | None = None) -> dict[str, Named]:
        """All that `@name` can read of them, with their effects counted."""
        gear = {"weapon": person.weapon or person.bare_hands, "armour": person.armour}
        known = {}
        for name, label in GEAR_NAMES.items():
            slot, _, column = name.partition("_")
            known[name] = Named(getattr(gear[slot], "name", label), getattr(gear[slot], column, 0))
        for field, needs, words in self.order if only is None else only:
            value: int | str = (
                _worked_out(field.value, tuple((name, known[name].value) for name in needs))
                if field.worked_out
                else entered(person.sheet, field)
            )
            label = field.label
            if not isinstance(value, str):
                terms = effects.terms(person, *words, base=value)
                value = max(-MOST, min(MOST, value + sum(each.value for each in terms)))
                label += "".join(f" ({each.value:+} {each.label})" for each in terms)
            now = most = Named(label, value)
            if field.kind == "bar":
                most = Named(f"{label} maximum", max(int(value), field.bar == "health"))
                pool = _pool(field, int(most.value))
                now = Named(field.label, pool.clamp(person.pools.get(field.key, pool.start)))
            known |= {
                name: now if name in (field.name, field.key) else most for name in self.names[field.key]
            }
        return known

    def down(self, person: Person) -> bool:
        return any(person.pools[each.key] <= 0 for each in self.design.bars if each.bar == "health")

    def pools(self, person: Person) -> tuple[Pool, ...]:
        known = self(person, self.for_bars)
        return tuple(_pool(each, int(known[f"{each.name}_max"].value)) for each in self.design.bars)


def _pool(bar: Field, most: int) -> Pool:
    return Pool(bar.key, bar.label, most, vital=bar.bar == "health", empty=bar.bar == "filled")
