"""The tree that dice text is read into."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.engine.dice import OPEN, Faces, Roll
from rules.engine.notation.handful import Handful
from rules.engine.notation.limits import LARGEST_NUMBER, TOO_LARGE
from rules.engine.notation.names import Named
from rules.engine.refusal import Refusal

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    named: Named | None = None

    def __str__(self) -> str:
        return self.named.label if self.named else str(self.value)

    def throw(self, face: Faces) -> Roll:
        return Roll(self.value)


@dataclass(frozen=True, slots=True)
class OpenDice:
    count: int

    def __str__(self) -> str:
        return "o6" if self.count == 1 else f"{self.count}o6"

    def throw(self, face: Faces) -> Roll:
        rolls = [OPEN.throw(face) for _ in range(self.count)]
        return Roll(sum(roll.value for roll in rolls), tuple(die for roll in rolls for die in roll.dice))


@dataclass(frozen=True, slots=True)
class Dressed:
    """A term with a minus sign, brackets or a label."""

    inner: "Node"
    negative: bool
    bracketed: bool
    label: str

    def __str__(self) -> str:
        text = f"({self.inner})" if self.bracketed else str(self.inner)
        return "-" * self.negative + text + (f"[{self.label}]" if self.label else "")

    def throw(self, face: Faces) -> Roll:
        roll = self.inner.throw(face)
        dice = (
            tuple(die._replace(label=die.label or self.label) for die in roll.dice)
            if self.label
            else roll.dice
        )
        return Roll(-roll.value if self.negative else roll.value, dice)


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of equal rank, from left to right."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"

    def __str__(self) -> str:
        return str(self.first) + "".join(f" {sign} {node}" for sign, node in self.rest)

    def throw(self, face: Faces) -> Roll:
        value, dice, _ = self.first.throw(face)
        for sign, node in self.rest:
            roll = node.throw(face)
            if sign == "/" and roll.value == 0:
                raise Refusal("That divides by zero.")
            value = OPERATIONS[sign](value, roll.value)
            if abs(value) >= LARGEST_NUMBER:
                raise Refusal(TOO_LARGE)
            dice += roll.dice
        return Roll(value, dice)


Node = Number | Handful | OpenDice | Dressed | Chain


def leaves(node: Node, label: str = "") -> Iterator[tuple[Number | Handful | OpenDice, str]]:
    """In the order in which they are thrown, each with the nearest label around it."""
    if isinstance(node, Dressed):
        yield from leaves(node.inner, node.label or label)
    elif isinstance(node, Chain):
        for each in (node.first, *(other for _, other in node.rest)):
            yield from leaves(each, label)
    else:
        yield node, label


def has_dice(node: Node) -> bool:
    return not all(isinstance(leaf, Number) for leaf, _ in leaves(node))


def steady(node: Node) -> int | None:
    """Its value, if it has no dice."""
    return None if has_dice(node) else node.throw(lambda sides: 1).value
