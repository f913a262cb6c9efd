"""A page's headings and aliases, found without laying it out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from tabletop.journal import wikilinks
from tabletop.journal.comments import FRONT_MATTER

_HEADING = re.compile(
    rf"{wikilinks.FENCED}|^[ >]*+(?P<level>#{{1,6}})[ \t]++(?P<words>.++)"
    r"|^(?P<above>[^\s>|#*+-].*+)\n(?P<rule>==++|--++)[ \t\r]*+$",
    re.MULTILINE,
)
_MARKS = re.compile(
    r"%%.*?(?:%%|$)|<!--.*?(?:-->|$)|\*++|==|~~|`|(?<!\w)_++|(?<!_)_++(?!\w)|\]\([^()]*+\)|[\[\]\\]| #++\s*+$"
)
_ALIASES = re.compile(r"^alias(?:es)?[ \t]*+:.*+(?>(?:\n[ \t-].*+)*)", re.MULTILINE | re.IGNORECASE)
LONGEST_ALIASES = 2000  # characters


class Heading(NamedTuple):
    level: int
    text: str
    start: int


def headings(text: str) -> Iterator[Heading]:
    front = FRONT_MATTER.match(text)
    for found in _HEADING.finditer(text, front.end() if front else 0):
        if words := plain(found["words"] or found["above"] or ""):
            level = len(found["level"] or "") or (1 if "=" in found["rule"] else 2)
            yield Heading(level, words, found.start())


def plain(line: str) -> str:
    """A line as it reads, near enough."""
    return " ".join(_MARKS.sub("", wikilinks.as_labels(line)).split())


def aliases(text: str) -> list[str]:
    """Only their own lines of the front matter are read, so that a slip in another property costs nothing."""
    front = FRONT_MATTER.match(text)
    if not (lines := front and _ALIASES.search(front[0].rstrip().removesuffix("---"))):
        return []
    try:
        (names,) = yaml.load(lines[0][:LONGEST_ALIASES], yaml.CBaseLoader).values()
    except (yaml.YAMLError, AttributeError, ValueError):
        return []
    listed = names.split(",") if isinstance(names, str) else names
    return [each.strip() for each in listed if isinstance(each, str) and each.strip()]
