"""PostgreSQL and Redis servers of our own, on loopback.

`python -m tests.support.cluster [pytest's arguments]` runs tests on them: those in `USUAL`,
unless the arguments name some.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

TESTS = Path(__file__).parents[1]
# What rests on the database or on Redis. The one random evening sends every command there. The longest come first.
USUAL = """promises/test_random_evenings.py::test_an_evening[bind-0] cluster accounts backups campaigns cli journal log
released server transfer rules/admin promises/test_generated_input.py promises/test_query_counts.py"""


def program(name):
    # Debian keeps servers off an ordinary user's PATH.
    folders = [*sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([*folders, os.environ["PATH"]]))
    assert found, (
        f"{name} is missing. On Debian: apt install postgresql redis-server nginx-light caddy docker-compose"
    )
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


def eventually(look, patience=40, what="it"):
    """The first true answer."""
    deadline = time.monotonic() + patience
    while not (answer := look()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return answer


class Daemon:
    """Subclasses give its `command`, and say when it `answers`."""

    user = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="tabletop-cluster-"))
        if self.user:
            shutil.chown(self.folder, self.user)

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, user=self.user, cwd=self.folder
            )
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, (self.folder / "log").read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(30)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Daemon):
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    stop_signal = signal.SIGINT  # which does not wait for clients to leave

    def __init__(self):
        super().__init__()
        password = secrets.token_hex()
        (self.folder / "password").write_text(password)
        setup = [program("initdb"), "data", "-U", "tabletop", "-A", "scram-sha-256", "--pwfile=password"]
        setup += ["--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(setup, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.url = f"postgres://tabletop:{password}@127.0.0.1:{self.port}/postgres"
        # No test cuts the power, so nothing need reach the disk.
        self.command = [
            program("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            "-F",
        ]

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


def new_database(url):
    """The URL of an empty database on the same server."""
    name = f"site_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class Redis(Daemon):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.command = [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]

    def client(self):
        return redis.Redis.from_url(self.url)


def main(arguments):
    if not any(each.startswith("tests") for each in arguments):
        arguments = [*arguments, *(str(TESTS / each) for each in USUAL.split())]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the servers are stopped then too
    with Postgres() as postgres, Redis() as wake_ups:
        env = os.environ | {"TEST_DATABASE_URL": new_database(postgres.url), "TEST_REDIS_URL": wake_ups.url}
        return subprocess.run([sys.executable, "-m", "pytest", *arguments], env=env, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
