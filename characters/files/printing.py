"""A sheet to print, laid out by its system's own template. It never has the GM's notes: paper gets passed round."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import engines
from django.views.decorators.http import require_GET
from markupsafe import Markup

from characters import visibility
from characters.models import Character
from characters.sheets import sheet_context
from characters.state import out_of_a_fight
from tabletop.campaigns.access import Sitting, seated
from tabletop.campaigns.visibility import Viewer


@require_GET
@seated()
def printable(request: HttpRequest, sitting: Sitting, character: str) -> HttpResponse:
    snapshot, viewer = sitting.snapshot, Viewer.of(sitting.seat)
    subject = snapshot.of(Character).get(character)
    if subject is None or not visibility.reads(viewer, subject):
        raise Http404
    context = (
        {"notes": ""}
        | sheet_context(snapshot, viewer, subject, out_of_a_fight(snapshot))
        | {"playable": False}
    )
    context |= {
        "title": visibility.name_of(viewer, subject),
        "system": snapshot.system,
        "campaign_name": snapshot.campaign.name,
    }
    layout = engines["jinja2"].env.get_template(f"systems/{snapshot.system.key}/sheet.html")  # type: ignore[attr-defined]
    sections = Markup(
        "".join(part for block in layout.blocks.values() for part in block(layout.new_context(context)))
    )
    return render(request, "characters/files/print.html", context | {"sections": sections})
