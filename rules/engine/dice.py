"""Draws: whole rolls that can be thrown face by face, or listed with their exact weights."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

# Given a number of sides, a face.
Faces = Callable[[int], int]

# How far an open die is followed either way when listing it. What is left weighs 1/(6 x 2^26), 2.5e-9.
OPEN_DEPTH = 26

# A d66 is a d6 for the tens and another for the units. Only some books read a d44 or a d88 in that way.
DIGIT_DICE = (66, 666)
LIKE_DIGIT_DICE = (44, 444, 4444, 6666, 88, 888, 8888)


def flat_die(sides: int) -> str:
    """The name of one die with so many sides."""
    return f"d({sides})" if sides in DIGIT_DICE + LIKE_DIGIT_DICE else f"d{sides}"


class Die(NamedTuple):
    sides: int
    face: int
    note: str = ""  # "dropped", "chain", "nudged", "fudge", ...: the card styles the die by it
    label: str = ""  # as in 2d6[stress]


class Roll(NamedTuple):
    """Rules decide by `value` alone. Under the odds driver a roll has no dice."""

    value: int
    dice: tuple[Die, ...] = ()
    sides: "tuple[Roll, ...]" = ()  # a contest's two rolls


class Draw(Protocol):
    """`str()` names it for someone holding real dice."""

    def __hash__(self) -> int: ...

    def throw(self, face: Faces) -> Roll: ...

    def weights(self) -> Mapping[int, float]: ...


@dataclass(frozen=True, slots=True)
class Sum:
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}{flat_die(self.sides)}"

    def throw(self, face: Faces) -> Roll:
        dice = tuple([Die(self.sides, face(self.sides)) for _ in range(self.count)])
        return Roll(sum([die.face for die in dice]), dice)

    def weights(self) -> Mapping[int, float]:
        return _sum_weights(self.count, self.sides)


@dataclass(frozen=True, slots=True)
class OpenDie:
    """After a 6, each 4-6 adds one; after a 1, each 1-3 takes one off; the first other face stops it."""

    def __str__(self) -> str:
        return "an open d6"

    def throw(self, face: Faces) -> Roll:
        value = face(6)
        dice = [Die(6, value)]
        if value in (1, 6):
            rising = value == 6
            while True:
                dice.append(Die(6, face(6), "chain"))
                if (dice[-1].face >= 4) != rising:
                    break
                value += 1 if rising else -1
        return Roll(value, tuple(dice))

    def weights(self) -> Mapping[int, float]:
        tails = {end: 1 / 12 / 2**k for k in range(OPEN_DEPTH) for end in (6 + k, 1 - k)}
        return dict.fromkeys((2, 3, 4, 5), 1 / 6) | tails


@dataclass(frozen=True, slots=True)
class Contest:
    """The same draw made twice, whose value is the first less the second."""

    draw: Draw

    def __str__(self) -> str:
        return f"{self.draw} for each side"

    def throw(self, face: Faces) -> Roll:
        first, second = self.draw.throw(face), self.draw.throw(face)
        return Roll(first.value - second.value, (), (first, second))

    def weights(self) -> Mapping[int, float]:
        return _margin_weights(self.draw)


OPEN = OpenDie()


@cache
def _sum_weights(count: int, sides: int) -> Mapping[int, float]:
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, number in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += number
    return {total: number / sides**count for total, number in ways.items()}


@cache
def _margin_weights(draw: Draw) -> Mapping[int, float]:
    weights = draw.weights().items()
    margins: dict[int, float] = {}
    for first, p in weights:
        for second, q in weights:
            margins[first - second] = margins.get(first - second, 0) + p * q
    return margins
