"""The table page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tabletop.campaigns.access import Sitting, renew, seated, viewer_of
from tabletop.campaigns.models import Seat
from tabletop.live import handshake
from tabletop.live.frames import frame_for
from tabletop.live.patches import whole
from tabletop.live.registry import Focus, draw_entry

LONGEST_PANEL = 20_000  # characters. The first push brings every panel, so a longer one is left to that


@seated()
def table(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    snapshot, seat = sitting
    renew(request.session)
    viewer = viewer_of(request, sitting)
    entries = handshake.latest(snapshot, viewer)
    frame = frame_for(snapshot, viewer, Focus(), frozenset([seat.id]))
    panels = {name: whole(drawn) for name, drawn in frame.panels.items()}
    context = {
        "campaign": snapshot.campaign.id,
        "title": snapshot.campaign.name,
        "system": snapshot.campaign.system,
        "viewer": viewer,
        "viewing_as": snapshot.get(Seat, viewer.seat).name if viewer.through else "",
        "panels": {name: html if len(html) <= LONGEST_PANEL else "" for name, html in panels.items()},
        "log": filter(None, (draw_entry(snapshot, viewer, entry) for entry in entries)),
    }
    return render(request, "table/table.html", context)
