"""Finding the row of headings, and which of a table's columns each one means."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from string import ascii_uppercase

from rules.engine.gear import Table
from rules.spreadsheets.columns import RETIRED, Column, columns_of

SEARCHED = 50  # filled rows, among which the headings must be
NUMBER = re.compile(r"[-+−–]?\d+([.,]\d+)?")


def importable(table: Table) -> Mapping[str, Column]:
    return {**columns_of(table), RETIRED.key: RETIRED}


def plain(text: str) -> str:
    """Without case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


def letter(place: int) -> str:
    """A column's name in a spreadsheet: A, B, … AA."""
    return (letter(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]


@cache
def _spellings(table: Table) -> list[dict[str, str]]:
    """Headings and their columns' keys, the surest first."""
    columns = importable(table).values()
    exact = {plain(text): column.key for column in columns for text in (column.key, column.title)}
    # Rule pages head the names with what they are names of: "Weapon", "Armour", "Ability".
    plurals = {plain(table.label), table.key, plain(table.label.split()[-1]), "items"}
    nouns = plurals | {re.sub("ies$", "y", each).removesuffix("s") for each in plurals}
    short = []
    for column in columns:
        words = column.title.partition("(")[0].split()
        forms = {"".join(words), words[0], "".join(word[0] for word in words) if len(words) > 1 else ""}
        short += [(plain(form), column.key) for form in forms if len(form) > 1]
    claims = Counter(form for form, _ in short)
    return [
        exact,
        {noun + suffix: "name" for noun in nouns for suffix in ("", "name")},
        {form: key for form, key in short if claims[form] == 1},
    ]


def recognise(table: Table, row: Sequence[str]) -> dict[int, str]:
    """The key of the column that each known heading means, by its place. Equally sure headings share one."""
    cells = [plain(cell[:80]) for cell in row]
    found: dict[int, str] = {}
    for spellings in _spellings(table):
        taken = set(found.values())
        for place, cell in enumerate(cells):
            if place not in found and cell in spellings and spellings[cell] not in taken:
                found[place] = spellings[cell]
    return found


def find(table: Table, grid: Sequence[Sequence[str]]) -> int | None:
    """The index of the row of headings, or None where the cells come without one."""
    top = dict(islice(((index, row) for index, row in enumerate(grid) if row), SEARCHED))
    widths = {index: sum(map(bool, row)) for index, row in top.items()}
    # A title has one cell, and may well be a word like "Weapons". Headings hold no numbers.
    wide = [index for index in top if widths[index] >= min(2, max(widths.values()))]
    known = {index: len(set(recognise(table, top[index]).values())) for index in wide}
    worded = [index for index in wide if known[index] > 1 or not any(map(NUMBER.fullmatch, top[index]))]
    best = max(worded, key=lambda index: (known[index], "name" in map(plain, top[index])), default=None)
    if best is not None and known[best]:
        return best
    widest = max(wide, key=lambda index: widths[index])
    return widest if widest in worded else None
