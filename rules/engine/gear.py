"""A system's tables, their rows, and the things that characters carry."""

import csv
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

DATA = Path(__file__).parent.parent / "data"

Slot = Literal["weapon", "armour", "shield"]

# The source of a row that no table lists. Having one keeps the item from being tied to a row that happens to equal it.
ONE_OFF = "one-off"
HEAVIEST = 100_000
LONGEST_DESCRIPTION = 400


class Row(BaseModel):
    """One row of a table. Each field's `title` is its column heading, as on the rules page."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)

    name: str = Field(title="Name", min_length=1, max_length=80)

    def summary(self) -> str:
        """The row in a few words, for an inventory line."""
        return ", ".join(
            f"{field.title} {getattr(self, key)}"
            for key, field in type(self).model_fields.items()
            if key != "name" and getattr(self, key) != ""
        )

    def explained(self) -> str:
        """What a form says of it, while it is the one chosen."""
        return self.summary()

    def while_had(self, *, in_use: bool) -> str:
        """The effects that it has on whoever knows or carries it. `in_use` is in hand, worn or lit."""
        return ""

    def average_damage(self) -> float | None:
        """Mean damage before the bearer's bonuses, for rows that deal any."""
        return None


def price_column() -> Any:
    return Field("", title="Price", max_length=40, description="Of one, in the game’s coins.")


def weight_column() -> Any:
    return Field("", title="Weight", max_length=40, description="Of one, such as 2, 0.5 or 1/3.")


def description_column() -> Any:
    return Field("", title="Description", max_length=LONGEST_DESCRIPTION)


def number_in(text: str) -> float | None:
    """The number or fraction with which a weight begins."""
    found = re.match(r"(-?[0-9]*\.?[0-9]{1,9})(?:/([1-9][0-9]{0,3}))?", text)
    return float(found[1]) / int(found[2] or 1) if found else None


class Listed(NamedTuple):
    row: Row
    retired: bool = False


class Reworded(NamedTuple):
    """A cell of a shipped row that 0.1.0 had in other words."""

    table: str
    key: str
    column: str
    was: str
    brings: tuple[str, ...] = ()  # the later columns that put its new words into play


# Table key, then row name.
Tables = Mapping[str, Mapping[str, Row]]
# Given a table's key and a name, the name that the row has now. Any other name comes back as it is.
Renamed = Callable[[str, str], str]


@dataclass(frozen=True)
class Table:
    key: str
    label: str
    row: type[Row]
    slot: Slot | None = None
    carried: bool = True  # False for what is known, not owned: spells, rituals, Abilities
    bare_hands: str = ""  # the shipped row that is used with nothing in hand, and is nobody's to pick up
    natural: tuple[str, ...] = ()  # the shipped rows that are part of a creature's body
    secret: bool = False  # only GMs can read it


class Flame(NamedTuple):
    """One of a stack of torches or lanterns that is lit, or has been."""

    lit: bool = True
    burnt: int = 0  # seconds


class Details(NamedTuple):
    """What is said of one item, over whatever its row says."""

    description: str = ""
    weight: float | None = None
    price: int | None = None  # in the smallest coin


class Item(NamedTuple):
    """An inventory line. It keeps a copy of its row, so that it outlives the table's."""

    name: str
    quantity: int = 1
    table: str = ""
    row: Row | None = None
    slot: Slot | None = None  # set while in hand or worn
    source: str = ""  # the key of the stored row that it follows, if any has that key
    flames: tuple[Flame, ...] = ()  # they count towards its quantity
    details: Details = Details()

    @property
    def weight(self) -> float:
        """Of one."""
        own = self.details.weight
        return number_in(str(getattr(self.row, "weight", ""))) or 0 if own is None else own

    @property
    def counted(self) -> str:
        if self.quantity > 1:
            return f"{self.quantity} × {self.name}"
        return f"a lit {self.name}" if self.lit else self.name

    @property
    def lit(self) -> bool:
        return bool(self.flames) and any(each.lit for each in self.flames)

    def split(self, quantity: int, flame: int | None = None) -> tuple["Item", "Item"]:
        """What stays and what goes. The fresh ones go first, unless `flame` is the place of one that is to go."""
        flames, stays = list(self.flames), max(self.quantity - quantity, 0)
        chosen = [] if flame is None else [flames.pop(flame)]
        return (
            self._replace(quantity=stays, flames=tuple(flames[:stays])),
            self._replace(quantity=quantity, flames=(*chosen, *flames[stays:]), slot=None),
        )


def row_called(rows: Mapping[str, Row], name: str) -> Row | None:
    folded = name.casefold()
    return rows.get(name) or next((row for each, row in rows.items() if each.casefold() == folded), None)


def shipped_cells(system: str, table: Table) -> list[dict[str, str]]:
    """The lines of `data/<system>/<table>.csv`, whose headings are the row's field names."""
    with (DATA / system / f"{table.key}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def shipped_rows(system: str, table: Table) -> Mapping[str, Row]:
    return {row.name: row for row in map(table.row.model_validate, shipped_cells(system, table))}
