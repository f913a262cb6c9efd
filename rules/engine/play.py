"""What a rule writes with: the working state, the dice, and the log."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from rules.engine.dice import Draw, Faces, Roll
from rules.engine.lines import Cue, Line, Term, Tone, Words, measure
from rules.engine.offers import NOTHING, Action, Input
from rules.engine.state import AnyCharacter, Character, S, State, T
from rules.engine.tape import Answer, Dice, Question, Unanswered
from rules.engine.visibility import is_hidden, secret_if_hidden

if TYPE_CHECKING:
    from rules.engine.system import System


class Shove(NamedTuple):
    """For the map: move `who` straight away from `by`."""

    who: str
    by: str
    distance: float


class Blast(NamedTuple):
    """For the map: show a circle around `centre`."""

    centre: str
    radius: float


class Play(Generic[S, T]):
    """One run of one action. Rules change `state` in place; `resolve` hands them a copy."""

    __slots__ = (
        "action",
        "asks",
        "damage",
        "dice",
        "elapsed",
        "facts",
        "leaving",
        "lines",
        "on_the_map",
        "state",
        "system",
    )

    def __init__(self, system: "System[S, T]", state: State[S, T], action: Action, dice: Dice) -> None:
        self.system = system
        self.state = state
        self.action = action
        self.dice = dice
        self.lines: list[Line] = []
        self.facts: dict[str, Any] = {}  # "result" names the outcome from the actor's side
        self.damage: dict[str, int] = {}  # dealt to each character, after armour
        self.asks = True
        self.on_the_map: list[Shove | Blast] = []
        self.elapsed = 0  # seconds that pass. Setting the clock passes none
        self.leaving: list[str] = []  # who is out of the fight once the action ends

    def character(self, key: str) -> Character[S, T]:
        """The character named by the action's input `key`."""
        return self.state.characters[self.action.inputs[key]]

    def characters(self, key: str) -> list[Character[S, T]]:
        return self.state.named(self.action.inputs[key])

    def how_far(self, distance: float | None, unit: str) -> str:
        """The end of a shot's heading. `distance` is one that was typed, which overrules the map's."""
        if distance is None and self.action.ground:
            distance = self.action.ground.distance
        return "" if distance is None else f", {measure(distance, unit)} away"

    def roll(self, draw: Draw, cuts: Sequence[int] = (), faces: Faces | None = None) -> Roll:
        """Make a draw.

        `cuts`, ascending, promises that only `value >= cut` matters for each, so the odds can try one
        value from each band. `faces` replaces the die with another fair source, such as two hands.
        """
        return self.dice.roll(draw, cuts, faces)

    def ask(self, question: Question) -> Answer:
        try:
            return self.dice.ask(question)
        except Unanswered:
            if self.asks:
                raise
            return Answer(question.default)

    @contextmanager
    def unasked(self) -> Iterator[None]:
        """Inside, a question gets its standing answer or its default, since the turn of a round cannot wait."""
        was, self.asks = self.asks, False
        try:
            yield
        finally:
            self.asks = was

    def choose(self, standing: Input, who: AnyCharacter, *words: str | AnyCharacter, stakes: str = "") -> str:
        """Ask one of the system's `standing` questions, as it is declared there."""
        question = Question(standing.key, who, words, standing.choices, standing.default, stakes=stakes)
        return self.ask(question).choice

    def modifiers(self, character: AnyCharacter) -> list[Term]:
        """What the GM adds to this character's roll. A modifier granted beforehand is used up."""
        terms = [Term(label, value) for label, value in character.granted]
        character.granted = ()
        if character.id == self.action.actor and (value := self.action.inputs.get("modifier")):
            terms.append(Term("Modifier", value))
        return terms

    def _write(self, line: Line) -> None:
        self.lines.append(secret_if_hidden(line))

    def say(self, *words: str | AnyCharacter) -> None:
        """What anyone watching sees. An action's first line is its card's heading."""
        self._write(Line("say", words))

    def work(
        self,
        about: AnyCharacter | None,
        label: str | Words,
        roll: Roll | None,
        terms: Sequence[Term],
        total: int | None,
    ) -> None:
        """A sum. Its dice and total are public; its terms are as secret as the sheet of `about`."""
        self._write(Line("work", (label,) if isinstance(label, str) else label, about, roll, terms, total))

    def verdict(self, tone: Tone, *words: str | AnyCharacter) -> None:
        """The result in the game's own words. The tone is from the roller's side."""
        self._write(Line("verdict", words, tone=tone))

    def aside(self, about: AnyCharacter, *words: str | AnyCharacter) -> None:
        """A remark that is as secret as the sheet of `about`."""
        self._write(Line("aside", words, about))

    def harm(self, victim: AnyCharacter, amount: int, noun: str) -> None:
        """Announce damage dealt, which is public. `change` then takes it off a pool."""
        self.damage[victim.id] = self.damage.get(victim.id, 0) + amount
        words = (victim, f" takes {amount or 'no'} {noun}")
        self._write(Line("harm", words, victim, total=amount, cue=Cue(victim, "harm", amount)))

    def change(self, character: AnyCharacter, pool: str, label: str, value: int) -> None:
        """Set a pool and log it, as secretly as the character's sheet."""
        before = character.pools[pool]
        if value != before:
            character.pools[pool] = value
            healed = value > before and any(
                each.vital for each in self.system.pools(character) if each.key == pool
            )
            cue = Cue(character, "heal", value - before) if healed else None
            self._write(Line("change", (character, f": {label} {before} → {value}"), character, cue=cue))

    def suggest(
        self, label: str | Words, key: str, actor: AnyCharacter | None, inputs: Mapping[str, Any] = NOTHING
    ) -> None:
        """Put a button on the GM's card that opens another action, with some inputs filled in."""
        words = (label,) if isinstance(label, str) else label
        self._write(Line("suggestion", words, actor, button=(key, actor.id if actor else None, inputs)))

    @contextmanager
    def secretly(self, character: AnyCharacter) -> Iterator[None]:
        """Lines written inside are read only by the GM and this character's player."""
        start = len(self.lines)
        try:
            yield
        finally:
            self.lines[start:] = [line._replace(secret_of=character) for line in self.lines[start:]]

    def secretly_if(self, secret: bool, character: AnyCharacter) -> AbstractContextManager[None]:
        return self.secretly(character) if secret else nullcontext()

    def concerning(self, character: AnyCharacter) -> AbstractContextManager[None]:
        """Lines written inside are about this character, even those that do not name them."""
        return self.secretly_if(is_hidden(character), character)
