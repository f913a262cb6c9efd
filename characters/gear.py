"""The tables that one campaign plays with: the site's, overlaid with its own."""

from dataclasses import dataclass

from characters.models import GearRow
from rules.engine.gear import Item, Row, Tables
from tabletop.campaigns.snapshot import Snapshot, derived


@dataclass(frozen=True, eq=False)
class Catalogue:
    tables: Tables  # what can be picked up or looked up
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


@derived(GearRow)
def catalogue(snapshot: Snapshot) -> Catalogue:
    listed = [(table, key, *each) for table, rows in snapshot.site.items() for key, each in rows.items()]
    listed += [
        (own.table, own.id, snapshot.system.table(own.table).row.model_validate(own.values), own.retired)
        for own in snapshot.of(GearRow).values()
    ]
    # The campaign's rows come last, so they win a name.
    winners = {(table, row.name): (row, retired) for table, _, row, retired in listed}
    tables: dict[str, dict[str, Row]] = {table: {} for table in snapshot.site}
    for (table, name), (row, retired) in sorted(winners.items(), key=lambda pair: pair[0][1].casefold()):
        if not retired:
            tables[table][name] = row
    return Catalogue(
        tables,
        {(table, key): winners[table, row.name][0] for table, key, row, _ in listed},
        {(table, row.name): key for table, key, row, _ in reversed(listed)},
    )
