"""Putting a Freeform campaign on another design."""

from django.db.models import F

from rules.systems import system_for
from tabletop.campaigns import snapshot
from tabletop.campaigns.models import Campaign, Design


def redesign(table, written):
    """`written` is a starting design's name, or a design."""
    Design.objects.filter(campaign=table.id).update(
        plan=system_for("freeform").designed(written).first_design()
    )
    Campaign.objects.filter(id=table.id).update(seq=F("seq") + 1)
    snapshot.forget(table.id)
