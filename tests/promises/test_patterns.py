"""Before 3.11.5, Python mismatches a group with a possessive quantifier. Debian 12 has 3.11.2."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_a_repeated_group_that_gives_nothing_back_is_written_as_an_atomic_one():
    files = [
        each
        for top in ("tabletop", "rules", "characters", "encounters")
        for each in (ROOT / top).rglob("*.py")
    ]

    assert files
    assert POSSESSIVE_GROUP.search("(?:ab?c)*+")
    assert [each for each in files if POSSESSIVE_GROUP.search(each.read_text(encoding="utf-8"))] == []
