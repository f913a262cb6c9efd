"""The embedded database as a file: checking it, and copying it from wherever it lies. It needs no Django."""

import re
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rules.engine.refusal import Refusal
from tabletop import __version__

NAME = "tabletop.sqlite3"
FIRST_RELEASE = 100  # which left no stamp

found_damaged = threading.Event()  # by this process, since it started


class DamageError(Exception):
    """With SQLite's words for what is wrong."""


def is_damage(error: BaseException) -> bool:
    return code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def code_of(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def stamp_of(release: str) -> int:
    """A release as one number. A database's `user_version` has that of the last release to migrate it."""
    numbers = [int(each) for each in re.findall(r"[0-9]+", release)[:3]]
    return sum(number * unit for number, unit in zip(numbers, (10_000, 100, 1), strict=False))


def check_release(release: str, what: str) -> None:
    if stamp_of(release) > stamp_of(__version__):
        raise Refusal(f"{what} comes from a newer Tabletop, {release}. Update Tabletop first.")


def is_there(path: Path) -> bool:
    """SQLite would take an empty file for a new database, and delete the journal beside it."""
    return path.exists() and path.stat().st_size > 0


def check(path: Path, *, thorough: bool = False) -> str | None:
    """The oldest release that can run it, or None if it holds no site. `thorough` compares indexes with rows."""
    if not is_there(path):
        return None
    with _opened(path) as database:
        (verdict,) = database.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone()
        if verdict != "ok":
            raise DamageError(verdict.splitlines()[-1])
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone():
            return None
        stamp = database.execute("PRAGMA user_version").fetchone()[0] or FIRST_RELEASE
    return f"{stamp // 10_000}.{stamp // 100 % 100}.{stamp % 100}"


def make_shrinkable(path: Path) -> None:
    """Rewrite it, once, in the form that can give back pages a few at a time. With no room, that waits for another day."""
    with _opened(path) as database, suppress(sqlite3.OperationalError):
        if database.execute("PRAGMA auto_vacuum").fetchone() == (0,) and _has_room(path):
            database.executescript(
                "PRAGMA auto_vacuum = INCREMENTAL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"
            )


def _has_room(path: Path) -> bool:
    return shutil.disk_usage(path.parent).free > 3 * path.stat().st_size


def copy(source: Path, folder: Path) -> Path:
    """One read transaction, which holds up no writer, and leaves deleted rows behind."""
    target = folder / NAME
    with _opened(_readable(source, folder)) as database:
        database.execute("VACUUM INTO ?", [str(target)])
    return target


def copy_pages(source: Path, folder: Path) -> Path:
    """Likewise, but with whatever damage it has."""
    with _opened(_readable(source, folder)) as database, _opened(folder / NAME) as target:
        database.backup(target)
    return folder / NAME


def _readable(source: Path, folder: Path) -> Path:
    """Even to read, SQLite makes files beside a database that nobody has open. Where it cannot, use a copy."""
    try:
        with _opened(source) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{source}-wal", folder / "as-found-wal")
        return shutil.copyfile(source, folder / "as-found")
    return source


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=20)) as database:
            yield database
    except sqlite3.Error as error:
        if is_damage(error):
            raise DamageError(str(error)) from None
        raise
