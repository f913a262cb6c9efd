"""The action bar, and the form of each offer."""

import math
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from characters import visibility
from characters.cast import cast, owned_by, roll_call
from characters.models import Character
from characters.visibility import controlled
from encounters.actions import intended
from encounters.company import present_first
from encounters.maps.targeting import behind_walls, distances, needs_tokens, out_of_sight
from encounters.maps.vision import PARTY, tokens_in_view
from encounters.maps.whereabouts import WHERE, characters_on, elsewhere, open_scene, party_on, scene_of
from encounters.state import PLAY, holder_id, running, state_of
from rules.engine.lines import measure
from rules.engine.offers import Cost, Input, Offer
from rules.engine.resolve import offer_for, outlines_for, rules_of, table_outlines
from rules.engine.tactics.walking import MOVE
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import Focus, View, dialog, draw, draw_once, panel

MOST_LISTED = 60  # to act for. Anyone else's sheet has its Act button


class Button(NamedTuple):
    key: str
    actor: str | None
    label: str
    cost: Cost
    barred: str
    help: str
    main: bool
    at_once: bool  # there is nothing to choose, so it needs no form
    turn: int | None
    round: int | None
    moves: bool  # on a map, it asks where to


def buttons(
    snapshot: Snapshot, viewer: Viewer, actor: str | None, *, gm_only: bool = False, main: bool = False
) -> Iterator[Button]:
    """What a character can do, or the GM can do to it; with no actor, what the GM can do to the table."""
    system, state, encounter = snapshot.system, state_of(snapshot), running(snapshot)
    rules = rules_of(system)
    offers: Mapping[str, Offer] = {}
    if actor in state.characters:
        offers = outlines_for(
            system, state, state.characters[actor], by_gm=viewer.gm, overrules=gm_only, main=main
        )
    elif not actor and viewer.gm:
        offers = table_outlines(system, state)
    for key, offer in offers.items():
        at_once = not offer.inputs and not (actor and rules[key].rolls)
        turn, number = (encounter.turn, encounter.fight["round"]) if encounter and at_once else (None, None)
        label, cost, barred = offer.label, offer.cost, offer.barred
        yield Button(
            key, actor, label, cost, barred, offer.help, offer.main, at_once, turn, number, key == MOVE
        )


def dice_for(snapshot: Snapshot, actor: str, action: str) -> str:
    state = state_of(snapshot)
    return snapshot.system.dice_for(state, state.characters[actor], action)


def _edition(snapshot: Snapshot, viewer: Viewer) -> str:
    """Has a browser fetch the forms ahead. They are good only while this stays the same."""
    encounter = running(snapshot)
    when = f"{encounter.fight['round']}.{encounter.turn}" if encounter else ""
    return f"{when} {roll_call(snapshot, viewer.gm)}"


@panel("actions", *PLAY, *WHERE)
def actions(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    if viewer.spectator:
        return ""
    seen = present_first(snapshot, viewer)
    own = seen if viewer.gm else [each.id for each in owned_by(snapshot, viewer.seat) if each.id in seen]
    actor = next((key for key in chain((focus.actor, holder_id(snapshot)), own) if key in own), None)
    mine = {key: seen[key].name for key in (*islice(own, MOST_LISTED), actor) if key}
    main = tuple(buttons(snapshot, viewer, actor, main=True)) if actor else ()
    return draw_once(
        "encounters/action_bar.html",
        actor=actor,
        mine=tuple(mine.items()),
        buttons=main,
        edition=_edition(snapshot, viewer) if actor and (holder_id(snapshot) or actor) == actor else "",
        gm=viewer.gm,
        designs=viewer.gm and not actor and bool(snapshot.system.first_design()),
    )


@dialog("more")
def more(view: View, actor: Id) -> str:
    snapshot, viewer = view.snapshot, view.viewer
    return draw(
        "encounters/more.html",
        title=visibility.name_of(viewer, controlled(snapshot, view.seat, actor)),
        own=list(buttons(snapshot, viewer, actor)),
        overrules=list(buttons(snapshot, viewer, actor, gm_only=True)) if viewer.gm else [],
    )


@dialog("table_actions", gm=True)
def table_actions(view: View) -> str:
    own = list(buttons(view.snapshot, view.viewer, None))
    hint = "A single character’s rest, healing or award is under More, on their action bar."
    return draw("encounters/more.html", title="For the whole table", own=own, overrules=[], hint=hint)


def visible_inputs(view: View, found: Offer, *, measured: bool) -> list[Input]:
    """An offer's inputs as a form shows them, with characters as choices."""
    seen, gm = present_first(view.snapshot, view.viewer), view.viewer.gm
    return [
        each._replace(choices=tuple((key, who.name) for key, who in seen.items() if key in each.among))
        if each.among
        else each
        for each in found.inputs
        if gm or not (each.gm_only or (each.measured and measured))
    ]


def _out_of_it(snapshot: Snapshot) -> set[str]:
    """Whom a fight leaves out unless the GM says: all who are unknown, elsewhere, or out of the party's sight."""
    out = {key for key, each in snapshot.of(Character).items() if each.unknown}
    if scene := open_scene(snapshot, PARTY):
        out |= elsewhere(snapshot, scene.id)
        if party_on(snapshot, scene.id):
            in_view = tokens_in_view(snapshot, scene.id, PARTY)
            out |= {
                key for key, token in characters_on(snapshot, scene.id).items() if token.id not in in_view
            }
            if needs_tokens(snapshot, scene):
                others = (key for key, each in cast(snapshot, PARTY).items() if not each.party)
                out |= set(others) - characters_on(snapshot, scene.id).keys()
    return out


@dialog("offer")
def offer(
    view: View,
    action: str,
    actor: Id | None = None,
    inputs: dict[str, Any] | None = None,
    card: Id | None = None,
) -> str:
    """`card` is the log entry that suggested it."""
    snapshot, viewer, given = view.snapshot, view.viewer, inputs or {}
    wanted = intended(snapshot, view.seat, action, actor, {})
    found = offer_for(snapshot.system, state_of(snapshot), wanted)
    seen, encounter = cast(snapshot, viewer), running(snapshot)
    rolls = actor is not None and rules_of(snapshot.system)[action].rolls
    apart, scene = distances(snapshot, actor, viewer) if actor else {}, scene_of(snapshot, actor or "")
    hindered = dict.fromkeys(behind_walls(snapshot, actor, apart) if actor and rolls else (), "behind a wall")
    if actor and wanted.ground and rules_of(snapshot.system)[action].needs_reach:
        hindered |= dict.fromkeys(apart.keys() - {actor, *wanted.ground.in_reach}, "out of reach")
    if actor and not viewer.gm:
        lost = {
            key: "out of sight" for key in seen if key != actor and out_of_sight(snapshot, actor, viewer, key)
        }
    else:
        lost = dict.fromkeys(elsewhere(snapshot, scene.id) if scene else (), "elsewhere")
    hindered |= lost
    far = (
        {key: measure(squares * scene.scale, snapshot.system.unit) for key, squares in apart.items()}
        if scene
        else {}
    )

    def likeliest_first(control: Input) -> Input:
        def rank(choice: tuple[str, str]) -> tuple[bool, bool, bool, float]:
            key, ally = choice[0], actor is not None and seen[choice[0]].party == seen[actor].party
            return key in lost, seen[key].down, ally != control.friendly, apart.get(key, math.inf)

        return control._replace(choices=tuple(sorted(control.choices, key=rank)))

    def first_value(control: Input) -> Any:
        if control.key in given:
            return given[control.key]
        if action == "join_fight" and control.default:
            return set(control.default) - _out_of_it(snapshot)
        return control.default

    controls = [
        likeliest_first(each) if each.kind == "character" else each
        for each in visible_inputs(view, found, measured=wanted.ground is not None)
    ]
    return draw(
        "encounters/offer.html",
        offer=found,
        action=action,
        actor=actor,
        who=visibility.name_of(viewer, snapshot.get(Character, actor)) if actor else "",
        controls=[(each, first_value(each)) for each in controls],
        seen=seen,
        hindered=hindered,
        far=far,
        rolls=rolls,
        show_odds=viewer.gm or snapshot.campaign.show_odds,
        blind=action in snapshot.system.checks and not found.cost,
        real_dice=actor and rolls and snapshot.campaign.real_dice and dice_for(snapshot, actor, action),
        turn=encounter.turn if encounter else None,
        as_seen={
            "round": encounter.fight["round"] if encounter else None,
            "label": found.label,
            "card": card,
        },
        gm=viewer.gm,
    )
