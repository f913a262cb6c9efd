"""What `@strength` stands for in a roll."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from rules.engine.refusal import Refusal

NAME = re.compile(r"@(\w{1,80}(?:\.\w{1,80})?)")


class Named(NamedTuple):
    label: str  # as a card prints it
    value: int | str  # a number, or plain dice
    whose: str = ""  # the id of the character whose sheet it is on, if not the roller's


class Private(Named):
    """A number that is kept even from players who can read the rest of its sheet."""


# Given a name without its @, what it stands for. An unknown one is refused.
Names = Callable[[str], Named]


def name_of(label: str) -> str:
    """ "Sleight of Hand" is sleight_of_hand."""
    folded = unicodedata.normalize("NFKC", label).casefold()
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", folded)))


def read_name(written: str) -> str:
    return ".".join(map(name_of, written.split(".")))


def names_in(text: str) -> list[str]:
    """Not those in a label, which are only words."""
    return [read_name(each) for each in NAME.findall(re.sub(r"\[[^\[\]]*\]", "", text))]


def unknown(name: str, known: Iterable[str], where: str) -> Refusal:
    listed = list(known)
    longer = [each for each in listed if each.endswith(f".{name}") or each.startswith(f"{name}_")]
    near = list(dict.fromkeys(longer + get_close_matches(name, listed, 4, 0.6)))[:4]
    near = near or [each for each in listed if name in each][:4]
    offered = ", ".join(f"@{each}" for each in near or listed[:6])
    advice = f" Did you mean {offered}?" if near else f" It has such names as {offered}." * bool(offered)
    if len(meanings := [f"@{each}" for each in listed if each.endswith(f".{name}")]) > 1:
        return Refusal(f"{where} has more than one @{name[:40]}. Write {' or '.join(meanings)}.")
    return Refusal(f"{where} has no @{name[:40]}.{advice}")


def among(known: Mapping[str, Named], where: str) -> Names:
    def look_up(name: str) -> Named:
        if name not in known:
            raise unknown(name, known, where)
        return known[name]

    return look_up


def no_sheet(name: str) -> Named:
    raise Refusal(f"@{name[:40]} reads a character’s sheet, and there is none to read here.")
