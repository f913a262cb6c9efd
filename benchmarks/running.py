"""The processes under test, on loopback."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import psutil
from django.conf import settings

from tests.support.server import Server


class Relay(NamedTuple):
    process: subprocess.Popen[bytes]
    port: int


@contextmanager
def server(module: str = "tabletop", **env: str) -> Iterator[Server]:
    # One scripted seat sends far more than a person could, and must not be slowed for it.
    env = {"TABLETOP_MESSAGES_PER_SECOND": "10000", **env}
    env["TABLETOP_DAILY_BACKUPS"] = "0"  # or the day's would always fall in the first part that is timed
    running = Server(settings.DATA_DIR, env=env, module=module)
    try:
        yield running
    finally:
        running.stop()
        sys.stderr.writelines(
            line for line in running.errors.read_text().splitlines(True) if " INFO " not in line
        )


@contextmanager
def relay() -> Iterator[Relay]:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    command = [sys.executable, "-m", "benchmarks.relay", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield Relay(process, port)
        finally:
            process.kill()


def megabytes(running: Server | Relay) -> float:
    return psutil.Process(running.process.pid).memory_info().rss / 1e6


def cpu_seconds(running: Server) -> float:
    return sum(psutil.Process(running.process.pid).cpu_times()[:2])
