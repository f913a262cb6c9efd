"""The cards of everyone at the table, and the order in which the GM's lists have them."""

from typing import NamedTuple

from characters.cast import Glimpse, cast, glimpse, owned_by
from characters.models import GearRow
from encounters.maps.whereabouts import WHERE, elsewhere, open_scene, who_is_on
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.live.patches import SLOT, Rows, filled
from tabletop.live.registry import Focus, draw_once, draw_row, panel

MOST_CARDS = 40  # besides the party's. Search finds the rest


@derived(*WHERE)
def _here_and_away(snapshot: Snapshot) -> tuple[frozenset[str], frozenset[str]]:
    if (scene := open_scene(snapshot, ONLOOKERS[True])) is None:
        return frozenset(), frozenset()
    return frozenset(who_is_on(snapshot, scene.id)), frozenset(elsewhere(snapshot, scene.id))


def present_first(snapshot: Snapshot, viewer: Viewer) -> dict[str, Glimpse]:
    """For a GM: those on the open scene, then those on none, then the rest. A player's order tells nothing."""
    seen = cast(snapshot, viewer)
    if not viewer.gm:
        return seen
    here, away = _here_and_away(snapshot)
    return {key: seen[key] for key in sorted(seen, key=lambda key: (key not in here, key in away))}


class Shown(NamedTuple):
    party: list[str]
    others: list[str]
    away: list[str]
    more: int


@derived(*WHERE, GearRow)
def _shown(snapshot: Snapshot, gm: bool) -> Shown:
    """Of a great cast, GMs get those who are nearest, and players those who are newest."""
    seen, away = present_first(snapshot, ONLOOKERS[gm]), _here_and_away(snapshot)[1] if gm else ()
    party, rest = ([key for key, each in seen.items() if each.party == side] for side in (True, False))
    listed = rest[:MOST_CARDS] if gm else rest[-MOST_CARDS:]
    return Shown(
        party,
        [key for key in listed if key not in away],
        [key for key in listed if key in away],
        len(rest) - len(listed),
    )


def _card(snapshot: Snapshot, who: Glimpse, gm: bool) -> Rows:
    return draw_row(snapshot, (who.id, who.mine, gm), "characters/cast_card.html", who=who)


@derived(*WHERE, GearRow)
def _cards_in_common(snapshot: Snapshot, gm: bool) -> dict[str, Rows]:
    seen, (party, others, away, _) = cast(snapshot, ONLOOKERS[gm]), _shown(snapshot, gm)
    return {key: _card(snapshot, seen[key], gm) for key in (*party, *others, *away)}


@panel("company", *WHERE, GearRow)
def company(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> Rows:
    shown, common = _shown(snapshot, viewer.gm), _cards_in_common(snapshot, viewer.gm)
    own = (each for each in owned_by(snapshot, viewer.seat) if each.id in common)
    cards = common | {each.id: _card(snapshot, glimpse(snapshot, viewer, each), viewer.gm) for each in own}
    html = draw_once(
        "encounters/company.html",
        party=SLOT if shown.party else "",
        others=SLOT if shown.others else "",
        away=SLOT if shown.away else "",
        more=shown.more,
        gm=viewer.gm,
        spectator=viewer.spectator,
        designs=viewer.gm and not shown.party and bool(snapshot.system.first_design()),
    )
    return filled(html, *(map(cards.__getitem__, keys) for keys in shown[:3] if keys))
