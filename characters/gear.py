"""The tables that one campaign plays with: the site's, overlaid with its own."""

from dataclasses import dataclass

from characters.models import GearRow
from rules.engine.gear import Item, Row, Tables
from rules.spreadsheets.edits import Listed
from tabletop.campaigns.snapshot import Snapshot, derived


@dataclass(frozen=True, eq=False)
class Catalogue:
    tables: Tables  # what can be picked up or looked up
    listed: dict[str, dict[str, Listed]]  # by table and name, retired rows included
    rows: dict[tuple[str, str], Row]  # by table and source, retired rows included
    sources: dict[tuple[str, str], str]  # by table and name

    def refresh(self, item: Item) -> Item:
        """The item with its row as the table has it now. If the row is gone, the item's copy stands."""
        row = self.rows.get((item.table, item.source))
        return item._replace(name=row.name, row=row) if row else item

    def link(self, item: Item) -> Item:
        """Make an item that was just taken from a table follow its row."""
        if item.row and not item.source and self.tables[item.table].get(item.name) == item.row:
            return item._replace(source=self.sources[item.table, item.name])
        return item


def _listed(snapshot: Snapshot, own: GearRow) -> Listed:
    if "_listed" not in own.__dict__:
        row = snapshot.system.table(own.table).row.model_validate(own.values)
        own.__dict__["_listed"] = Listed(row, own.retired)
    listed: Listed = own.__dict__["_listed"]
    return listed


@derived(GearRow)
def catalogue(snapshot: Snapshot) -> Catalogue:
    every = [(table, key, each) for table, rows in snapshot.site.items() for key, each in rows.items()]
    every += [(own.table, own.id, _listed(snapshot, own)) for own in snapshot.of(GearRow).values()]
    listed: dict[str, dict[str, Listed]] = {table: {} for table in snapshot.site}
    # The campaign's rows come last and the sort is stable, so they win a name.
    for table, _, each in sorted(every, key=lambda entry: entry[2].row.name.casefold()):
        listed[table][each.row.name] = each
    return Catalogue(
        {
            table: {name: each.row for name, each in rows.items() if not each.retired}
            for table, rows in listed.items()
        },
        listed,
        {(table, key): listed[table][each.row.name].row for table, key, each in every},
        {(table, each.row.name): key for table, key, each in reversed(every)},
    )
