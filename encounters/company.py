"""The cards of everyone at the table, and the order in which the GM's lists have them."""

from markupsafe import Markup

from characters.cast import Glimpse, cast, owned_by
from characters.models import Character, GearRow
from encounters.maps.whereabouts import WHERE, elsewhere, open_scene, who_is_on
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.live.registry import Focus, draw, draw_once, joined, panel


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


def _card(snapshot: Snapshot, who: Glimpse) -> Markup:
    return draw_once("characters/cast_card.html", who=who, campaign=snapshot.campaign.id)


@derived(Character, GearRow, Seat)
def _cards_in_common(snapshot: Snapshot, gm: bool) -> dict[str, Markup]:
    return {key: _card(snapshot, each) for key, each in cast(snapshot, ONLOOKERS[gm]).items()}


@panel("company", *WHERE, GearRow)
def company(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    seen, away = present_first(snapshot, viewer), _here_and_away(snapshot)[1] if viewer.gm else ()
    cards = _cards_in_common(snapshot, viewer.gm) | {
        each.id: _card(snapshot, seen[each.id]) for each in owned_by(snapshot, viewer.seat) if each.id in seen
    }
    return draw(
        "encounters/company.html",
        party=joined([cards[key] for key, each in seen.items() if each.party]),
        others=joined([cards[key] for key, each in seen.items() if not (each.party or key in away)]),
        away=joined([cards[key] for key, each in seen.items() if not each.party and key in away]),
        gm=viewer.gm,
        spectator=viewer.spectator,
        system=snapshot.system,
    )
