"""What the GM can do to any character, in every system."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.engine import effects, fights
from rules.engine.damage import Harm, deal
from rules.engine.dice import Roll
from rules.engine.effects import by_hand
from rules.engine.lines import Term
from rules.engine.notation import parse
from rules.engine.offers import Input, Offer, one_of
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.state import FOES, PARTY, AnyCharacter, AnyState, Character, Pool, S, State, T
from rules.engine.system import AnySystem, Rule, TableRule
from rules.engine.visibility import is_hidden

AMOUNT = Input("amount", "Amount", "dice", 1, least=1, most=999, help="A number, or dice such as 2d6.")


def party_award(
    award: Callable[[Play[S, T], Character[S, T]], None], amount: Input, heading: str, help: str = ""
) -> TableRule[S, T]:
    """One character's award of experience, made to several player characters at once."""

    def offer(state: State[S, T]) -> Offer | None:
        who = Input("who", "To", "characters", state.players(), among=state.players())
        return Offer("Award experience", (amount, who), help=help) if who.among else None

    def perform(play: Play[S, T]) -> None:
        play.say(heading)
        for character in play.characters("who"):
            award(play, character)

    return TableRule(offer, perform)


def _amount(play: Play[Any, Any]) -> Roll | None:
    amount = play.action.inputs["amount"]
    return play.roll(parse(amount)) if isinstance(amount, str) else None


class Overruling:
    def __init__(self, system: AnySystem) -> None:
        self.system = system

    def rules(self) -> dict[str, Rule[Any, Any]]:
        pairs: dict[str, tuple[Any, Any]] = {
            "damage": (self.offer_damage, self.damage),
            "heal": (self.offer_heal, self.heal),
            "set_pool": (self.offer_set_pool, self.set_pool),
            "add_condition": (partial(by_hand.offer_add, self.system), by_hand.add),
            "remove_condition": (by_hand.offer_remove, by_hand.remove),
            "grant_modifier": (self.offer_modifier, self.grant_modifier),
            "give_turn": (self.offer_turn, self.give_turn),
            "skip_turn": (self.offer_skip, self.skip_turn),
            "change_side": (self.offer_side, self.change_side),
        }
        return {key: Rule(*pair, takes_turn=False, gm_only=True) for key, pair in pairs.items()}

    def _pools(self, character: AnyCharacter) -> dict[str, Pool]:
        return {pool.key: pool for pool in self.system.pools(character)}

    def _pool_input(self, character: AnyCharacter, *, vital: bool) -> Input | None:
        pools = [pool for pool in self._pools(character).values() if pool.vital or not vital]
        return one_of("pool", "Pool", [(pool.key, pool.label) for pool in pools]) if pools else None

    def offer_damage(self, state: AnyState, character: AnyCharacter) -> Offer | None:
        meets = [Input("armour", "Armour counts", "flag", False)]
        if self.system.luck and character.player:
            meets.append(Input("luck", f"{self.system.luck} can be spent", "flag", False))
        return (pool := self._pool_input(character, vital=True)) and Offer("Damage", (AMOUNT, pool, *meets))

    def damage(self, play: Play[Any, Any], character: AnyCharacter) -> None:
        inputs, roll = play.action.inputs, _amount(play)
        play.say("The GM wounds ", character)
        terms = () if roll else (Term("from the GM", inputs["amount"]),)
        label = f"Damage ({inputs['amount']})" if roll else ""
        deal(
            play,
            character,
            Harm(roll, terms, label, None, inputs["armour"], inputs.get("luck", False), inputs["pool"]),
        )

    def offer_heal(self, state: AnyState, character: AnyCharacter) -> Offer | None:
        return (pool := self._pool_input(character, vital=True)) and Offer("Heal", (AMOUNT, pool))

    def heal(self, play: Play[Any, Any], character: AnyCharacter) -> None:
        inputs, roll = play.action.inputs, _amount(play)
        play.say("The GM heals ", character)
        if roll:
            play.work(character, f"Healing ({inputs['amount']})", roll, (), roll.value)
        effects.heal(play, character, roll.value if roll else inputs["amount"], inputs["pool"])

    def offer_set_pool(self, state: AnyState, character: AnyCharacter) -> Offer | None:
        value = Input("value", "New value", "number", least=-9999, most=9999)
        return (pool := self._pool_input(character, vital=False)) and Offer("Set a pool", (pool, value))

    def set_pool(self, play: Play[Any, Any], character: AnyCharacter) -> None:
        pool, value = self._pools(character)[play.action.inputs["pool"]], play.action.inputs["value"]
        if (limit := pool.clamp(value)) != value:
            way = "above" if value > limit else "below"
            raise Refusal(f"{character.name}’s {pool.label} cannot go {way} {limit}.")
        words = ("The GM sets ", character, "’s") if play.action.by_gm else (character, " sets their")
        play.aside(character, *words, f" {pool.label}")
        hurt = pool.vital and value < character.pools[pool.key]
        with play.secretly_if(pool.private, character):
            play.change(character, pool.key, pool.label, value)
        self.system.pool_changed(play, character, hurt=hurt)

    def offer_modifier(self, state: AnyState, character: AnyCharacter) -> Offer:
        inputs = (
            Input("value", "Modifier", "number", 0, least=-30, most=30),
            Input("reason", "Reason", "text", "GM’s modifier"),
        )
        if named := tuple((name, f"{name} {value:+}") for name, value in self.system.situations.items()):
            inputs = (Input("situations", "Situation", "choices", (), named, optional=True), *inputs)  # type: ignore[assignment]
        return Offer("Modify next roll", inputs, help="Replaces any modifier that is still unused.")

    def grant_modifier(self, play: Play[Any, Any], character: AnyCharacter) -> None:
        inputs = play.action.inputs
        granted = [(name, self.system.situations[name]) for name in inputs.get("situations", ())]
        if inputs["value"]:
            granted.append((inputs["reason"], inputs["value"]))
        character.granted = tuple(granted)
        listed = ", ".join(f"{value:+} {label}" for label, value in granted) or "no modifier"
        play.aside(character, character, f"’s next roll has {listed}")

    def offer_turn(self, state: AnyState, character: AnyCharacter) -> Offer | None:
        if not state.fighting(character) or self.system.down(character) or is_hidden(character):
            return None
        when = (("now", "Now"), ("next", "After the current turn"))
        return Offer("Give the turn", (one_of("when", "When", when),))

    def give_turn(self, play: Play[Any, Any], character: AnyCharacter) -> None:
        fight, current = play.state.fight, fights.holder(self.system, play.state)
        assert fight is not None
        now = play.action.inputs["when"] == "now" or current is None
        ahead = () if now or current is None else (current.id,)
        fights.call(fight, *ahead, character.id)
        play.say("The GM gives ", character, " the turn" if now else " the next turn")

    def offer_skip(self, state: AnyState, character: AnyCharacter) -> Offer | None:
        return Offer("Skip turn") if state.fighting(character) and not self.system.down(character) else None

    def skip_turn(self, play: Play[Any, Any], character: AnyCharacter) -> None:
        assert play.state.fight is not None
        play.say("The GM skips ", character, "’s turn")
        self.system.turns.skip(play, character)
        fights.uncall(play.state.fight, character.id)

    def offer_side(self, state: AnyState, character: AnyCharacter) -> Offer:
        return Offer("Turn against the party" if character.side == PARTY else "Join the party’s side")

    def change_side(self, play: Play[Any, Any], character: AnyCharacter) -> None:
        character.side = FOES if character.side == PARTY else PARTY
        play.say(
            character, " sides with the party" if character.side == PARTY else " turns against the party"
        )
