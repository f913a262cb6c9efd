"""A roll's dice by label, and the look that each label gets."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

LOOKS = 6  # the ways in which static/table/table.css can dress a label's dice


class DiceGroup(NamedTuple):
    label: str
    look: int
    dice: list[Sequence[Any]]  # sides, face, note


def looks(labels: Iterable[str]) -> dict[str, int]:
    """A label keeps its look from roll to roll, unless another beside it has that one."""
    given: dict[str, int] = {}
    for label in sorted(set(labels) - {""}):
        usual = zlib.crc32(label.casefold().encode())
        choices = [(usual + step) % LOOKS for step in range(LOOKS)]
        given[label] = next((each for each in choices if each not in given.values()), choices[0])
    return given


def by_label(dice: Iterable[Sequence[Any]]) -> list[DiceGroup]:
    groups: dict[str, list[Sequence[Any]]] = {}
    for die in dice:
        groups.setdefault("".join(die[3:]), []).append(die[:3])
    dressed = looks(groups) if any(groups) else {}
    return [DiceGroup(label, dressed.get(label, 0), each) for label, each in groups.items()]
