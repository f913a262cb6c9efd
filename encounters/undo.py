"""Undo and redo, from the images in the journal. Nobody writes an inverse."""

from typing import NamedTuple

from characters.models import Pending
from encounters.actions import mark_followed
from encounters.autoplay.automatic import halt
from encounters.maps.layout import loose_ends
from encounters.maps.models import Scene, Stairs
from encounters.maps.scenes import set_stage
from encounters.maps.whereabouts import WHERE, in_play, private_scene
from rules.engine.refusal import Refusal
from tabletop.campaigns import cards, edits
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import COMMANDS, Result, command
from tabletop.campaigns.edits import Image
from tabletop.campaigns.models import Entry, Event, Piece, Seat
from tabletop.campaigns.snapshot import Snapshot, kinds
from tabletop.campaigns.undo_history import History, Ruling
from tabletop.campaigns.visibility import Viewer
from tabletop.live.registry import Focus, View, dialog, draw, panel

UNCOVERS = "That was prepared in private, and the table is now on this scene. Players will see what changes."


class Step(NamedTuple):
    """What the Undo or Redo button would do."""

    ruling: Ruling
    words: str
    warning: str


def steps(snapshot: Snapshot) -> tuple[Step | None, Step | None]:
    def step(ruling: Ruling | None) -> Step | None:
        if ruling is None:
            return None
        uncovers = ruling.backstage and ruling.backstage in in_play(snapshot)
        return Step(ruling, ruling.label or COMMANDS[ruling.command].ruling, UNCOVERS if uncovers else "")

    backstage = scene.id if (scene := private_scene(snapshot)) else ""
    return step(snapshot.history.to_undo(backstage)), step(snapshot.history.to_redo(backstage))


@panel("history", Event, *WHERE, gm=True)
def history(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    back, forth = steps(snapshot)
    return draw("encounters/undo_buttons.html", back=back, forth=forth)


@dialog("undoing", gm=True)
def undoing(view: View) -> str:
    back, forth = steps(view.snapshot)
    return draw("encounters/undo_dialog.html", back=back, forth=forth)


@command("undo", "gm")
def undo(change: Change, entry: str | None = None, ruling: int | None = None, sure: bool = False) -> Result:
    """Take back the last ruling. `ruling`, or its card's `entry`, names the one that the GM was looking at."""
    step = _as_seen(change, steps(change.snapshot)[0], "undo", ruling, sure=sure)
    if (
        entry
        and not Entry.objects.filter(uid=entry, campaign=change.campaign, ruling=step.ruling.seq).exists()
    ):
        raise Refusal(
            "You have a private scene open, and Undo takes back only the work on it. Put it away first."
            if private_scene(change.snapshot)
            else "Something has happened since that card. Undo goes back one step at a time, from the toolbar."
        )
    return _carry_out(change, step, undone=True)


@command("redo", "gm")
def redo(change: Change, ruling: int | None = None, sure: bool = False) -> Result:
    """Put back the ruling that was undone last, with the same dice."""
    return _carry_out(
        change, _as_seen(change, steps(change.snapshot)[1], "redo", ruling, sure=sure), undone=False
    )


def _as_seen(change: Change, step: Step | None, verb: str, seen: int | None, *, sure: bool) -> Step:
    if step is None:
        raise Refusal(
            f"There is nothing to {verb}{' on this private scene' * bool(private_scene(change.snapshot))}."
        )
    if seen not in (None, step.ruling.seq):
        raise Refusal(f"Something has happened since you pressed that. Next to {verb}: {step.words}.")
    if step.warning and not sure:
        raise Refusal(f"{step.warning} Confirm it to go on.")
    if change.snapshot.of(Pending) and (step.warning or not step.ruling.backstage):
        raise Refusal("A question is still open. Answer or cancel it first.")
    return step


def _carry_out(change: Change, step: Step, *, undone: bool) -> Result:
    event = Event.objects.get(campaign=change.campaign, seq=step.ruling.seq)
    change.restoring, in_private = True, private_scene(change.snapshot)
    if not step.ruling.backstage:
        halt(change, f"A ruling was {'undone' if undone else 'redone'}.")
    imaged = [each for each in event.changes if len(each) > 2]
    before_all = change.snapshot
    for changed in reversed(imaged) if undone else imaged:
        label, key, before, after, *_ = changed
        kind = kinds()[label]
        piece = change.snapshot.of(kind).get(key)
        expected, wanted = edits.in_full(changed[2:], piece, undone=undone)
        if undone and before is None and after and piece:
            changed[3] = after | {
                name: getattr(piece, name) for name in kind.loose
            }  # so that redo keeps a disguise
        _put(change, kind, key, expected, wanted)
    _check_scenes(before_all, change)
    if private_scene(change.snapshot) and not in_private:
        set_stage(change, prepared="")  # the GM follows the party back, where Undo and Redo can go on
    event.undone_at = change.seq if undone else None
    event.save(update_fields=["undone_at", "changes"])
    change.snapshot = change.snapshot.with_history(History.read(change.campaign.id))
    _tell(change, step, event, undone=undone)
    return {"done": f"{'Undone' if undone else 'Redone'}: {step.words}"}


def _check_scenes(before: Snapshot, change: Change) -> None:
    """Work on a private scene is undone out of its turn, so a later ruling may have built on it."""
    if any(kind in (Scene, Stairs) for kind, _ in change.touched):
        for piece in {*loose_ends(change.snapshot)} - {*loose_ends(before)}:
            raise Refusal(f"That cannot be done: it would leave {piece} with no scene or no other end.")


def _put(change: Change, kind: type[Piece], key: str, expected: Image, wanted: Image) -> None:
    piece = change.snapshot.of(kind).get(key)
    if (piece is None) != (expected is None):
        fate = "been deleted" if piece is None else "come back"
        raise Refusal(f"That cannot be done: a {kind._meta.verbose_name} that it changed has since {fate}.")
    if piece is None or expected is None:
        if wanted is not None:
            change.restore([kind(id=key, campaign_id=change.campaign.id, **wanted)])
        return
    if changed := [
        name for name, value in expected.items() if name not in kind.loose and getattr(piece, name) != value
    ]:
        listed = ", ".join(changed).replace("_", " ")
        raise Refusal(f"That cannot be done: since then, {piece} has had a change to: {listed}.")
    if wanted is None:
        change.delete(piece)
    else:
        change.save(piece, **wanted)


def _tell(change: Change, step: Step, event: Event, *, undone: bool) -> None:
    """Strike the ruling's cards through, or back, and tell whoever made it."""
    entries = Entry.objects.filter(campaign=change.campaign)
    written = list(entries.filter(revised__gte=event.seq, ruling=event.seq).order_by("id"))
    for entry in written:
        change.amend(entry, struck=undone)
    if followed := event.result.get("follows"):
        mark_followed(change, entries.get(uid=followed["entry"]), followed["actor"], followed=not undone)
    if event.seat != change.seat.id and event.seat in change.snapshot.of(Seat):
        # The button's words are the GM's, and may hold a true name.
        read = (
            line["text"]
            for entry in written
            if entry.shown and entry.seat
            for line in entry.shown["lines"]
            if "only" not in line
        )
        words = next(read, COMMANDS[event.command].ruling)
        card = cards.sentence(
            f"{change.seat.name} {'takes back' if undone else 'puts back'} what you did: {words}"
        )
        change.post("note", card, card, audience=[event.seat])
