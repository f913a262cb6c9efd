"""Founding, configuring, archiving and deleting a campaign."""

import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from rules.engine.system import AnySystem
from tabletop.campaigns import snapshot
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.models import Campaign, Seat
from tabletop.campaigns.validation import Name

deleted = Signal()  # with `campaign_id`


def uploads_of(campaign_id: str) -> Path:
    return Path(settings.MEDIA_ROOT) / campaign_id


@transaction.atomic
def found(name: str, system: AnySystem, user: User | None) -> Seat:
    """Make an empty campaign, and return its GM's seat."""
    campaign = Campaign.objects.create(name=name, system=system.key, options=system.read_options({}))
    gm_name = user.username[:40] if user else "GM"
    return Seat.objects.create(campaign=campaign, name=gm_name, role=Seat.Role.GM, founder=True, user=user)


def delete(campaign_id: str) -> None:
    """It is out of everyone's reach at once. `clearing` removes its rows afterwards."""
    with transaction.atomic():
        Campaign.stored.filter(id=campaign_id).update(clear_after=timezone.now(), invite=None)
        Seat.objects.filter(campaign=campaign_id).delete()
    snapshot.forget(campaign_id)
    shutil.rmtree(uploads_of(campaign_id), ignore_errors=True)
    deleted.send_robust(Campaign, campaign_id=campaign_id)


@command("configure", "gm")
def configure(
    change: Change,
    name: Name | None = None,
    options: dict[str, Any] | None = None,
    real_dice: bool | None = None,
    show_odds: bool | None = None,
) -> None:
    """Set whichever settings are given."""
    system, before = change.snapshot.system, change.campaign.options
    after = system.read_options(before | (options or {}))
    given = {"name": name, "options": after, "real_dice": real_dice, "show_odds": show_odds}
    change.save_campaign(**{key: value for key, value in given.items() if value is not None})
    for option in system.options:
        if (value := after[option.key]) != before.get(option.key):
            change.note(f"House rule changed. {option.label}: {dict(option.choices).get(value, value)}")


@command("archive", "gm", when_archived=True)
def archive(change: Change, archived: bool) -> None:
    change.save_campaign(archived=archived)
