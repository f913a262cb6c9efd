"""The site's tables as the rules read them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.dispatch import Signal

from rules.engine.gear import Row
from rules.engine.system import AnySystem
from rules.models import TABLE_MODELS, model_for

# Sent with `system` once a change to its tables has been committed.
table_changed = Signal()


class Listed(NamedTuple):
    row: Row
    retired: bool


# Table key, then row key.
SiteTables = Mapping[str, Mapping[str, Listed]]

_latest: dict[str, SiteTables] = {}


def site_tables(system: AnySystem) -> SiteTables:
    """Read a system's tables. While they stay the same, every campaign shares one copy."""
    read = {
        table.key: {
            stored.key: Listed(stored.row(), stored.retired)
            for stored in model_for(system, table).objects.all()
        }
        for table in system.tables
    }
    if _latest.get(system.key) != read:
        _latest[system.key] = read
    return _latest[system.key]


def load_shipped(**signal: Any) -> None:
    """Add the shipped rows that are missing. One that was edited, renamed or retired is left alone."""
    for model in TABLE_MODELS:
        rows = model.system.shipped[model.table.key].values()
        model.objects.bulk_create([model(key=row.name, **dict(row)) for row in rows], ignore_conflicts=True)
