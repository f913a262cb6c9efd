"""The server on a disk that takes 20 ms to sync: `python -m benchmarks.slow_disk serve`."""

import sys
import time
from typing import Any

from django.db.backends.signals import connection_created

from tabletop.cli import main

SYNC = 0.02


def slow_down(connection: Any, **signal: Any) -> None:
    """The wait comes before the commit, so the database stays locked through it, as it would."""

    def commit() -> None:
        time.sleep(SYNC)
        type(connection).commit(connection)

    connection.commit = commit


if __name__ == "__main__":
    connection_created.connect(slow_down)
    sys.exit(main())
