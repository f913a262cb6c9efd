"""The log as Markdown, for one seat."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tabletop.campaigns import sql
from tabletop.campaigns.access import Sitting, seated, viewer_of
from tabletop.campaigns.cards import line_text
from tabletop.campaigns.models import Campaign, Entry
from tabletop.campaigns.visibility import Viewer, card_for, entries_for
from tabletop.log.search import EVENING_GAP

READ = [name for name in sql.fields_of(Entry) if name not in ("text", "faces")]

_ANYWHERE = {ord(each): f"\\{each}" for each in "\\`*_[]<>&~|#$"}  # what has a meaning anywhere in a line
_AT_THE_START = re.compile(r"(?=[-+=:])|\d+(?=[.)])")  # it ends where a backslash is needed


def _lines(text: str) -> list[str]:
    """Text that a Markdown reader will show as it was typed."""
    lines = filter(None, map(str.strip, text.translate(_ANYWHERE).splitlines()))
    return [
        f"{lead[0]}\\{line[lead.end() :]}" if (lead := _AT_THE_START.match(line)) else line for line in lines
    ]


@lru_cache(256)
def _literal(text: str) -> str:
    return " ".join(_lines(text))


def _paragraph(card: dict[str, Any]) -> str:
    heading = [f"{card['at']:%H:%M}"]
    if card["kind"] in ("chat", "roll"):
        name = f"{card['speaker']} ({card['author']})" if card["speaker"] else card["author"]
        heading += [f"**{_literal(name)}**"] if name else []
    marks = (card["privacy"], card["real_dice"] and "Real dice", card["state"], card["struck"] and "Undone")
    heading += (f"*{_literal(mark)}*" for mark in marks if mark)
    told = (line for line in card["lines"] if line["kind"] != "suggestion")
    # Two spaces end a line without ending the paragraph.
    return "  \n".join((" · ".join(heading), *(each for line in told for each in _lines(line_text(line)))))


def transcript(campaign: Campaign, viewer: Viewer) -> Iterator[str]:
    yield f"# {_literal(campaign.name)}\n\nTimes are in UTC.\n"
    last = None
    for row in sql.streamed(entries_for(campaign.id, viewer), *READ):
        entry = sql.instance(Entry, row.items())
        if card := card_for(viewer, entry):
            if last is None or entry.at - last >= EVENING_GAP:
                yield f"\n## {entry.at:%A} {entry.at.day} {entry.at:%B %Y}\n"
            last = entry.at
            yield f"\n{_paragraph(card)}\n"


@seated()
def download_log(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    campaign = sitting.snapshot.campaign
    viewer = viewer_of(request, sitting)
    response = HttpResponse(
        "".join(transcript(campaign, viewer)), content_type="text/markdown; charset=utf-8"
    )
    name = slugify(f"{campaign.name} log", allow_unicode=True)
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.md") or ""
    return response
