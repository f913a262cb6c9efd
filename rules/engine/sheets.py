"""A sheet as it is read, and as it is built."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any, Generic, NamedTuple

from rules.engine.gear import Tables
from rules.engine.offers import NOTHING, Input
from rules.engine.state import S

Path = tuple[str, ...]
Options = Mapping[str, Any]


def budget_option(label: str, default: int, most: int, help: str, key: str = "budget") -> Input:
    return Input(key, label, "number", default, least=0, most=most, help=help)


class Trait(NamedTuple):
    """A value on the sheet. With an `action`, tapping it opens that action with `inputs` filled in."""

    label: str
    value: str
    working: str = ""  # "6 + 1 Strength"
    action: str = ""
    inputs: Mapping[str, Any] = NOTHING
    at_once: bool = False  # the tap takes the action, with no form


class Field(NamedTuple):
    """A `number`, `choice`, `flag` or `text` control for the value at `path` in the sheet's JSON."""

    path: Path
    control: Input


class Purchase(NamedTuple):
    """One line of the builder."""

    label: str
    fields: tuple[Field, ...]
    cost: str = ""  # "15 XP"
    removes: Path | None = None  # its key in a mapping that the group `adds` to
    help: str = ""

    @classmethod
    def of(cls, control: Input, cost: str = "") -> "Purchase":
        """The line for one value at the top of the sheet."""
        return cls(control.label, (Field((control.key,), control),), cost)


class Addition(NamedTuple):
    """Lets people add entries by name to the mapping at `path`."""

    label: str  # "Add a skill"
    path: Path
    blank: Any  # the value for a name that is not suggested
    suggestions: Mapping[str, Any] = NOTHING
    gm_only: bool = False


class Group(NamedTuple):
    title: str
    purchases: tuple[Purchase, ...]
    help: str = ""
    adds: Addition | None = None


class Budget(NamedTuple):
    label: str  # "XP", "Attribute points"
    spent: int
    total: int

    def to_spend(self) -> Trait:
        label, spent, total = self
        return Trait(f"{label} to spend", str(total - spent), f"{total} − {spent} spent")


class Breach(NamedTuple):
    """A creation rule that a sheet breaks."""

    rule: str
    words: str
    by: int = 1  # how far past the rule it is


class Assessment(NamedTuple):
    budgets: tuple[Budget, ...]
    breaches: tuple[Breach, ...]  # overspending included

    @property
    def faults(self) -> tuple[str, ...]:
        return tuple(each.words for each in self.breaches)

    def beyond(self, allowed: "Assessment") -> "Assessment":
        """Without the breaches that go no further than those of a sheet which the GM has allowed."""
        leeway = {each.rule: each.by for each in allowed.breaches}
        return self._replace(
            breaches=tuple(each for each in self.breaches if each.by > leeway.get(each.rule, 0))
        )


class Newcomer(NamedTuple, Generic[S]):
    name: str
    sheet: S
    gear: tuple[str, ...]  # row names; the first weapon and armour are equipped


class Builder(ABC, Generic[S]):
    """Character creation. The form posts only the fields of `groups`, so they must cover all that `random` sets."""

    @abstractmethod
    def blank(self, options: Options) -> S:
        """A legal starting sheet under the campaign's budget."""

    def written(self, sheet: S) -> S:
        """The sheet that a scenario, the shipped cast or a creature's row means."""
        return sheet

    def ready(self, sheet: S, options: Options) -> S:
        """A shipped character's sheet, given what a new one in this campaign would have."""
        return sheet

    @abstractmethod
    def groups(self, sheet: S, options: Options, tables: Tables) -> tuple[Group, ...]: ...

    @abstractmethod
    def assess(self, sheet: S, options: Options) -> Assessment:
        """Judge a player character's sheet."""

    @abstractmethod
    def random(self, rng: Random, options: Options, tables: Tables) -> Newcomer[S]:
        """A legal character who is ready to play."""
