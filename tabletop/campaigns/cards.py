"""Log cards as they are stored: plain JSON with names and numbers written out, so that they always read."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import starmap
from typing import Any, TypedDict

from rules.engine.dice import Roll
from rules.engine.dice_groups import by_label
from tabletop.campaigns.names import unaccented

_SPACE_BY_A_SIGN = re.compile(r" (?:(?=[-+*/<>=] ?[\d=d(])|(?<=[-+*/<>=] )(?=[\d=d(]))")


class CardLine(TypedDict, total=False):
    kind: str
    text: str
    html: str  # the text with its formatting, which is cleaned whenever it is drawn
    dice: list[list[Any]]  # sides, face, note, and any label
    terms: list[list[Any]]  # label, value
    total: int
    tone: str
    only: str  # the one player's seat that reads it
    button: list[Any]  # action, actor, inputs
    cue: list[Any]  # for a token: its character, "harm", "heal" or "miss", and the amount


class Card(TypedDict, total=False):
    lines: list[CardLine]
    speaker: str  # the character who said it
    face: list[str]  # of whoever speaks or acts: emblem, side, and a copy's number
    privacy: str  # who saw it, if not everyone
    real_dice: bool
    state: str  # "waiting" for an answer, or "cancelled"
    cued: int  # the event that finished it, which alone plays its cues
    held_back: "Card"  # what everyone will read if the GM reveals it
    followed: list[str]  # the characters for whom the GM has taken up one of its suggestions


def sentence(text: str, kind: str = "say") -> Card:
    return {"lines": [{"kind": kind, "text": text}]}


def dice_of(roll: Roll) -> list[list[Any]]:
    return [list(die if die.label else die[:3]) for die in roll.dice]


def dice_text(dice: Sequence[Sequence[Any]], written: Callable[..., str]) -> str:
    """`written` is given each die's sides, face and note."""
    if max(map(len, dice), default=0) <= 3:  # none has a label
        return "".join(starmap(written, dice))
    groups = ((each.label, "".join(starmap(written, each.dice))) for each in by_label(dice))
    return " ".join(f"({label}: {faces})" if label else faces for label, faces in groups)


def line_text(line: CardLine) -> str:
    parts = [line["text"], dice_text(line["dice"], _die_text) if "dice" in line else ""]
    for label, value in line.get("terms", ()):
        parts.append(f"{value:+} {label}")
    if "total" in line:
        parts.append(f"= {line['total']}" if any(parts[1:]) else str(line["total"]))
    return " ".join(filter(None, parts))


@lru_cache(1024)
def _die_text(sides: int, face: int, note: str) -> str:
    return f"[{' '.join((str(face), *(each for each in note.split() if each in ('dropped', 'rerolled'))))}]"


def searchable(author: str, card: Mapping[str, Any]) -> str:
    """All that anyone could read on a card. A search still has to leave out the lines that are for one seat."""
    heading = (author, card.get("speaker", ""), card.get("privacy", ""))
    return folded("\n".join((*heading, *map(line_text, card["lines"]))))


def folded(text: str) -> str:
    """Text as it is searched: with no case or accents, and no spaces round the signs of a sum."""
    return _SPACE_BY_A_SIGN.sub("", unaccented(text).replace("−", "-"))
