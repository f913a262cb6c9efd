"""The search box: what each app offers it, and which of that best fits a few typed words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from heapq import nsmallest
from typing import Annotated, NamedTuple, TypeVar

from pydantic import StringConstraints

from tabletop.campaigns.names import unaccented
from tabletop.campaigns.validation import ONE_LINE, Id
from tabletop.live.registry import View, draw, query

Does = Mapping[str, object]  # the attributes of the button or link that does it
Words = Annotated[str, StringConstraints(max_length=200), ONE_LINE]

MOST_SHOWN = 20  # shared among the groups
FEWEST_OF_A_GROUP = 4
SHORTEST_PART = 3  # letters, to be looked for inside a word, or in a heading
SYNONYMS = {
    "experience": "xp",
    "npc": "monster enemy",
    "creatures": "monsters bestiary",
    "damage": "hurt wound hp",
    "heal": "cure hp",
    "effect": "condition status",
    "rest": "sleep camp",
    "gear": "equipment items",
    "journal": "handouts notes",
    "log": "chat history",
    "settings": "options preferences",
    "stash": "loot treasure money",
}


class Group(StrEnum):
    """Of two things that fit as well, that of the earlier group comes first."""

    ACTIONS = "Actions"
    PLACES = "Go to"
    CHARACTERS = "Characters"
    GM = "As the GM"
    SCENES = "Scenes and encounters"
    PAGES = "Journal"
    CREATURES = "Creatures and library"
    ROWS = "Gear and spells"
    SETTINGS = "Settings and house rules"
    MANUAL = "Manual"
    TEXT = "Search further"  # offered whatever the words are


class Thing(NamedTuple):
    group: Group
    icon: str
    name: str
    does: Does
    detail: str
    barred: str  # why it cannot be done now
    usual: bool  # offered before anything is typed
    minor: bool  # a part of something, such as a heading
    name_words: str
    all_words: str


def thing(
    group: Group,
    icon: str,
    name: str,
    does: Does,
    detail: str = "",
    *,
    also: str = "",
    barred: str = "",
    usual: bool = False,
    minor: bool = False,
) -> Thing:
    """It is found by its name, and less readily by the words in `also`."""
    return Thing(group, icon, name, does, detail, barred, usual, minor, *_indexed(name, also))


def opening(name: str, /, **about: object) -> Does:
    return {"data-opens": {"name": name, **about}}


def sending(name: str, /, **fields: object) -> Does:
    return {"data-command": {"type": name, **fields}}


def linking(address: str) -> Does:
    return {"href": address, "target": "_blank"}


class Search(NamedTuple):
    words: str
    actor: str  # on the tab's action bar. The browser says so, so a source checks it


Source = Callable[[View, Search], Iterable[Thing]]
S = TypeVar("S", bound=Source)
SOURCES: list[Source] = []


def source(function: S) -> S:
    """Register a function that gives everything of some kind that the viewer may know of. It runs at each keystroke."""
    SOURCES.append(function)
    return function


def _spaced(text: str) -> str:
    """Each word after a space, so that a word's start is found by `in`."""
    plain = unaccented(text).replace("’", "").replace("'", "")
    return "".join(f" {word}" for word in re.findall(r"\w+|[^\0-\x7f\u2000-\u206f]", plain))


@lru_cache(4096)
def _indexed(name: str, also: str) -> tuple[str, str]:
    own = _spaced(name)
    words = own + _spaced(also)
    return own, " ".join([words, *(SYNONYMS[each] for each in words.split() if each in SYNONYMS)])


def _fitting(things: list[Thing], phrase: str) -> Iterable[tuple[int, Thing]]:
    """Each that has all the words, with how loosely it fits."""
    starts = [f" {word}" for word in dict.fromkeys(phrase.split())]
    for start in starts:
        wanted = start[1:] if len(start) > SHORTEST_PART else start
        things = [each for each in things if start in each.all_words or wanted in each.name_words]
    for each in things:
        if each.minor and len(phrase) <= SHORTEST_PART:
            continue
        if each.name_words.startswith(phrase):
            looseness = 0 if each.name_words == phrase else 1
        elif all(start in each.name_words for start in starts):
            looseness = 2
        else:
            looseness = 3 if all(start in each.all_words for start in starts) else 6
        if each.usual and looseness in (2, 3):  # "attack" means the weapon in hand
            looseness = 1
        yield looseness + 2 * each.minor + 2 * (each.group is Group.MANUAL), each


def _ranked(things: list[Thing], words: str) -> list[tuple[Group, list[Thing], int]]:
    """Each group's best, and how many it has. The group with the best of all is first."""
    found: dict[Group, list[tuple[int, bool, int, int, Thing]]] = defaultdict(list)
    if not words:
        for place, each in enumerate(each for each in things if each.usual and not each.barred):
            found[each.group].append((0, False, 0, place, each))
    elif phrase := _spaced(words):
        for place, (looseness, each) in enumerate(_fitting(things, phrase)):
            found[each.group].append((looseness, bool(each.barred), len(each.name), place, each))
    found.pop(Group.TEXT, None)
    most = max(FEWEST_OF_A_GROUP, MOST_SHOWN // max(len(found), 1))
    best = {group: nsmallest(most, found[group]) for group in Group if group in found}
    order = sorted(best, key=lambda group: best[group][0][0])
    return [(group, [each[-1] for each in best[group]], len(found[group])) for group in order]


@query("find")
def find(view: View, words: Words = "", actor: Id = "") -> str:
    things: list[Thing] = []
    for each in SOURCES:
        things += each(view, Search(words, actor))
    groups = _ranked(things, words)
    count = sum(number for *_, number in groups)
    if further := [each for each in things if each.group is Group.TEXT] if words else []:
        groups.append((Group.TEXT, further, len(further)))
    return str(draw("table/found.html", groups=groups, count=count, words=words))
