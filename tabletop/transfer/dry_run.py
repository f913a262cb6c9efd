"""Trying what a file holds in memory, before any of it is stored: well-formed rows may still not fit together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from rules.engine.refusal import Refusal
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import Viewer
from tabletop.imaging import decoding, worker
from tabletop.imaging.decoding import TILE
from tabletop.live.frames import Frame
from tabletop.live.registry import Focus
from tabletop.storage.archives import damaged
from tabletop.transfer.schemas import SCHEMAS

PICTURES = {".jpg": ("JPEG", TILE), ".webp": ("WEBP", 4096)}  # format, and longest side
PICTURES_AT_ONCE = 500  # in one run of the worker, so that other uploads get a turn
LEEWAY = 2  # undo can bring things back past a limit


@contextmanager
def trying(what: str) -> Iterator[None]:
    """The rules and templates trust what is stored, so data that is wrong may fail in any way at all."""
    try:
        yield
    except ValidationError as error:
        raise damaged(Refusal.invalid(error, what).reason) from None
    except Refusal as refusal:
        raise damaged(f"{what}: {refusal.reason}") from None
    except Exception as error:
        raise damaged(f"{what} does not make sense ({type(error).__name__}: {str(error)[:80]})") from error


def check(snapshot: Snapshot) -> None:
    for schema in SCHEMAS:
        counts = Counter(getattr(each, "scene", "") for each in snapshot.of(schema.kind).values())
        if schema.most and max(counts.values(), default=0) > schema.most * LEEWAY:
            things = schema.kind._meta.verbose_name_plural
            raise Refusal(f"This campaign is over the limit of {schema.most:,} {things}.")
    if [seat.role for seat in snapshot.of(Seat).values() if seat.founder] != [Seat.Role.GM]:
        raise damaged("it must have exactly one founding GM")
    for schema in SCHEMAS:
        schema.check(snapshot)
    with trying("the table"):
        for viewer in map(Viewer.of, snapshot.of(Seat).values()):
            Frame(snapshot, viewer, Focus(), frozenset(), None)


def checked_log(snapshot: Snapshot, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The log may not fit in memory, so it is checked on its way to the database."""
    missing = {uid for schema in SCHEMAS for uid in schema.entries(snapshot)}
    for entry in entries:
        missing.discard(entry.uid)
        yield entry
    if missing:
        raise damaged("an open question has no card in the log")


def check_pictures(extracted: Iterable[tuple[Path, str]]) -> None:
    """Each is given by its path, and its name in the file."""
    files = ((path, name, *PICTURES[path.suffix]) for path, name in extracted)
    while batch := list(islice(files, PICTURES_AT_ONCE)):
        worker.run(decoding.check_stored, batch)
