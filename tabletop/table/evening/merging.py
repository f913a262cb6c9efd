"""Two people's edits of one text, joined line by line."""

from difflib import SequenceMatcher
from typing import NamedTuple

from rules.engine.refusal import Refusal
from tabletop.campaigns.messages import LONGEST_NOTES

MOST_LINES = 1000  # comparing texts takes time in the square of this


class Merged(NamedTuple):
    text: str
    clashed: bool  # both changed the same lines, and both versions are there


def _kept(was: list[str], now: list[str]) -> dict[int, int]:
    """Where each line that is still there has gone."""
    blocks = SequenceMatcher(None, was, now).get_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def merge(was: str, stored: str, written: str) -> Merged:
    """`stored` and `written` both began as `was`."""
    base, theirs, ours = (text.split("\n") for text in (was, stored, written))
    if max(len(base), len(ours)) > MOST_LINES:
        raise Refusal(f"That is more than {MOST_LINES:,} lines. Split it in two.")
    if stored in (was, written):
        return Merged(written, False)
    in_theirs, in_ours = _kept(base, theirs), _kept(base, ours)
    anchors = [(line, there, in_ours[line]) for line, there in in_theirs.items() if line in in_ours]
    lines: list[str] = []
    clashed, starts = False, (0, 0, 0)
    for ends in (*anchors, (len(base), len(theirs), len(ours))):
        old, their, our = (
            text[start:end] for text, start, end in zip((base, theirs, ours), starts, ends, strict=True)
        )
        if their in (old, our):
            lines += our
        elif our == old:
            lines += their
        else:
            lines += their + our
            clashed |= bool(old)
        lines += base[ends[0] : ends[0] + 1]
        starts = (ends[0] + 1, ends[1] + 1, ends[2] + 1)
    joined = "\n".join(lines)
    if len(joined) > LONGEST_NOTES or len(lines) > MOST_LINES:
        raise Refusal(
            "With what someone else wrote meanwhile, that is too long. Shorten yours and save again."
        )
    return Merged(joined, clashed)
