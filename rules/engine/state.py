"""What the rules know: characters, the fight they are in, house rules and tables."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, field_validator

from rules.engine.gear import Item, Row, Slot, Tables

PARTY = "party"
FOES = "foes"
DAWN = 8 * 3600  # at which a campaign's first day starts


class Sheet(BaseModel):
    """What a character is made of. Derived values are computed, never stored."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)

    @field_validator("*")
    @classmethod
    def _in_name_order(cls, value: Any) -> Any:
        # PostgreSQL does not keep the order of an object's keys, so nothing may rest on it.
        return (
            dict(sorted(value.items(), key=lambda entry: entry[0].casefold()))
            if isinstance(value, dict)
            else value
        )

    @property
    def variables(self) -> Mapping[str, int]:
        """The numbers that an effect's amounts can name."""
        return {}

    @property
    def innate(self) -> str:
        """The effects that it is under by its nature."""
        return ""

    def changed(self, **changes: Any) -> Self:
        """A validated copy. `model_copy` would keep the cached values of the old."""
        return self.model_validate(self.model_dump() | changes)


@dataclass
class Status:
    """What is passing: AP, a stance, a guard. Fields have defaults and hold immutable values."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin


S = TypeVar("S", bound=Sheet)
T = TypeVar("T", bound=Status)
R = TypeVar("R", bound=Row)
A = TypeVar("A")


class Pool(NamedTuple):
    """A number that play spends and restores. The current value is in `Character.pools`."""

    key: str
    label: str
    most: int | None
    least: int | None = 0
    vital: bool = False  # damage comes off it, and a token's bar shows it
    private: bool = False  # other players do not see it
    empty: bool = False  # it starts so, and play fills it

    @property
    def start(self) -> int:
        return 0 if self.empty else self.most or 0

    def clamp(self, value: int) -> int:
        if self.most is not None:
            value = min(value, self.most)
        return value if self.least is None else max(value, self.least)


ShownTo = Literal["all", "readers", "bearer"]  # "readers" of its sheet. The GM always sees it
Ending = Literal["", "after a roll", "if its source acts"]


class Effect(NamedTuple):
    """Something that a character is under. It is stored as a list, so a new field goes at the end."""

    name: str
    rounds: int | None = None  # left. With neither these nor seconds, it lasts until it is ended
    seconds: int | None = None
    clauses: str = ""  # what it does, as `rules.engine.effects.clauses` reads it
    shown_to: ShownTo = "all"
    source: str = ""  # the character who brought it about
    level: int = 0  # how strong it is, where that can be contested
    ends: Ending = ""


@dataclass(slots=True)
class Character(Generic[S, T]):
    id: str
    name: str  # as the players know it
    player: bool
    sheet: S
    status: T
    pools: dict[str, int]
    side: str = PARTY
    hidden: bool = False  # rules ask `rules.engine.visibility`
    items: tuple[Item, ...] = ()
    money: int = 0
    effects: tuple[Effect, ...] = ()
    granted: tuple[tuple[str, int], ...] = ()  # the GM's modifiers for the next roll
    weapon: Row | None = None  # these and `shield` follow `items`: change them through `carry`
    armour: Row | None = None
    # The rows that its sheet names, such as a spell. The one in the weapon slot is its bare hands.
    known: tuple[Item, ...] = ()
    shield: Row | None = None
    in_force: tuple[Any, ...] = field(
        default=(None,) * 5, compare=False, repr=False
    )  # see `effects.in_force`

    def copy(self) -> "Character[S, T]":
        return Character(
            *(self.id, self.name, self.player, self.sheet, self.status.copy(), self.pools.copy()),
            *(self.side, self.hidden, self.items, self.money, self.effects, self.granted),
            *(self.weapon, self.armour, self.known, self.shield, self.in_force),
        )

    def carry(self, items: Iterable[Item]) -> None:
        self.items = tuple(item for item in items if item.quantity > 0)
        held = {item.slot: item.row for item in self.items}
        self.weapon, self.armour, self.shield = held.get("weapon"), held.get("armour"), held.get("shield")

    def item(self, name: str) -> Item | None:
        """In whatever letter case it is typed."""
        alike = [item for item in self.items if item.name.casefold() == name.casefold()]
        return min(alike, key=lambda item: item.name != name, default=None)

    def knows(self, table: str) -> dict[str, Row]:
        return {item.name: item.row for item in self.known if item.table == table and item.row}

    @property
    def bare_hands(self) -> Row | None:
        return next((item.row for item in self.known if item.slot), None)

    def armed_with(self, kind: type[R]) -> R:
        """The weapon in hand or else bare hands, in a game with one kind of weapon."""
        weapon = self.weapon or self.bare_hands
        assert isinstance(weapon, kind)
        return weapon

    def equip(self, slot: Slot, name: str | None) -> None:
        """Put the named item in the slot, or empty the slot."""
        emptied = (item._replace(slot=None) if item.slot == slot else item for item in self.items)
        self.carry(item._replace(slot=slot) if item.name == name else item for item in emptied)

    def gain(self, new: Item) -> None:
        """Add to the inventory, where a name appears once."""
        if held := self.item(new.name):
            both = held._replace(quantity=held.quantity + new.quantity, flames=held.flames + new.flames)
            self.carry(both if item is held else item for item in self.items)
        else:
            self.carry((*self.items, new))

    def lose(self, name: str, quantity: int = 1, flame: int | None = None) -> None:
        if held := self.item(name):
            rest, _ = held.split(quantity, flame)
            self.carry(rest if item is held else item for item in self.items)


@dataclass(slots=True)
class Fight:
    """`Turns` hooks and `rules.engine.fights` change this. An action that can stop for a question never does."""

    seating: tuple[str, ...] = ()
    round: int = 1
    called: tuple[str, ...] = ()  # whom the GM has put next, ahead of the system's own order
    pointer: str | None = None  # the system's bookmark for this round, such as the next seat at the table
    rolls_ties: bool = True  # False in a replay, where seating breaks them
    apart: tuple[str, ...] = ()  # who has left it or was left out, and so joins only if the GM says

    @property
    def live(self) -> bool:
        """A scenario opens in a fight by default, and may go on to what follows it."""
        return self.rolls_ties

    def copy(self) -> "Fight":
        return Fight(self.seating, self.round, self.called, self.pointer, self.rolls_ties, self.apart)


@dataclass(slots=True)
class State(Generic[S, T]):
    characters: dict[str, Character[S, T]]
    options: Mapping[str, Any]
    tables: Tables = field(default_factory=dict)
    fight: Fight | None = None
    clock: int = DAWN  # seconds since the campaign's first midnight
    # A state that will not change again can be given this, for `once` to fill. A copy has none.
    answers: dict[Hashable, Any] | None = field(default=None, compare=False, repr=False)

    def once(self, question: Callable[..., A], *args: Hashable) -> A:
        """`question(state, *args)`, for what everyone's offers ask. No lambda may be passed, since each is new."""
        if self.answers is None:
            return question(self, *args)
        if (key := (question, args)) not in self.answers:
            self.answers[key] = question(self, *args)
        answer: A = self.answers[key]
        return answer

    def copy(self) -> "State[S, T]":
        characters = {key: character.copy() for key, character in self.characters.items()}
        return State(characters, self.options, self.tables, self.fight and self.fight.copy(), self.clock)

    def among(self, keys: Iterable[str]) -> "State[S, T]":
        """A copy in which only these characters exist."""
        characters = {key: self.characters[key].copy() for key in keys}
        if fight := self.fight and self.fight.copy():
            fight.seating = tuple(key for key in fight.seating if key in characters)
            fight.called = tuple(key for key in fight.called if key in characters)
        return State(characters, self.options, self.tables, fight, self.clock)

    def named(self, keys: Iterable[str]) -> list[Character[S, T]]:
        return [self.characters[key] for key in keys]

    def players(self) -> tuple[str, ...]:
        return tuple(key for key, character in self.characters.items() if character.player)

    def fighting(self, character: Character[S, T]) -> bool:
        return self.fight is not None and character.id in self.fight.seating

    def combatants(self) -> list[Character[S, T]]:
        """Everyone in the fight, in seating order."""
        return [self.characters[key] for key in self.fight.seating] if self.fight else []

    def others(
        self, character: Character[S, T], unless: Callable[[Character[S, T]], bool] | None = None
    ) -> tuple[str, ...]:
        """Whom a character can act on: the rest of its fight, or everyone else outside one."""
        among = self.once(State._all_but, unless, self.fighting(character))
        if character.id not in among:
            return among
        place = among.index(character.id)
        return among[:place] + among[place + 1 :]

    def _all_but(self, unless: Callable[[Character[S, T]], bool] | None, fighting: bool) -> tuple[str, ...]:
        among = self.fight.seating if self.fight and fighting else self.characters
        return tuple([key for key in among if not unless(self.characters[key])] if unless else among)


AnyCharacter = Character[Any, Any]
AnyState = State[Any, Any]
