"""Gear between sites. Rows go by name and value, since two sites need not have the same tables."""

from collections.abc import Callable, Iterable
from typing import Any

from characters.gear import Catalogue, catalogue
from characters.models import Character, GearRow, Pending
from characters.own_items import ONE_OFF
from rules.engine import storage
from rules.spreadsheets.edits import Listed
from tabletop.campaigns.models import Piece
from tabletop.campaigns.snapshot import Snapshot
from tabletop.table.transfer.records import Record


def rows_played_with(snapshot: Snapshot) -> list[Record]:
    """The site's rows as this campaign has overlaid them. A shipped row that has gone counts as retired."""
    records = []
    for table, listed in catalogue(snapshot).listed.items():
        gone = {name: Listed(row, retired=True) for name, row in snapshot.system.shipped[table].items()}
        records += [
            {"table": table, "row": row.model_dump(mode="json"), "retired": retired}
            for _, (row, retired) in sorted({**gone, **listed}.items())
        ]
    return records


def lacking(snapshot: Snapshot, records: Iterable[Record]) -> list[GearRow]:
    """The rows that a campaign needs of its own, in order to play with these."""
    had, wanted = catalogue(snapshot).listed, {}
    for record in records:
        row = snapshot.system.table(record["table"]).row.model_validate(record["row"])
        wanted[record["table"], row.name] = (row, record["retired"])
    return [
        GearRow(table=table, name=name, values=row.model_dump(mode="json"), retired=retired)
        for (table, name), (row, retired) in wanted.items()
        if had[table].get(name) != (row, retired)
    ]


def packed(snapshot: Snapshot, item: Record) -> Record:
    """An item with its row as it now stands, and that row's name for its source."""
    gear = catalogue(snapshot)
    fresh = gear.refresh(storage.load_item(snapshot.system, item))
    follows = (fresh.table, fresh.source) in gear.rows
    return storage.dump_item(fresh._replace(source=fresh.name if follows else ""))


def unpacked(gear: Catalogue, item: Record) -> Record:
    return item | {
        "source": gear.sources.get((item["table"], item["source"]), ONE_OFF if item["row"] else "")
    }


def with_items(kind: type[Piece], record: Record, convert: Callable[[Record], Record]) -> Record:
    """A record with every item in it converted. An open question keeps a copy of everyone at the table."""

    def bearer(figure: dict[str, Any]) -> Record:
        return figure | {"items": [convert(item) for item in figure["items"]]}

    if kind is Pending:
        run = record["run"]
        characters = [[key, bearer(figure)] for key, figure in run["state"]["characters"]]
        return record | {"run": run | {"state": run["state"] | {"characters": characters}}}
    return bearer(record) if kind is Character else record
