"""Log lines as data. Each says whom it is about, so that the table can keep secrets line by line."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from rules.engine.dice import Roll
from rules.engine.state import AnyCharacter

# A sentence in pieces. Characters stay characters, so that each reader gets the name they may know.
Words = tuple[str | AnyCharacter, ...]
Tone = Literal["", "good", "bad", "even", "great", "dire"]
Kind = Literal["say", "work", "verdict", "harm", "change", "aside", "suggestion", "round"]


class Term(NamedTuple):
    """One named part of a sum. `about` is set when it comes off a sheet other than the line's own."""

    label: str
    value: int
    about: AnyCharacter | None = None


class Cue(NamedTuple):
    """What a line shows for a moment on someone's token."""

    who: AnyCharacter
    sort: Literal["harm", "heal", "miss"]
    amount: int = 0


class Line(NamedTuple):
    kind: Kind
    words: Words
    about: AnyCharacter | None = None
    roll: Roll | None = None
    terms: Sequence[Term] = ()
    total: int | None = None
    tone: Tone = ""
    secret_of: AnyCharacter | None = None  # only the GM and this character's player read it
    button: tuple[str, str | None, Mapping[str, Any]] | None = None  # action, actor, inputs
    cue: Cue | None = None

    def characters(self) -> list[AnyCharacter]:
        named = (*self.words, self.about, *(term.about for term in self.terms))
        return [part for part in named if part is not None and not isinstance(part, str)]

    def __str__(self) -> str:
        """The line in full, as plain text."""
        parts = [plain(self.words)]
        if self.roll:
            parts.append("".join(f"[{die.face}]" for die in self.roll.dice))
        parts += (f"{term.value:+} {term.label}" for term in self.terms if term.value)
        if self.kind == "work" and self.total is not None:
            parts.append(f"= {self.total}")
        return " ".join(filter(None, parts))


def total(terms: Iterable[Term]) -> int:
    reached = 0
    for term in terms:  # quicker than `sum` on so few, and the simulator calls it for every blow
        reached += term.value
    return reached


def negated(terms: Iterable[Term]) -> list[Term]:
    return [Term(label, -value, about) for label, value, about in terms]


def followed_by(start: object, terms: Iterable[Term]) -> str:
    """A sum as a sheet shows it: "6 + 1 Strength"."""
    added = (
        f" {'−' if term.value < 0 else '+'} {abs(term.value)} {term.label}" for term in terms if term.value
    )
    return f"{start}{''.join(added)}".removeprefix(" + ").strip()


def working(terms: Sequence[Term]) -> str:
    return followed_by(f"{terms[0].value} {terms[0].label}", terms[1:])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def plain(words: Words) -> str:
    return "".join(part if isinstance(part, str) else part.name for part in words)


def measure(distance: float, unit: str) -> str:
    """`unit` is in the plural."""
    rounded = round(distance, 1)
    return f"{rounded:g} {unit.removesuffix('s') if rounded == 1 else unit}"
