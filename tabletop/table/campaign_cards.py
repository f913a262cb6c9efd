"""The home page's card for each campaign. However many there are, they cost the same few queries and no snapshot."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.timesince import timesince

from rules.engine.system import AnySystem
from tabletop.campaigns.models import Backdrop, Entry, Seat
from tabletop.campaigns.visibility import Viewer
from tabletop.jinja import mood_picture, url
from tabletop.table.backdrops import Hanging

JUST_NOW = timedelta(minutes=5)

# An app above supplies this: from campaigns' ids, the address of a picture of each one's map, for its GMs.
MAP_THUMBNAILS: list[Callable[[Collection[str]], Mapping[str, str]]] = []


class CampaignCard(NamedTuple):
    name: str
    address: str
    system: AnySystem
    role: str
    art: str
    played: str
    archived: bool


def cards_for(seats: QuerySet[Seat]) -> list[CampaignCard]:
    """The most recently played first."""
    # Only what the whole table read counts as play, so the time tells nobody of a whisper or of the GM's preparing.
    public = Entry.objects.filter(campaign=OuterRef("campaign"), audience="").exclude(shown_text="")
    played = Subquery(public.exclude(kind="note").order_by("-id").values("at")[:1])
    found = seats.select_related("campaign").annotate(played=played)
    # Of an account's seat and a link's, the table opens the account's.
    held = {
        (seat.campaign_id, seat.is_spectator): seat
        for seat in found.order_by(
            Coalesce("played", "campaign__created").desc(), "campaign", F("user").asc(nulls_first=True)
        )
    }.values()
    hung = Backdrop.objects.filter(campaign__in=[seat.campaign_id for seat in held])
    backdrops = {
        each.campaign_id: Hanging(each.campaign_id, each.mood, each.picture).address for each in hung
    }
    run = [seat.campaign_id for seat in held if seat.is_gm]
    maps = {key: address for thumbnails in MAP_THUMBNAILS for key, address in thumbnails(run).items()}
    return [
        CampaignCard(
            name=seat.campaign.name,
            address=url("table", seat.campaign_id) + Viewer.of(seat).query,
            system=seat.campaign.rules,
            role=seat.role,
            art=backdrops.get(seat.campaign_id)
            or (seat.is_gm and maps.get(seat.campaign_id))
            or mood_picture(seat.campaign.rules.mood),
            played=_in_words(seat.played),
            archived=seat.campaign.archived,
        )
        for seat in held
    ]


def _in_words(played: datetime | None) -> str:
    if played is None:
        return "Not played yet"
    if timezone.now() - played < JUST_NOW:
        return "Played just now"
    return f"Played {timesince(played, depth=1)} ago"
