"""Opening a site's data directory from the command line."""

import os
import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rules.engine.refusal import Refusal
from tabletop import backups, paths

# Each process that has the site open holds a lock of its own, which the system frees however it ends.
_held: list[BaseFileLock] = []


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
    """Start Django and bring the database up to date. Migrating also loads the shipped tables."""
    start_django(args)
    from django.core.management import call_command

    directory = paths.data_dir()
    with FileLock(directory / "migrate.lock"):
        _in_use(directory)  # sweeps away the locks of those who have gone
        _held.append(FileLock(directory / "open" / f"{secrets.token_hex(8)}.lock"))
        _held[-1].acquire()
        if _embedded_and_outdated():
            kept = backups.before_migrating(directory)
            print(f"Updating the database. It is backed up as it was in {kept}", file=sys.stderr)
        call_command("migrate", verbosity=0, skip_checks=True)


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


def _embedded_and_outdated() -> bool:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    if connection.settings_dict["NAME"] != paths.data_dir() / backups.DATABASE:
        return False
    executor = MigrationExecutor(connection)
    return bool(
        executor.loader.applied_migrations and executor.migration_plan(executor.loader.graph.leaf_nodes())
    )


def _unusable(error: OSError) -> Refusal:
    return Refusal(f"Cannot use the data directory {paths.data_dir()}: {error.strerror}.")
