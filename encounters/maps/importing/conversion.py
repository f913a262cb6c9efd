"""Runs the worker on a file, so that a huge or hostile picture costs the server neither memory nor time."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from encounters.maps.importing.plan import Plan
from encounters.maps.limits import LARGEST_FILE, MEGABYTE
from rules.engine.refusal import Refusal

PACKAGES = Path(__file__).parents[3]


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"This file is larger than the limit of {LARGEST_FILE // MEGABYTE} MB.")
    if size <= 0:
        raise Refusal("This file is empty.")


def convert(source: Path, folder: Path, progress: Callable[[float], None] = lambda part: None) -> Plan:
    """Read a map and put its tiles in a new folder, which exists afterwards only if there is a picture.

    `progress` may raise to cancel.
    """
    check_size(source.stat().st_size)
    folder.mkdir(parents=True)
    plan = None
    try:
        plan = _run_worker(source, folder, progress)
        return plan
    finally:
        if plan is None or plan.pixels is None:
            shutil.rmtree(folder)


def _run_worker(source: Path, folder: Path, progress: Callable[[float], None]) -> Plan:
    command = [sys.executable, "-m", f"{__package__}.worker", str(source.resolve()), str(folder.resolve())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=PACKAGES) as worker:
        try:
            for line in worker.stdout or ():
                match json.loads(line):
                    case {"progress": part}:
                        progress(part)
                    case {"refusal": reason}:
                        raise Refusal(reason)
                    case {"plan": plan}:
                        return Plan.model_validate(plan)
        finally:
            worker.kill()
    raise Refusal("Reading this map stopped short. It is damaged, or too large for this server’s memory.")
