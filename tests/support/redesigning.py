"""Putting a Freeform table on another design."""

from rules.systems.freeform import SYSTEM
from tabletop.campaigns import commands
from tabletop.campaigns.change import Change
from tabletop.campaigns.models import Design


@commands.command("plan_for_test", "site")
def plan_for_test(change: Change, plan: dict) -> None:
    if design := next(iter(change.snapshot.of(Design).values()), None):
        change.save(design, plan=plan)
    else:
        change.create(Design(plan=plan))


def redesign(table, start="d20", **parts):
    """A starting design, with any of its parts replaced."""
    plan = SYSTEM.designed(SYSTEM.designed(start).first_design() | parts).first_design()
    commands.run(table.id, commands.SITE, "plan_for_test", {"plan": plan})
