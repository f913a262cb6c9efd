"""The one wrapper through which a campaign changes, whether by socket, form or command line."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from django.db import Error, transaction
from django.dispatch import Signal
from django.utils import timezone

from rules.engine.refusal import Refusal
from tabletop.campaigns import snapshot as snapshots
from tabletop.campaigns import sql
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import Entry, Event, Seat, new_id
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.undo_history import Ruling
from tabletop.campaigns.validation import Handler

Result = dict[str, Any]
Who = Literal["player", "gm", "site"]  # "site" commands come from our own code, never from a socket
F = TypeVar("F", bound=Callable[..., Result | None])

# Stands in for a seat when the site itself acts.
SITE = Seat(id="", name="", role=Seat.Role.GM, secret="")

# Sent after the commit, on the thread that ran the command, with `commit`. A receiver's failure is only logged.
committed = Signal()


class Commit(NamedTuple):
    snapshot: Snapshot
    entries: list[Entry]


class Command(NamedTuple):
    handler: Handler
    who: Who
    ruling: str
    when_archived: bool


class Order(NamedTuple):
    """A command as somebody gave it."""

    campaign_id: str
    seat: Seat
    name: str
    fields: Mapping[str, Any]
    command_id: str
    trusted: bool = False


Outcome = tuple[Result, Commit | None]  # a repeated command commits nothing

COMMANDS: dict[str, Command] = {}
# Run at the end of every command, for what follows from any change, such as new ground coming into view.
FOLLOW_UPS: list[Callable[[Change], None]] = []
LAST_FOLLOW_UPS: list[Callable[[Change], None]] = []  # for what depends on all that those have done


def command(name: str, who: Who, *, ruling: str = "", when_archived: bool = False) -> Callable[[F], F]:
    """Register `function(change, **fields)`. `name` is its `type` on the socket and in the journal, so it never changes.

    A ruling can be undone, and `ruling` is what Undo calls it.
    """

    def register(function: F) -> F:
        assert name not in COMMANDS, name
        COMMANDS[name] = Command(Handler(function), who, ruling, when_archived)
        return function

    return register


def run(
    campaign_id: str,
    seat: Seat,
    name: str,
    fields: Mapping[str, Any],
    command_id: str = "",
    *,
    trusted: bool = False,
) -> Result:
    """Carry out a command whole, or raise `Refusal` and change nothing. A repeated id gets its first result.

    `trusted` lets a view run a "site" command for a seat, with fields that the view has made.
    """
    return announced(*carry_out(Order(campaign_id, seat, name, fields, command_id, trusted)))


def run_together(steps: Iterable[Callable[[], Outcome]]) -> list[Result | Exception]:
    """Run calls of `carry_out` in one transaction, so that they share its disk sync.

    Each is still whole or absent, and nobody hears of any until all are saved. If the database fails,
    that is raised and nobody hears of any.
    """
    outcomes: list[Outcome | Exception] = []
    with transaction.atomic():
        for step in steps:
            try:
                outcomes.append(step())
            except Error:
                raise
            except Exception as failure:
                outcomes.append(failure)
        if transaction.get_rollback():  # one could not be taken back by itself
            raise transaction.TransactionManagementError("The shared transaction was lost.")
    return [each if isinstance(each, Exception) else announced(*each) for each in outcomes]


def carry_out(order: Order) -> Outcome:
    """The part of a command that happens inside its transaction."""
    campaign_id, seat, name, fields, command_id, trusted = order
    found = COMMANDS.get(name)
    if found is None or (found.who == "site" and not (trusted or seat is SITE)):
        raise Refusal(f"There is no command “{name[:40]}”.")
    arguments = found.handler.read(fields)
    key = hashlib.blake2b(
        f"{campaign_id} {seat.id} {command_id or new_id()}".encode(), digest_size=16
    ).hexdigest()
    with transaction.atomic():
        seq, repeated = _lock(campaign_id, key)
        if repeated:
            earlier: Result = Event.objects.get(key=key).result
            transaction.set_rollback(True)
            return earlier, None
        before = snapshots.read_at(campaign_id, seq - 1)
        change = Change(before, _permitted(before, seat, found), ruling=bool(found.ruling))
        result: Result = found.handler.function(change, **arguments) or {}
        for follow_up in (*FOLLOW_UPS, *LAST_FOLLOW_UPS):
            follow_up(change)
        ruling = Ruling(seq, name, "", "", "")
        if change.undoable:
            ruling = Ruling(seq, name, _label(change), change.seat.id, _backstage(before, change))
            change.snapshot = change.snapshot.with_history(before.history.after(ruling))
        event = {
            **ruling._asdict(),
            "campaign_id": campaign_id,
            "key": key,
            "ruling": change.undoable,
            "at": timezone.now(),
            "result": result,
            "changes": change.journal(),
        }
        sql.insert(Event, event)
    return result, Commit(change.snapshot, change.entries)


def announced(result: Result, commit: Commit | None) -> Result:
    """The part that follows the commit."""
    if commit:
        snapshots.keep(commit.snapshot)
        committed.send_robust(Change, commit=commit)
    return result


def _label(change: Change) -> str:
    signed = (entry for entry in change.entries if entry.ruling == change.seq and entry.seat)
    headings = (line["text"] for entry in signed for line in entry.card["lines"])
    return change.label or next(headings, "")


def _backstage(before: Snapshot, change: Change) -> str:
    """The private scene that a ruling changed, if it changed nothing else."""
    pieces = (
        (each, each.of(kind).get(key)) for each in (before, change.snapshot) for kind, key in change.images
    )
    places = {piece.backstage(snapshot) for snapshot, piece in pieces if piece} - {None}
    return places.pop() or "" if len(places) == 1 else ""


def _lock(campaign_id: str, key: str) -> tuple[int, bool]:
    """Raise the campaign's sequence number, and say whether this command has been carried out before."""
    locked = sql.query(
        "UPDATE campaigns_campaign SET seq = seq + 1 WHERE id = %s AND clear_after IS NULL RETURNING seq",
        [campaign_id],
    )
    if not locked:
        raise Refusal("This campaign has been deleted.")
    return locked[0][0], bool(sql.query('SELECT 1 FROM campaigns_event WHERE "key" = %s', [key]))


def _permitted(snapshot: Snapshot, claimed: Seat, found: Command) -> Seat:
    seat = SITE if claimed is SITE else snapshot.of(Seat).get(claimed.id)
    if seat is None or seat.secret != claimed.secret:
        raise Refusal("You no longer have this seat. Ask your GM for a new link.")
    if seat.is_spectator:
        raise Refusal("Spectators can only watch.")
    if found.who == "gm" and not seat.is_gm:
        raise Refusal("Only the GM can do that.")
    if snapshot.campaign.archived and not found.when_archived:
        raise Refusal("This campaign is archived. The GM can reopen it in Settings.")
    return seat
