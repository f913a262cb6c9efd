import gc
import os
import random
import secrets
import shutil

import pytest

from characters.models import Character
from rules.systems import KEYS
from tabletop.backups.backup_file import DATABASE
from tests.support import sites
from tests.support.server import Server
from tests.support.table import Table


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture(params=KEYS)
def sample(db, request):
    """Each system's sample in mid-fight. `hero` is the owner's character, and `friend` the other player's."""
    table = Table(request.param, sample=True)
    table.hero, table.friend, *_ = (each.id for each in table.snapshot.of(Character).values() if each.player)
    table.owner.does("take_character", character=table.hero)
    table.other_player.does("take_character", character=table.friend)
    return table


@pytest.fixture
def fight(table):
    """A BIND fight in which it is Ada's turn. She is the owner's, and Bo is the other player's."""
    table.ada = table.add("Ada", table.owner, strength=1, speed=1, skills={"Combat": 1}, weapon="Longsword")
    table.bo = table.add("Bo", table.other_player)
    table.brigand = table.add("Brigand", weapon="Shortsword", armour="Leather")
    table.gm.does("act", action="join_fight")
    return table


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    """`dice(4, 5)` loads the faces that the server will roll next. `dice.left` has those not yet rolled.

    Any others come from a seeded generator, so a test in this process always sees the same game.
    """
    fair = random.Random(1).randrange

    def load(*faces):
        load.left += faces

    load.left = []
    monkeypatch.setattr(
        secrets, "randbelow", lambda sides: load.left.pop(0) - 1 if load.left else fair(sides)
    )
    return load


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server with --demo, shared by the tests that neither stop it nor mind each other."""
    running = Server(tmp_path_factory.mktemp("site") / "data", "--demo")
    yield running
    running.stop()
    assert "Traceback" not in running.errors.read_text()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A data directory with only an empty site's database, which spares each server the migrations."""
    made, directory = tmp_path_factory.mktemp("made"), tmp_path_factory.mktemp("migrated")
    sites.run(sites.command("tables", "export", "bind", "weapons", "--data-dir", made)).check_returncode()
    for file in made.glob(f"{DATABASE}*"):
        shutil.copy(file, directory)
    return directory


@pytest.fixture
def start_server(tmp_path, migrated):
    """Starts servers of a test's own, by default on one data directory, and stops them afterwards."""
    started = []

    def start(*flags, data_dir=None, **options):
        if not (data_dir or "DATABASE_URL" in options.get("env", ()) or (tmp_path / "data").exists()):
            shutil.copytree(migrated, tmp_path / "data")
        started.append(Server(data_dir or tmp_path / "data", *flags, **options))
        return started[-1]

    yield start
    for each in started:
        if each.process.poll() is None:
            each.stop(kill=True)


def pytest_collection_finish():
    """So that the collector seldom walks every module and test."""
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """On PostgreSQL, a test that uses no database, or only a site of its own on SQLite, would just be run again."""
    if os.environ.get("TEST_DATABASE_URL"):
        items[:] = (
            each
            for each in items
            if "cluster" in each.path.parts
            or each.get_closest_marker("django_db")
            or {"db", "transactional_db"} & {*each.fixturenames}
        )
