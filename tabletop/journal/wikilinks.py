"""Links as Obsidian writes them, and finding what one names."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from tabletop.campaigns.names import unaccented

T = TypeVar("T")

WIKILINK = re.compile(r"(?P<embed>!?)\[\[(?P<inside>(?>(?:[^\[\]\n]++|\[[^\[\]\n]*+\])+))\]\]")
ROLL = re.compile(r"/(?P<verb>r|roll|gr|gmr|gmroll|br|blindroll) ++(?P<dice>.+)", re.IGNORECASE)
OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:|//|www\.", re.IGNORECASE)
PICTURE = re.compile(r"\.(png|jpe?g|webp|gif)$", re.IGNORECASE)
FENCED = r"^[ >]*+(?P<fence>```++|~~~++)[^`\n]*+\n(?s:.*?)(?:^[ >]*+(?P=fence)|\Z)"
_ANY_LINK = re.compile(
    rf"{FENCED}|`[^`\n]++`|\\.|{WIKILINK.pattern}"
    r"|(?P<image>!?)\[(?P<label>[^\[\]\n]*+)\]\(\s*+(?:<(?P<spaced>[^<>\n]++)>|(?P<address>(?>(?:[^\s()]++|\([^\s()]*+\))+)))"
    r"(?:\s++\"[^\"\n]*+\")?\s*+\)",
    re.MULTILINE,
)


class Link(NamedTuple):
    name: str  # blank for the page that it is on
    heading: str = ""  # "Oven", "Kitchen#Oven" or "^block"
    label: str = ""
    embed: bool = False

    @classmethod
    def written(cls, inside: str, embed: bool = False) -> "Link":
        """From what is between the double brackets."""
        target, _, label = inside.replace("\\|", "|").partition("|")
        name, _, heading = (each.strip() for each in target.partition("#"))
        shown = (name.rpartition("/")[2].removesuffix(".md"), *heading.split("#"))
        usual = " › ".join(each for each in shown if each and each[0] != "^") or heading
        return cls(name, heading, label.strip() or usual, embed)

    @classmethod
    def addressed(cls, address: str, label: str, embed: bool = False) -> "Link":
        name, _, heading = address.partition("#")
        return cls(unquote(name), unquote(heading), label, embed)


def _read(found: re.Match[str]) -> Link | None:
    if inside := found["inside"]:
        return None if ROLL.match(inside) else Link.written(inside, bool(found["embed"]))
    address = found["spaced"] or found["address"]
    if not address or OUTSIDE.match(address):
        return None
    return Link.addressed(address, found["label"], bool(found["image"]))


def links_in(text: str) -> Iterator[Link]:
    """Those that stay within the journal. One in code is no link."""
    return filter(None, map(_read, _ANY_LINK.finditer(text)))


def relinked(text: str, rewrite: Callable[[Link], str | None]) -> str:
    """With each link replaced by what `rewrite` gives for it, if anything."""

    def replace(found: re.Match[str]) -> str:
        new = rewrite(link) if (link := _read(found)) else None
        return found[0] if new is None else new

    return _ANY_LINK.sub(replace, text)


def as_labels(text: str) -> str:
    """With only the words that a reader sees of each link, and nothing of its target or of a picture's name."""
    return relinked(text, lambda link: "" if link.embed and PICTURE.search(link.name) else link.label)


def key_of(name: str) -> str:
    return " ".join(unaccented(name).replace("’", "'").split()).removesuffix(".md")


class Index(Generic[T]):
    """Things by their paths. A name finds the one at that path, or else the nearest whose path ends in it."""

    def __init__(self) -> None:
        self._named: defaultdict[str, list[tuple[str, T]]] = defaultdict(list)

    def add(self, path: str, thing: T) -> None:
        key = key_of(path)
        self._named[key.rpartition("/")[2]].append((key, thing))

    def find(self, name: str, folder: str = "") -> T | None:
        """A path that leads nowhere counts by its last part, so that moving a page breaks no link."""
        key, here = key_of(name), key_of(folder)
        beside = posixpath.normpath(posixpath.join(here, key))

        def distance(entry: tuple[str, T]) -> tuple[object, ...]:
            path = entry[0]
            shared = len(posixpath.commonprefix([path.split("/")[:-1], here.split("/")]))
            return path != beside, not f"/{path}".endswith(f"/{key.lstrip('./')}"), -shared, path.count("/")

        namesakes = self._named.get(key.rpartition("/")[2])
        return min(namesakes, key=distance)[1] if namesakes else None
