"""The site's tables: reading them for the rules, writing many rows at once, and telling of a change."""

import threading
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from rules.engine.catalogue import Catalogue
from rules.engine.gear import Listed, shipped_cells
from rules.engine.system import AnySystem
from rules.models import TABLE_MODELS, DeletedRow, Delivery, Edition, TableRow, model_for, new_key
from rules.spreadsheets.columns import columns_of
from rules.spreadsheets.edits import Edit

# Sent with `system` once a change to its tables has been committed.
table_changed = Signal()


_catalogues: dict[AnySystem, tuple[list[str], Catalogue]] = {}  # with the stamp of each, if it has one
_unannounced = threading.local()


def site_tables(system: AnySystem) -> Catalogue:
    """While they stay the same, every campaign shares one copy."""
    stamp = list(Edition.objects.filter(system=system.key).values_list("stamp", flat=True))
    if (known := _catalogues.get(system)) is None or known[0] != stamp:
        by_key = {table.key: rows_of(model_for(system, table)) for table in system.tables}
        gone = DeletedRow.objects.filter(system=system.key).values_list("table", "key", "values")
        deleted = {(table, key): system.table(table).row.model_validate(row) for table, key, row in gone}
        known = _catalogues[system] = stamp, Catalogue(system, by_key, deleted)
    return known[1]


def rows_of(model: type[TableRow]) -> dict[str, Listed]:
    """A table by row key."""
    keys = list(columns_of(model.table))
    return {
        key: Listed(model.table.row.model_validate(dict(zip(keys, values, strict=True))), retired)
        for key, retired, *values in model.objects.values_list("key", "retired", *keys)
    }


def remember_deleted(instance: TableRow, **signal: Any) -> None:
    values = instance.listed().row.model_dump(mode="json")
    DeletedRow.objects.update_or_create(
        system=instance.system.key, table=instance.table.key, key=instance.key, defaults={"values": values}
    )


def announce(sender: type[TableRow], **signal: Any) -> None:
    """Send `table_changed` when the transaction commits: once, however many rows it wrote."""
    system, waiting = sender.system, vars(_unannounced)
    waiting[system.key] = True
    Edition.objects.update_or_create(system=system.key, defaults={"stamp": new_key()})

    def send() -> None:
        if waiting.pop(system.key, False):
            table_changed.send(sender, system=system)

    transaction.on_commit(send)


def write(model: type[TableRow], edits: Iterable[Edit]) -> dict[str, Edit]:
    """Carry out the edits that change something, all or none, and give them by row key."""
    with transaction.atomic():
        keys = dict(model.objects.values_list("name", "key"))
        free = model.system.shipped[model.table.key].keys() - keys.values()
        written = {}
        for edit in edits:
            if edit.kind != "unchanged":
                name = (edit.before or edit.after).row.name
                written[keys.get(name) or (name if name in free else new_key())] = edit
        model.objects.bulk_create(
            [
                model(key=key, retired=each.after.retired, **dict(each.after.row))
                for key, each in written.items()
            ],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["retired", *columns_of(model.table)],
        )
        if written:
            announce(model)
    return written


def restoration(model: type[TableRow]) -> list[Edit]:
    """The edits that would put every shipped row back as it came. Other rows have no part in them."""
    shipped, by_key = model.system.shipped[model.table.key], rows_of(model)
    by_name = {each.row.name.casefold(): each for each in by_key.values()}
    names = {name.casefold() for name in shipped}
    renamed = {key: each for key, each in by_key.items() if each.row.name.casefold() not in names}
    edits = (
        Edit(by_name.get(name.casefold()) or renamed.get(name), Listed(row)) for name, row in shipped.items()
    )
    return [edit for edit in edits if edit.kind != "unchanged"]


def load_shipped(**signal: Any) -> None:
    """Add the shipped rows that this site has never had. What it has edited or deleted stays so."""
    with transaction.atomic():
        delivered = set(Delivery.objects.values_list("table", "name"))
        for model in TABLE_MODELS:
            table = model._meta.label_lower
            names = (cells["name"] for cells in shipped_cells(model.system.key, model.table))
            due = [name for name in names if (table, name) not in delivered]
            if due:
                missing = (edit for edit in restoration(model) if edit.before is None)
                write(model, (edit for edit in missing if edit.after.row.name in due))
                Delivery.objects.bulk_create(
                    [Delivery(table=table, name=name) for name in due], ignore_conflicts=True
                )
