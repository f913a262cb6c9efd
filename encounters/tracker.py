"""Whose turn it is, and the left column: the clock, and the turn order or else the party."""

from functools import partial
from typing import NamedTuple

from characters.cast import Glimpse, cast, owned_by
from characters.models import Character
from encounters.cards import spoken
from encounters.state import PLAY, holder_id, running, state_of
from rules.engine import fights
from rules.engine.clock import day_and_time
from rules.engine.turns import Badge
from rules.engine.visibility import is_hidden
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.live.patches import SLOT, Rows, cut, filled
from tabletop.live.registry import Focus, draw_once, draw_row, panel

MOST_OFFERED = 3  # newcomers with a button of their own


class Place(NamedTuple):
    """A combatant's badge, with its notes written out for one kind of viewer."""

    text: str
    pips: tuple[int, int] | None
    notes: tuple[str, ...]
    done: bool


@derived(*PLAY)
def places(snapshot: Snapshot, gm: bool) -> dict[str, Place]:
    """The combatants in the tracker's order, with those who are down at the end."""
    state, system, characters = state_of(snapshot), snapshot.system, snapshot.of(Character)

    def place(badge: Badge) -> Place:
        notes = (
            spoken(words, characters, gm=gm)
            for words in badge.notes
            if gm or all(isinstance(part, str) or not is_hidden(part) for part in words)
        )
        return Place(badge.text, badge.pips, tuple(notes), badge.done)

    ordered = {each.id: each for each in (*fights.order(system, state), *state.combatants())}
    return {
        key: place(system.turns.badge(state, each))
        for key, each in ordered.items()
        if gm or not is_hidden(each)
    }


@panel("banner", *PLAY)
def banner(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    encounter, holder = running(snapshot), cast(snapshot, viewer).get(holder_id(snapshot))
    return draw_once(
        "encounters/banner.html",
        title=snapshot.campaign.name,
        system=snapshot.system.name,
        archived=snapshot.campaign.archived,
        round=f"Round {encounter.fight['round']}" if encounter else "",
        holder=holder.name if holder else "",
        holder_id=holder.id if holder else "",
        yours=bool(holder and (holder.mine or (viewer.gm and not holder.owner))),
    )


def _row(snapshot: Snapshot, who: Glimpse, gm: bool, place: Place | None = None) -> Rows:
    """With no place in a fight, it is a row of the party."""
    template = f"systems/{snapshot.campaign.system}/tracker.html" if place else "encounters/combatant.html"
    current = bool(place) and who.id == holder_id(snapshot)
    place = place or Place("" if who.mine else who.owner, None, (), False)
    return draw_row(snapshot, (who.id, who.mine, gm), template, who=who, place=place, current=current)


@derived(*PLAY)
def _rows_in_common(snapshot: Snapshot, gm: bool) -> dict[str, Rows]:
    seen = cast(snapshot, ONLOOKERS[gm])
    return {key: _row(snapshot, seen[key], gm, place) for key, place in places(snapshot, gm).items()}


@panel("tracker", *PLAY)
def tracker(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> Rows:
    encounter, state, seen = running(snapshot), state_of(snapshot), cast(snapshot, viewer)
    around = partial(draw_once, "encounters/tracker.html", clock=day_and_time(state.clock), gm=viewer.gm)
    if encounter is None:
        party = [_row(snapshot, each, viewer.gm) for each in seen.values() if each.party]
        html = around(fighting=False, rows=SLOT if party else "")
        return filled(html, party) if party else cut(html)
    system, placed = snapshot.system, places(snapshot, viewer.gm)
    rows = _rows_in_common(snapshot, viewer.gm) | {
        each.id: _row(snapshot, seen[each.id], viewer.gm, placed[each.id])
        for each in owned_by(snapshot, viewer.seat)
        if each.id in placed
    }
    newcomers = fights.newcomers(system, state)[:MOST_OFFERED] if viewer.gm else ()
    html = around(
        fighting=True,
        rows=SLOT,
        caption=system.turns.caption(state),
        simulates=system.has_tactics,
        turn=encounter.turn if viewer.gm else None,
        newcomers=tuple(seen[each.id] for each in newcomers),
        decided=viewer.gm and _one_side_is_down([seen[key] for key in placed]),
    )
    return filled(html, rows.values())


def _one_side_is_down(combatants: list[Glimpse]) -> bool:
    return {each.party for each in combatants if not each.down} < {each.party for each in combatants}
