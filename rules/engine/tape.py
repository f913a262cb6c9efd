"""The two ways in which a rule learns anything, and the tape that records both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from rules.engine.dice import Die, Draw, Faces, Roll
from rules.engine.lines import Line, Words
from rules.engine.refusal import Refusal
from rules.engine.state import AnyCharacter


class Question(NamedTuple):
    key: str
    who: AnyCharacter | None  # None asks the GM
    words: Words
    choices: tuple[tuple[str, str], ...]  # value, label
    default: str
    note: str = ""  # labels an optional text box, when the answer may be described
    stakes: str = ""  # for whoever answers. The odds quote `words`, which must hold for any roll
    picks: tuple[
        tuple[tuple[Die, ...], bool], ...
    ] = ()  # the dice on each box to tick, and whether it starts ticked


class Answer(NamedTuple):
    choice: str
    note: str = ""
    ticked: Sequence[bool] | None = None  # for each of the question's `picks`, if not as they start


class Dice(Protocol):
    def roll(self, draw: Draw, cuts: Sequence[int] = (), faces: Faces | None = None) -> Roll:
        """Make a draw. See `Play.roll` for `cuts` and `faces`."""

    def ask(self, question: Question) -> Answer: ...


class Stopped(Exception):
    """The run cannot go on without a person. `resolve` attaches the lines written so far."""

    lines: Sequence[Line] = ()


class Unanswered(Stopped):
    def __init__(self, question: Question) -> None:
        self.question = question


class OutOfFaces(Stopped):
    def __init__(self, draw: Draw) -> None:
        self.draw = draw


@dataclass
class Tape:
    """Plays back `faces` and `answers`, then records new ones from `fresh` and `policy`."""

    faces: list[int] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    fresh: Faces | None = None
    policy: Callable[[Question], Answer | None] = lambda question: None
    thrown: list[tuple[int, int]] = field(default_factory=list)  # sides and face of each die read
    asked: int = 0

    def roll(self, draw: Draw, cuts: Sequence[int] = (), faces: Faces | None = None) -> Roll:
        def next_face(sides: int) -> int:
            if len(self.thrown) == len(self.faces):
                if self.fresh is None:
                    raise OutOfFaces(draw)
                self.faces.append(self.fresh(sides))
            face = self.faces[len(self.thrown)]
            if not 1 <= face <= sides:
                raise WrongFace(f"A d{sides} has no face {face}.")
            self.thrown.append((sides, face))
            return face

        return draw.throw(faces or next_face)

    def ask(self, question: Question) -> Answer:
        if self.asked == len(self.answers):
            answer = self.policy(question)
            if answer is None:
                raise Unanswered(question)
            self.answers.append(answer)
        self.asked += 1
        return self.answers[self.asked - 1]

    @property
    def spare(self) -> int:
        """How many faces were given and never read."""
        return len(self.faces) - len(self.thrown)


class WrongFace(Refusal):
    pass


def preferred(question: Question, choice: str | None) -> Answer | None:
    """The answer `choice`, if the question offers it."""
    return Answer(choice) if choice is not None and choice in dict(question.choices) else None


class Answers:
    """Stated answers, and the default for any question that they leave out."""

    def __init__(self, answers: Mapping[str, str | Sequence[str]]) -> None:
        self.left = {
            key: [given] if isinstance(given, str) else list(given) for key, given in answers.items()
        }

    def __call__(self, question: Question) -> Answer:
        left = self.left.get(question.key) or [question.default]
        return preferred(question, left.pop(0) if len(left) > 1 else left[0]) or Answer(question.default)
