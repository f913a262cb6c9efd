"""Undo and redo, from the images in the journal. Nobody writes an inverse."""

from collections.abc import Callable

from characters.models import Pending
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change, Image
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.models import Entry, Event, Piece
from tabletop.campaigns.snapshot import kinds

Step = tuple[type[Piece], str, Image, Image]  # kind, id, what must be there now, what to put there

# Run after an undo or redo, by apps that keep something which follows from game state.
aftermath: list[Callable[[Change], None]] = []


def _steps(event: Event) -> list[Step]:
    return [(kinds()[each[0]], each[1], each[2], each[3]) for each in event.changes if len(each) == 4]


@command("gm")
def undo(change: Change, entry: str | None = None) -> Result:
    """Take back the last ruling. `entry` names the card that the GM was looking at, if they pressed its button."""
    rulings = Event.objects.filter(campaign=change.campaign, ruling=True, undone_at=None)
    event = rulings.order_by("-seq").first()
    if event is None:
        raise Refusal("There is nothing to undo.")
    if entry and not Entry.objects.filter(uid=entry, campaign=change.campaign, ruling=event.seq).exists():
        raise Refusal(
            "Something has happened since that card. Undo goes back one step at a time, from the toolbar."
        )
    _apply(
        change, event, [(kind, key, after, before) for kind, key, before, after in reversed(_steps(event))]
    )
    return _mark(change, event, undone=True)


@command("gm")
def redo(change: Change) -> Result:
    """Put back the ruling that was undone last, with the same dice."""
    events = Event.objects.filter(campaign=change.campaign)
    event = events.filter(undone_at__isnull=False).order_by("-undone_at").first()
    if event is None or events.filter(ruling=True, seq__gt=event.undone_at).exists():
        raise Refusal("There is nothing to redo.")
    _apply(change, event, _steps(event))
    return _mark(change, event, undone=False)


def _apply(change: Change, event: Event, steps: list[Step]) -> None:
    if change.snapshot.of(Pending):
        raise Refusal("A question is still open. Answer or cancel it first.")
    for kind, key, expected, wanted in steps:
        piece = change.snapshot.of(kind).get(key)
        _check(kind, piece, expected, wanted)
        if piece is None:
            if wanted is not None:
                change.restore([kind(id=key, campaign_id=change.campaign.id, **wanted)])
        elif wanted is None:
            change.delete(piece)
        else:
            change.save(piece, **wanted)
    for follow_up in aftermath:
        follow_up(change)


def _check(kind: type[Piece], piece: Piece | None, expected: Image, wanted: Image) -> None:
    if piece is None or expected is None:
        if (piece is None) != (expected is None):
            fate = "been deleted" if piece is None else "come back"
            raise Refusal(
                f"That cannot be done: a {kind._meta.verbose_name} that it changed has since {fate}."
            )
        return
    changed = [name.replace("_", " ") for name, value in expected.items() if getattr(piece, name) != value]
    if changed:
        raise Refusal(f"That cannot be done: since then, {piece} has had a change to: {', '.join(changed)}.")


def _mark(change: Change, event: Event, *, undone: bool) -> Result:
    """Strike the ruling's cards through, or back. One with no card, such as a move, is named instead."""
    event.undone_at = change.seq if undone else None
    event.save(update_fields=["undone_at"])
    written = Entry.objects.filter(campaign=change.campaign, revised__gte=event.seq, ruling=event.seq)
    marked = [change.amend(entry, struck=undone) for entry in written.order_by("id")]
    if marked:
        return {}
    return {"done": f"{'Undone' if undone else 'Redone'}: {event.command.replace('_', ' ')}"}
