"""Where a page's secret callouts lie, and the footnotes that only its secrets cite. In doubt, more is hidden."""

import re
from collections.abc import Iterator, Sequence

Span = tuple[int, int]

BLOT = "\0"  # stands for each character of a comment, so that nothing inside one ends a passage

_KIND = re.compile(r"\[![ \t]*+(?:secrets?|[gd]m)(?![a-z])", re.IGNORECASE)
_LEAD = re.compile(r"(?>(?:[ \t\ufeff\0>]++|[-*+][ \t]|\d{1,9}[.)][ \t])*)")
_LINE = re.compile(r"\n([ \t>]*+)([^\n]*+)")
_HEADING = re.compile(r"#{1,6}[ \t]")
_CITATION = re.compile(r"\[\^([^\s\[\]]++)\]")
_FOOTNOTE = re.compile(
    r"^[ \t>]*+\[\^([^\s\[\]]++)\]:.*+"
    r"(?>(?:(?>(?:\n[ \t\r]*+(?=\n))*)\n(?: {4}|\t).*+|\n(?![ \t>]*+\[\^|#)[ \t\r]*+.++)*)",
    re.MULTILINE,
)


def may_have_any(text: str) -> bool:
    return "[^" in text or ("[!" in text and bool(_KIND.search(text)))


def blotted(text: str, spans: Sequence[Span]) -> str:
    parts, last = list[str](), 0
    for start, end in spans:
        parts += (text[last:start], BLOT * (end - start))
        last = end
    return "".join(parts) + text[last:]


def callouts(text: str) -> Iterator[Span]:
    """Each runs to the next blank line or heading, since Markdown lets a quotation's later lines leave out the ">"."""
    end = 0
    while kind := _KIND.search(text, end):
        start = max(text.rfind(each, end, kind.start()) for each in "\r\n") + 1 or end
        lead, end = text[start : kind.start()], text.find("\n", kind.end()) % (len(text) + 1)
        if not _LEAD.fullmatch(lead):
            end = kind.end()
            continue
        while (line := _LINE.match(text, end)) and (
            line[1].count(">") >= max(lead.count(">"), 1) or goes_on(line[2])
        ):
            end = line.end()
        yield start, end


def goes_on(words: str) -> bool:
    """Whether a line with these words, and no ">", is still part of the callout above it."""
    return bool(words.strip()) and not _HEADING.match(words)


def is_callout(passage: str) -> bool:
    return bool(_KIND.match(passage, _LEAD.match(passage).end()))  # type: ignore[union-attr]


def footnotes(text: str, shown: str) -> list[Span]:
    """`shown` is the text with its other secrets blotted out."""
    notes = [*_FOOTNOTE.finditer(shown)] if "[^" in shown else []
    if not notes:
        return []
    openly = set(_CITATION.findall(blotted(shown, [each.span() for each in notes])))
    anywhere = set(_CITATION.findall(blotted(text, [(each.start(), each.end(1)) for each in notes])))
    secret = anywhere - openly
    return [each.span() for each in notes if each[1] in secret]
