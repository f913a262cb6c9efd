"""A large journal: importing it, opening a chapter and searching, and how long another table waits meanwhile."""

import random
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.request import Request, urlopen

from django.conf import settings

from benchmarks import running
from benchmarks.figures import Figure
from benchmarks.seeding import Seeded, Size, seed
from benchmarks.shell import seconds
from benchmarks.sockets import Line
from tabletop.campaigns.snapshot import current
from tabletop.journal.models import Handout
from tests.support.pages import ROOM, chapter

PAGES = 500
CHAPTERS = 5


def _write_vault(folder: Path) -> None:
    """Pages of 300 to 20,000 characters, with accents, links and monsters, and some chapters."""
    rng = random.Random(0)
    for number in range(PAGES):
        rooms = (ROOM.format(f"{number}.{each}") for each in range(min(int(rng.expovariate(0.1)) + 1, 48)))
        links = f"The Späher’s notes lead to [[Page {rng.randrange(PAGES)}]], past 3 [[Goblins]]. Wits + Vigilance, TN 7.\n\n"
        path = folder / f"Part {number % 20}" / f"Page {number}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(
            f"---\naliases: [Place {number}]\n---\n{links}{chapter() if number < CHAPTERS else ''.join(rooms)}"
        )


def _fetch(port: int, table: Seeded, path: str) -> float:
    start, headers = perf_counter(), {"Cookie": table.cookies[0], "Accept-Encoding": "gzip"}
    with urlopen(Request(f"http://127.0.0.1:{port}{table.path}{path}", headers=headers)) as response:
        response.read()
    return (perf_counter() - start) * 1000


def _watched(other: Line, waits: list[float], work: Callable[[], float]) -> float:
    """Another table talks all the while."""
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(work)
        while not done.done():
            start = perf_counter()
            other.request({"type": "say", "text": "Still here"})
            waits.append((perf_counter() - start) * 1000)
        return done.result()


def journal(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    table, small = seed(Size(characters=950)), seed(Size())
    with TemporaryDirectory() as scratch:
        _write_vault(Path(scratch))
        yield Figure(
            "pages_report_s",
            "tabletop import-pages, 500 pages: the report",
            seconds("import-pages", scratch),
            "s",
        )
        took = seconds("import-pages", scratch, "--campaign", table.id, "--data-dir", settings.DATA_DIR)
        yield Figure("pages_import_s", "The same, into a campaign", took, "s")
    long = [key for key, each in current(table.id).of(Handout).items() if len(each.text) > 300_000]
    with running.server() as server:
        gm, other, waits = table.line(server.port, 0), small.line(server.port, 0), list[float]()
        fetch = partial(_fetch, server.port, table)

        def timed(*paths: str) -> float:
            return median(_watched(other, waits, partial(fetch, each)) for each in paths)

        def frame(**fields: str) -> float:
            start = perf_counter()
            gm.request({"type": "open", "in": "journal", **fields})
            return (perf_counter() - start) * 1000

        fetch("")
        yield Figure("pages_index_ms", "Listing them, the first time", frame(name="handouts"))
        frames = median(frame(name="handout", handout=each) for each in long)
        texts = [f"pages/{each}/text/" for each in long]
        first = frames + timed(*(f"{each}?start=Room+400" for each in texts))
        yield Figure(
            "chapter_first_ms", "Opening a 300,000-character page at a heading, never seen", first, most=200
        )
        yield Figure("chapter_cold_ms", "The rest of it, that once", timed(*texts))
        yield Figure("chapter_ms", "Opening all of it after that", frames + timed(*texts), most=200)
        yield Figure(
            "pages_search_first_ms", "Searching 500 pages, the first time", timed("pages/?search=ledge")
        )
        words = ("ledge", "wyvern", "spaher+notes", "key+to+room+77.3", "e")
        searches = [timed(*[f"pages/?search={each}"] * 3) for each in words]
        yield Figure(
            "pages_search_ms", "The same after that, slowest of five searches", max(searches), most=50
        )

        def find(words: str) -> float:
            start = perf_counter()
            gm.request({"type": "ask", "name": "find", "words": words, "actor": table.characters[0]})
            return (perf_counter() - start) * 1000

        yield Figure(
            "find_first_ms", "The search box among them and 950 characters, the first time", find("")
        )
        finds = [median(find(each) for _ in range(5)) for each in ("p", "room", "page 49", "sword", "wyvern")]
        yield Figure("find_ms", "The same after that, slowest of five searches", max(finds), most=20)
        yield Figure("pages_wait_ms", "Longest wait at another table meanwhile", max(waits), most=50)
        yield Figure("pages_export_ms", "Exporting them", fetch("pages/export/"))
        gm.close()
        other.close()
