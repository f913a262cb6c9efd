"""What one browser is looking at, and the registries of what can be drawn for it."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from django.template import engines
from jinja2 import Template
from markupsafe import Markup

from rules.engine.refusal import Refusal
from tabletop.accounts.links import Links
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import Need, Snapshot, basis_of
from tabletop.campaigns.validation import Handler
from tabletop.campaigns.visibility import Viewer, card_for
from tabletop.live.patches import Drawn, Rows, cut

F = TypeVar("F", bound=Callable[..., Any])


class Focus(NamedTuple):
    """The choices that belong to one browser tab."""

    actor: str = ""  # whose actions the bar shows
    sheet: str = ""
    voice: str = ""  # who is chosen under "Speak as"


class View(NamedTuple):
    snapshot: Snapshot
    viewer: Viewer
    links: Links
    present: frozenset[str] = frozenset()  # seats that are connected

    @property
    def seat(self) -> Seat:
        return self.snapshot.get(Seat, self.viewer.seat)


class Panel(NamedTuple):
    draw: Callable[[Snapshot, Viewer, Focus], Drawn]
    needs: tuple[Need, ...]
    basis: Callable[[Snapshot], object]  # of those
    gm: bool


PANELS: dict[str, Panel] = {}
FEEDS: dict[str, Callable[[Snapshot, Viewer, Focus], Mapping[str, Any]]] = {}
LATENESS: dict[str, Callable[[str, Any], int]] = {}
DIALOGS: dict[str, tuple[Handler, bool]] = {}
QUERIES: dict[str, tuple[Handler, bool]] = {}
RELAYS: dict[str, Handler] = {}


def panel(
    name: str, *needs: Need, gm: bool = False, only_while: Callable[[Snapshot], object] = bool
) -> Callable[[F], F]:
    """Register `function(snapshot, viewer, focus) -> HTML` for the element whose id is `name`.

    It is drawn again only when the campaign row or a piece of the kinds it `needs` has changed. One that is
    usually empty for everyone can say so: it has something to show `only_while` that is true.
    """
    needed = basis_of(*needs)

    def basis(snapshot: Snapshot) -> object:
        return needed(snapshot) if only_while(snapshot) else None

    return _registering(PANELS, name, lambda function: Panel(function, needs, basis, gm))


def feed(name: str, lateness: Callable[[str, Any], int]) -> Callable[[F], F]:
    """Register `function(snapshot, viewer) -> {id: JSON}`. Browsers are sent the differences.

    `lateness(id, thing)` is 0 for what a first push must hold. The rest may follow in portions, lowest first.
    """
    LATENESS[name] = lateness
    return _registering(FEEDS, name, lambda function: function)


def dialog(name: str, *, gm: bool = False) -> Callable[[F], F]:
    """Register `function(view, **fields) -> HTML`. While it is open, it is kept as live as any panel."""
    return _registering(DIALOGS, name, lambda function: (Handler(function), gm))


def query(name: str, *, gm: bool = False) -> Callable[[F], F]:
    """Register `function(view, **fields) -> JSON`, which changes nothing and runs off the event loop."""
    return _registering(QUERIES, name, lambda function: (Handler(function), gm))


def relay(name: str) -> Callable[[F], F]:
    """Register `function(view, **fields)` for something passing that is never saved, such as a drag.

    It runs on the event loop, and returns a function from each other viewer to their JSON, or to None.
    """
    return _registering(RELAYS, name, Handler)


def _registering(registry: dict[str, Any], name: str, entry: Callable[[Any], object]) -> Callable[[F], F]:
    def register(function: F) -> F:
        assert name not in registry, name
        registry[name] = entry(function)
        return function

    return register


def call(registry: Mapping[str, tuple[Handler, bool]], view: View, fields: Mapping[str, Any]) -> Any:
    """Run the dialog or query that `fields["name"]` names."""
    name = str(fields.get("name"))
    if name not in registry:
        raise Refusal(f"There is nothing called “{name[:40]}” to open.")
    handler, gm = registry[name]
    if gm and not view.viewer.gm:
        raise Refusal("Only the GM can do that.")
    return handler(view, {key: value for key, value in fields.items() if key != "name"})


@cache
def _template(name: str) -> Template:
    template: Template = engines["jinja2"].env.get_template(name)  # type: ignore[attr-defined]
    return template


def draw(template: str, /, **context: Any) -> Markup:
    return Markup(_template(template).render(context))


@lru_cache(4096)
def draw_once(template: str, /, **context: Any) -> Markup:
    """`draw` for something small, from hashable values: viewers who see the same share one rendering."""
    return draw(template, **context)


def draw_row(snapshot: Snapshot, whose: Hashable, template: str, /, **context: Any) -> Rows:
    """One `<li>` of a list for `patches.filled`. Its table keeps its last rendering, where others cannot crowd it out."""
    known = snapshot.memo.get(key := (template, whose))
    if known is None or known[0] != context:
        html = draw(template, campaign=snapshot.campaign.id, **context)
        known = snapshot.remember(key, context, cut(html)[1:])
    rows: Rows = known[1]
    return rows


def draw_entry(snapshot: Snapshot, viewer: Viewer, entry: Entry) -> Markup | None:
    card = card_for(viewer, entry)
    if card is None:
        return None
    drawn: list[tuple[dict[str, Any], Markup]] = entry.__dict__.setdefault("_drawn", [])
    for seen, html in drawn:
        if seen == card:
            return html
    drawn.append((card, draw(f"systems/{snapshot.campaign.system}/card.html", card=card)))
    return drawn[-1][1]
