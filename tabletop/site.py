"""Opening a site's data directory from the command line."""

import os
from argparse import ArgumentParser, Namespace

from filelock import FileLock

from rules.engine.refusal import Refusal
from tabletop import paths


def add_data_dir(parser: ArgumentParser) -> None:
    parser.add_argument("--data-dir", help="where the database and uploads live (or TABLETOP_DATA_DIR)")


def start_django(args: Namespace) -> None:
    import django

    if args.data_dir:
        os.environ["TABLETOP_DATA_DIR"] = args.data_dir
    os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    try:
        django.setup()
    except OSError as error:
        raise Refusal(f"Cannot use the data directory {paths.data_dir()}: {error.strerror}.") from None


def open_site(args: Namespace) -> None:
    """Start Django and bring the database up to date. Migrating also loads the shipped tables."""
    start_django(args)
    from django.core.management import call_command

    with FileLock(paths.data_dir() / "migrate.lock"):
        call_command("migrate", verbosity=0, skip_checks=True)
