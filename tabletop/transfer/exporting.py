"""A campaign as a zip file, made a little at a time. It takes no lock, so play goes on meanwhile."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import orjson
from django.db.models import QuerySet

from tabletop.campaigns import sql
from tabletop.campaigns.lifecycle import uploads_of
from tabletop.campaigns.models import Entry, Picture
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer, entries_for
from tabletop.storage.archives import MEGABYTE, Outlet
from tabletop.transfer import records
from tabletop.transfer.log_lines import LogEntry
from tabletop.transfer.records import FILE, FILES, LOG, TIGHTEST
from tabletop.transfer.schemas import SCHEMAS, Record, Schema


def export(snapshot: Snapshot, reader: Viewer | None) -> Iterator[bytes]:
    """The file's bytes. It holds what `reader`, a GM, can read at the table; with no reader, everything."""
    campaign = snapshot.campaign
    entries = entries_for(campaign.id, reader) if reader else Entry.objects.filter(campaign=campaign.id)
    settings = {name: getattr(campaign, name) for name in records.SETTINGS}
    return packed(
        campaign.id,
        records.FORMAT.stamp() | settings,
        lambda schema: schema.written(snapshot, reader),
        _log(entries.filter(seq__lte=snapshot.seq)),
    )


def packed(
    campaign_id: str,
    manifest: Record,
    written: Callable[[Schema[Any]], Iterable[Record]],
    log: Iterable[Record] = (),
) -> Iterator[bytes]:
    """Of the campaign's pictures, it takes those that the records name."""
    outlet = Outlet()
    counts: dict[str, int] = {}
    mentioned: set[str] = set()

    def pieces(schema: Schema[Any]) -> Iterator[Record]:
        for record in written(schema):
            if schema.kind is not Picture or record["id"] in mentioned:
                mentioned.update(records.keys_in(record))
                yield record

    sections = {**{each.section: pieces(each) for each in SCHEMAS}, LOG: log}
    with zipfile.ZipFile(outlet, "w", strict_timestamps=False) as zipped:
        for section, content in sections.items():
            for number, lines in enumerate(_parts(content), 1):
                counts[section] = counts.get(section, 0) + len(lines)
                _add(zipped, f"{section}/{number:06}.jsonl", b"".join(lines))
                yield outlet.take()
        uploads = uploads_of(campaign_id)
        for path in sorted(uploads.rglob("*.*")):
            name = FILE.fullmatch(f"{FILES}/{path.relative_to(uploads).as_posix()}")
            if name and name["key"] in mentioned:
                with suppress(FileNotFoundError):  # its handout has just been deleted
                    zipped.write(path, name[0])
                    counts[FILES] = counts.get(FILES, 0) + 1
                if len(outlet.waiting) > MEGABYTE:
                    yield outlet.take()
        _add(zipped, "manifest.json", orjson.dumps(manifest | {"counts": counts}, option=orjson.OPT_INDENT_2))
    yield outlet.take()


def _log(entries: QuerySet[Entry]) -> Iterator[Record]:
    for entry in sql.streamed(entries, *LogEntry.__annotations__):
        yield entry | {"audience": entry["audience"].split(",")[1:-1]}


def _parts(content: Iterable[Record]) -> Iterator[list[bytes]]:
    lines: list[bytes] = []
    size = 0
    for record in content:
        lines.append(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        if (size := size + len(lines[-1])) > MEGABYTE:
            yield lines
            lines, size = [], 0
    if lines:
        yield lines


def _add(zipped: zipfile.ZipFile, name: str, content: bytes) -> None:
    """What would pack so tightly that an import took it for a zip bomb is stored as it is."""
    plausible = len(zlib.compress(content, wbits=-15)) * TIGHTEST > len(content)
    zipped.writestr(name, content, zipfile.ZIP_DEFLATED if plausible else zipfile.ZIP_STORED)
