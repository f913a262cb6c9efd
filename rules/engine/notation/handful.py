"""Like dice and their modifiers, which apply in this order: reroll, explode, clamp, keep, count."""

import operator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.engine.dice import Die, Faces, Roll

COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


class Comparison(NamedTuple):
    sign: str
    number: int

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def holds(self, value: int) -> bool:
        return bool(COMPARISONS[self.sign](value, self.number))


class Selection(NamedTuple):
    way: Literal["kh", "kl", "dh", "dl"]
    number: int


@dataclass(frozen=True, slots=True)
class Handful:
    count: int
    sides: int
    fudge: bool = False
    reroll: Comparison | None = None
    once: bool = False
    explodes: bool = False
    least: int | None = None
    most: int | None = None
    selections: tuple[Selection, ...] = ()
    success: Comparison | None = None

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fudge else self.sides}"
        if self.reroll:
            text += ("ro" if self.once else "rr") + str(self.reroll).removeprefix("=")
        text += "!" * self.explodes
        text += "" if self.least is None else f"min{self.least}"
        text += "" if self.most is None else f"max{self.most}"
        text += "".join(f"{way}{number}" for way, number in self.selections)
        return f"{text}cs{self.success}" if self.success else text

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    def clamp(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def score(self, face: int) -> int:
        """What a kept die adds to the total."""
        return int(self.success.holds(self.clamp(face))) if self.success else self.clamp(face)

    def kept(self, size: int) -> range:
        """The places that count, among `size` dice sorted from the lowest."""
        places = range(size)
        for way, number in self.selections:
            cut = number if way in ("kl", "dl") else max(len(places) - number, 0)
            places = places[cut:] if way in ("kh", "dl") else places[:cut]
        return places

    def throw(self, face: Faces) -> Roll:
        faces = self.faces
        shown: list[tuple[int, list[str]]] = []
        standing: list[tuple[int, list[str]]] = []

        def one(*notes: str) -> int:
            shown.append((faces[face(self.sides) - 1], ["fudge"] * self.fudge + list(notes)))
            return shown[-1][0]

        def settle(*notes: str) -> int:
            value = one(*notes)
            while self.reroll and self.reroll.holds(value):
                shown[-1][1].append("rerolled")
                value = one(*notes)
                if self.once:
                    break
            standing.append(shown[-1])
            return value

        for _ in range(self.count):
            value = settle()
            while self.explodes and value == faces[-1]:
                value = settle("chain")

        total, kept = 0, self.kept(len(standing))
        for place, (value, notes) in enumerate(sorted(standing, key=operator.itemgetter(0))):
            if place not in kept:
                notes.append("dropped")
                continue
            total += self.score(value)
            if self.clamp(value) != value:
                notes.append("clamped")
            if self.success:
                notes.append("pass" if self.score(value) else "fail")
        return Roll(total, tuple([Die(self.sides, value, " ".join(notes)) for value, notes in shown]))
