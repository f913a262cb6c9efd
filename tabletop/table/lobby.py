"""The home page: your campaigns, and starting or deleting one."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from rules.engine.creation import shipped_cast
from rules.engine.refusal import Refusal
from rules.systems import all_systems, system_for
from tabletop.backups import backup_file, daily, recovery
from tabletop.campaigns import lifecycle
from tabletop.campaigns.access import Sitting, in_words, seated, seats_held
from tabletop.table.campaign_cards import cards_for
from tabletop.table.new_campaigns import ADVENTURES, start_adventure, start_campaign


class CampaignForm(forms.Form):
    name = forms.CharField(
        max_length=60,
        required=False,
        error_messages=dict.fromkeys(
            ("max_length", "null_characters_not_allowed"), "The name can be up to 60 ordinary characters."
        ),
    )
    system = forms.ChoiceField(
        choices=lambda: [(each.key, each.name) for each in all_systems()],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a game."),
    )
    sample = forms.BooleanField(required=False)


def home(request: HttpRequest) -> HttpResponse:
    cards = cards_for(seats_held(request))
    context = {
        "tables": [each for each in cards if not each.archived],
        "archived": [each for each in cards if each.archived],
        "systems": all_systems(),
        "open_signup": settings.OPEN_SIGNUP,
        "adventures": [(key, each, system_for(each.system)) for key, each in ADVENTURES.items()],
        "backups": _backups() if request.user.is_superuser else None,
        "news": messages.get_messages(request),
    }
    return render(request, "table/home.html", context)


def _backups() -> dict[str, Any]:
    kept = [] if settings.DATABASE_URL else backup_file.kept_in(settings.DATA_DIR)
    return {
        "embedded": not settings.DATABASE_URL,
        "keep": settings.DAILY_BACKUPS,
        "failure": daily.failure,
        "kept": kept,
        "command": kept and recovery.restore_command(settings.DATA_DIR, kept[0].path),
    }


def _go(request: HttpRequest, name: str, *args: str, fragment: str | None = None) -> HttpResponse:
    """A form that is sent before htmx has arrived is an ordinary one."""
    go = HttpResponseClientRedirect if getattr(request, "htmx", False) else redirect
    return go(reverse(name, args=args, fragment=fragment))


@require_POST
def new_campaign(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return _go(request, "sign-in")
    form = CampaignForm(request.POST)
    if not form.is_valid():
        return in_words(Refusal(" ".join(str(faults[0]) for faults in form.errors.values())))
    system, sample = system_for(form.cleaned_data["system"]), form.cleaned_data["sample"]
    name = form.cleaned_data["name"] or (
        shipped_cast(system).sample.name if sample else f"Our {system.name} campaign"
    )
    return _go(request, "table", start_campaign(name, system, request.user, sample=sample).campaign_id)


@require_POST
def new_adventure(request: HttpRequest, key: str) -> HttpResponse:
    if not isinstance(request.user, User):
        return _go(request, "sign-in")
    if key not in ADVENTURES:
        raise Http404
    seat, page = start_adventure(key, request.user)
    return _go(request, "table", seat.campaign_id, fragment=f"page={page}")


@require_POST
@seated(gm=True)
def delete_campaign(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    if request.POST.get("name", "").strip() != sitting.snapshot.campaign.name:
        raise Refusal("Type the campaign’s name exactly to delete it.")
    if not sitting.seat.founder:
        raise Refusal("Only the GM who made this campaign can delete it.")
    lifecycle.delete(sitting.seat.campaign_id)
    return _go(request, "home")
