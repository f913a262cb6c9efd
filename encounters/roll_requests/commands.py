"""The GM asks for a check, and each player rolls it for free."""

from typing import Any

from characters import visibility
from characters.models import Character
from encounters.actions import begin, intended
from encounters.maps.whereabouts import elsewhere, in_play, open_scene
from encounters.roll_requests.models import AskedRoll, RollRequest
from encounters.roll_requests.results import record
from encounters.state import state_of
from rules.engine.offers import Action, Input, Offer
from rules.engine.refusal import Refusal
from rules.engine.resolve import offer_for
from tabletop.campaigns import cards
from tabletop.campaigns.change import GMS, Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id, Label
from tabletop.campaigns.visibility import ONLOOKERS
from tabletop.log.rolls import Faces, Privacy

CHECK = "check"
MOST_OPEN = 10
NO_CHOICE = "-"  # the value of a choice such as "None"


def party(snapshot: Snapshot) -> list[Character]:
    """Who can be asked."""
    found = [each for each in snapshot.of(Character).values() if each.player and visibility.in_the_open(each)]
    if not found:
        raise Refusal("There is no player character to ask yet.")
    return found


def at_hand(snapshot: Snapshot, characters: list[Character]) -> list[Character]:
    """Those who stand on no scene but the GM's. It is all of them if that leaves none, or the scene is not in play."""
    scene = open_scene(snapshot, ONLOOKERS[True])
    if scene is None or scene.id not in in_play(snapshot):
        return characters
    away = elsewhere(snapshot, scene.id)
    return [each for each in characters if each.id not in away] or characters


def everyone(snapshot: Snapshot, *, here: bool) -> list[Character]:
    """Those who are being played, or failing any, the whole party."""
    askable = party(snapshot)
    played = [each for each in askable if each.owner in snapshot.of(Seat)] or askable
    return at_hand(snapshot, played) if here else played


def usual_check(snapshot: Snapshot) -> str:
    """The roll that is asked for when none is named."""
    if not (checks := snapshot.system.checks):
        raise Refusal("There is no roll to ask for. Give the sheet’s design one that has no target.")
    return CHECK if CHECK in checks else checks[0]


def check_of(snapshot: Snapshot, character: str, action: str, *, by_gm: bool) -> Offer:
    return offer_for(snapshot.system, state_of(snapshot), Action(action, character, by_gm=by_gm, asked=True))


def unable(snapshot: Snapshot, character: str, action: str = CHECK) -> str:
    """Why a character cannot make a roll that is asked for, if they cannot."""
    return check_of(snapshot, character, action, by_gm=True).barred


def terms_of(snapshot: Snapshot, character: str, action: str = CHECK) -> Offer:
    """The part of a check that the GM fills in."""
    check = check_of(snapshot, character, action, by_gm=True)
    return check._replace(inputs=tuple(each for each in check.inputs if not each.personal), barred="")


def result_of(snapshot: Snapshot, request: RollRequest, character: str) -> AskedRoll | None:
    rolls = snapshot.of(AskedRoll).values()
    return next((each for each in rolls if (each.request, each.character) == (request.id, character)), None)


def outdated(snapshot: Snapshot, request: RollRequest) -> str:
    """Why a request can no longer be rolled, if a later design or house rule has overtaken it."""
    if request.action not in snapshot.system.checks:
        return "This roll can no longer be asked for."
    present = state_of(snapshot).characters
    if character := next((each for each in request.characters if each in present), None):
        terms = terms_of(snapshot, character, request.action)
        if not _still_fit(terms, request.inputs):
            return "This roll has changed since it was asked for."
    return ""


def _still_fit(terms: Offer, given: dict[str, Any]) -> bool:
    try:
        terms.read(given, by_gm=True)
    except Refusal:
        return False
    # A term that has been added would take a value that the GM never chose.
    return all(each.key in given or each.folded or not each.default for each in terms.inputs)


def check_due(snapshot: Snapshot, request: RollRequest, character: str) -> None:
    if reason := outdated(snapshot, request):
        raise Refusal(f"{reason} The GM can close the request.")
    if character not in request.characters:
        raise Refusal("That character was not asked for this roll.")
    if result_of(snapshot, request, character):
        raise Refusal("That roll has already been made.")


def due(snapshot: Snapshot, seat: Seat, request: str, character: str) -> tuple[RollRequest, Action]:
    """A request that this seat can roll for the character now, and its action, which has no inputs yet."""
    visibility.controlled(snapshot, seat, character)
    asked = snapshot.get(RollRequest, request)
    check_due(snapshot, asked, character)
    return asked, intended(snapshot, seat, asked.action, character, {})


def _describe(control: Input, value: Any) -> str:
    match control.kind:
        case "flag":
            return control.label
        case "number":
            return f"{control.label} {value}"
    return str(dict(control.choices).get(value, value))


def describe(terms: Offer, given: dict[str, Any]) -> str:
    counted = [each for each in terms.inputs if given[each.key] and given[each.key] != NO_CHOICE]
    overridden = {each.overrides for each in counted}
    return ", ".join(_describe(each, given[each.key]) for each in counted if each.key not in overridden)


@command("ask_for_roll", "gm")
def ask_for_roll(
    change: Change,
    character: Id = "",
    inputs: dict[str, Any] | None = None,
    privacy: Privacy = "public",
    reason: Label = "",
    here: bool = False,
    action: str = "",
) -> None:
    """With no `character`, it asks everyone who is being played, or those of them who are `here` on the GM's scene."""
    snapshot, askable = change.snapshot, party(change.snapshot)
    action, checks = action or usual_check(snapshot), snapshot.system.checks
    if action not in checks:
        raise Refusal(f"“{action[:40]}” is not a roll that can be asked for.")
    if len(snapshot.of(RollRequest)) >= MOST_OPEN:
        raise Refusal(f"{MOST_OPEN} requests are open already. Close one first.")
    asked = [each for each in askable if each.id == character] if character else everyone(snapshot, here=here)
    if not asked:
        raise Refusal("Only a player character at the table can be asked for a roll.")
    able = [each for each in asked if not unable(snapshot, each.id, action)]
    if not able:
        raise Refusal(f"{asked[0].name} cannot roll. {unable(snapshot, asked[0].id, action)}")
    terms = terms_of(snapshot, asked[0].id, action)
    given = terms.read(inputs or {}, by_gm=True)
    asked_for = describe(terms, given)
    if tuple(checks) != (CHECK,):
        asked_for = f"{terms.label} ({asked_for})" if asked_for else terms.label
    label = ": ".join(filter(None, (reason, asked_for))) or terms.label
    shown = (reason or "A blind roll") if privacy == "blind" else label
    change.create(
        RollRequest(
            characters=[each.id for each in asked],
            action=action,
            inputs=given,
            privacy=privacy,
            label=label,
            shown=shown,
        )
    )
    whole = not character and len(asked) == len(everyone(snapshot, here=False))
    whom = "everyone" if whole else ", ".join(each.known_as for each in asked)
    words = f"{change.seat.name} asks {whom} to roll"
    audience = () if privacy == "public" else (GMS, *(each.owner for each in able if each.owner))
    change.post(
        "note", cards.sentence(f"{words} · {label}"), cards.sentence(f"{words} · {shown}"), audience=audience
    )


@command("close_request", "gm")
def close_request(change: Change, request: Id) -> None:
    change.delete(change.snapshot.get(RollRequest, request))


@command("roll_as_asked", "player", ruling="A roll")
def roll_as_asked(
    change: Change,
    request: Id,
    character: Id,
    inputs: dict[str, Any] | None = None,
    faces: Faces | None = None,
) -> None:
    """`inputs` are the roller's own choices."""
    snapshot, own = change.snapshot, inputs or {}
    asked, action = due(snapshot, change.seat, request, character)
    if own.keys() & asked.inputs.keys():
        raise Refusal("The GM has set the terms of this roll.")
    privacy: Any = asked.privacy
    play = begin(change, action._replace(inputs=own | asked.inputs, asked=True), privacy=privacy, faces=faces)
    entry = change.entries[0]
    if play:
        record(change, asked, character, entry)
    else:
        change.save(asked, stopped=asked.stopped | {character: entry.uid})
