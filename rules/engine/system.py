"""The interface that a game implements. docs/adding-a-system.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple

from rules.engine.damage import Harm
from rules.engine.effects.clauses import Vocabulary
from rules.engine.encounter_tables import EncounterTables
from rules.engine.gear import Item, Renamed, Reworded, Slot, Table, Tables, shipped_rows
from rules.engine.lines import Term
from rules.engine.money import Coin
from rules.engine.notation.names import Named
from rules.engine.npc_files import NpcReader
from rules.engine.offers import Action, Input, Offer
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.sheet_names import Sections, names_of
from rules.engine.sheets import Builder, Trait
from rules.engine.state import Character, Effect, Pool, S, State, T
from rules.engine.tactics.means import Tactics
from rules.engine.turns import Turns
from rules.engine.written_checks import WrittenChecks

Offering = Callable[[State[S, T], Character[S, T]], Offer | None]


@dataclass(frozen=True)
class Rule(Generic[S, T]):
    """Something that a character does, or that the GM does to one. `offer` gives None where it makes no sense."""

    offer: Offering[S, T]
    perform: Callable[[Play[S, T], Character[S, T]], None]
    takes_turn: bool = True  # in a fight, a player can do it only on that character's turn
    spends_turn: bool = True  # and that counts as their go
    idle: bool = False  # such as passing, it leaves the actor free to concentrate on an effect
    takes_time: bool = False  # so it cannot be done while a fight is on
    when_down: bool = False  # someone who is down can still do it
    listed: bool = True  # False for what is reached through a thing, such as a door, and has no button
    # Its inputs pick a trait of the target's, so its odds would let a sheet be browsed.
    probes: bool | Callable[[State[S, T], Action], bool] = False
    rolls: bool = False  # it has odds, and sets the fact "result"
    gm_only: bool = False
    needs_reach: bool = False  # on a map, the input `target` must stand next to the actor
    needs: str = ""  # what someone lacks when there is no offer, such as "a missile weapon in hand"
    equips: tuple[Slot, str] | None = None  # the slot that it fills, and the input that names the item
    # Where its inputs take long to work out: the offer without them, which is enough to draw its button.
    outline: Offering[S, T] | None = None

    def amended(self, amend: Callable[[State[S, T], Character[S, T], Offer], Offer]) -> "Rule[S, T]":
        """The same rule with its offer changed, as by putting a price on it."""

        def changed(offering: Offering[S, T]) -> Offering[S, T]:
            return lambda state, actor: (made := offering(state, actor)) and amend(state, actor, made)

        return replace(self, offer=changed(self.offer), outline=self.outline and changed(self.outline))

    def then(self, follow: Callable[[Play[S, T], Character[S, T]], None]) -> "Rule[S, T]":
        """The same rule with something after it, such as paying."""

        def perform(play: Play[S, T], actor: Character[S, T]) -> None:
            self.perform(play, actor)
            follow(play, actor)

        return replace(self, perform=perform)


@dataclass(frozen=True)
class TableRule(Generic[S, T]):
    """Something that the GM does to the whole table, such as passing time."""

    offer: Callable[[State[S, T]], Offer | None]
    perform: Callable[[Play[S, T]], None]
    takes_time: bool = False


def always(offer: Offer) -> Callable[..., Offer]:
    """For a rule whose offer is the same for everyone."""
    return lambda *subject: offer


def in_a_fight(offer: Callable[[State[S, T], Character[S, T]], Offer]) -> Callable[..., Offer | None]:
    """For a rule that only combatants are offered."""
    return lambda state, actor: offer(state, actor) if state.fighting(actor) else None


class Health(NamedTuple):
    """How a character looks to someone who cannot see the numbers."""

    word: str  # "unhurt", "wounded", "dying"
    down: bool = False


class System(ABC, Generic[S, T]):
    key: str
    name: str
    tagline: str
    accent: str = "rust"  # one of the colours in static/base.css
    mood: str = "road"  # one of the pictures in static/table/moods/
    sheet: type[S]
    status: type[T]
    tables: tuple[Table, ...]
    options: tuple[Input, ...]  # house rules and the creation budget, each with a line of `help`
    rules: Mapping[str, Rule[S, T]]  # in action-bar order
    checks: Sequence[str] = ("check",)  # the rules that the GM can ask for, or have rolled blind
    # For a pool that is called what a trait is, the short name and the label by which `@name` reads it.
    pool_names: Mapping[str, tuple[str, str]] = {}
    table_rules: Mapping[str, TableRule[S, T]]
    standing: tuple[Input, ...]  # a `choice` for each question that can have a standing answer
    situations: Mapping[str, int] = {}  # named modifiers that the GM can grant
    results: Mapping[str, str]  # each value of the fact "result" and its label, best first
    vocabulary: Vocabulary
    acts: Mapping[
        str, Callable[[Play[S, T], Character[S, T], int], None]
    ] = {}  # for each of its own, given the amount
    luck = ""  # what a character can spend in place of wounds, if anything
    turns: Turns[S, T]
    builder: Builder[S]
    unit: str  # of distance, in the plural
    square: float  # how many units a map square is, by default
    coins: tuple[Coin, ...]  # largest first. Money is stored as a number of the last
    reworded: Sequence[Reworded] = ()
    npc_reader: NpcReader | None = None
    encounter_tables: EncounterTables | None = None
    written_checks: WrittenChecks | None = None

    @property
    def tactics(self) -> Tactics[S, T]:
        """A system that can choose its characters' actions sets this."""
        raise self.lack_of_tactics()

    def lack_of_tactics(self) -> Refusal:
        return Refusal(f"{self.name} has no simulator and no automatic turns.")

    @property
    def has_tactics(self) -> bool:
        return isinstance(type(self).tactics, Tactics)

    @abstractmethod
    def pools(self, character: Character[S, T], /) -> tuple[Pool, ...]: ...

    @abstractmethod
    def health(self, character: Character[S, T], /) -> Health: ...

    @abstractmethod
    def traits(self, state: State[S, T], character: Character[S, T], /) -> Mapping[str, Sequence[Trait]]:
        """The sheet's sections by name, for `templates/systems/<key>/sheet.html` to lay out."""

    @abstractmethod
    def report(self, state: State[S, T], character: Character[S, T]) -> dict[str, Any]:
        """The values that a replay prints."""

    @abstractmethod
    def protection(self, state: State[S, T], victim: Character[S, T], /) -> list[Term]:
        """What comes off damage that meets armour."""

    @abstractmethod
    def wound(self, play: Play[S, T], victim: Character[S, T], amount: int, harm: Harm, /) -> None:
        """Damage has got past the armour. Only `damage.deal` calls this."""

    def first_design(self) -> dict[str, Any] | None:
        """For a system whose sheet and rolls the GM designs, what a new campaign starts with."""
        return None

    def designed(self, written: Mapping[str, Any] | str) -> "System[S, T]":
        """The system as a design has it, or as the starting design of that name does."""
        raise Refusal(f"{self.name} has its own sheet, and takes no design.")

    def complete(self, character: Character[S, T], /) -> None:
        """A stored character has been read. Give it any pool that a later design has added."""

    def names(self, state: State[S, T], character: Character[S, T], /) -> Mapping[str, Named]:
        """What `@name` reads in their rolls."""
        pools = []
        for pool in self.pools(character):
            key, label = self.pool_names.get(pool.key, (pool.key, pool.label))
            pools.append((pool._replace(key=key, label=label), character.pools[pool.key]))
        return names_of(self.numbers(state, character), pools)

    def numbers(self, state: State[S, T], character: Character[S, T], /) -> Sections:
        """The traits that `names` reads, where they are not just those that the sheet shows."""
        return self.traits(state, character)

    def dead(self, character: Character[S, T], /) -> bool:
        return False

    def round_seconds(self, options: Mapping[str, Any]) -> int:
        return 6

    def down(self, character: Character[S, T], /) -> bool:
        return self.health(character).down

    def why_down(self, character: Character[S, T]) -> str:
        return f"{character.name} is {self.health(character).word}."

    def cautions(self, character: Character[S, T]) -> list[str]:
        """What is allowed on a sheet, but is unlikely to be meant."""
        return [f"With this sheet, they are {self.health(character).word}."] * self.down(character)

    @abstractmethod
    def dice_for(self, state: State[S, T], actor: Character[S, T], action: str) -> str:
        """What someone with real dice throws first for an action."""

    def rows_named(self, sheet: S) -> Iterable[tuple[str, str]]:
        """The table and name of each row that a sheet may be naming, as a skill names its weapon."""
        return ()

    def reserved_names(self, tables: Tables) -> Iterable[tuple[str, str]]:
        """Each table and name that a character's renamed row may not take, since a sheet means something else by it."""
        return ()

    def rename(self, character: Character[S, T], renamed: Renamed) -> None:
        """Rows have new names. Put them wherever the sheet and status have the old."""

    def pool_changed(self, play: Play[S, T], character: Character[S, T], *, hurt: bool) -> None:
        """A pool has been set, healed or given a new maximum, and `hurt` if that took from a vital one."""

    def came_under(self, play: Play[S, T], character: Character[S, T]) -> None:
        """An effect has been put on the character, by whatever means."""

    def kept_up(self, bearer: Character[S, T], effect: Effect) -> bool:
        """Whether it lasts only while someone at this table sustains it."""
        return effect.ends == "if its source acts"

    def forget_secrets(self, character: Character[S, T]) -> None:
        """Take out of a copy what only its player and the GM know, before it goes into someone else's odds."""

    def stride(self, state: State[S, T], character: Character[S, T]) -> tuple[float, int] | None:
        """Where moving in a fight has a price: the distance that one "move" buys, and how many are left."""
        return None

    @cached_property
    def equips(self) -> Mapping[Slot, tuple[str, str]]:
        """For each slot, the action that fills it and the input that names the item."""
        return {rule.equips[0]: (key, rule.equips[1]) for key, rule in self.rules.items() if rule.equips}

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(dict.fromkeys(table.slot for table in self.tables if table.slot))

    @cached_property
    def shipped(self) -> Tables:
        return {table.key: shipped_rows(self.key, table) for table in self.tables}

    def with_bare_hands(self, known: Iterable[Item]) -> tuple[Item, ...]:
        known = tuple(known)
        if any(item.slot for item in known):
            return known
        hands = ((each.key, each.bare_hands) for each in self.tables if each.bare_hands)
        return (*known, *(Item(name, 1, key, self.shipped[key][name], "weapon", name) for key, name in hands))

    def table(self, key: str) -> Table:
        for table in self.tables:
            if table.key == key:
                return table
        known = ", ".join(table.key for table in self.tables)
        raise Refusal(f"{self.name} has no table “{key[:40]}”. It has: {known}.")

    def with_defaults(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """House rules as they were stored, which may be before one was added or dropped."""
        return {
            each.key: stored[each.key] if each.key in stored else each.read(None) for each in self.options
        }

    def read_options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return Offer(self.name, self.options).read(given, by_gm=True)


AnySystem = System[Any, Any]
