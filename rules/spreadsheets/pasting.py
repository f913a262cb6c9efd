"""From pasted text to rows of cells, for gear and random tables alike. An empty line gives an empty row."""

import html
import re
from collections.abc import Iterator

from rules.engine.refusal import Refusal
from rules.spreadsheets.limits import MOST_COLUMNS

ALIGNED = "  "  # columns lined up with spaces
SEPARATORS = ("\t", ";", ",", "|", ALIGNED)
RULE = "---"  # the one cell of the ruled line under a Markdown table's headings

_RULED = re.compile(r"[\s|:+]*+[-=][-=\s|:+]*+")
_PIPED_CELL = re.compile(r"((?>(?:\[\[[^\[\]]*+\]\]|\\.|[^|])*))\|")
_MARKS = frozenset("<\\[*_`'&")
_MARKUP = (
    (re.compile(r"<br ?/?>", re.IGNORECASE), " "),
    (re.compile(r"`dice: ([^`]*+)`"), r"\1"),  # Obsidian's dice roller
    (re.compile(r"\\([^\w\s])"), lambda found: f"&#{ord(found[1])};"),
    (re.compile(r"\[\[(?:[^\[\]|&]*+(?:\||&#124;))?([^\[\]]*+)\]\]"), r"\1"),
    (re.compile(r"\[([^\[\]]*+)\]\([^()\[\s]*+\)"), r"\1"),
    (re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`|'{2,3})(?=\S)([^*_`]{1,300}?)\1(?![\w*])"), r"\2"),
)
_WIKI_ATTRIBUTES = re.compile(r"""^\s*+(?>(?:[\w-]++=(?:"[^"]*+"|[^\s|]++)\s*+)+)\|""")


def split(text: str, separator: str) -> Iterator[list[str]]:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if separator == "|":
        return map(_piped, text.split("\n"))
    if separator == ALIGNED:
        return (re.split(r"\s{2,}", line.strip()) for line in text.split("\n"))
    return _delimited(text, separator)


def unmarked(text: str) -> str:
    """The words of a cell of Markdown, or of a wiki's, without their links and emphasis."""
    if _MARKS.isdisjoint(text):
        return text
    for pattern, words in _MARKUP:
        text = pattern.sub(words, text)
    return re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), text)


def _delimited(text: str, separator: str) -> Iterator[list[str]]:
    """A spreadsheet quotes whole cells. Any other quotation mark is part of the text, which `csv` will not have."""
    barred = '"\t' if separator == "\t" else '"'
    quoted = re.compile(rf' *+"((?>(?:[^{barred}]++|"")*))" *(?=[{separator}\n]|\Z)')
    plain = re.compile(rf"[^{separator}\n]*")
    # Between tabs it quotes every cell, or else only one that holds a line break or a quotation mark.
    always = separator != "\t" or re.match(r'\s*+"[^"\n]*+"(?>(?:\t++"[^"\n]*+")*)\t*+(\n|\Z)', text)
    start = number = 0
    while start <= len(text):
        number += 1
        end = len(text) if (end := text.find("\n", start)) < 0 else end
        if '"' not in (line := text[start:end]):
            yield line.split(separator)
            start = end + 1
            continue
        row: list[str] = []
        while not row or text[start - 1 : start] == separator:
            cell = quoted.match(text, start)
            if cell and (always or '"' in cell[1] or "\n" in cell[1]):
                row.append(cell[1].replace('""', '"'))
            elif cell := plain.match(text, start):
                row.append(cell[0])
                if separator != "\t" and cell[0].lstrip().startswith('"') and cell[0].count('"') % 2:
                    raise Refusal(f"Row {number} cannot be read: a quotation mark does not close.")
            start = cell.end() + 1 if cell else end + 1
        yield row


def _piped(line: str) -> list[str]:
    """A row of Markdown, perhaps in a quotation, or of DokuWiki, Confluence or Wikidot."""
    line = line.strip().lstrip("> ") if line.lstrip("> ").startswith("|") else line.strip()
    if _RULED.fullmatch(line):
        return [RULE]
    if line.startswith("^") and line.endswith("^"):
        line = line.replace("^", "|")
    elif line.startswith("||") and line.endswith("||"):
        line = re.sub(r"\|\|~?", "|", line)
    cells = _PIPED_CELL.findall(line.removeprefix("|") + " |")
    if cells[1:] and not cells[-1].strip():
        cells.pop()
    return [unmarked(cell).strip() for cell in cells[:MOST_COLUMNS]] + cells[MOST_COLUMNS:]


def with_tabs(text: str) -> str:
    """A table in MediaWiki's markup or in HTML, whose rows run over several lines, as one row a line."""
    if re.search(r"^\{\|", text, re.MULTILINE):
        return "\n".join("\t".join(row) for row in _wiki_rows(text))
    if not re.search(r"<tr[\s>]", text, re.IGNORECASE):
        return text
    text = re.sub(r"(?i) ?<t[dh]\b[^<>]*+> ?", "\t", " ".join(text.split()))
    text = re.sub(r"(?i)<(tr\b[^<>]*+>\t?|/table>)", "\n", text)
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*+>", "", re.sub(r"(?i)<br ?/?>|</p>", " ", text)))


def _wiki_rows(text: str) -> Iterator[list[str]]:
    row: list[str] = []
    for line in map(str.strip, text.splitlines()):
        if line.startswith(("|", "!")) and not line.startswith(("|-", "|}", "|+")):
            cells = re.split(r"\|\||!!" if line[0] == "!" else r"\|\|", line[1:])
            row += (" ".join(unmarked(_WIKI_ATTRIBUTES.sub("", cell)).split()) for cell in cells)
        elif row and not line.startswith("|"):
            row[-1] += f" {unmarked(line)}"
        else:
            yield from [row] if row else []
            row = []
            if not line.startswith(("{|", "|-")):
                yield [unmarked(line.removeprefix("|+").removeprefix("|}")).strip("= ")]
    yield row
