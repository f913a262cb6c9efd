"""What goes by HTTP: a handout's pictures, and the log as a file."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from tabletop.accounts.links import Links
from tabletop.campaigns import pictures
from tabletop.campaigns.access import Sitting, seated
from tabletop.table.evening.handout_panels import html_of
from tabletop.table.evening.handouts import reads, writable
from tabletop.table.evening.models import Handout
from tabletop.table.evening.transcript import transcript
from tabletop.table.pages import picture_response
from tabletop.table.screen import Screen
from tabletop.table.sight import Viewer

PICTURE_SIDE = 2000


@seated()
def picture(request: HttpRequest, sitting: Sitting, handout: str, key: str) -> FileResponse:
    """A picture that has been taken out of the text is no longer served."""
    page = sitting.snapshot.of(Handout).get(handout)
    if not (page and reads(Viewer.of(sitting.seat), page) and key in page.pictures and key in html_of(page)):
        raise Http404
    return picture_response(page.campaign_id, key)


@require_POST
@seated()
def upload_picture(request: HttpRequest, sitting: Sitting, handout: str) -> HttpResponse:
    """Answers with the Markdown that shows it."""
    page, upload = writable(sitting.snapshot, Viewer.of(sitting.seat), handout), request.FILES.get("picture")
    with pictures.stored(page.campaign_id, upload, PICTURE_SIDE) as fields:
        name = sitting.run("illustrate_handout", fields | {"handout": handout})["name"]
    # Not the file's name, which may give away what the picture hides.
    return HttpResponse(f"![A picture]({name})", content_type="text/plain; charset=utf-8")


@seated()
def download_log(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    campaign = sitting.snapshot.campaign
    viewer = Screen.of(*sitting, Links.of(request), request.GET.get("as", "")).viewer
    response = HttpResponse(transcript(campaign, viewer), content_type="text/markdown; charset=utf-8")
    name = slugify(f"{campaign.name} log", allow_unicode=True)
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.md") or ""
    return response
