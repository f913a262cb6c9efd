"""The emblems on offer, and which of them a name suggests. Each is a row of emblems.csv and a file of static/emblems/."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

PLAIN_FIGURE, PLAIN_PROP = "character", "cube"
THINGS = "Things"
CREATURES = ("Other folk", "Beasts", "Monsters")
LONGEST_PHRASE = 3
SHORTEST_ENDING = 4  # "hellhound" is a hound, but "pirate" is no rat and "servant" no ant


class Emblem(NamedTuple):
    key: str
    label: str
    group: str
    words: tuple[str, ...]  # a name that has one of these words or phrases suggests it
    names: tuple[str, ...]  # and so does one of these, whole


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("; ")) if cell else ()


with Path(__file__).with_name("emblems.csv").open(encoding="utf-8", newline="") as _file:
    EMBLEMS = {
        row["key"]: Emblem(
            row["key"], row["label"], row["group"], _listed(row["words"]), _listed(row["names"])
        )
        for row in csv.DictReader(_file)
    }
GROUPS = tuple((name, tuple(each)) for name, each in groupby(EMBLEMS.values(), attrgetter("group")))
_BY_WORD = {word: each for each in EMBLEMS.values() for word in each.words}
_BY_NAME = {name.casefold(): each for each in EMBLEMS.values() for name in each.names}


@lru_cache(4096)
def suggested(name: str, *, prop: bool = False) -> str:
    """Blank if no word of the name says anything.

    The longest phrase wins. Then a prop is a thing before all else, and anyone else a creature before a
    calling ("Ogre captain"). Then the last word wins ("Giant rat"), short of any "of" ("Captain of the guard").
    """
    if named := _BY_NAME.get(name.casefold()):
        return named.key

    def fit(emblem: Emblem) -> int:
        return (2 if prop else -1) if emblem.group == THINGS else int(emblem.group in CREATURES)

    for part in re.sub(r"\w+['’]s\b", "", name.casefold()).split(" of "):
        words = re.findall(r"[^\W\d_]+", part)
        found = [(length, fit(each), place, each.key) for length, place, each in _mentions(words)]
        if found:
            return max(found)[-1]
    return ""


def _mentions(words: list[str]) -> Iterator[tuple[int, int, Emblem]]:
    """How many words each takes, which is none for the end of a word, and where it starts."""
    for place, word in enumerate(words):
        for length in range(1, min(LONGEST_PHRASE, len(words) - place) + 1):
            if emblem := _meaning(" ".join(words[place : place + length])):
                yield length, place, emblem
        for cut in range(3, len(word) - SHORTEST_ENDING + 1):
            if emblem := _BY_WORD.get(word[cut:]):
                yield 0, place, emblem
                break


def _meaning(phrase: str) -> Emblem | None:
    singulars = (
        phrase,
        phrase.removesuffix("s"),
        re.sub(r"(?<=ch|sh|ss|.x)es$", "", phrase),
        re.sub("ies$", "y", phrase),
    )
    return next((_BY_WORD[each] for each in singulars if each in _BY_WORD), None)
