"""What a GM designs: the fields of the sheet, its rolls, and the table's units. docs/rules/freeform.md has the words."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Annotated, Literal, Self

import pydantic
from pydantic import BaseModel, ConfigDict, StringConstraints

from rules.engine.gear import DATA
from rules.engine.notation.names import NAME, name_of, names_in, read_name
from rules.engine.refusal import Refusal

MOST = 9999  # that a number on a sheet can be, either way
MOST_FORMER = 20  # names that a field or roll remembers having had
STARTS = ("d20", "percentile", "pool")  # each is a file in data/freeform/designs
GEAR_NAMES = {
    "weapon_damage": "Weapon damage",
    "weapon_bonus": "Weapon bonus",
    "weapon_rating": "Weapon rating",
    "armour_bonus": "Armour bonus",
    "armour_soak": "Armour soak",
}
ROLL_NAMES = {"modifier": "Modifier", "difficulty": "Difficulty", "result": "Result", "target": "Target"}

Label = Annotated[str, StringConstraints(max_length=40, pattern=r"[\p{L}\p{N}]")]
Formula = Annotated[str, StringConstraints(max_length=200)]
Word = Annotated[str, StringConstraints(to_lower=True, pattern="^[A-Za-z]{1,20}$")]
Key = Annotated[str, StringConstraints(max_length=80, pattern=r"^\w*$")]  # \w{0,80} takes 7 MB
Names = Annotated[tuple[Formula, ...], pydantic.Field(max_length=MOST_FORMER)]
Kind = Literal["number", "bar", "dice", "tick", "text", "formula"]


class Part(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True, defer_build=True
    )


class Field(Part):
    key: Key = ""  # what sheets store it by, through renames
    label: Label
    section: Label
    kind: Kind = "number"
    value: Formula = ""  # what a new sheet has, or how it is worked out. For a bar, that is its maximum
    bar: Literal["health", "spent", "filled"] = "spent"
    signed: bool = False
    formerly: Names = ()  # effects may still call it by these

    @cached_property
    def name(self) -> str:
        return name_of(self.label)

    @property
    def worked_out(self) -> bool:
        return self.kind == "formula" or (self.kind == "bar" and "@" in self.value)


class Band(Part):
    label: Label
    at: Formula = ""  # the total that reaches it. Blank is for a total that reaches no other
    amount: Formula = ""  # by which the roll's bar changes


class Roll(Part):
    label: Label
    formula: Formula
    low: bool = False  # a low total is good
    bands: Annotated[tuple[Band, ...], pydantic.Field(max_length=8)] = ()
    changes: Literal["", "off target", "off self", "onto target", "onto self"] = ""
    bar: Formula = ""  # the name of the one that it changes
    push: bool = False
    stays: Annotated[tuple[int, ...], pydantic.Field(max_length=20)] = ()  # faces that cannot be pushed
    push_costs: Formula = ""  # the name of a bar, which a push spends or fills by 1
    timing: Literal["any", "turn", "ends turn", "down"] = "any"
    main: bool = True
    formerly: Names = ()

    @cached_property
    def name(self) -> str:
        return name_of(self.label)

    @cached_property
    def reads(self) -> tuple[str, ...]:
        texts = (self.formula, *(text for band in self.bands for text in (band.at, band.amount)))
        return tuple(dict.fromkeys(name for text in texts for name in names_in(text)))

    @property
    def aimed(self) -> bool:
        return "target" in self.changes or any(name.startswith("target.") for name in self.reads)


class Design(Part):
    name: Label = "My game"
    fields: Annotated[tuple[Field, ...], pydantic.Field(max_length=200)] = ()
    rolls: Annotated[tuple[Roll, ...], pydantic.Field(max_length=60)] = ()
    set_aside: Annotated[tuple[Field, ...], pydantic.Field(max_length=1000)] = ()  # sheets keep their values
    difficulty: Annotated[int, pydantic.Field(ge=-MOST, le=MOST)] = 10  # that a roll's form starts on
    initiative: Formula = ""  # blank has it typed
    low_first: bool = False
    drawn: bool = False  # the faces of the initiative die are cards, and each is dealt once
    unit: Word = "metres"
    square: Annotated[float, pydantic.Field(gt=0, le=1000)] = 2
    money: Word = "coins"
    round_seconds: Annotated[int, pydantic.Field(ge=1, le=3600)] = 6

    @cached_property
    def sections(self) -> dict[str, list[Field]]:
        found: dict[str, list[Field]] = {}
        for field in self.fields:
            found.setdefault(field.section, []).append(field)
        return found

    @cached_property
    def named(self) -> dict[str, Field]:
        """By each name that reads it. One that has been renamed still answers to its first, unless that is taken."""
        found: dict[str, Field] = {}
        for name, field in [(each.key, each) for each in self.fields] + [
            (each.name, each) for each in self.fields
        ]:
            found |= dict.fromkeys((name, f"{name}_max") if field.kind == "bar" else (name,), field)
        return found

    @cached_property
    def picks(self) -> dict[str, list[Field]]:
        """A roll that names a section has the roller pick one of its fields."""
        taken = self.named.keys() | GEAR_NAMES.keys() | ROLL_NAMES.keys()
        usable = (
            (name_of(title), [f for f in fields if f.kind != "text"])
            for title, fields in self.sections.items()
        )
        return {name: fields for name, fields in usable if fields and name not in taken}

    @cached_property
    def bars(self) -> list[Field]:
        return [each for each in self.fields if each.kind == "bar"]

    @cached_property
    def cards(self) -> int:
        """How many initiative is drawn from. It is 0 unless the formula is one plain die."""
        found = re.fullmatch(r"1?[dD]([0-9]{1,4})", self.initiative)
        return int(found[1]) if found and self.drawn else 0

    @cached_property
    def taken(self) -> set[str]:
        return {each.name for each in self.fields} | {each.name for each in self.rolls}

    def known_as(self, part: Field | Roll) -> list[str]:
        """To effects: its name, and those that it had before, unless something else has them now."""
        earlier = {*part.formerly, part.key} if isinstance(part, Field) else set(part.formerly)
        return [part.name, *sorted(earlier - self.taken)]

    def spelled(self, formula: str) -> str:
        """With labels in place of names. What its pools all count is said once, in words."""
        counts = re.findall(r"(?<![\w@])\d*[dD][\d%fF(@]\d*(?:cs>=(\d+))?", formula)
        if len(set(counts)) == 1 and counts[0] and len(counts) == formula.count("cs>="):
            pools = re.sub(r"cs>=\d+", "", formula).replace("[", " ").replace("]", "")
            formula = f"{pools}, counting dice of {counts[0]} or more"
        return NAME.sub(lambda found: self._label(read_name(found[1])), formula).replace("*", "×")

    def _label(self, name: str) -> str:
        if name.startswith("target."):
            return f"target’s {self._label(name.removeprefix('target.'))}"
        if field := self.named.get(name):
            return field.label + " maximum" * (name not in (field.name, field.key))
        return (
            self.picks[name][0].section if name in self.picks else (GEAR_NAMES | ROLL_NAMES).get(name, name)
        )

    def following(self, earlier: "Design") -> Self:
        """With a key for each field. One without takes that of its namesake in `earlier`, whose other fields are set aside."""
        had = {each.key: each for each in (*earlier.set_aside, *earlier.fields)}
        by_name = {each.name: key for key, each in had.items()}
        taken, fields = {each.key for each in self.fields}, []
        for field in self.fields:
            key = field.key or next(key for key in _keys(field.name, by_name, had) if key not in taken)
            taken.add(key)
            fields.append(field.model_dump() | {"key": key})
        aside = [each for key, each in had.items() if key not in taken]
        return self.model_validate(self.model_dump() | {"fields": fields, "set_aside": aside})


def _keys(name: str, by_name: Mapping[str, str], had: Mapping[str, Field]) -> Iterator[str]:
    if name in by_name:
        yield by_name[name]
    numbered = (f"{name[:70]}_{number}" for number in range(2, 2000))
    yield from (key for key in (name[:70], *numbered) if key not in had)


@cache
def starting(key: str) -> Design:
    """Its fields have no keys yet."""
    if key not in STARTS:
        raise Refusal(f"There is no starting design “{key[:40]}”. There are: {', '.join(STARTS)}.")
    return Design.model_validate(json.loads((DATA / "freeform" / "designs" / f"{key}.json").read_bytes()))
