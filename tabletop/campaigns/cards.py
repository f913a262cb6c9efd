"""Log cards as they are stored: plain JSON with names and numbers written out, so that they always read."""

from collections.abc import Iterable
from typing import Any, TypedDict

from rules.engine.dice import Roll


class CardLine(TypedDict, total=False):
    kind: str
    text: str
    dice: list[list[Any]]  # sides, face, note
    terms: list[list[Any]]  # label, value
    total: int
    tone: str
    only: str  # the one player's seat that reads it
    button: list[Any]  # action, actor, inputs


class Card(TypedDict, total=False):
    lines: list[CardLine]
    speaker: str  # the character who said it
    privacy: str  # who saw it, if not everyone
    real_dice: bool
    state: str  # "waiting" for an answer, or "cancelled"
    held_back: "Card"  # what everyone will read if the GM reveals it


def sentence(text: str, kind: str = "say") -> Card:
    return {"lines": [{"kind": kind, "text": text}]}


def dice_of(roll: Roll) -> list[list[Any]]:
    return [list(die) for die in roll.dice]


def line_text(line: CardLine) -> str:
    parts = [line["text"], "".join(f"[{die[1]}]" for die in line.get("dice", ()))]
    parts += (f"{value:+} {label}" for label, value in line.get("terms", ()))
    if "total" in line:
        parts.append(f"= {line['total']}" if any(parts[1:]) else str(line["total"]))
    return " ".join(filter(None, parts))


def searchable(author: str, card: Card, *, everything: bool = False) -> str:
    lines: Iterable[CardLine] = (line for line in card["lines"] if everything or "only" not in line)
    return "\n".join((author, card.get("speaker", ""), *map(line_text, lines))).casefold()
