"""What reaches open tables from outside their sockets."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from tabletop.campaigns import lifecycle
from tabletop.campaigns.commands import Commit, committed
from tabletop.live import heartbeat, peers
from tabletop.live.hub import hubs


@receiver(committed)
def publish(commit: Commit, **signal: Any) -> None:
    heartbeat.soon(_deliver, commit)


def _deliver(commit: Commit) -> None:
    campaign_id = commit.snapshot.campaign.id
    hub = hubs.get(campaign_id)
    if hub is None or hub.elsewhere:  # only a hub can know that no other process is listening
        peers.send(campaign_id, "wake", campaign_id, commit.snapshot.seq)
    if hub:
        hub.accept(commit)


@peers.hears
def wake(sender: str, campaign_id: str, seq: int) -> None:
    if hub := hubs.get(campaign_id):
        hub.wake(seq)


@receiver(lifecycle.deleted)
def close_table(campaign_id: str, **signal: Any) -> None:
    heartbeat.soon(lambda: hubs[campaign_id].close() if campaign_id in hubs else None)


@receiver(post_delete, sender=Session)
@receiver([post_save, post_delete], sender=User)
def cast_doubt(**signal: Any) -> None:
    transaction.on_commit(_doubt_everywhere)


def _doubt_everywhere() -> None:
    heartbeat.doubt_sessions()
    heartbeat.soon(peers.send, peers.EVERYONE, "doubt")


@peers.hears
def doubt(sender: str) -> None:
    heartbeat.doubt_sessions()
