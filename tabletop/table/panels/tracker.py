"""Whose turn it is, the turn order, and the cast."""

from typing import NamedTuple

from characters.models import Character, GearRow
from encounters.models import Encounter
from encounters.state import running, state_of
from encounters.telling import spoken
from rules.engine import fights
from rules.engine.turns import Badge
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot, derived
from tabletop.table.sight import Viewer, cast, holder_id
from tabletop.table.view import Focus, draw_once, panel

PLAY = (Character, Encounter, GearRow, Seat)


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
            if gm or all(isinstance(part, str) or not part.hidden for part in words)
        )
        return Place(badge.text, badge.pips, tuple(notes), badge.done)

    ordered = {each.id: each for each in (*fights.order(system, state), *state.combatants())}
    return {
        key: place(system.turns.badge(state, each)) for key, each in ordered.items() if gm or not each.hidden
    }


@panel(*PLAY)
def banner(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    encounter, holder = running(snapshot), cast(snapshot, viewer).get(holder_id(snapshot))
    return draw_once(
        "table/banner.html",
        title=snapshot.campaign.name,
        system=snapshot.system.name,
        archived=snapshot.campaign.archived,
        round=f"{snapshot.system.turns.round_name} {encounter.fight['round']}" if encounter else "",
        holder=holder.name if holder else "",
        holder_id=holder.id if holder else "",
        yours=bool(holder and (holder.mine or (viewer.gm and not holder.owner))),
    )


@panel(*PLAY)
def tracker(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    encounter = running(snapshot)
    if encounter is None:
        return draw_once("table/tracker.html", rows=None, gm=viewer.gm)
    seen, holder, template = (
        cast(snapshot, viewer),
        holder_id(snapshot),
        f"systems/{snapshot.system.key}/tracker.html",
    )
    rows = tuple(
        draw_once(template, who=seen[key], place=place, current=key == holder, campaign=snapshot.campaign.id)
        for key, place in places(snapshot, viewer.gm).items()
    )
    caption = snapshot.system.turns.caption(state_of(snapshot))
    turn = encounter.turn if viewer.gm else None
    next_round = f"Next {snapshot.system.turns.round_name.lower()}"
    return draw_once(
        "table/tracker.html", rows=rows, gm=viewer.gm, caption=caption, turn=turn, next_round=next_round
    )


@panel(Character, GearRow, Seat)
def company(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    campaign, seen = snapshot.campaign.id, cast(snapshot, viewer).values()
    cards = [(each.party, draw_once("table/cast_card.html", who=each, campaign=campaign)) for each in seen]
    return draw_once(
        "table/company.html",
        party=tuple(card for party, card in cards if party),
        others=tuple(card for party, card in cards if not party),
        gm=viewer.gm,
        spectator=viewer.spectator,
    )
