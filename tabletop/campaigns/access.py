"""Which seat a browser holds. Every page, upload and socket of a campaign asks here."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules.engine.refusal import Refusal
from tabletop.campaigns import commands
from tabletop.campaigns.models import Campaign, Seat
from tabletop.campaigns.quota import check_room
from tabletop.campaigns.snapshot import Snapshot, current
from tabletop.campaigns.visibility import WATCH, Viewer

SEATS = "seats"  # in the session: the secret of the seat held in each campaign, and of each that is watched
NO_SEAT = "You have no seat at this table. Open its invite or your personal link, or sign in if you have an account."
ONLY_VIEWING = "You are viewing the table as a player. Leave that view to act."

View = Callable[..., HttpResponseBase]


class Sitting(NamedTuple):
    snapshot: Snapshot
    seat: Seat

    def run(self, name: str, fields: dict[str, Any], command_id: str = "") -> commands.Result:
        """Run a command from a view, which may be one that sockets cannot send."""
        return commands.run(self.snapshot.campaign.id, self.seat, name, fields, command_id[:64], trusted=True)


def viewer_of(request: HttpRequest, sitting: Sitting) -> Viewer:
    return Viewer.at(*sitting, request.GET.get("as", ""))


def hold(session: SessionBase, seat: Seat) -> None:
    """Watching is kept apart, so that it never takes the place of a seat."""
    if not (session.get(SEATS) or SESSION_KEY in session):
        session.cycle_key()  # it is worth stealing from now on
    key = f"{seat.campaign_id} {WATCH}" if seat.is_spectator else seat.campaign_id
    session[SEATS] = session.get(SEATS, {}) | {key: seat.secret}


def let_go(session: SessionBase, seat: Seat) -> None:
    session[SEATS] = {key: secret for key, secret in session.get(SEATS, {}).items() if secret != seat.secret}
    session.cycle_key()  # which closes this browser's sockets


def renew(session: SessionBase) -> None:
    """Saving a session starts its year again. Once a day is enough."""
    if session.get("renewed") != (today := timezone.now().date().isoformat()):
        session["renewed"] = today


def seat_held(
    snapshot: Snapshot, session: SessionBase, user_id: int | None, *, watching: bool = False
) -> Seat | None:
    """The account's seat, or else the one that a link gave, or else the spectators'."""
    secrets = set(session.get(SEATS, {}).values())
    held = (
        seat
        for seat in snapshot.of(Seat).values()
        if seat.secret in secrets or (user_id is not None and seat.user_id == user_id)
        if seat.is_spectator or not watching
    )
    return min(
        held, key=lambda seat: (seat.is_spectator, user_id is None or seat.user_id != user_id), default=None
    )


def seats_held(request: HttpRequest) -> QuerySet[Seat]:
    """In every campaign, for what must not cost a snapshot of each."""
    held = Q(secret__in=list(request.session.get(SEATS, {}).values()))
    return Seat.objects.filter(held | Q(user=request.user.pk) if request.user.is_authenticated else held)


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
            seat = seat_held(snapshot, request.session, request.user.pk, watching=WATCH in request.GET)
            if seat is None:
                raise PermissionDenied(NO_SEAT)
            if gm and not seat.is_gm:
                raise PermissionDenied("Only the GM can do that.")
            try:
                if request.method == "POST" and viewer_of(request, Sitting(snapshot, seat)).through:
                    raise Refusal(ONLY_VIEWING)
                check_room(request, campaign_id)
                return view(request, Sitting(snapshot, seat), **kwargs)
            except Refusal as refusal:
                return in_words(refusal)

        return checked

    return decorate


def attachment(name: str, suffix: str) -> dict[str, str]:
    filename = f"{slugify(name, allow_unicode=True) or 'tabletop'}.{suffix}"
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}
