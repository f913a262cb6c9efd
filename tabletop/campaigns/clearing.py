"""Clearing away the rows of a campaign that is out of reach, so few at a time that no table waits for it."""

import shutil
from collections.abc import Callable
from functools import partial
from time import perf_counter

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from tabletop.campaigns import sql
from tabletop.campaigns.lifecycle import uploads_of
from tabletop.campaigns.models import Campaign

SPELL = 0.003  # seconds of work in one transaction
REST = 0.01  # between two, for other writers
MOST_AT_ONCE = 64  # rows or pages


def due() -> QuerySet[Campaign]:
    return Campaign.stored.filter(clear_after__lte=timezone.now())


def step(**which: str) -> bool:
    """Do a little, and say whether there was anything to do. The campaign's own row goes last, so a restart goes on."""
    with sql.unsynced(), transaction.atomic():
        if not (key := due().filter(**which).select_for_update().values_list("id", flat=True).first()):
            return False
        kinds = (kind for kind in apps.get_models() if "campaign_id" in sql.fields_of(kind))
        chores: list[Callable[[int], bool]] = [*(partial(_delete, kind, key) for kind in kinds), _shrink]
        if not _finished(chores, perf_counter() + SPELL):
            return True
    shutil.rmtree(uploads_of(key), ignore_errors=True)
    Campaign.stored.filter(id=key).delete()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        sql.query("PRAGMA wal_checkpoint(PASSIVE)", [])  # which is when the file is cut short
    return True


def _finished(chores: list[Callable[[int], bool]], deadline: float) -> bool:
    """A row can be a megabyte, so each chore starts with one."""
    for chore in chores:
        most = 1
        while chore(most):
            if perf_counter() > deadline:
                return False
            most = min(2 * most, MOST_AT_ONCE)
    return True


def _delete(kind: type[Model], campaign_id: str, most: int) -> bool:
    table = kind._meta.db_table
    some = f"SELECT id FROM {table} WHERE campaign_id = %s LIMIT {most}"
    return bool(sql.query(f"DELETE FROM {table} WHERE id IN ({some}) RETURNING 1", [campaign_id]))


def _shrink(most: int) -> bool:
    """Give free pages back to the disk. PostgreSQL's autovacuum sees to its own."""
    if connection.vendor != "sqlite":
        return False
    [(free,)] = sql.query("PRAGMA freelist_count", [])
    for _ in range(min(free, most)):  # Python's driver would stop a longer one after its first page
        sql.query("PRAGMA incremental_vacuum(1)", [])
    return sql.query("PRAGMA freelist_count", []) != [(free,)]
