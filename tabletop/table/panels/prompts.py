"""Questions that wait for this viewer."""

from characters.models import Character, Pending
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.table.sight import Viewer
from tabletop.table.view import Focus, draw, panel


@panel(Pending, Character, Seat)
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
                    "can_stand": asked is not None and question["key"] in standing,
                    "for": owner.name if owner and owner.id != viewer.seat else "",
                }
            )
    return draw("table/questions.html", questions=waiting, gm=viewer.gm) if waiting else ""
