"""Starting a campaign: empty but for the NPC library, or from its system's sample."""

from collections import Counter
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import Signal
from django.urls import reverse

from characters.models import Character
from characters.roster import copies, enrol, from_written
from encounters.runs import perform
from rules.engine.casting import shipped_cast
from rules.engine.system import AnySystem
from rules.systems import all_systems
from tabletop.campaigns import commands, lifecycle
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.models import Campaign, Seat

# Sent with `change` and `sample` once a sample's cast is in its fight, for apps that add a scene or a handout.
furnishing = Signal()


@command("site")
def stage_sample(change: Change) -> None:
    shipped = shipped_cast(change.snapshot.system)
    library = {each.name: each for each in change.snapshot.of(Character).values()}
    party = enrol(change, [from_written(change, each) for each in shipped.characters if each.player])
    foes = [
        copy
        for name, count in Counter(shipped.sample.foes).items()
        for copy in copies(change, library[name], count, hidden=False)
    ]
    lurker = Character(
        **library[shipped.sample.lurker].image() | {"name": "Lurker", "library": False, "hidden": True}
    )
    change.note(shipped.sample.prompt, secret=True)
    perform(change, "join_fight", who=[each.id for each in (*party, *foes, *enrol(change, [lurker]))])
    furnishing.send(Campaign, change=change, sample=shipped.sample)


def start_campaign(name: str, system: AnySystem, user: User | None, *, sample: bool) -> Seat:
    with transaction.atomic():
        seat = lifecycle.found(name, system, user)
        for step in ("stock_library", "stage_sample") if sample else ("stock_library",):
            commands.run(seat.campaign_id, seat, step, {}, trusted=True)
    return seat


def demo_paths() -> Iterator[tuple[str, str]]:
    """Each system's demo campaign, made if it is missing: a label and a path for its GM link and its invite."""
    for system in all_systems():
        seat = Seat.objects.filter(campaign__demo=True, campaign__system=system.key, founder=True).first()
        if seat is None:
            with transaction.atomic():
                seat = start_campaign(shipped_cast(system).sample.name, system, None, sample=True)
                Campaign.objects.filter(id=seat.campaign_id).update(demo=True)
        yield f"{system.key} GM", reverse("personal-link", args=[seat.secret])
        if invite := seat.campaign.invite:
            yield f"{system.key} invite", reverse("invite", args=[invite])
