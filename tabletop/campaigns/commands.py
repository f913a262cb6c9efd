"""The one wrapper through which a campaign changes, whether by socket, form or command line."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from django.db import connection, transaction
from django.dispatch import Signal

from rules.engine.refusal import Refusal
from tabletop.campaigns import snapshot as snapshots
from tabletop.campaigns.change import Change
from tabletop.campaigns.messages import Handler
from tabletop.campaigns.models import Entry, Event, Seat, new_id
from tabletop.campaigns.snapshot import Snapshot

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
    ruling: bool
    when_archived: bool


COMMANDS: dict[str, Command] = {}


def command(who: Who, *, ruling: bool = False, when_archived: bool = False) -> Callable[[F], F]:
    """Register `function(change, **fields)` under its name. A `ruling` can be undone."""

    def register(function: F) -> F:
        assert function.__name__ not in COMMANDS, function.__name__
        COMMANDS[function.__name__] = Command(Handler(function), who, ruling, when_archived)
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
            return earlier
        before = snapshots.read_at(campaign_id, seq - 1)
        change = Change(before, _permitted(before, seat, found), ruling=found.ruling)
        result: Result = found.handler.function(change, **arguments) or {}
        Event.objects.create(
            campaign_id=campaign_id,
            seq=seq,
            key=key,
            command=name,
            ruling=change.ruling and bool(change.images or change.entries),
            result=result,
            changes=change.journal(),
        )
    snapshots.keep(change.snapshot)
    committed.send_robust(Change, commit=Commit(change.snapshot, change.entries))
    return result


def _lock(campaign_id: str, key: str) -> tuple[int, bool]:
    """Raise the campaign's sequence number, and say whether this command has been carried out before."""
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE campaigns_campaign SET seq = seq + 1 WHERE id = %s RETURNING seq", [campaign_id]
        )
        locked = cursor.fetchall()
        if not locked:
            raise Refusal("This campaign has been deleted.")
        cursor.execute('SELECT 1 FROM campaigns_event WHERE "key" = %s', [key])
        return locked[0][0], bool(cursor.fetchall())


def _permitted(snapshot: Snapshot, claimed: Seat, found: Command) -> Seat:
    seat = SITE if claimed is SITE else snapshot.of(Seat).get(claimed.id)
    if seat is None or seat.secret != claimed.secret:
        raise Refusal("You no longer have this seat. Ask your GM for a new link.")
    if seat.role == Seat.Role.SPECTATOR:
        raise Refusal("Spectators can only watch.")
    if found.who == "gm" and not seat.is_gm:
        raise Refusal("Only the GM can do that.")
    if snapshot.campaign.archived and not found.when_archived:
        raise Refusal("This campaign is archived. The GM can reopen it in Settings.")
    return seat
