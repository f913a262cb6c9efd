"""Reading a random table from what a GM types, or pastes from a book or a spreadsheet."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from rules.engine.dice import Sum
from rules.engine.refusal import Refusal

MOST_SIDES = 10_000
MOST_DICE = 3  # a table numbered from 2 or 3 is rolled with that many
MOST_SIDES_SUMMED = 20

_HEADER = re.compile(r"(\d*d(\d+|%)|weight|roll)\s*\t.*|.*\t\s*weight", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,6})(?:\s*[-–—]\s*(\d{1,6}))?(?:\s*[:.)|]\s|\s)\s*(\S.*)")
_WEIGHT_FIRST = re.compile(r"(?P<weight>[-−]?\d[\d.,]{0,8}) *(?:[x×:] |\t)\s*(?P<text>\S.*)")
_WEIGHT_LAST = re.compile(r"(?P<text>.*)\t *(?P<weight>[-−]?\d[\d.,]{0,8})")


class Row(NamedTuple):
    low: int
    high: int
    text: str


class Rows(NamedTuple):
    dice: Sum
    rows: tuple[Row, ...]

    def at(self, total: int) -> Row:
        return next(row for row in self.rows if row.low <= total <= row.high)

    def chances(self) -> list[float]:
        weights = self.dice.weights()
        return [sum(weights[total] for total in range(row.low, row.high + 1)) for row in self.rows]


@lru_cache(64)
def read(text: str) -> Rows:
    lines = [line for each in text.removeprefix("\ufeff").splitlines() if (line := _squeeze(each))]
    if lines and _HEADER.fullmatch(lines[0]):
        del lines[0]
    if not lines:
        raise Refusal("A table needs at least one line.")
    return _numbered(lines) or _weighted(lines)


def _squeeze(line: str) -> str:
    """One tab between cells and one space between words, which also keeps the patterns above linear."""
    return "\t".join(filter(None, (" ".join(cell.split()) for cell in line.split("\t"))))


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _numbered(lines: list[str]) -> Rows | None:
    """A table as books print it, with the faces of a die before each result."""
    found = [_NUMBERED.fullmatch(line) for line in lines]
    rows = tuple(Row(_face(each[1]), _face(each[2] or each[1]), _tidy(each[3])) for each in found if each)
    ranges = sum(bool(each and each[2]) for each in found)
    if len(rows) < len(lines):
        # One range among plain lines is part of its result, such as "2-5 wolves".
        if ranges and len(rows) > len(lines) / 2:
            raise Refusal(f"“{lines[found.index(None)][:40]}” has no number, and the other lines have.")
        return None
    broken = next((row for last, row in pairwise(rows) if not last.high + 1 == row.low <= row.high), None)
    # With no range among them, a few numbers that do not run on from 1 are weights, or "2 wolves".
    if not ranges and (broken or len(rows) < (2 if rows[0].low == 1 else 6)):
        return None
    if broken:
        raise Refusal(f"The numbers skip or overlap at “{broken.text[:40]}”.")
    count, highest = rows[0].low, rows[-1].high
    most = MOST_SIDES if count == 1 else MOST_SIDES_SUMMED
    if 1 <= count <= min(MOST_DICE, rows[0].high) and highest % count == 0 and 1 < highest // count <= most:
        return Rows(Sum(count, highest // count), rows)
    if ranges:
        raise Refusal(
            f"No dice give {count} to {highest}. Number the table from 1, to at most {MOST_SIDES:,}."
        )
    return None


def _weighted(lines: list[str]) -> Rows:
    weights, texts = zip(*map(_weigh, lines), strict=True)
    if sum(weights) > MOST_SIDES:
        raise Refusal(f"The weights add up to {sum(weights):,}, and can be at most {MOST_SIDES:,}.")
    spans = pairwise(accumulate(weights, initial=0))
    rows = tuple(Row(last + 1, high, text) for (last, high), text in zip(spans, texts, strict=True))
    return Rows(Sum(1, sum(weights)), rows)


def _weigh(line: str) -> tuple[int, str]:
    found = _WEIGHT_FIRST.fullmatch(line) or _WEIGHT_LAST.fullmatch(line)
    if found is None:
        return 1, _tidy(line)
    if not found["weight"].isdecimal() or int(found["weight"]) == 0:
        raise Refusal(f"The weight of “{found['text'][:40]}” must be a whole number, 1 or more.")
    return int(found["weight"]), _tidy(found["text"])


def _tidy(text: str) -> str:
    return text.replace("\t", " · ")
