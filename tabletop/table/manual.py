"""The manual and the rules pages, drawn from the same Markdown as the docs."""

import posixpath
import re
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.anchors.index import slugify

from rules.systems import KEYS
from tabletop.jinja import url
from tabletop.live.registry import View
from tabletop.paths import RESOURCES
from tabletop.table.finder import Group, Search, Thing, linking, source, thing

DOCS = RESOURCES / "docs"
_HEADING = re.compile(r"^```(?s:.*?)^```|^#{1,3} (.+)", re.MULTILINE)


@cache
def _pages() -> frozenset[str]:
    return frozenset(each.relative_to(DOCS).with_suffix("").as_posix() for each in DOCS.rglob("*.md"))


def _relink(link: Token, page: str) -> None:
    """A link to a file that is not a page of the manual leads nowhere."""
    path, mark, heading = str(link.attrs["href"]).partition("#")
    wanted = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)).removesuffix(".md")
    if wanted in _pages():
        link.attrs["href"] = url("manual", wanted) + mark + heading
    elif path and "://" not in path:
        del link.attrs["href"]


@cache
def _drawn(page: str) -> tuple[str, Markup]:
    """Its title and its text."""
    markdown = MarkdownIt("js-default").use(anchors_plugin, max_level=3)
    tokens = markdown.parse((DOCS / f"{page}.md").read_text(encoding="utf-8"))
    for link in (each for token in tokens for each in token.children or () if each.type == "link_open"):
        _relink(link, page)
    html = markdown.renderer.render(tokens, markdown.options, {})
    # A wide table scrolls by itself, and by keyboard; column alignment would be an inline style.
    html = html.replace("<table>", '<table tabindex="0">').replace("<pre>", '<pre tabindex="0">')
    return tokens[1].content, Markup(html.replace(' style="text-align:', ' data-align="'))


def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in _pages():
        raise Http404
    title, text = _drawn(name)
    game = name.removeprefix("rules/")
    context = {"title": f"{title} rules", "system": game} if game in KEYS else {"title": title, "system": ""}
    return render(request, "table/manual.html", context | {"text": text})


def rules(request: HttpRequest, system: str) -> HttpResponse:
    return page(request, f"rules/{system}")


@source
def found(view: View, search: Search) -> list[Thing]:
    return _contents(view.snapshot.system.key)


@cache
def _contents(system: str) -> list[Thing]:
    """Every page and its sections, but none about another game."""
    things = []
    for name in sorted(_pages()):
        if "/" in name and not name.startswith(f"rules/{system}"):
            continue
        text, address = (DOCS / f"{name}.md").read_text(encoding="utf-8"), url("manual", name)
        title, *sections = (each.replace("`", "") for each in _HEADING.findall(text) if each)
        things.append(thing(Group.MANUAL, "book-open", title, linking(address), also=f"{name} manual help"))
        for each in dict.fromkeys(sections):
            things.append(
                thing(Group.MANUAL, "hash", each, linking(f"{address}#{slugify(each)}"), title, minor=True)
            )
    return things
