"""The questions that stop an action: showing, answering and cancelling them."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import StringConstraints

from characters.models import Character, Pending
from encounters.autoplay.automatic import halt
from encounters.runs import FACES, Run, proceed, settle
from rules.engine.dice_groups import DiceGroup, by_label
from rules.engine.refusal import Refusal
from rules.engine.tape import Answer
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import Focus, draw, panel
from tabletop.log.rolls import Faces


@panel("questions", Pending, Character, Seat)
def questions(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    standing = {each.key for each in snapshot.system.standing} if snapshot.of(Pending) else ()
    waiting = []
    for pending in snapshot.of(Pending).values():
        question = pending.question
        asked = snapshot.of(Character).get(question["who"])
        owner = snapshot.of(Seat).get(asked.owner) if asked else None
        if viewer.gm or (owner and owner.id == viewer.seat):
            waiting.append(
                {
                    "token": pending.token,
                    "text": question["text" if viewer.gm else "shown"],
                    "choices": question["choices"],
                    "note": question["note"],
                    "stakes": question["stakes"],
                    "picks": _boxes(question.get("picks", ())),
                    "can_stand": asked is not None and question["key"] in standing,
                    "for": owner.name if owner and owner.id != viewer.seat else "",
                }
            )
    return draw("encounters/questions.html", questions=waiting, gm=viewer.gm) if waiting else ""


def _boxes(picks: Sequence[Any]) -> list[DiceGroup]:
    """Grouped as on the card. Each box has its place, its dice, and whether it starts ticked."""
    return by_label((place, dice, ticked, dice[0][3]) for place, (dice, ticked) in enumerate(picks))


def _open_question(change: Change, token: str) -> Pending:
    for pending in change.snapshot.of(Pending).values():
        if pending.token == token:
            return pending
    raise Refusal("That question has already been answered.")


@command("answer", "player", ruling="An action")
def answer(
    change: Change,
    question: Id,
    choice: str = "",
    note: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = "",
    faces: Faces | None = None,
    always: bool = False,
    picked: Faces | None = None,
) -> None:
    """`always` makes the choice this character's standing answer. `picked` are the places of the boxes ticked, from 0."""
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
        places = range(len(pending.question.get("picks", ())))
        if set(picked or ()) - set(places):
            raise Refusal("That is not one of the dice.")
        run.answers.append(
            Answer(choice, note, None if picked is None else [each in picked for each in places])
        )
    else:
        raise Refusal("That is not one of the answers.")
    change.delete(pending)
    if always and asked and any(each.key == key for each in change.snapshot.system.standing):
        change.save(asked, standing=asked.standing | {key: choice})
    proceed(change, run, Entry.objects.get(uid=pending.entry))


@command("cancel_question", "gm")
def cancel_question(change: Change, question: Id) -> None:
    """Drop the action. Its dice stay in the log."""
    pending = _open_question(change, question)
    entry = Entry.objects.get(uid=pending.entry)
    change.delete(pending)
    cancelled = {"state": "cancelled"}
    change.amend(entry, card=entry.card | cancelled, shown=entry.shown and entry.shown | cancelled)
    if pending.run.get("unattended"):  # or the same roll would be made again
        halt(change, "A roll was cancelled.")
    settle(change)
