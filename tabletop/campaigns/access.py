"""Which seat a browser holds. Every page, upload and socket of a campaign asks here."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from rules.engine.refusal import Refusal
from tabletop.campaigns import commands
from tabletop.campaigns.models import Campaign, Seat
from tabletop.campaigns.snapshot import Snapshot, current
from tabletop.hosting.storage import check_room

SEATS = "seats"  # in the session: the secret of the seat held in each campaign
NO_SEAT = "You have no seat at this table. Open your invite or personal link, or sign in if you are its GM."

View = Callable[..., HttpResponseBase]


class Sitting(NamedTuple):
    snapshot: Snapshot
    seat: Seat

    def run(self, name: str, fields: dict[str, Any], command_id: str = "") -> commands.Result:
        """Run a command from a view, which may be one that sockets cannot send."""
        return commands.run(self.seat.campaign_id, self.seat, name, fields, command_id[:64], trusted=True)


def hold(session: SessionBase, seat: Seat) -> None:
    if not session.get(SEATS):
        session.cycle_key()
    session[SEATS] = session.get(SEATS, {}) | {seat.campaign_id: seat.secret}


def seat_held(snapshot: Snapshot, session: SessionBase, user_id: int | None) -> Seat | None:
    seats = snapshot.of(Seat).values()
    secret = session.get(SEATS, {}).get(snapshot.campaign.id)
    by_account = (seat for seat in seats if user_id is not None and seat.user_id == user_id)
    return next(by_account, None) or next((seat for seat in seats if seat.secret == secret), None)


def in_words(refusal: Refusal) -> HttpResponse:
    return HttpResponse(refusal.reason, status=422, content_type="text/plain; charset=utf-8")


def seated(*, gm: bool = False) -> Callable[[View], View]:
    """Turn `view(request, sitting, ...)` into a view of `<campaign_id>`. A refusal becomes a 422 in words."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, campaign_id: str, **kwargs: Any) -> HttpResponseBase:
            try:
                snapshot = current(campaign_id)
            except Campaign.DoesNotExist:
                raise Http404 from None
            seat = seat_held(snapshot, request.session, request.user.pk)
            if seat is None:
                raise PermissionDenied(NO_SEAT)
            if gm and not seat.is_gm:
                raise PermissionDenied("Only the GM can do that.")
            try:
                check_room(request, campaign_id)
                return view(request, Sitting(snapshot, seat), **kwargs)
            except Refusal as refusal:
                return in_words(refusal)

        return checked

    return decorate
