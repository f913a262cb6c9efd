"""What a page holds for its keepers alone: front matter, %%comments%%, <!-- comments --> and secret passages.

The marks count everywhere, even in code, so that nothing typed around a comment can bring it to light.
"""

import re
from itertools import pairwise

from rules.engine.refusal import Refusal
from tabletop.journal import secret_passages
from tabletop.journal.secret_passages import Span, blotted

FRONT_MATTER = re.compile(
    r"[\ufeff\s]*+(---|\+\+\+)[ \t\r]*\n"
    r"(?=(?>(?:[ \t\r]*+(?:#.*+)?\n)*)[^\n:=]*+[:=])"  # a first property tells it from a ruled line
    r"(?:.*+\n)*?(?:\1|\.\.\.)[ \t\r]*$",
    re.MULTILINE,
)
_COMMENT = re.compile(
    r"(%%%%|%%(?!%).*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|\[(?://|comment)\]: *(?:#|<>)[^\n]*)", re.DOTALL
)
_CLOSERS = {"%%": "%%", "<!--": "-->"}

Line = list[str]  # open text and comments by turns. A comment's own line breaks do not end it.


def pieces(text: str) -> list[str]:
    """Open text and comments by turns, starting and ending with open text."""
    spans = _comments(text)
    if secret_passages.may_have_any(text):
        spans = _united([*spans, *secret_passages.callouts(blotted(text, spans))])
        spans = _united([*spans, *secret_passages.footnotes(text, blotted(text, spans))])
    return [text[start:end] for start, end in pairwise((0, *(edge for span in spans for edge in span), None))]


def _comments(text: str) -> list[Span]:
    front = FRONT_MATTER.match(text)
    found = [each.span() for each in _COMMENT.finditer(text, front.end() if front else 0)]
    return [front.span(), *found] if front else found


def _united(spans: list[Span]) -> list[Span]:
    """A passage takes in the comments inside it."""
    united: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not united or start >= united[-1][1]:
            united.append((start, end))
    return united


def lines(text: str) -> list[Line]:
    found: list[Line] = [[]]
    for place, piece in enumerate(pieces(text)):
        first, *rest = [piece] if place % 2 else piece.split("\n")
        found[-1].append(first)
        found += ([each] for each in rest)
    return found


def open_part(line: Line) -> str | None:
    """None for a line of nothing but comments, which leaves no gap behind."""
    if len(line) == 1:
        return line[0]
    return shown if (shown := "".join(line[::2])).strip() else None


def without(text: str) -> str:
    if len(pieces(text)) == 1:
        return text
    return "\n".join(each for each in map(open_part, lines(text)) if each is not None)


def inside(comment: str) -> str:
    for opener, closer in _CLOSERS.items():
        if comment.startswith(opener):
            return comment.removeprefix(opener).removesuffix(closer)
    return comment


def _last(text: str) -> str:
    return "".join(text[start:end] for start, end in _comments(text)[-1:])


def missing_closer(text: str) -> str:
    """The mark that the last comment lacks. Without it, that comment runs to the end."""
    last = _last(text)
    for opener, closer in _CLOSERS.items():
        if last.startswith(opener) and not last[len(opener) :].endswith(closer):
            return closer
    return ""


def check_closed(text: str) -> None:
    """One stray mark would turn every later comment inside out."""
    if closer := missing_closer(text):
        start = " ".join(_last(text)[:40].split())
        raise Refusal(
            f"The comment “{start}” has no {closer} to close it. Close it, or one above it. "
            r"To show such marks as text, write %\% or <\!--."
        )
