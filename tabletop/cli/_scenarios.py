"""Scenario files, which hold one scenario or a list of them and are answered in the same shape."""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.engine.refusal import Refusal
from rules.engine.scenario import Scenario
from rules.engine.system import AnySystem
from rules.systems import system_for

LARGEST_FILE = 5_000_000


class Finding(NamedTuple):
    data: dict[str, Any]  # for --json
    lines: Iterable[str]  # for people
    faults: tuple[str, ...] = ()


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def answer(path: Path, examine: Callable[[AnySystem, Scenario], Finding], *, as_json: bool) -> list[str]:
    """Print what `examine` finds in each scenario of a file, and give back the faults."""
    written = _read(path)
    listed = isinstance(written, list)
    findings, faults = [], []
    for number, each in enumerate(written if listed else [written], 1):
        where = f"{path}, scenario {number}" if listed else str(path)
        if not isinstance(each, dict):
            raise Refusal(f"{where}: a scenario is a JSON object with a system and characters.")
        try:
            scenario = Scenario.model_validate(each)
            finding = examine(scenario.under(system_for(scenario.system)), scenario)
        except ValidationError as error:
            raise Refusal.invalid(error, where) from None
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal.reason}") from None
        findings.append((scenario.title or where, finding))
        faults += [f"{where}: {fault}" for fault in finding.faults]
    if as_json:
        data = [finding.data for _, finding in findings]
        print(json.dumps(data if listed else data[0], indent=2))
    else:
        print("\n\n".join("\n".join((title, *finding.lines)) for title, finding in findings))
    return faults


def _read(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Refusal(f"{path} is too large. A scenario file can be at most {LARGEST_FILE // 10**6} MB.")
    try:
        written = json.loads(content)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"{path} is not JSON. Line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError):
        raise Refusal(f"{path} has a number too long, or brackets too deep, to read.") from None
    if written == []:
        raise Refusal(f"{path} holds no scenarios.")
    return written
