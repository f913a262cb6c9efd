"""Taking an action: from a button, or by way of the map or the inventory."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict

from characters.models import Character
from characters.state import check_free
from characters.visibility import controlled
from encounters.maps.targeting import survey
from encounters.runs import Run, proceed
from encounters.state import in_the_fight, running, state_of
from rules.engine import fights
from rules.engine.encounter_rules import ERRAND
from rules.engine.offers import LONGEST_TEXT, Action
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, offer_for, rules_of
from rules.engine.tactics.walking import MOVE
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.log.rolls import Faces, Privacy, check_real_dice


def intended(snapshot: Snapshot, seat: Seat, key: str, actor: str | None, inputs: dict[str, Any]) -> Action:
    """What a seat means to do, with what the map measures. It has yet to be admitted."""
    if actor is not None:
        controlled(snapshot, seat, actor)
    action = Action(key, actor, inputs, by_gm=seat.is_gm)
    return action._replace(ground=survey(snapshot, action, Viewer.of(seat)))


def begin(
    change: Change,
    action: Action,
    *,
    privacy: Privacy = "public",
    faces: list[int] | None = None,
    unattended: bool = False,
) -> Play[Any, Any] | None:
    """Admit and run an action. None means that it has stopped at a question."""
    snapshot = change.snapshot
    state = state_of(snapshot)
    admitted = admit(snapshot.system, state, action)
    if action.actor:
        check_free(change, snapshot.get(Character, action.actor))
    if faces:
        check_real_dice(change, privacy)
    if privacy == "blind":
        offer = offer_for(snapshot.system, state, action)
        if action.key not in snapshot.system.checks or (offer.cost and not action.asked):
            raise Refusal("Only a check that costs nothing can be rolled blind.")
        if asking := next((each for each in offer.inputs if each.asks and admitted.inputs[each.key]), None):
            raise Refusal(f"A blind roll cannot wait for answers. Leave “{asking.label}” blank.")
    return proceed(
        change, Run(admitted, state, privacy, bool(faces), list(faces or ()), unattended=unattended)
    )


def hindrance(snapshot: Snapshot, character: str) -> str:
    """Why a player cannot have this character move, work a door or handle a thing now, if they cannot."""
    return offer_for(snapshot.system, state_of(snapshot), Action(ERRAND, character)).barred


def run_errand(
    change: Change, character: Character, words: str, otherwise: Callable[[], object] = lambda: None
) -> bool:
    """The gate for what a character does by way of the map or the inventory. False if someone goes first.

    In a fight, a player's errand needs their turn, has its price, and is logged in `words`. Any other
    calls `otherwise`. The GM's is never barred.
    """
    if not change.seat.is_gm:
        if in_the_fight(change.snapshot, character.id):
            play = begin(change, Action(ERRAND, character.id, {"what": words[:LONGEST_TEXT]}))
            return play is not None and not play.facts.get("interrupted")
        if barred := hindrance(change.snapshot, character.id):
            raise Refusal(barred)
        check_free(change, character)
    otherwise()
    return True


class Seen(BaseModel):
    """What the sender's screen showed, so that an action sent twice, or too late, does not land on what came next."""

    model_config = ConfigDict(extra="forbid")

    round: int | None = None
    label: str | None = None  # of the offer
    card: Id | None = None  # the log entry whose button it was


@command("act", "player", ruling="An action")
def act(
    change: Change,
    action: str,
    actor: Id | None = None,
    inputs: dict[str, Any] | None = None,
    privacy: Privacy = "public",
    faces: Faces | None = None,
    turn: int | None = None,
    seen: Seen | None = None,
) -> Result | None:
    """`turn` names the turn that the sender was looking at."""
    snapshot, seen = change.snapshot, seen or Seen()
    wanted = intended(snapshot, change.seat, action, actor, inputs or {})
    if (rule := rules_of(snapshot.system).get(action)) and not rule.listed:
        raise Refusal("That is done on the map, or from the inventory.")
    if action == MOVE and wanted.ground and not (change.seat.is_gm and any(wanted.inputs.values())):
        raise Refusal("On a map, move the token to where they go.")
    if _has_moved_on(snapshot, wanted, turn, seen):
        raise Refusal("The fight has moved on since you chose that. Look again, then act.")
    if seen.label not in (None, offer_for(snapshot.system, state_of(snapshot), wanted).label):
        raise Refusal("That has changed since you chose it. Look again, then act.")
    follows = _follow_card(change, seen.card, actor or "") if seen.card and change.seat.is_gm else None
    begin(change, wanted, privacy=privacy, faces=faces)
    return follows


def _has_moved_on(snapshot: Snapshot, action: Action, turn: int | None, seen: Seen) -> bool:
    if (encounter := running(snapshot)) is None:
        return False
    if seen.round not in (None, encounter.fight["round"]):
        return True
    if turn in (None, encounter.turn):
        return False
    rule = rules_of(snapshot.system).get(action.key)
    in_turn = rule and rule.takes_turn and in_the_fight(snapshot, action.actor or "")
    # Where nobody holds the turn, several may act at once.
    return action.key == "next_round" or bool(in_turn and fights.holder(snapshot.system, state_of(snapshot)))


def _follow_card(change: Change, uid: str, actor: str) -> Result:
    entry = Entry.objects.filter(campaign=change.campaign, uid=uid).first()
    if entry is None or entry.struck or actor in entry.card.get("followed", ()):
        raise Refusal("That card has already been dealt with.")
    mark_followed(change, entry, actor, followed=True)
    return {"follows": {"entry": uid, "actor": actor}}


def mark_followed(change: Change, entry: Entry, actor: str, *, followed: bool) -> None:
    """Once the GM has taken up one of a card's suggestions for a character, the others go."""
    others = [each for each in entry.card.get("followed", ()) if each != actor]
    with change.for_good():
        change.amend(entry, card=entry.card | {"followed": others + [actor] * followed})
