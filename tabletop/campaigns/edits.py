"""How the journal keeps a small change to a large value: as the edit each way, and not as two copies of it."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from tabletop.campaigns import sql

# ["is", value], ["keys", {key: edit}, dropped keys], ["items", splices], or for text ["lines", splices].
Edit = list[Any]
Image = dict[str, Any] | None  # the fields that changed; None where the row does not exist

LARGE = 500  # bytes of JSON
FURTHEST = 64  # items passed over in looking for where two lists agree again
ENDS_ALIKE = bytes.maketrans(b"]}", b",,")
CHANGED = object()  # equal to no value


def shortened(before: Image, after: Image, loose: frozenset[str]) -> list[Any]:
    """The two images. If they have edits in place of some values, those values' fingerprints follow, by field.

    A `loose` field stays whole, since it is put back whatever it has become.
    """
    if not (before and after):
        return [before, after]
    before, after, fingerprints = dict(before), dict(after), {}
    for name, new in after.items():
        if name in loose or not isinstance(new, list | dict | str) or len(whole := _json(new)) < LARGE:
            continue
        back, forth = _edit(new, old := before[name]), _edit(old, new)
        if len(_json([back, forth])) < len(whole):
            before[name], after[name] = back, forth
            fingerprints[name] = [_fingerprint(_json(old)), _fingerprint(whole)]
    return [before, after, fingerprints] if fingerprints else [before, after]


def in_full(images: Sequence[Any], row: object, *, undone: bool) -> tuple[Image, Image]:
    """From what `shortened` gave, what the row should be now and what it is to become."""
    before, after, *edited = images
    expected, wanted = (after, before) if undone else (before, after)
    for name, (old, new) in edited[0].items() if edited and row else ():
        if _fingerprint(_json(value := getattr(row, name))) == (new if undone else old):
            expected, wanted = expected | {name: value}, wanted | {name: _applied(wanted[name], value)}
        else:
            expected = expected | {name: CHANGED}
    return expected, wanted


def _json(value: object) -> bytes:
    return sql.to_json(value, in_order=True)


def _fingerprint(written: bytes) -> int:
    """Equal values have the same one, so 1.0 counts as 1, and -0.0 as 0."""
    return zlib.crc32(written.translate(ENDS_ALIKE).replace(b".0,", b",").replace(b"-0,", b"0,"))


def _edit(old: Any, new: Any) -> Edit:
    if isinstance(old, dict) and isinstance(new, dict):
        changed = {
            key: _edit(old.get(key), each) for key, each in new.items() if old.get(key, CHANGED) != each
        }
        return ["keys", changed, [key for key in old if key not in new]]
    if isinstance(old, list) and isinstance(new, list):
        return ["items", list(_splices(old, new))]
    if isinstance(old, str) and isinstance(new, str) and "\n" in new:
        return ["lines", list(_splices(old.split("\n"), new.split("\n")))]
    return ["is", new]


def _applied(edit: Edit, old: Any) -> Any:
    match edit:
        case ["keys", changed, dropped]:
            kept = {key: each for key, each in old.items() if key not in dropped}
            return kept | {key: _applied(each, old.get(key)) for key, each in changed.items()}
        case ["items", splices]:
            new = list(old)
            for start, stop, items in reversed(splices):
                new[start:stop] = items
            return new
        case ["lines", splices]:
            return "\n".join(_applied(["items", splices], old.split("\n")))
    return edit[1]


def _splices(old: list[Any], new: list[Any]) -> Iterator[list[Any]]:
    """Each is a start and a stop in `old`, and what goes there. `difflib` needs hashable items, and far longer."""
    tail = _agreeing(old[::-1], new[::-1])
    old, new, at = old[: len(old) - tail], new[: len(new) - tail], 0
    while True:
        same = _agreeing(old, new)
        old, new, at = old[same:], new[same:], at + same
        if not (old or new):
            return
        near = (
            (gone, far - gone)
            for far in range(1, min(FURTHEST, len(old) + len(new)))
            for gone in range(max(0, far - len(new) + 1), min(far + 1, len(old)))
        )
        gone, come = next((pair for pair in near if old[pair[0]] == new[pair[1]]), (len(old), len(new)))
        yield [at, at + gone, new[:come]]
        old, new, at = old[gone:], new[come:], at + gone


def _agreeing(one: list[Any], other: list[Any]) -> int:
    """How many items they start with in common."""
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))
