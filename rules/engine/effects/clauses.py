"""The small language in which an effect is written. docs/effects.md describes it.

all rolls: -4; prone; healing: 1 each day; attack: +(knacks + 1) / 2 if unarmed
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.engine import clock
from rules.engine.notation import Expression, parse
from rules.engine.refusal import Refusal

LONGEST = 400  # characters
MOST = 9999  # that an amount can come to, either way
END = "end"  # the word whose amount is no number, but the state or effect that it ends
CLAUSE = re.compile(
    r"(?P<word>[^:]+?)(?: ?: ?(?P<way>[x=]?) ?(?P<amount>.+?))?(?: each (?P<each>.+?))?(?: if (?P<condition>.+))?"
)


class Clause(NamedTuple):
    word: str
    way: Literal["", "x", "="] = ""  # it adds, multiplies or sets
    amount: str = ""  # a state has none
    each: str = ""  # how often it happens
    condition: str = ""

    def __str__(self) -> str:
        amount = self.amount and f": {self.way}{self.amount}"
        return f"{self.word}{amount}{self.each and f' each {self.each}'}{self.condition and f' if {self.condition}'}"


@lru_cache(4096)
def read(text: str) -> tuple[Clause, ...]:
    tidied = text.casefold().replace("−", "-").replace("–", "-").replace("×", "x")
    parts = filter(None, (" ".join(part.split()) for part in re.split(r"[;\n]", tidied)))
    clauses = []
    for part in parts:
        if (found := CLAUSE.fullmatch(part)) is None:
            raise Refusal(f"“{part[:40]}” is not an effect. Write it like all rolls: -2.")
        clauses.append(Clause(**found.groupdict("")))  # type: ignore[arg-type]
    return tuple(clauses)


def written(clauses: list[Clause] | tuple[Clause, ...]) -> str:
    return "; ".join(map(str, clauses))


def printed(clauses: str) -> str:
    """As a sheet or a card shows them."""
    return re.sub(r"(?i)\b[ah]p\b", lambda word: word[0].upper(), clauses.replace("-", "−").capitalize())


def filled_in(amount: str, variables: Mapping[str, int]) -> str:
    """An amount with a number for each name in it. One that this bearer lacks counts as 0."""
    return re.sub(r"\b[a-z]{3,}\b", lambda name: f"({variables.get(name[0], 0)})", amount)


@lru_cache(4096)
def formula(amount: str) -> Expression:
    return parse(f"0 + {amount.removeprefix('+')}" if amount.startswith("-d") else amount.removeprefix("+"))


def has_dice(amount: str) -> bool:
    return bool(re.search(r"(?<![a-z])[do][\d%f(]", amount))


@lru_cache(4096)
def number(amount: str) -> int:
    """The value of an amount that has neither dice nor names."""
    return max(-MOST, min(MOST, formula(amount).throw(lambda sides: 1).value))


RADII = ("light", "darkness", "night vision")
NUMBERS = {
    "all rolls": "Every roll but damage",
    "armour": "What comes off each blow",
    "damage dealt": "Each blow that the bearer lands",
    "light": "How far around the bearer it is lit, on a map",
    "darkness": "How far around the bearer it is dark, whatever the light",
    "night vision": "How far the bearer sees without light",
}
ACTS = {
    "damage": "Harm, which meets armour and whatever else the game allows",
    "wounds": "Harm that nothing stops",
    "healing": "Restores health, up to its maximum",
    "push": "Moves the target that far away from the source, on a map",
    END: "Ends the effects that have that name or state",
}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """All that a game's effects can say, each word with its meaning. Every game has `NUMBERS` and `ACTS` besides."""

    numbers: Mapping[str, str] = field(default_factory=dict)  # which change for as long as it lasts
    states: Mapping[str, str] = field(default_factory=dict)  # which hold for as long as it lasts
    acts: Mapping[str, str] = field(default_factory=dict)  # which happen at once, or each so often
    conditions: Mapping[str, str] = field(default_factory=dict)  # that can follow "if"
    variables: Mapping[str, str] = field(default_factory=dict)  # names of three letters or more, for amounts
    any_number: bool = False  # the GM names the numbers, so any word with an amount may be one

    @property
    def all_numbers(self) -> dict[str, str]:
        return NUMBERS | dict(self.numbers)

    def is_act(self, word: str) -> bool:
        return word in ACTS or word in self.acts

    def checked(self, text: str) -> str:
        """The text as it is stored, or a refusal that says what is wrong with it."""
        if len(tidied := written(read(text))) > LONGEST:
            raise Refusal(f"Effects can be at most {LONGEST} characters.")
        self.check(text)
        return tidied

    def check(self, text: str) -> None:
        for clause in read(text):
            self._check(clause)

    def _check(self, clause: Clause) -> None:
        word, way, amount, each, condition = clause
        if not amount and re.search(r"\d", word):
            raise Refusal(f"“{word[:40]}” needs a colon before its amount, as in all rolls: -2.")
        if not (self.any_number and amount):
            _known(word, {**self.all_numbers, **self.states, **ACTS, **self.acts}, "an effect can change")
        if condition:
            _known(condition, self.conditions, "can follow “if”")
        if bool(amount) == (word in self.states):
            raise Refusal(
                f"“{word}” takes no amount." if amount else f"“{word}” needs an amount, as in {word}: 2."
            )
        if not self.is_act(word) and (each or has_dice(amount)):
            raise Refusal(f"“{word}” holds steady, so it takes neither dice nor “each”.")
        if each:
            clock.read_duration(each)
        if word == END or not amount:
            return
        if way and self.is_act(word):
            raise Refusal(f"“{word}” takes a plain amount, with no “{way}”.")
        for name in re.findall(r"\b[a-z]{3,}\b", amount):
            _known(name, self.variables, "an amount can name")
        if re.search(r"[/÷] ?(?![1-9 ])", amount):
            raise Refusal("Divide only by a number above 0.")
        dice = formula(filled_in(amount, {}))
        if dice.test or dice.comment:
            raise Refusal(f"“{amount}” is not an amount.")
        dice.weights()  # a row must not be able to break the odds


def _known(word: str, words: Mapping[str, str], what: str) -> None:
    if word not in words:
        near = get_close_matches(word, words, 3, 0.5) or list(words)[:8]
        raise Refusal(
            f"“{word[:40]}” is nothing that {what} in this game." + f" Try: {', '.join(near)}." * bool(near)
        )
