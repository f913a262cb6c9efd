"""A sheet to print, laid out by its system's own template. It never has the GM's notes: paper gets passed round."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import engines
from django.views.decorators.http import require_GET
from markupsafe import Markup

from characters.models import Character
from tabletop.campaigns.access import Sitting, seated
from tabletop.table.panels.sheet import sheet_context
from tabletop.table.sight import Viewer


@require_GET
@seated()
def printable(request: HttpRequest, sitting: Sitting, character: str) -> HttpResponse:
    snapshot, viewer = sitting.snapshot, Viewer.of(sitting.seat)
    subject = snapshot.of(Character).get(character)
    if subject is None or not viewer.reads(subject):
        raise Http404
    context = {"notes": ""} | sheet_context(snapshot, viewer, subject) | {"playable": False}
    context |= {
        "title": viewer.name_of(subject),
        "system": snapshot.system,
        "campaign_name": snapshot.campaign.name,
    }
    layout = engines["jinja2"].env.get_template(f"systems/{snapshot.system.key}/sheet.html")  # type: ignore[attr-defined]
    sections = Markup("".join(layout.blocks["traits"](layout.new_context(context))))
    return render(request, "transfer/sheet.html", context | {"sections": sections})
