"""Making a new campaign from an export: all of it, or nothing."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from rules.catalogue import site_tables
from rules.engine.refusal import Refusal
from rules.systems import system_for
from tabletop.campaigns import clearing, lifecycle, sql
from tabletop.campaigns.lifecycle import uploads_of
from tabletop.campaigns.models import Campaign, Entry, Piece, Seat, new_secret
from tabletop.campaigns.snapshot import Snapshot, kinds
from tabletop.storage import archives
from tabletop.transfer import dry_run
from tabletop.transfer.reading import Contents
from tabletop.transfer.records import LOG, SETTINGS

M = TypeVar("M", bound=Model)

PIECES, ENTRIES = 50, 250  # in one transaction, so that other tables never wait long for the database
ABANDONED = timedelta(days=1)


def import_campaign(
    path: Path, owner: User | None, progress: Callable[[float], None] = lambda part: None
) -> Seat:
    """Returns the founding GM's seat, which is `owner`'s. An exception from `progress` cancels the import."""
    with archives.opened(path) as archive:
        contents = Contents(archive, path.stat().st_size, progress)
        archives.check_room(settings.DATA_DIR, sum(archive.sizes.values()))
        snapshot = _assemble(contents)
        dry_run.check(snapshot)
        founder = next(seat for seat in snapshot.of(Seat).values() if seat.founder)
        founder.user = owner
        try:
            _store(contents, snapshot)
        except BaseException:
            lifecycle.delete(snapshot.campaign.id)
            while clearing.step(id=snapshot.campaign.id):
                time.sleep(clearing.REST)
            raise
    return founder


def _assemble(contents: Contents) -> Snapshot:
    system = system_for(contents.manifest["system"])
    campaign = Campaign(**{name: contents.manifest[name] for name in SETTINGS}, invite=None)
    with dry_run.trying("the house rules"):
        campaign.options = system.read_options(campaign.options)
    snapshot = Snapshot(0, campaign, site_tables(system), {kind: {} for kind in kinds().values()})

    for schema, records in contents.pieces():
        snapshot = with_read(snapshot, schema.kind, schema.read(snapshot, records))
    return snapshot


def with_read(snapshot: Snapshot, kind: type[Piece], pieces: Sequence[Piece]) -> Snapshot:
    for order, piece in enumerate(pieces):
        piece.campaign_id, piece.order = snapshot.campaign.id, order
    if len(by_id := {piece.id: piece for piece in pieces}) < len(pieces):
        raise archives.damaged(f"two {kind._meta.verbose_name_plural} have the same id")
    return snapshot.with_pieces(kind, by_id)


def _store(contents: Contents, snapshot: Snapshot) -> None:
    """The campaign is out of reach until it is whole."""
    campaign = snapshot.campaign
    campaign.clear_after = timezone.now() + ABANDONED
    campaign.save(force_insert=True)
    dry_run.check_pictures(contents.extract_files(uploads_of(campaign.id)))
    for kind in kinds().values():
        if kind is not Seat:
            _insert(kind, snapshot.of(kind).values(), PIECES)
    _insert(Entry, dry_run.checked_log(snapshot, contents.log(campaign.id)), ENTRIES)
    with transaction.atomic():
        Seat.objects.bulk_create(snapshot.of(Seat).values())
        whole = {"invite": new_secret(), "seq": contents.manifest["counts"].get(LOG, 0), "clear_after": None}
        if not Campaign.stored.filter(id=campaign.id, clear_after__gt=timezone.now()).update(**whole):
            raise Refusal("The import was left unfinished for a day. Start it again.")


def _insert(kind: type[M], found: Iterable[M], at_a_time: int) -> None:
    left: Iterator[M] = iter(found)
    with sql.unsynced():
        while batch := list(islice(left, at_a_time)):
            sql.insert_all(kind, batch)
