"""Play a scenario file with the dice that it gives, and check what it expects."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rules.engine.scenario import Replay, Scenario, differences, replay
from rules.engine.system import AnySystem
from tabletop.cli._scenarios import Finding, add_json_flag, answer


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="one scenario, or a list of them, as JSON")
    add_json_flag(parser)


def run(args: Namespace) -> int:
    faults = answer(args.file, _examine, as_json=args.json)
    sys.stdout.flush()
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


def _examine(system: AnySystem, scenario: Scenario) -> Finding:
    played = replay(system, scenario)
    return Finding(played.output, _told(played), tuple(differences(scenario.expect, played.output)))


def _told(played: Replay) -> Iterator[str]:
    for number, (facts, log) in enumerate(zip(played.output["steps"], played.logs, strict=True), 1):
        yield f"Step {number}"
        if facts.get("result") == "refused":
            yield f"  Refused: {facts['reason']}"
        yield from (f"  {line}" for line in log if line.kind != "suggestion")
    yield "At the end"
    for name, values in played.output["characters"].items():
        yield f"  {name}: " + ", ".join(_described(values))
    if order := played.output["order"]:
        yield f"  Order: {', '.join(order)}"


def _described(values: Mapping[str, Any]) -> Iterator[str]:
    """What does not apply, such as guarding nobody, is left out."""
    for key, value in values.items():
        if value is True:
            yield key
        elif isinstance(value, list | tuple):
            if value:
                yield f"{key} {' and '.join(map(str, value))}"
        elif value is not None and value is not False:
            yield f"{key} {value}"
