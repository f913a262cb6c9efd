"""Time the real server on loopback, and print each figure beside its target."""

import gc
import json
import os
import resource
import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figures import Figure, markdown
from tabletop import startup

# Each is a function in its module, from whether the run is quick to figures.
PARTS = {
    "opening": "browser",
    "joins": "latency",
    "actions": "latency",
    "traffic": "traffic",
    "spells": "latency",
    "dungeon": "dungeon",
    "journal": "journal",
    "tactics": "tactics",
    "dial": "dial",
    "throughput": "load",
    "slow_disk": "load",
    "crowd": "load",
    "processes": "processes",
    "largest": "largest",
    "tracing": "upkeep",
    "poor_link": "poor_link",
    "poor_link_largest": "poor_link",
    "deleting": "upkeep",
    "importing": "upkeep",
    "features": "features",
    "subcommands": "shell",
    "arithmetic": "shell",
}
OPEN_FILES = 8192


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="the main figures only, in under a minute")
    parser.add_argument("--json", action="store_true", help="end with every figure as one line of JSON")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="run just these parts")
    args = parser.parse_args()
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(OPEN_FILES, ceiling), ceiling))
    for name in ("DATABASE_URL", "REDIS_URL"):  # never seed somebody's real site
        os.environ.pop(name, None)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile the source again
    figures: list[Figure] = []
    with TemporaryDirectory() as scratch:
        startup.open_site(Namespace(data_dir=str(Path(scratch) / "data")))
        gc.set_threshold(200_000)  # a collection here would be timed as the server's
        for part in args.only:
            start = perf_counter()
            for figure in getattr(import_module(f"benchmarks.{PARTS[part]}"), part)(args.quick):
                figures.append(figure)
                print(*figure.row()[:2], sep=": ", file=sys.stderr)
            print(f"Measured {part} in {perf_counter() - start:.0f} s", file=sys.stderr)
    print(markdown(("Measure", "Figure", "Target", ""), (each.row() for each in figures)))
    if args.json:
        print(json.dumps({each.key: round(each.value, 3) for each in figures}))


if __name__ == "__main__":
    main()
