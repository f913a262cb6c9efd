"""People's Markdown as HTML that is safe to put on the page."""

import re
from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from rules.engine.refusal import Refusal

MOST_BRACKETS = 500
MOST_CELLS = 3000

# Raw HTML is off, so it reads as the text that was typed. The cleaner is a second line of defence.
_markdown = MarkdownIt("js-default", {"breaks": True, "maxNesting": 10})
_TAGS = {"p", "br", "hr", "h3", "strong", "em", "s", "a", "img", "blockquote", "ul", "ol", "li"}
_TAGS |= {"code", "pre", "table", "thead", "tbody", "tr", "th", "td"}
_SCROLLS = {"tabindex": "0"}


def check_light(text: str) -> None:
    """Refuse what would take the parser long enough to hold up every table."""
    if text.count("[") > MOST_BRACKETS:
        raise Refusal(f"A page can hold at most {MOST_BRACKETS} links, pictures and square brackets.")
    # A short row is padded to the width of its table's head.
    blocks = (block.splitlines() for block in re.split(r"\n[ \t]*\n", text))
    if sum(len(rows) * max((row.count("|") for row in rows), default=0) for rows in blocks) > MOST_CELLS:
        raise Refusal(f"The tables on a page can hold at most {MOST_CELLS:,} cells.")


def picture_name(number: int) -> str:
    return f"picture-{number}"


@lru_cache(128)
def render(text: str, pictures: tuple[str, ...]) -> Markup:
    """`pictures` are the addresses of the text's own. Any other would tell its host who is reading."""
    addresses = {picture_name(number): address for number, address in enumerate(pictures, 1)}
    tokens = _markdown.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # The dialog's title is the h2, and a screen reader expects no level to be skipped.
            token.attrs, token.tag = {"class": token.tag} if token.nesting > 0 else {}, "h3"
        if token.children:
            token.children = [_placed(child, addresses) for child in token.children]
    html = nh3.clean(
        _markdown.renderer.render(tokens, _markdown.options, {}),
        tags=_TAGS,
        attributes={"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}, "h3": {"class"}},
        url_schemes={"http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}, "table": _SCROLLS, "pre": _SCROLLS},
    )
    return Markup(html)


def _placed(token: Token, addresses: dict[str, str]) -> Token:
    if token.type != "image":
        return token
    if (address := addresses.get(str(token.attrs["src"]))) is None:
        return Token("text", "", 0, content=f"[{token.content or 'A picture'}: upload it to show it here]")
    return token.copy(attrs=token.attrs | {"src": address})
