"""The tables that one campaign plays with: the site's, overlaid with its own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from characters.models import GearRow
from rules.engine.catalogue import Catalogue, free_name, named
from rules.engine.gear import Listed, Row
from rules.engine.system import AnySystem
from tabletop.campaigns.snapshot import Snapshot, derived


def completed(system: AnySystem, table: str, shipped_as: str, values: Mapping[str, Any]) -> Row:
    """A row that was stored before a column was added has the shipped row's value there.

    As in the site's own tables, it takes the present wording of any cell that nobody had edited.
    """
    kind, shipped, values = (
        system.table(table).row,
        dict(system.shipped[table].get(shipped_as, ())),
        dict(values),
    )
    for each in system.reworded if values.keys() < shipped.keys() else ():
        if (each.table, each.key) != (table, shipped_as):
            continue
        if values.get(each.column) == each.was:
            del values[each.column]
        else:
            values = {column: kind.model_fields[column].default for column in each.brings} | values
    return kind.model_validate(shipped | values)


def _row(snapshot: Snapshot, own: GearRow) -> Row:
    if "_row" not in own.__dict__:
        own.__dict__["_row"] = completed(snapshot.system, own.table, own.over, own.values)
    row: Row = own.__dict__["_row"]
    return row


@derived(GearRow)
def own_rows(snapshot: Snapshot, table: str) -> dict[str, GearRow]:
    """By the key of the row that each makes or changes."""
    return {own.over or own.id: own for own in snapshot.of(GearRow).values() if own.table == table}


@derived(GearRow)
def catalogue(snapshot: Snapshot) -> Catalogue:
    site = snapshot.site
    if not snapshot.of(GearRow):
        return site if site.system is snapshot.system else replace(site, system=snapshot.system)
    return Catalogue(
        snapshot.system, {table: _overlaid(snapshot, table) for table in site.by_key}, site.deleted
    )


@derived(GearRow)
def unhidden(snapshot: Snapshot) -> Catalogue:
    """With hidden rows on offer too, since a creature may have what players must not find in the tables."""
    gear = catalogue(snapshot)
    by_key = {
        table: {key: Listed(row) for key, (row, _) in rows.items()} for table, rows in gear.by_key.items()
    }
    return Catalogue(snapshot.system, by_key, gear.deleted)


def _overlaid(snapshot: Snapshot, table: str) -> dict[str, Listed]:
    """Where the site comes to use a name that the campaign has given, it is the site's row that gives way."""
    site, owned = snapshot.site.by_key[table], own_rows(snapshot, table)
    rows = dict(site)
    for key, own in owned.items():
        row = _row(snapshot, own)
        as_the_site_has_it = site[key].row if key in site else snapshot.site.deleted.get((table, key), row)
        rows[key] = Listed(named(row, own.name or as_the_site_has_it.name), own.retired)
    taken: set[str] = set()
    for key in (
        sorted(rows, key=lambda key: key not in owned or (key in site and not owned[key].name))
        if owned
        else ()
    ):
        row, retired = rows[key]
        rows[key] = Listed(named(row, free_name(row.name, taken, "site")), retired)
        taken.add(rows[key].row.name.casefold())
    return rows
