"""The pages before the table: your campaigns, and the ways in."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from rules.engine.casting import shipped_cast
from rules.engine.refusal import Refusal
from rules.systems import all_systems, system_for
from tabletop.campaigns import commands, lifecycle
from tabletop.campaigns.access import SEATS, Sitting, hold, seat_held, seated
from tabletop.campaigns.models import Campaign, Seat, new_id
from tabletop.campaigns.snapshot import current
from tabletop.table.samples import start_campaign

DEAD_INVITE = {
    "title": "This invite no longer works",
    "advice": "The GM has replaced or closed it, so ask them for a new link. If you have played here before, "
    "your personal link still opens your seat.",
}
DEAD_LINK = {"title": "This link no longer works", "advice": "Ask your GM to issue you a new personal link."}


class CampaignForm(forms.Form):
    name = forms.CharField(max_length=60, required=False)
    system = forms.ChoiceField(choices=lambda: [(each.key, each.name) for each in all_systems()])
    sample = forms.BooleanField(required=False)


def home(request: HttpRequest, form: CampaignForm | None = None) -> HttpResponse:
    held = Q(secret__in=list(request.session.get(SEATS, {}).values()))
    seats = Seat.objects.filter(held | Q(user=request.user.pk) if request.user.is_authenticated else held)
    tables = {
        seat.campaign_id: {
            "id": seat.campaign_id,
            "name": seat.campaign.name,
            "system": seat.campaign.rules,
            "role": seat.role,
            "archived": seat.campaign.archived,
        }
        for seat in seats.select_related("campaign").order_by("campaign__archived", "-campaign__created")
    }
    context = {"tables": tables.values(), "systems": all_systems(), "open_signup": settings.OPEN_SIGNUP}
    return render(request, "table/home.html", context | {"errors": form.errors if form else {}})


@require_POST
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST)
    if not form.is_valid():
        return home(request, form)
    assert isinstance(request.user, User)
    system, sample = system_for(form.cleaned_data["system"]), form.cleaned_data["sample"]
    name = form.cleaned_data["name"] or (
        shipped_cast(system).sample.name if sample else f"Our {system.name} campaign"
    )
    return redirect("table", start_campaign(name, system, request.user, sample=sample).campaign_id)


@require_POST
@seated(gm=True)
def delete_campaign(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    if request.POST.get("name", "").strip() != sitting.snapshot.campaign.name:
        raise Refusal("Type the campaign’s name exactly to delete it.")
    lifecycle.delete(sitting.seat)
    return HttpResponse(headers={"HX-Redirect": "/"})


def invite(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the POST makes a seat, so a chat app's preview of the link does nothing."""
    campaign = Campaign.objects.filter(invite=secret, archived=False).first()
    if campaign is None:
        return render(request, "error.html", DEAD_INVITE, status=410)
    if seat_held(current(campaign.id), request.session, request.user.pk):
        return redirect("table", campaign.id)
    name = request.POST.get("name", "")
    context: dict[str, Any] = {"title": campaign.name, "system": campaign.rules, "name": name, "error": ""}
    if request.method == "POST":
        # The same form sent twice, by a double tap, makes one seat.
        attempt = request.POST.get("attempt") or new_id()
        try:
            result = commands.run(
                campaign.id, commands.SITE, "take_seat", {"invite": secret, "name": name}, attempt
            )
            hold(request.session, current(campaign.id).get(Seat, result["seat"]))
            return redirect("table", campaign.id)
        except Refusal as refusal:
            context["error"] = refusal.reason
    return render(request, "table/invite.html", context | {"attempt": new_id()})


def personal_link(request: HttpRequest, secret: str) -> HttpResponse:
    seat = Seat.objects.filter(secret=secret).first()
    if seat is None:
        return render(request, "error.html", DEAD_LINK, status=410)
    hold(request.session, seat)
    return redirect("table", seat.campaign_id)
