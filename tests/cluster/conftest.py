"""These tests stop their PostgreSQL and Redis, so they have their own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.cluster import Postgres, Redis, free_port, new_database
from tests.support.hosting import Site
from tests.support.server import Server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="session")
def servers(tmp_path_factory, postgres, redis):
    """Two processes of one site, started at the same moment on an empty database."""
    data_dir = tmp_path_factory.mktemp("cluster") / "data"
    env = {
        "DATABASE_URL": new_database(postgres.url),
        "REDIS_URL": redis.url,
        "TABLETOP_PUBLIC_URL": f"https://localhost:{free_port()}",
    }
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(Site, data_dir, env), pool.submit(Server, data_dir, env=env)
    try:
        yield [each.result() for each in starting]
    finally:
        started = [each.result() for each in starting if not each.exception()]
        for each in started:
            each.stop()
    for each in started:
        assert "Traceback" not in each.errors.read_text()


@pytest.fixture
def site(servers):
    return servers[0]


@pytest.fixture
def other(servers):
    return servers[1]


@pytest.fixture
def gm(site):
    return site.new_table()
