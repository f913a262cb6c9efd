"""The backdrop, which sets the mood for anyone who has no map."""

from typing import Annotated, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST
from pydantic import AfterValidator

from tabletop.campaigns import pictures
from tabletop.campaigns.access import NO_SEAT, Sitting, seated, seats_held
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.models import Backdrop
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import Id
from tabletop.campaigns.visibility import Viewer
from tabletop.jinja import mood_picture, url
from tabletop.live.registry import Focus, View, dialog, draw_once, panel

BACKDROP_SIDE = 1920
MOODS = {  # each is a file in static/table/moods/
    "forest": "A forest at dusk",
    "tavern": "A tavern’s hearth",
    "cave": "A cave",
    "road": "A road",
    "harbour": "A harbour at night",
    "stars": "The stars",
}


def _shipped(mood: str) -> str:
    if mood and mood not in MOODS:
        raise ValueError(f"it must be one of {', '.join(MOODS)}")
    return mood


MoodOrBlank = Annotated[str, AfterValidator(_shipped)]


class Hanging(NamedTuple):
    """A campaign's backdrop, or its lack of one, as templates take it."""

    campaign: str
    mood: str = ""
    picture: str = ""

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Hanging":
        found = next(iter(snapshot.of(Backdrop).values()), None)
        return cls(snapshot.campaign.id, found.mood, found.picture) if found else cls(snapshot.campaign.id)

    @property
    def address(self) -> str:
        """Blank with no backdrop."""
        if self.picture:
            return url("backdrop", self.campaign, self.picture)
        return self.mood and mood_picture(self.mood)

    @property
    def moods(self) -> dict[str, str]:
        return MOODS


def _hang(change: Change, mood: str = "", picture: str = "") -> None:
    hung = list(change.snapshot.of(Backdrop).values())
    if not (mood or picture):
        change.delete(*hung)
    elif hung:
        change.save(hung[0], mood=mood, picture=picture)
    else:
        change.create(Backdrop(mood=mood, picture=picture))


@command("set_backdrop", "gm", ruling="Changing the backdrop")
def set_backdrop(change: Change, mood: MoodOrBlank = "") -> None:
    """With no mood, take the backdrop down."""
    _hang(change, mood=mood)


@command("picture_backdrop", "site", ruling="Changing the backdrop")
def picture_backdrop(change: Change, picture: Id, size: int) -> None:
    pictures.record(change, picture, size)
    _hang(change, picture=picture)


@panel("backdrop", Backdrop)
def backdrop(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    return draw_once("table/backdrop.html", backdrop=Hanging.of(snapshot), title=snapshot.campaign.name)


@dialog("backdrop", gm=True)
def choose_backdrop(view: View) -> str:
    return draw_once("table/backdrop_dialog.html", backdrop=Hanging.of(view.snapshot))


@require_GET
def picture(request: HttpRequest, campaign_id: str, key: str) -> FileResponse:
    """The home page shows every campaign's, so this loads no snapshot."""
    if not seats_held(request).filter(campaign=campaign_id).exists():
        raise PermissionDenied(NO_SEAT)
    if not Backdrop.objects.filter(campaign=campaign_id, picture=key).exists():
        raise Http404
    return pictures.picture_response(campaign_id, key)


@require_POST
@seated(gm=True)
def upload(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    with pictures.stored(sitting.seat.campaign_id, request.FILES.get("picture"), BACKDROP_SIDE) as fields:
        sitting.run("picture_backdrop", fields)
    return HttpResponse(status=204)
