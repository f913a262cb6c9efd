"""An export from outside, read with no trust in it. Every id in it is exchanged for a new one."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import orjson
from pydantic import BaseModel

from rules.engine.refusal import Refusal
from tabletop.campaigns import cards, sql
from tabletop.campaigns.change import GMS
from tabletop.campaigns.models import Entry, Piece
from tabletop.campaigns.visibility import ONLOOKERS, lines_for
from tabletop.storage.archives import KINDS, MEGABYTE, Archive, damaged
from tabletop.transfer import log_lines, records
from tabletop.transfer.records import FILE, FILES, LOG, PART, TIGHTEST
from tabletop.transfer.schemas import SCHEMAS, Record, Schema, columns_of, may_hold_keys

HARMLESS = 4 * MEGABYTE  # however tightly it is packed


class Contents:
    """`progress` is told what part of the bytes has been read."""

    form = records.FORMAT
    heading: type[BaseModel] = records.Manifest

    def __init__(self, archive: Archive, size: int, progress: Callable[[float], None]) -> None:
        self.archive, self._progress = archive, progress
        if (unpacked := sum(archive.sizes.values())) > size * TIGHTEST + HARMLESS:
            raise Refusal(
                f"This file would unpack to {unpacked // MEGABYTE:,} MB, which is over the limit of "
                f"{TIGHTEST} times its size. No export is packed that tightly."
            )
        self.manifest = records.checked(archive.manifest(self.form), self.heading, "manifest.json")
        self._members: defaultdict[str, list[str]] = defaultdict(list)
        sections = self.sections()
        for name in sorted(archive.sizes.keys() - {"manifest.json"}):
            section = part["section"] if (part := PART.fullmatch(name)) else ""
            if not FILE.fullmatch(name) and section not in sections:
                raise damaged(f"“{name[:80]}” is no part of {KINDS[self.form.name]}")
            self._members[section or FILES].append(name)
        self._tally(FILES, len(self._members[FILES]))
        self._read = archive.sizes["manifest.json"]
        self._to_read = unpacked
        self._salt = secrets.token_bytes(16)
        self._keys: set[str] = set()

    def sections(self) -> set[str]:
        return {*(each.section for each in SCHEMAS), LOG}

    def pieces(self) -> list[tuple[Schema[Any], list[Record]]]:
        """All are read before any is renamed, since only then is every id known."""
        read = [(each, self.found(each)) for each in SCHEMAS]
        return [
            (schema, [self._renamed_piece(schema.kind, each) for each in found]) for schema, found in read
        ]

    def found(self, schema: Schema[Any]) -> list[Record]:
        """With the ids that the file gives them."""
        return [self._record(schema, line, where) for line, where in self._lines(schema.section)]

    def log(self, campaign_id: str) -> Iterator[Entry]:
        """Call `pieces` first, since cards name characters and seats."""
        uids, in_turn = set(), (f"{each:016x}" for each in count(secrets.randbits(63)))
        seat_of = lru_cache(1024)(self.new_key)
        for seq, (line, where) in enumerate(self._lines(LOG), 1):
            record = log_lines.read(line, where)
            if (uid := record["uid"]) in uids:
                raise damaged(f"entry {seq:,} of the log has the id of an earlier one")
            uids.add(uid)
            card, text = self._card(record["author"], record["card"])
            same = record["shown"] == record["card"]
            shown, shown_text = (card, text) if same else self._card(record["author"], record["shown"])
            audience = [each if each == GMS else seat_of(each) for each in record["audience"]]
            record |= {
                "seat": seat_of(record["seat"]),
                "audience": f",{','.join(audience)}," if audience else "",
                "card": card,
                "shown": shown,
                "text": text,
                "shown_text": shown_text,
            }
            record |= {"id": None, "campaign_id": campaign_id, "seq": seq, "revised": seq, "ruling": None}
            entry = sql.instance(Entry, record.items())
            # Random ids would rewrite a page of their index for each row. Those in turn tell only of each other,
            # so they go to the entries that everyone reads.
            open_to_all = uid not in self._keys and lines_for(ONLOOKERS[False], entry)
            entry.uid = next(in_turn) if open_to_all else self.new_key(uid)
            yield entry

    def _card(self, author: str, card: Record | None) -> tuple[Record | None, str]:
        """With its new ids, and as it is searched."""
        if card is None:
            return None, ""
        renamed = card if self._keys.isdisjoint(records.keys_in(card)) else self._renamed(card)
        return renamed, cards.searchable(author, renamed)

    def files(self, keys: Container[str] | None = None) -> dict[str, str]:
        """The pictures' names in the archive, by their places among the uploads. `keys` are the new ids wanted."""
        named = (
            (self.new_key(each["key"]), each) for each in map(FILE.fullmatch, self._members[FILES]) if each
        )
        return {
            f"{each['folder']}/{key}{each['rest']}": each[0]
            for key, each in named
            if keys is None or key in keys
        }

    def extract_files(self, uploads: Path, keys: Container[str] | None = None) -> Iterator[tuple[Path, str]]:
        """Put each picture among a campaign's uploads, and yield its path and its name in the archive."""
        for place, name in self.files(keys).items():
            try:
                self.archive.extract(name, path := uploads / place)
            except OSError as error:
                raise Refusal(f"The pictures could not be saved: {error.strerror}. Tell the host.") from None
            yield path, name
            self._advance(name)

    def new_key(self, key: str) -> str:
        """Salted afresh for each import, so no file can name a row that is already here."""
        return key and hashlib.blake2b(key.encode(), key=self._salt, digest_size=8).hexdigest()

    def _lines(self, section: str) -> Iterator[tuple[bytes, str]]:
        """Each with its place, in words."""
        total = 0
        for name in self._members[section]:
            lines = self.archive.read(name).splitlines()
            for number, line in enumerate(lines, 1):
                yield line, f"{name}, line {number}"
            total += len(lines)
            self._advance(name)
        self._tally(section, total)

    def _record(self, schema: Schema[Any], line: bytes, where: str) -> Record:
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            raise damaged(f"{where}, is not JSON") from None
        if self.manifest["version"] == 1:
            # One that is too odd to upgrade is left for the check to name.
            with suppress(AttributeError, KeyError, RecursionError, TypeError):
                record = schema.from_version_1(record, self.manifest)
        return records.checked(record, schema.shape, where, self._keys)

    def _renamed_piece(self, kind: type[Piece], record: Record) -> Record:
        """People's own text is left alone, even if it reads like an id."""
        named = (each.attname for each in columns_of(kind) if may_hold_keys(each))
        return record | {name: self._renamed(record[name]) for name in named if name in record}

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.new_key(value) if value in self._keys else value
        if isinstance(value, list | tuple):
            return [self._renamed(each) for each in value]
        if isinstance(value, dict):
            return {
                self._renamed(key): each if key == "text" else self._renamed(each)
                for key, each in value.items()
            }
        return value

    def _tally(self, section: str, total: int) -> None:
        if total != (stated := self.manifest["counts"].get(section, 0)):
            raise damaged(f"it should have {stated:,} in {section}, and has {total:,}")

    def _advance(self, name: str) -> None:
        self._read += self.archive.sizes[name]
        self._progress(self._read / self._to_read)
