"""A small picture of the map in play, for the home page. It has no fog, so only a GM gets it. No snapshot is loaded."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_GET

from encounters.maps import storage
from encounters.maps.importing.pyramid import tile_path, top_level
from encounters.maps.models import Scene, Stage
from tabletop.campaigns.access import seats_held
from tabletop.campaigns.models import Seat
from tabletop.jinja import url


def _pictures_in_play(campaign_ids: Collection[str]) -> dict[str, Any]:
    live = Stage.objects.filter(campaign__in=campaign_ids).values("live")
    found = Scene.objects.filter(id__in=live).values_list("campaign", "picture")
    return {campaign_id: picture for campaign_id, picture in found if picture}


def addresses(campaign_ids: Collection[str]) -> dict[str, str]:
    return {key: url("map-thumbnail", key) for key in _pictures_in_play(campaign_ids)}


@require_GET
def thumbnail(request: HttpRequest, campaign_id: str) -> HttpResponse:
    if not seats_held(request).filter(campaign=campaign_id, role=Seat.Role.GM).exists():
        raise PermissionDenied("Only the GM can do that.")
    if not (picture := _pictures_in_play([campaign_id]).get(campaign_id)):
        raise Http404
    path = tile_path(storage.tiles_of(campaign_id) / picture["folder"], top_level(picture["pixels"]), 0, 0)
    if not path.exists():
        raise Http404
    tag = f'"{picture["folder"]}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        path.read_bytes(), content_type="image/jpeg"
    )
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response
