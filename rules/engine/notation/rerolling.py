"""Throwing some of a roll's dice again, while the rest lie as they fell."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.engine.dice import Die, Faces, Roll
from rules.engine.notation.arithmetic import Number, OpenDice, leaves
from rules.engine.notation.expression import Expression
from rules.engine.notation.handful import Handful
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Fallen:
    """One die of a roll, with any that it brought by exploding."""

    die: Handful | OpenDice
    shown: tuple[Die, ...]

    def __str__(self) -> str:
        return ", ".join(str(each.face) for each in self.shown)


def _face(die: Die) -> int:
    return die.face + 2 * ("fudge" in die.note)


def fallen(expression: Expression, roll: Roll) -> Iterator[Fallen]:
    left = iter(roll.dice)
    shown: list[Die] = []

    def next_face(sides: int) -> int:
        shown.append(next(left))
        return _face(shown[-1])

    for leaf, _ in leaves(expression.root):
        if not isinstance(leaf, Number):
            one = replace(leaf, count=1, selections=()) if isinstance(leaf, Handful) else OpenDice(1)
            for _ in range(leaf.count):
                one.throw(next_face)
                yield Fallen(one, tuple(shown))
                shown.clear()


@dataclass(frozen=True)
class Reroll:
    """A `Draw` whose value is the whole roll's, with the dice at the places `chosen` thrown afresh."""

    expression: Expression
    dice: tuple[Fallen, ...]
    chosen: tuple[int, ...]

    def __str__(self) -> str:
        return ", ".join(str(self.dice[place].die) for place in self.chosen)

    def throw(self, face: Faces) -> Roll:
        faces: list[int] = []
        for place, each in enumerate(self.dice):
            again = Expression(each.die).throw(face).dice if place in self.chosen else each.shown
            faces += map(_face, again)
        lying = iter(faces)
        return self.expression.throw(lambda sides: next(lying))

    def weights(self) -> Mapping[int, float]:
        raise Refusal("A reroll has no odds until its dice are chosen.")
