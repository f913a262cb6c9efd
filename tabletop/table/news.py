"""What reaches open tables from outside their sockets."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from rules.catalogue import table_changed
from rules.engine.refusal import Refusal
from rules.engine.system import AnySystem
from tabletop.campaigns import commands, lifecycle
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import SITE, Commit, command, committed
from tabletop.campaigns.models import Campaign, new_id
from tabletop.table.hub import Hub, hubs, tell_hub


@receiver(committed)
def publish(commit: Commit, **signal: Any) -> None:
    tell_hub(commit.snapshot.campaign.id, lambda hub: hub.accept(commit))


@receiver(lifecycle.deleted)
def close_table(campaign_id: str, **signal: Any) -> None:
    tell_hub(campaign_id, Hub.close)


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, **signal: Any) -> None:
    key = request.session.session_key

    def dismiss(hub: Hub) -> None:
        for watcher in list(hub.watchers):
            if watcher.session_key == key:
                watcher.dismiss("gone")

    for campaign_id in list(hubs):
        tell_hub(campaign_id, dismiss)


@command("site", when_archived=True)
def reread_tables(change: Change) -> None:
    change.save_campaign(tables_version=new_id())


@receiver(table_changed)
def spread_table_change(system: AnySystem, **signal: Any) -> None:
    for campaign_id in list(Campaign.objects.filter(system=system.key).values_list("id", flat=True)):
        try:
            commands.run(campaign_id, SITE, "reread_tables", {})
        except Refusal:  # deleted meanwhile
            continue
