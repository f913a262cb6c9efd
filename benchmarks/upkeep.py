"""Tracing walls, and deleting and importing a campaign: what each stores and sends, and who waits for it."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from django.conf import settings

from benchmarks import running
from benchmarks.figures import Figure
from benchmarks.largest import Neighbour
from benchmarks.seeding import TENFOLD, Seeded, Size, seed
from benchmarks.shell import seconds
from benchmarks.sockets import Json, listen
from encounters.maps.limits import MOST_WALLS
from tabletop.campaigns import lifecycle, sql
from tabletop.campaigns.models import Campaign
from tabletop.storage import database

CLICKS = 20
COMMANDS = 200_000


def _stored() -> int:
    pages, free, size = (
        sql.query(f"PRAGMA {each}", [])[0][0] for each in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


def _on_disk() -> float:
    return sum(path.stat().st_size for path in settings.DATA_DIR.glob(f"{database.NAME}*")) / 1e6


def _wall(table: Seeded, number: int) -> Json:
    x, y = 1.1 + number % 50, 1.1 + number // 50 / 2
    return {"type": "build", "scene": table.tokens[0].scene, "sort": "wall", "line": [x, y, x + 0.7, y + 0.2]}


def tracing(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    bare, crowded, small = seed(Size(walls=1)), seed(Size(walls=MOST_WALLS - 5 * CLICKS)), seed(Size())
    with running.server() as server:
        gm, before = bare.line(server.port, 0), _stored()
        for number in range(1000):
            gm.request(_wall(bare, number))
        yield Figure(
            "traced_mb", "Stored for 1,000 walls traced one by one", (_stored() - before) / 1e6, "MB", 1.5
        )
        gm.close()

        party, neighbour = crowded.party(server.port), Neighbour(small, small.party(server.port))
        party.time(0, _wall(crowded, 2 * CLICKS))  # the seeded row was written with spaces, and now shrinks
        before, received = _stored(), party.lines[0].received
        times = [party.time(0, _wall(crowded, number))[0] for number in range(CLICKS)]
        yield Figure("wall_ms", "One more wall among 20,000", median(times), most=50)
        yield Figure("wall_stored_kb", "Stored for it", (_stored() - before) / CLICKS / 1e3, "kB", 5)
        yield Figure(
            "wall_sent_kb", "Sent to the GM", (party.lines[0].received - received) / CLICKS / 1e3, "kB", 5
        )
        neighbour.start()
        for number in range(CLICKS, 2 * CLICKS):
            party.time(0, _wall(crowded, number))
        yield Figure("wall_wait_ms", "Longest wait at a small table meanwhile", neighbour.stop(), most=50)
        party.close()
        neighbour.party.close()


def _fill_journal(key: str) -> None:
    sql.query(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %s) "
        "INSERT INTO campaigns_event (campaign_id, seq, key, command, ruling, label, seat, backstage, at, result, changes) "
        "SELECT %s, -n, hex(randomblob(16)), 'move_tokens', 1, '', '', '', datetime(), '{}', %s FROM numbers",
        [COMMANDS, key, '[["maps.token","0123456789abcdef",{"x":1.5,"y":2.5},{"x":2.5,"y":3.5}]]'],
    )


def deleting(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    small, before = seed(Size()), _on_disk()
    _fill_journal(key := seed(Size(entries=COMMANDS // 10)).id)
    full = _on_disk()
    with running.server() as server:
        neighbour, start = Neighbour(small, small.party(server.port)), perf_counter()
        neighbour.start()
        lifecycle.delete(key)
        while sql.query(f"SELECT 1 FROM {Campaign._meta.db_table} WHERE id = %s", [key]):
            listen(0.1)
        words = "Longest wait at a small table while a campaign of 200,000 commands is deleted"
        yield Figure("delete_wait_ms", words, neighbour.stop(), most=50)
        yield Figure("delete_s", "Until its last row has gone", perf_counter() - start, "s")
        yield Figure("delete_took_mb", "The disk that it took", full - before, "MB")
        yield Figure("delete_freed_mb", "The disk that came back", full - _on_disk(), "MB")
        neighbour.party.close()


def importing(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    small, large, site = seed(Size()), seed(TENFOLD), ("--data-dir", settings.DATA_DIR)
    with TemporaryDirectory() as scratch, running.server() as server, ThreadPoolExecutor() as beside:
        seconds("export", large.id, file := Path(scratch) / "large.zip", *site)
        neighbour = Neighbour(small, small.party(server.port))
        neighbour.start()
        took = beside.submit(seconds, "import", file, *site)
        while not took.done():
            listen(0.1)
        yield Figure(
            "import_wait_ms", "Longest wait at a small table during an import", neighbour.stop(), most=50
        )
        yield Figure("import_beside_s", "tabletop import, ten times, beside that table", took.result(), "s")
        neighbour.party.close()
