"""The odds on an offer's form, and how much of them a viewer may have."""

from math import fsum
from typing import Any, NamedTuple

from characters import visibility
from characters.models import Character
from encounters.actions import intended
from encounters.cards import spoken
from encounters.roll_requests.commands import due
from encounters.state import state_of
from rules.engine.chances import percent
from rules.engine.lines import Term
from rules.engine.odds import Alternative, Assumed, Odds, odds_with_alternatives
from rules.engine.offers import Action
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, rules_of
from rules.engine.state import AnyState
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import View, draw, draw_once, query
from tabletop.log.charts import distribution


class Row(NamedTuple):
    label: str
    readings: list[str]  # as things are assumed, then with any other answer


class Comparison(NamedTuple):
    """The odds under two answers to a question that can change the result."""

    question: str
    assumed: str
    otherwise: str
    rows: list[Row]


def open_to(view: View) -> bool:
    return view.viewer.gm or view.snapshot.campaign.show_odds


@query("odds")
def odds(view: View, action: str, actor: Id, inputs: dict[str, Any] | None = None) -> str:
    """What the form shows for the `act` command that it would send."""
    if not open_to(view):
        return ""
    return _drawn(view, actor, intended(view.snapshot, view.seat, action, actor, inputs or {}))


@query("asked_odds")
def asked_odds(view: View, request: Id, character: Id, inputs: dict[str, Any] | None = None) -> str:
    """The same for `roll_as_asked`. The terms of a blind roll are secret, and so its odds are too."""
    asked, action = due(view.snapshot, view.seat, request, character)
    if not open_to(view) or (asked.privacy == "blind" and not view.viewer.gm):
        return ""
    return _drawn(view, character, action._replace(inputs=(inputs or {}) | asked.inputs, asked=True))


def _drawn(view: View, actor: str, action: Action) -> str:
    snapshot, viewer, system = view.snapshot, view.viewer, view.snapshot.system
    wanted = admit(system, state_of(snapshot), action)
    if not rules_of(system)[action.key].rolls:
        raise Refusal("That makes no roll, so it has no odds.")
    cast = snapshot.of(Character)
    aim, probes = wanted.inputs.get("target"), rules_of(system)[action.key].probes
    probing = probes(state_of(snapshot), wanted) if callable(probes) else probes
    if probing and aim and not visibility.reads(viewer, cast[aim]):
        return draw_once("encounters/odds/no_odds.html", target=visibility.name_of(viewer, cast[aim]))
    standing = {key: each.standing for key, each in cast.items() if visibility.controls(viewer, each)}
    usual, alternatives = odds_with_alternatives(
        system, _known_state(snapshot, viewer), _without_bystanders(wanted), standing=standing
    )
    # How another's answer would change things rests on their sheet, and no card would tell it.
    alternatives = [
        each
        for each in alternatives
        if each.assumed.who is None or visibility.reads(viewer, cast[each.assumed.who])
    ]
    involved = usual.involved.union(*(each.odds.involved for each in alternatives))
    readable = all(visibility.reads(viewer, cast[key]) for key in involved)
    target = visibility.name_of(viewer, cast[key]) if (key := wanted.inputs.get("target")) else ""

    def told(assumed: Assumed) -> tuple[str, str]:
        return spoken(assumed.words, cast, gm=viewer.gm), assumed.label

    def comparison(other: Alternative) -> Comparison:
        question, answer = told(other.assumed)
        assumed = next(each.label for each in usual.assumed if each.key == other.assumed.key)
        both = [usual, other.odds]
        rows = [
            Row(label, [_result(each, key) for each in both])
            for key, label in system.results.items()
            if any(key in each.results for each in both)
        ]
        return Comparison(question, assumed, answer, rows + stakes(both))

    def stakes(columns: list[Odds]) -> list[Row]:
        return _stakes(columns, visibility.name_of(viewer, cast[actor]), target) if readable else []

    def is_open(term: Term) -> bool:
        return term.about is None or visibility.reads(viewer, cast[term.about.id])

    compared = {each.assumed.key for each in alternatives}
    # Misses are left off the chart, where they would dwarf the rest.
    hits = {amount: chance for amount, chance in usual.damage.items() if amount and readable}
    totals = usual.totals
    return draw(
        "encounters/odds/odds.html",
        headline=[(system.results[key], _result(usual, key)) for key in usual.results]
        + [("Average", f"{fsum(each * chance for each, chance in totals.items()):.1f}")] * bool(totals),
        totals=distribution(totals, certain=usual.certain) if totals else None,
        comparisons=[comparison(each) for each in alternatives],
        stakes=[] if alternatives else stakes([usual]),
        target=target,
        damage=distribution(hits, certain=usual.certain) if hits else None,
        unharmed=percent(usual.damage.get(0, 0), usual.certain) if hits else "",
        # Whether a later question comes up at all, such as one about a wound, can rest on a closed sheet.
        assumed=[
            told(each) for each in usual.assumed if (readable or each.undecided) and each.key not in compared
        ],
        readable=readable,
        sums=[
            (visibility.name_of(viewer, cast[key]), counted)
            for key, terms in usual.sums.items()
            if key in (actor, aim) and visibility.reads(viewer, cast[key])
            if (counted := [(each.label, each.value) for each in terms if each.value and is_open(each)])
        ],
    )


def _known_state(snapshot: Snapshot, viewer: Viewer) -> AnyState:
    """The table without what is kept from the viewer, so that no figure can rest on it."""
    state, cast = state_of(snapshot), snapshot.of(Character)
    if viewer.gm:
        return state
    known = state.among([key for key in state.characters if visibility.sees(viewer, cast[key])])
    for key, figure in known.characters.items():
        if not visibility.controls(viewer, cast[key]):
            snapshot.system.forget_secrets(figure)
    return known


def _without_bystanders(action: Action) -> Action:
    """The figures concern only the actor, the target and who is at arm's length. Others may be in the fog."""
    if action.ground is None:
        return action
    concerned = (action.actor, action.inputs.get("target"))
    return action._replace(
        ground=action.ground._replace(
            behind=None,
            around=tuple(each for each in action.ground.around if each[0] in concerned),
        )
    )


def _result(found: Odds, key: str) -> str:
    return percent(found.results.get(key, 0), found.certain or key in found.results)


def _stakes(columns: list[Odds], actor: str, target: str) -> list[Row]:
    rows = []
    if any(amount for each in columns for amount in each.damage):
        means = (fsum(amount * chance for amount, chance in each.damage.items()) for each in columns)
        rows += [
            Row("Average damage", [f"{mean:.1f}" for mean in means]),
            Row(f"{target} goes down", [percent(each.target_down, each.certain) for each in columns]),
        ]
    if any(each.actor_hurt or each.actor_down for each in columns):
        rows += [
            Row(f"{actor} is hurt", [percent(each.actor_hurt, each.certain) for each in columns]),
            Row(f"{actor} goes down", [percent(each.actor_down, each.certain) for each in columns]),
        ]
    return rows
