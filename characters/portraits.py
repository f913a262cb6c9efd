"""Uploading a character's portrait, and serving it to those who can see the character."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters import visibility
from characters.emblems.choosing import restyle
from characters.models import Character
from characters.visibility import controlled
from tabletop.campaigns import pictures
from tabletop.campaigns.access import Sitting, seated
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.pictures import picture_response
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer

PORTRAIT_SIDE = 384


@seated()
def portrait(request: HttpRequest, sitting: Sitting, key: str) -> FileResponse:
    viewer = Viewer.of(sitting.seat)
    if not any(
        each.portrait == key and visibility.sees(viewer, each)
        for each in sitting.snapshot.of(Character).values()
    ):
        raise Http404
    return picture_response(sitting.seat.campaign_id, key)


@require_POST
@seated()
def upload_portrait(request: HttpRequest, sitting: Sitting, character: str) -> HttpResponse:
    controlled(sitting.snapshot, sitting.seat, character)
    with pictures.stored(sitting.seat.campaign_id, request.FILES.get("picture"), PORTRAIT_SIDE) as fields:
        sitting.run("set_portrait", fields | {"character": character})
    return HttpResponse(status=204)


@command("set_portrait", "site", ruling="Giving a character a picture")
def set_portrait(change: Change, character: Id, picture: Id, size: int) -> None:
    subject = controlled(change.snapshot, change.seat, character)
    pictures.record(change, picture, size)
    restyle(change, subject, portrait=picture)
