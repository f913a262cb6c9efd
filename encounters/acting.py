"""Taking an action, and answering the questions that it raises."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from characters.figures import check_free
from characters.models import Character, Pending
from characters.permissions import controlled
from encounters.privacy import Privacy
from encounters.runs import FACES, Run, proceed, tell_round
from encounters.state import running, save_state, state_of
from rules.engine import fights
from rules.engine.offers import Action, Ground
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, offer_for, rules_of
from rules.engine.tape import Answer, Tape
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.messages import Id
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import Snapshot

Faces = Annotated[list[int], Field(max_length=1000)]

# The map adds a function here that measures the ground for an action, or gives None when it has no say.
surveyors: list[Callable[[Snapshot, Action], Ground | None]] = []


def intended(snapshot: Snapshot, seat: Seat, key: str, actor: str | None, inputs: dict[str, Any]) -> Action:
    """What a seat means to do, with what the map measures. It has yet to be admitted."""
    if actor is not None:
        controlled(snapshot, seat, actor)
    action = Action(key, actor, inputs, by_gm=seat.is_gm)
    return action._replace(
        ground=next(filter(None, (survey(snapshot, action) for survey in surveyors)), None)
    )


def begin(
    change: Change, action: Action, *, privacy: Privacy = "public", faces: list[int] | None = None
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
        if action.key != "check" or (offer.cost and not action.asked):
            raise Refusal("Only a check that costs nothing can be rolled blind.")
        if asking := next((each for each in offer.inputs if each.asks and admitted.inputs[each.key]), None):
            raise Refusal(f"A blind roll cannot wait for answers. Leave “{asking.label}” blank.")
    return proceed(change, Run(admitted, state, privacy, bool(faces), list(faces or ())))


def check_real_dice(change: Change, privacy: Privacy) -> None:
    if not change.campaign.real_dice:
        raise Refusal("This campaign rolls on the server. The GM can allow real dice in Settings.")
    if privacy == "blind":
        raise Refusal("Real dice cannot be rolled blind.")


@command("player", ruling=True)
def act(
    change: Change,
    action: str,
    actor: Id | None = None,
    inputs: dict[str, Any] | None = None,
    privacy: Privacy = "public",
    faces: Faces | None = None,
    turn: int | None = None,
) -> None:
    """`turn` names the turn that the sender was looking at."""
    snapshot = change.snapshot
    wanted = intended(snapshot, change.seat, action, actor, inputs or {})
    encounter, rule = running(snapshot), rules_of(snapshot.system).get(action)
    if encounter and turn not in (None, encounter.turn):
        state = state_of(snapshot)
        in_turn = actor in encounter.fight["seating"] and rule and rule.takes_turn
        if action == "next_round" or (in_turn and fights.holder(snapshot.system, state)):
            raise Refusal("The fight has moved on since you chose that. Look again, then act.")
    begin(change, wanted, privacy=privacy, faces=faces)


def _open_question(change: Change, token: str) -> Pending:
    for pending in change.snapshot.of(Pending).values():
        if pending.token == token:
            return pending
    raise Refusal("That question has already been answered.")


@command("player", ruling=True)
def answer(
    change: Change,
    question: Id,
    choice: str = "",
    note: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = "",
    faces: Faces | None = None,
    always: bool = False,
) -> None:
    """`always` makes the choice this character's standing answer."""
    pending = _open_question(change, question)
    asked, key = change.snapshot.of(Character).get(pending.question["who"]), pending.question["key"]
    if not change.seat.is_gm and (asked is None or asked.owner != change.seat.id):
        raise Refusal("That question is for someone else.")
    run = Run.load(change, pending.run)
    if key == FACES:
        if not faces:
            raise Refusal("Type the faces that fell, with spaces between.")
        run.faces += faces
    elif choice in dict(pending.question["choices"]):
        run.answers.append(Answer(choice, note))
    else:
        raise Refusal("That is not one of the answers.")
    change.delete(pending)
    if always and asked and any(each.key == key for each in change.snapshot.system.standing):
        change.save(asked, standing=asked.standing | {key: choice})
    proceed(change, run, Entry.objects.get(uid=pending.entry))


@command("gm")
def cancel_question(change: Change, question: Id) -> None:
    """Drop the action. Its dice stay in the log."""
    pending = _open_question(change, question)
    entry = Entry.objects.get(uid=pending.entry)
    change.delete(pending)
    cancelled = {"state": "cancelled"}
    change.amend(entry, card=entry.card | cancelled, shown=entry.shown and entry.shown | cancelled)
    settle(change)


def settle(change: Change, **signal: Any) -> None:
    """Begin the next round, if something other than an action has ended this one."""
    if running(change.snapshot) and not change.snapshot.of(Pending):
        play = Play(state_of(change.snapshot).copy(), Action("next_round", by_gm=True), Tape())
        fights.advance(change.snapshot.system, play)
        save_state(change, play.state)
        tell_round(change, play.lines)
