"""Who sits at the table, and how they are invited."""

from typing import Literal

from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.messages import Id, SeatName
from tabletop.campaigns.models import Seat, new_secret

MOST_SEATS = 50


def _check_room(change: Change) -> None:
    if len(change.snapshot.of(Seat)) >= MOST_SEATS:
        raise Refusal(f"This table is full: it has {MOST_SEATS} seats. The GM can remove unused ones.")


def _check_name_is_free(change: Change, name: str, but: str = "") -> None:
    for seat in change.snapshot.of(Seat).values():
        if seat.id != but and seat.name.casefold() == name.casefold():
            raise Refusal(
                f"Someone here is already called {seat.name}. If that is you, open your personal link or "
                "ask the GM for a new one. Otherwise choose another name."
            )


def _someone_else(change: Change, key: str) -> Seat:
    seat = change.snapshot.get(Seat, key)
    if seat.founder:
        raise Refusal(f"{seat.name} made this campaign, so that seat stays as it is.")
    return seat


@command("site")
def take_seat(change: Change, invite: str, name: SeatName) -> Result:
    if invite != change.campaign.invite:
        raise Refusal("This invite has been replaced. Ask your GM for the new link.")
    _check_room(change)
    _check_name_is_free(change, name)
    seat = change.create(Seat(name=name))
    change.note(f"{name} joins the table")
    return {"seat": seat.id}


@command("player")
def rename_seat(change: Change, name: SeatName) -> None:
    _check_name_is_free(change, name, but=change.seat.id)
    if name != change.seat.name:
        change.save(change.seat, name=name)
        change.note(f"{change.seat.name} is now called {name}")


@command("gm", when_archived=True)
def replace_invite(change: Change) -> None:
    change.save_campaign(invite=new_secret())


@command("gm", when_archived=True)
def close_invite(change: Change) -> None:
    change.save_campaign(invite=None)


@command("gm", when_archived=True)
def replace_personal_link(change: Change, seat: Id) -> Result:
    """Shuts out every device that came in by the old link."""
    # A founder with an account gets back in by that.
    own = seat == change.seat.id and change.seat.user_id is not None
    change.save(change.seat if own else _someone_else(change, seat), secret=new_secret())
    return {"opens": {"name": "personal_link", "seat": seat}}


@command("gm", when_archived=True)
def remove_seat(change: Change, seat: Id) -> None:
    gone = _someone_else(change, seat)
    change.delete(gone)
    if gone.role != Seat.Role.SPECTATOR:
        change.note(f"{gone.name} has left the table")


@command("gm")
def set_role(change: Change, seat: Id, role: Literal["gm", "player"]) -> None:
    who = _someone_else(change, seat)
    if who.role == Seat.Role.SPECTATOR:
        raise Refusal("Anyone may hold a spectator link, so it cannot be given a role.")
    change.save(who, role=role)
    change.note(f"{who.name} is now a {'co-GM' if role == 'gm' else 'player'}")


@command("gm")
def open_spectator_link(change: Change) -> None:
    if not any(seat.role == Seat.Role.SPECTATOR for seat in change.snapshot.of(Seat).values()):
        _check_room(change)
        change.create(Seat(name="Spectators", role=Seat.Role.SPECTATOR))
