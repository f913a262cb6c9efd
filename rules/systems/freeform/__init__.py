"""Freeform: whatever game the GM designs. Each design is a system of its own."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ValidationError

from rules.engine import effects
from rules.engine.damage import Harm
from rules.engine.effects.clauses import Vocabulary
from rules.engine.encounter_rules import EncounterRules
from rules.engine.equipment import Equip, Use
from rules.engine.lines import Term, negated
from rules.engine.money import Coin
from rules.engine.notation.names import Named
from rules.engine.offers import Offer, one_of
from rules.engine.overruling import Overruling
from rules.engine.refusal import Refusal
from rules.engine.resolve import shared_rules
from rules.engine.sheets import Trait
from rules.engine.state import Pool
from rules.engine.system import Health, Rule, System, always
from rules.engine.tactics.walking import MOVE
from rules.systems.freeform import checking, traits
from rules.systems.freeform.builder import FreeBuilder
from rules.systems.freeform.design import Design, starting
from rules.systems.freeform.rolls import APPLY, NO_BAND, NONE, PUSH, DesignedRoll, result_key
from rules.systems.freeform.sheet import FreePlay, FreeSheet, FreeState, FreeStatus, Person, Reader, words_for
from rules.systems.freeform.tables import ANY_DESIGN, STATES, TABLES, Armour, Weapon
from rules.systems.freeform.turns import Order

BARS = one_of(
    "bars",
    "When a roll changes a bar",
    (("offered", "The roller is asked first"), ("at_once", "It changes at once")),
    help="Being asked leaves room for halving damage, or for waiving it.",
)
ITEM = ("item", "Change to")
DRAW = Equip("weapon", (Weapon,), ITEM, (NONE, "Bare hands"), (" takes up {}", " is empty-handed"))
WEAR = Equip("armour", (Armour,), ITEM, (NONE, "No armour"), (" puts on {}", " takes off their armour"))
USE = Use(lambda play, actor, name, used_up: play.say(actor, f" uses {name}"), lambda item: not item.slot)


def _as_a_bar(state: FreeState, person: Person, offer: Offer) -> Offer:
    return Offer("Set a bar", (offer.inputs[0]._replace(label="Bar"), *offer.inputs[1:]))


class Freeform(System[FreeSheet, FreeStatus]):
    key = "freeform"
    name = "Freeform"
    accent = "violet"
    mood = "tavern"
    tagline = "Any other game. You design its sheet and its rolls."
    sheet = FreeSheet
    status = FreeStatus
    tables = TABLES
    options = (BARS,)
    standing = (PUSH, APPLY)

    def __init__(self, design: Design, vocabulary: Vocabulary | None = None) -> None:
        checking.check(design)
        self.design, self.read = design, Reader(design)
        self.unit, self.square, self.coins = design.unit, design.square, (Coin(design.money),)
        self.builder, self.turns = FreeBuilder(design), (order := Order(self.read))
        free = partial(Rule[FreeSheet, FreeStatus], takes_turn=False, when_down=True)
        set_bar = Overruling(self).rules()["set_pool"].amended(_as_a_bar)
        own = {
            **order.rules(),
            "tick": free(partial(traits.offer_tick, design), partial(traits.tick, design)).then(self.settle),
            "set_pool": replace(set_bar, gm_only=False, when_down=True),
            "use_item": replace(USE.rule(), spends_turn=False),
            "draw": replace(DRAW.rule(), spends_turn=False).then(self.settle),
            "wear": replace(WEAR.rule(), spends_turn=False).then(self.settle),
            "recover": free(always(Offer("Recover in full")), self.recover, takes_time=True, gm_only=True),
        }
        taken = {*own, *shared_rules(self), *EncounterRules(self).table_rules(), MOVE}
        self.rolls = {
            each.name + "_roll" * (each.name in taken): DesignedRoll(self.read, each) for each in design.rolls
        }
        self.rules = {**{key: each.rule() for key, each in self.rolls.items()}, **own}
        self.table_rules = order.table_rules()
        self.checks = tuple(key for key, each in self.rolls.items() if not each.roll.aimed)
        self.results = {
            result_key(roll, band): band.label for roll in design.rolls for band in (*roll.bands, NO_BAND)
        }
        counted = (each for each in design.fields if each.kind not in ("text", "dice"))
        numbers = {word: each.label for each in counted for word in words_for(design, each)}
        numbers |= {
            word: f"The roll {each.label}" for each in design.rolls for word in words_for(design, each)
        }
        self.vocabulary = vocabulary or Vocabulary(numbers, STATES)

    def first_design(self) -> dict[str, Any]:
        return self.design.model_dump(mode="json")

    def designed(self, written: Mapping[str, Any] | str) -> "Freeform":
        try:
            design = starting(written) if isinstance(written, str) else Design.model_validate(written)
        except ValidationError as error:
            raise Refusal.invalid(error, "The design") from None
        return Freeform(design if all(each.key for each in design.fields) else design.following(Design()))

    def pools(self, character: Person) -> tuple[Pool, ...]:
        return self.read.pools(character)

    def complete(self, character: Person) -> None:
        character.pools |= {
            each.key: each.clamp(character.pools.get(each.key, each.start)) for each in self.pools(character)
        }

    def settle(self, play: FreePlay, character: Person) -> None:
        """A maximum may rest on what has just changed."""
        for pool in self.pools(character):
            play.change(character, pool.key, pool.label, pool.clamp(character.pools[pool.key]))

    def pool_changed(self, play: FreePlay, character: Person, *, hurt: bool) -> None:
        self.settle(play, character)

    def recover(self, play: FreePlay, character: Person) -> None:
        play.say(character, " recovers")
        for pool in self.pools(character):
            if not pool.empty:
                play.change(character, pool.key, pool.label, pool.start)
        self.settle(play, character)

    def down(self, character: Person) -> bool:
        return self.read.down(character)

    def health(self, character: Person) -> Health:
        shares = (character.pools[each.key] / each.start for each in self.pools(character) if each.vital)
        left = min(shares, default=1)
        word = "unhurt" if left >= 1 else "hurt" if left > 0.5 else "badly hurt" if left > 0 else "down"
        return Health(word, left <= 0)

    def protection(self, state: FreeState, victim: Person) -> list[Term]:
        return negated(effects.terms(victim, "armour"))

    def wound(self, play: FreePlay, victim: Person, amount: int, harm: Harm) -> None:
        play.harm(victim, amount, "damage")
        vital = (each for each in self.pools(victim) if each.vital and harm.pool in ("", each.key))
        if pool := next(vital, None):
            standing = not self.down(victim)
            play.change(victim, pool.key, pool.label, pool.clamp(victim.pools[pool.key] - amount))
            self.settle(play, victim)
            if standing and self.down(victim):
                play.say(victim, " is down")

    def traits(self, state: FreeState, character: Person) -> dict[str, list[Trait]]:
        return traits.traits(self.read, self.rolls, character)

    def names(self, state: FreeState, character: Person) -> dict[str, Named]:
        return self.read(character)

    def round_seconds(self, options: Mapping[str, Any]) -> int:
        return self.design.round_seconds

    def dice_for(self, state: FreeState, actor: Person, action: str) -> str:
        return self.design.spelled(self.rolls[action].roll.formula)

    def report(self, state: FreeState, character: Person) -> dict[str, Any]:
        return {
            **{name: each.value for name, each in self.read(character).items()},
            "state": self.health(character).word,
            "initiative": character.status.initiative,
            "conditions": [each.name for each in character.effects],
        }


# The site's tables and stored effects outlive any one design, so they are checked by this.
SYSTEM = Freeform(starting("d20").following(Design()), ANY_DESIGN)
