"""Opening a site's data directory from the command line."""

import os
import secrets
import shutil
import sqlite3
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rules.engine.refusal import Refusal
from tabletop import __version__, paths
from tabletop.backups import backup_file, recovery
from tabletop.storage import database, files

# Each process that has the site open holds a lock of its own, which the system frees however it ends.
_held: list[BaseFileLock] = []


class Unusable(Refusal):
    """The site cannot be played on as it is, though it may still be read."""


def add_data_dir(parser: ArgumentParser) -> None:
    parser.add_argument("--data-dir", help="where the database and uploads live (or TABLETOP_DATA_DIR)")


def choose_data_dir(args: Namespace) -> Path:
    if args.data_dir:
        os.environ["TABLETOP_DATA_DIR"] = args.data_dir
    return paths.data_dir()


def embedded_data_dir(args: Namespace) -> Path:
    """The directory of a site whose database is in it."""
    if os.environ.get("DATABASE_URL"):
        raise Refusal(
            "DATABASE_URL is set, so this site’s database is not in its data directory. "
            "Use pg_dump and pg_restore, and copy the data directory for the uploads."
        )
    return choose_data_dir(args)


def start_django(args: Namespace) -> None:
    import django

    choose_data_dir(args)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    try:
        django.setup()
    except OSError as error:
        raise _unusable(error) from None


def open_site(args: Namespace) -> None:
    """Start Django, check the database and bring it up to date. Migrating also loads the shipped tables."""
    start_django(args)
    from django.core.management import call_command

    directory = paths.data_dir()
    with using(directory), FileLock(directory / "migrate.lock"):
        alone = not _in_use(directory)  # this also sweeps away the locks of those who have gone
        files.sweep(directory)
        _held.append(FileLock(directory / "open" / f"{secrets.token_hex(8)}.lock"))
        _held[-1].acquire()
        if is_embedded():
            _ready_embedded(directory)
        else:
            _ready_elsewhere(directory)
        call_command("migrate", verbosity=0, skip_checks=True)
        if alone and is_embedded():
            database.make_shrinkable(directory / database.NAME)


def open_to_read(args: Namespace, scratch: Path) -> None:
    """Open the site, or if its disk is full or read-only, or it is damaged, a copy of its database."""
    try:
        open_site(args)
    except Unusable as unusable:
        from django.conf import settings
        from django.db import Error

        source = paths.data_dir() / database.NAME
        if not (settings.configured and (settings.DATABASE_URL or database.is_there(source))):
            raise
        try:
            if is_embedded():
                _open_copy(source, scratch)
        except database.DamageError:
            raise unusable from None
        except (sqlite3.Error, Error) as error:
            raise Refusal(f"Cannot copy the database {source} to {scratch.parent}: {error}.") from None


def _open_copy(source: Path, scratch: Path) -> None:
    from django.core.management import call_command
    from django.db import connection

    connection.close()
    connection.settings_dict["NAME"] = copy = database.copy_pages(source, scratch)
    try:
        database.check_release(database.check(copy) or "", "This site")
    except database.DamageError as error:
        print(f"The database is damaged ({error}), so check what this rescues.", file=sys.stderr)
    call_command("migrate", verbosity=0, skip_checks=True)


def is_embedded() -> bool:
    from django.db import connection

    return bool(connection.settings_dict["NAME"] == paths.data_dir() / database.NAME)


@contextmanager
def using(directory: Path) -> Iterator[None]:
    """Put into words whatever goes wrong with the data directory or the database."""
    from django.db import Error

    try:
        yield
    except OSError as error:
        raise _unusable(error) from None
    except (database.DamageError, sqlite3.Error, Error) as error:
        if isinstance(error, database.DamageError) or database.is_damage(error.__cause__ or error):
            raise Unusable(recovery.damaged(directory, error)) from None
        if database.code_of(error.__cause__ or error):
            free = shutil.disk_usage(directory).free // 2**20
            raise Unusable(
                f"Cannot use the database in {directory}: {error}. Its disk has {free:,} MB free."
            ) from None
        raise Unusable(f"Cannot use the database: {error}") from None


@contextmanager
def closed(directory: Path) -> Iterator[None]:
    """Refuse if anything has the site open, and keep it from being opened meanwhile."""
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(directory / "migrate.lock"):
            if _in_use(directory):
                raise Refusal(f"Tabletop is running on {directory}. Stop it first.")
            yield
    except OSError as error:
        raise _unusable(error) from None


def _in_use(directory: Path) -> bool:
    used = False
    for path in list((directory / "open").glob("*.lock")):
        try:
            with FileLock(path, blocking=False):
                pass
            path.unlink(missing_ok=True)
        except Timeout:
            used = True
    return used


def _ready_embedded(directory: Path) -> None:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    release = database.check(directory / database.NAME)
    if release is None and recovery.has_history(directory):
        raise recovery.missing(directory)
    database.check_release(release or "", f"The site in {directory}")
    executor = MigrationExecutor(connection)
    outdated = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if release and outdated:
        try:
            kept = backup_file.before_migrating(directory)
        except Refusal as refusal:
            raise Unusable(f"The database must be backed up before it is updated. {refusal.reason}") from None
        print(f"Updating the database. It is backed up as it was in {kept}", file=sys.stderr)
    if outdated or database.stamp_of(release or "") == database.FIRST_RELEASE:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA user_version = {database.stamp_of(__version__)}")


def _ready_elsewhere(directory: Path) -> None:
    from django.db import connection

    if "django_migrations" not in connection.introspection.table_names() and recovery.has_uploads(directory):
        raise Refusal(
            f"The database that DATABASE_URL names is empty, but {directory} holds a site’s uploads. "
            "Check DATABASE_URL, or restore the database. For a new site, choose another --data-dir."
        )


def _unusable(error: OSError) -> Unusable:
    return Unusable(f"Cannot use the data directory {paths.data_dir()}: {error.strerror}.")
