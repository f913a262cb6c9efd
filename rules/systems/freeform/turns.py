"""One turn each, in the order of the seating, which is rolled, typed or dragged.

`Fight.pointer` pins the turn to someone. Until it is set, the turn is with whoever is at the top.
"""

from collections import Counter
from collections.abc import Sequence

from rules.engine.dice import Roll
from rules.engine.formulas import read_sum
from rules.engine.notation import parse
from rules.engine.offers import Input, Offer
from rules.engine.system import Rule, TableRule, always, in_a_fight
from rules.engine.turns import Badge, Turns
from rules.engine.visibility import in_the_open
from rules.systems.freeform.design import MOST
from rules.systems.freeform.sheet import FreePlay, FreeSheet, FreeState, FreeStatus, Person, Reader

END_TURN = Offer("End turn", main=True)
ROLL_AGAIN = Offer(
    "Roll the order again", help="Those who have had their turn this round still wait for the next."
)


class Order(Turns[FreeSheet, FreeStatus]):
    def __init__(self, read: Reader) -> None:
        self.read, self.design = read, read.design

    def place(self, person: Person) -> tuple[()]:
        return ()

    def holder(self, state: FreeState, seen: Sequence[Person]) -> Person | None:
        assert state.fight
        start = next((at for at, each in enumerate(seen) if each.id == state.fight.pointer), 0)
        waiting = (each for each in (*seen[start:], *seen[:start]) if not each.status.acted)
        return next((each for each in waiting if not self.read.down(each)), None)

    def badge(self, state: FreeState, character: Person) -> Badge:
        number = character.status.initiative
        return Badge("" if number is None else str(number), done=character.status.acted)

    def refresh(self, play: FreePlay, character: Person) -> None:
        character.status.acted = False

    def skip(self, play: FreePlay, character: Person) -> None:
        if in_the_open([character]):
            self._pin(play.state)
        character.status.acted = True
        if play.state.fight and play.state.fight.pointer == character.id:
            self._pin(play.state)

    def acted(self, play: FreePlay, actor: Person) -> None:
        self.skip(play, actor)

    def unseat(self, play: FreePlay, character: Person) -> None:
        if play.state.fight and play.state.fight.pointer == character.id:
            self.skip(play, character)
        character.status = FreeStatus()

    def seat(self, play: FreePlay, newcomers: Sequence[Person], seen: Sequence[Person]) -> None:
        """Whoever comes in above the turn has missed this round's."""
        fight, current = play.state.fight, self.holder(play.state, seen)
        assert fight
        if self.design.initiative and fight.rolls_ties:
            self._roll(play, newcomers)
        fight.seating = fight.seating[: len(fight.seating) - len(newcomers)]
        for each in newcomers:
            self._by_number(play.state, each)
        if current and in_the_open(newcomers):
            fight.pointer = current.id
            for each in newcomers:
                each.status.acted = fight.seating.index(each.id) < fight.seating.index(current.id)

    def _pin(self, state: FreeState) -> None:
        assert state.fight
        current = self.holder(state, in_the_open(state.combatants()))
        state.fight.pointer = current.id if current else None

    def _roll(self, play: FreePlay, rolling: Sequence[Person]) -> None:
        for each in rolling:
            each.status.initiative = None
        for each in rolling:
            if self.design.cards:
                self._draw(play, each)
                continue
            made = read_sum(play, each, self.design.initiative, self.read(each))
            thrown = play.roll(made.dice) if made.dice else None
            each.status.initiative = max(-MOST, min(MOST, made.total(thrown or Roll(0))))
            play.work(each, (each,), thrown, made.terms, each.status.initiative)

    def _draw(self, play: FreePlay, person: Person) -> None:
        """The hidden keep no card from anyone, which would give them away. A deck that runs out is dealt again."""
        held = Counter(each.status.initiative for each in in_the_open(play.state.combatants()))
        deck = range(1, self.design.cards + 1)
        fewest = min(held[card] for card in deck)
        left = [card for card in deck if held[card] == fewest]
        person.status.initiative = left[play.roll(parse(f"1d({len(left)})")).value - 1 if left[1:] else 0]
        play.say(person, f" draws {person.status.initiative}")

    def _by_number(self, state: FreeState, person: Person) -> None:
        """Ahead of the first in the open with a worse number, so that nobody else moves and the hidden count for nothing."""

        def rank(each: Person) -> float:
            number = each.status.initiative
            return float("inf") if number is None else number if self.design.low_first else -number

        others = [each for each in state.combatants() if each is not person]
        worse = [each for each in others if rank(each) > rank(person)]
        at = others.index(first[0]) if (first := in_the_open(worse)) else len(others)
        while at and others[at - 1] in worse:
            at -= 1
        self._move(state, person, others, at)

    def _move(self, state: FreeState, person: Person, others: list[Person], at: int) -> None:
        """Whoever has the turn and is put later gives it up until then."""
        fight = state.fight
        assert fight
        if fight.pointer == person.id and (
            passed := in_the_open(others[fight.seating.index(person.id) : at])
        ):
            fight.pointer = passed[0].id
        fight.seating = tuple(each.id for each in (*others[:at], person, *others[at:]))

    def rules(self) -> dict[str, Rule[FreeSheet, FreeStatus]]:
        return {
            "pass": Rule(
                in_a_fight(always(END_TURN)), lambda play, actor: play.say(actor, "’s turn ends"), idle=True
            ),
            "initiative": Rule(
                in_a_fight(self.offer_number), self.type_number, takes_turn=False, when_down=True
            ),
            "reorder": Rule(in_a_fight(self.offer_reorder), self.reorder, takes_turn=False, gm_only=True),
        }

    def table_rules(self) -> dict[str, TableRule[FreeSheet, FreeStatus]]:
        again = TableRule(lambda state: ROLL_AGAIN if state.fight else None, self.roll_again)
        return {"roll_order": again} if self.design.initiative else {}

    def offer_number(self, state: FreeState, person: Person) -> Offer:
        number = Input("value", "Number", "number", person.status.initiative, least=-MOST, most=MOST)
        words = f"The {'lowest' if self.design.low_first else 'highest'} goes first."
        return Offer("Set initiative", (number,), main=person.status.initiative is None, help=words)

    def type_number(self, play: FreePlay, person: Person) -> None:
        person.status.initiative = play.action.inputs["value"]
        play.say(person, f"’s initiative is {person.status.initiative}")
        self._by_number(play.state, person)

    def offer_reorder(self, state: FreeState, person: Person) -> Offer:
        before = Input(
            "before", "Ahead of", "character", among=state.others(person), optional=True, blank="Last"
        )
        return Offer("Move in the order", (before,))

    def reorder(self, play: FreePlay, person: Person) -> None:
        others = [each for each in play.state.combatants() if each is not person]
        before = play.action.inputs["before"]
        play.say("The GM moves ", person, " in the order")
        self._move(
            play.state, person, others, others.index(play.character("before")) if before else len(others)
        )

    def roll_again(self, play: FreePlay) -> None:
        fight, everyone = play.state.fight, play.state.combatants()
        assert fight
        play.say("The order is rolled again")
        self._roll(play, everyone)
        fight.seating, fight.pointer = (), None
        for each in everyone:
            self._by_number(play.state, each)
