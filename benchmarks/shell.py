"""Each `tabletop` subcommand from a shell, start-up included, and the rules' own arithmetic."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from django.conf import settings
from django.contrib.auth.models import User
from PIL import Image

from benchmarks import rules
from benchmarks.figures import Figure
from benchmarks.seeding import TENFOLD, USUAL, seed
from tests.support.server import Server

SCENARIO = {
    "system": "bind",
    "characters": [
        {"name": "Ada", "player": True, "sheet": {"skills": {"Combat": 1}, "weapon": "Longsword"}},
        {"name": "Brigand", "sheet": {"weapon": "Shortsword", "armour": "Leather"}},
    ],
}
ATTACK = {"actor": "Ada", "action": "attack", "target": "Brigand"}


def seconds(*words: str | Path) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, "-m", "tabletop", *words], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def _start_up(data_dir: Path) -> float:
    start = perf_counter()
    server = Server(data_dir)
    took = perf_counter() - start
    server.stop()
    return took


def subcommands(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    usual, tenfold = seed(USUAL).id, seed(TENFOLD).id
    User.objects.get_or_create(username="host")
    with TemporaryDirectory() as scratch:
        here = Path(scratch)
        site, other = ("--data-dir", settings.DATA_DIR), ("--data-dir", here / "site")
        (here / "odds.json").write_text(json.dumps(SCENARIO | {"steps": [ATTACK]}))
        (here / "replay.json").write_text(json.dumps(SCENARIO | {"steps": [ATTACK | {"dice": [4, 5, 2]}]}))
        rows = (f"Blade {number},1,2,2,1\n" for number in range(5000))
        (here / "rows.csv").write_text("Name,Attack Bonus,Damage Bonus,AP Cost,Weight\n" + "".join(rows))
        Image.effect_noise((400, 300), 60).resize((4000, 3000)).save(here / "map.jpg")
        yield Figure("first_start_s", "tabletop serve, the first time", _start_up(here / "site"), "s")
        yield Figure("start_s", "tabletop serve, after that", _start_up(here / "site"), "s")
        runs = {
            "roll": ("roll", "4d6kh3"),
            "odds of dice": ("odds", "4d6kh3"),
            "odds of an attack": ("odds", here / "odds.json"),
            "replay": ("replay", here / "replay.json"),
            "simulate": ("simulate", here / "odds.json"),
            "login-link": ("login-link", "host", *site),
            "import-map, 12 megapixels": ("import-map", here / "map.jpg", "--campaign", usual, *site),
            "export, usual": ("export", usual, here / "usual.zip", *site),
            "export, ten times": ("export", tenfold, here / "tenfold.zip", *site),
            "import, usual": ("import", here / "usual.zip", *other),
            "import, ten times": ("import", here / "tenfold.zip", *other),
            "backup of those two": ("backup", here / "backup.zip", *other),
            "restore": ("restore", here / "backup.zip", "--data-dir", here / "restored"),
            "tables export": ("tables", "export", "bind", "weapons", *other),
        }
        for label, words in runs.items():
            yield Figure(
                f"tabletop {label}",
                f"tabletop {label}",
                seconds(*words),
                "s",
                4 if label == "import, ten times" else None,
            )
        took = seconds("tables", "import", "bind", "weapons", here / "rows.csv", *other)
        yield Figure("table_import_s", "tabletop tables import, 5,000 rows", took, "s", 5)


def arithmetic(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    measured = rules.measure()
    odds = [action for system in measured["odds"].values() for action in system.values()]
    slowest = max(action["median_ms"] for action in odds)
    yield Figure("odds_p50_ms", "Odds of the slowest action, p50", slowest, most=20)
    yield Figure("odds_worst_ms", "Odds, the worst case", max(each["worst_ms"] for each in odds), most=100)
    took = max(system["total_s"] for system in measured["simulator"].values())
    yield Figure("simulator_s", "2,000 fights of four against six, slowest system", took, "s", 5)
