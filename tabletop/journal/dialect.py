"""The Markdown parser, with Obsidian's additions and without the traps that a GM's prose falls into."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from tabletop.journal.wikilinks import WIKILINK

DEEPEST = 60  # a list takes two levels, and a quotation one

_TIMES = re.compile(r"(?<=[0-9)%])\*(?=[0-9A-Za-z(])|(?<=[A-Za-z])\*(?=[0-9(]|[dD][0-9])")
_WORDS_AFTER_LABEL = re.compile(r"\[[^\]]*\]:[ \t]*+(?![<#/]|picture-\d|\S*\w[.:][\w/])\S|\[\[")
_HIGHLIGHT = re.compile(r"==(?![\s=])((?>(?:[^=\n]|=(?!=)){1,2000}))(?<!\s)==")
_ROLL_LABEL = re.compile(r"\{([^{}\n]{1,200})\}")
_CALLOUT = re.compile(r"\[!([\w -]{1,40})(?:\|[^\]\n]*)?\][-+]?[ \t]*(.*)\n?")
_CUE = re.compile(r"(?:read(?: this)?[ -](?:aloud|out)|boxed text|box text)\W*", re.IGNORECASE)


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """At its own limit the parser drops the rest of the page, so before that the nesting is left as text."""
    return state.level >= DEEPEST and rules_block.paragraph(state, start, end, silent)


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """“[Guard]: Halt!” would define a link, and not be shown."""
    words = _WORDS_AFTER_LABEL.match(
        state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start]
    )
    return not words and rules_block.reference(state, start, end, silent)


def _times(state: StateInline, silent: bool) -> bool:
    """The asterisk of 3d6*10 is no emphasis."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    if not (found := WIKILINK.match(state.src, state.pos, state.posMax)):
        return False
    label = found["inside"].startswith("/") and _ROLL_LABEL.match(state.src, found.end(), state.posMax)
    if not silent:
        token = state.push("wikilink", "", 0)
        token.content, token.markup, token.info = found["inside"], found["embed"], label[1] if label else ""
    state.pos = (label or found).end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not (found := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    limit, (state.pos, state.posMax) = state.posMax, found.span(1)
    state.push("mark_open", "mark", 1).attrSet("class", "highlight")
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), limit
    return True


def _callouts(state: StateCore) -> None:
    """The first line of “> [!warning] Trap” becomes a paragraph of its own, which is the title."""
    tokens: list[Token] = []
    for token in state.tokens:
        opening = token.type == "inline" and [each.type for each in tokens[-2:-1]] == ["blockquote_open"]
        if opening and (head := _CALLOUT.match(token.content)):
            tokens[-2].attrSet("class", f"callout {head[1].lower().split(' ')[0]}-callout")
            tokens[-1:-1] = (
                Token("paragraph_open", "p", 1, {"class": "callout-title"}, block=True),
                Token("inline", "", 0, content=head[2] or head[1].capitalize(), children=[]),
                Token("paragraph_close", "p", -1, block=True),
            )
            tokens[-5].meta["untitled"] = not head[2] or bool(_CUE.fullmatch(head[2]))
            token.content = token.content[head.end() :]
        tokens.append(token)
    state.tokens = tokens


# Raw HTML is off, so it reads as the text that was typed.
parser = MarkdownIt("js-default", {"breaks": True, "maxNesting": DEEPEST + 3})
parser.block.ruler.before("table", "too_deep", _too_deep)
parser.block.ruler.at("reference", _reference)
parser.core.ruler.after("block", "callouts", _callouts)
parser.inline.ruler.before("emphasis", "times", _times)
parser.inline.ruler.before("emphasis", "highlight", _highlight)
parser.inline.ruler.before("link", "wikilink", _wikilink)
parser.normalizeLinkText = str  # type: ignore[assignment]  # decoding an address could spell one of our marks
parser.use(tasklists_plugin)
# Left where they are written, so that one which nothing cites is not dropped.
parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
