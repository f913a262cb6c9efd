"""Every feature, on a usual campaign and on one ten times its size."""

from collections import defaultdict
from collections.abc import Iterator
from http.client import HTTPConnection
from statistics import median
from time import perf_counter

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client

from benchmarks import evening, preparing, running
from benchmarks.figures import Figure, markdown, rounded
from benchmarks.seeding import TENFOLD, USUAL, Seeded, Size, seed
from rules.systems import KEYS
from tabletop.campaigns.commands import COMMANDS
from tabletop.campaigns.snapshot import current
from tabletop.live.registry import DIALOGS, QUERIES

Times = dict[str, list[float]]

REPEATS = 3
SEARCH = "search of the log, a word never said"


def _host_cookie() -> str:
    client = Client()
    client.force_login(User.objects.get_or_create(username="host", is_staff=True, is_superuser=True)[0])
    return f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"


def _pages(table: Seeded, port: int) -> Times:
    gm, host, hero = table.cookies[0], _host_cookie(), f"{table.path}characters/{table.characters[0]}/"
    pages = {
        "page table": (table.path, gm),
        "page home": ("/", gm),
        "page invite": (f"/join/{current(table.id).campaign.invite}/", ""),
        "page sign-in": ("/sign-in/", ""),
        "page dice": (f"{table.path}dice/", gm),
        "page printed sheet": (f"{hero}print/", gm),
        "search of the log, a common word": (f"{table.path}log/?words=river", table.cookies[1]),
        SEARCH: (f"{table.path}log/?words=wyvern", table.cookies[1]),
        "search of a table": (f"{table.path}tables/weapons/?search=sword", gm),
        "page table import": (f"{table.path}tables/weapons/import/", gm),
        **{f"page rules of {key}": (f"/rules/{key}/", "") for key in KEYS},
        "page of the manual": ("/manual/maps/", ""),
        "admin index": ("/admin/", host),
        "admin campaigns": ("/admin/campaigns/campaign/", host),
        "admin weapons": ("/admin/rules/bindweapons/", host),
        "admin spells": ("/admin/rules/amarspells/", host),
        "admin new weapon": ("/admin/rules/bindweapons/add/", host),
        "download character": (f"{hero}export/", gm),
        "download table as CSV": (f"{table.path}tables/weapons.csv", gm),
        "download table as XLSX": (f"{table.path}tables/weapons.xlsx", gm),
        "download log": (f"{table.path}log.md", gm),
        "download campaign": (f"{table.path}export/", gm),
    }
    times: Times = defaultdict(list)
    for label, (path, cookie) in pages.items():
        while len(times[label]) < REPEATS and sum(times[label]) < 2000:
            start, connection = perf_counter(), HTTPConnection("127.0.0.1", port)
            connection.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
            response = connection.getresponse()
            response.read()
            connection.close()
            assert response.status == 200, (path, response.status)
            times[label].append((perf_counter() - start) * 1000)
    return times


def _measure(size: Size) -> dict[str, float]:
    # The log and the scenes are the same in every system, so only BIND is given them in full.
    others = (key for key in KEYS if key != "bind")
    tables = [seed(size), *(seed(size._replace(entries=0, scenes=1), key) for key in others)]
    times: Times = defaultdict(list)
    with running.server() as server:
        times |= _pages(tables[0], server.port)
        for table in tables:
            played = evening.Evening(table, table.party(server.port))
            parts = [*evening.IN_EACH_SYSTEM, *preparing.IN_EACH_SYSTEM]
            parts += (*evening.IN_ANY_SYSTEM, *preparing.IN_ANY_SYSTEM) * (table is tables[0])
            for part in parts * REPEATS:
                part(played)
            played.party.close()
            for label, each in played.times.items():
                times[label] += each
    return {label: median(each) for label, each in times.items()}


def _untimed(labels: set[str]) -> list[str]:
    wanted = [f"command {name}" for name, each in COMMANDS.items() if each.who != "site" and name != "act"]
    wanted += [f"dialog {name}" for name in DIALOGS] + [f"query {name}" for name in QUERIES if name != "odds"]
    return [label for label in wanted if label not in labels]


def features(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    usual, tenfold = _measure(USUAL), _measure(TENFOLD)
    labels = sorted(usual.keys() & tenfold.keys())
    rows = [(label, rounded(usual[label]), rounded(tenfold[label])) for label in labels]
    print(markdown(("Feature", "Usual, ms", "Ten times, ms"), rows), end="\n\n")
    print("Not timed:", ", ".join(_untimed(set(labels))) or "nothing", end="\n\n")
    yield Figure("search_ms", "Searching all of 100,000 log entries", tenfold[SEARCH], most=200)
    yield Figure(
        "simulator_first_ms", "The simulator’s first figures", usual["simulator first figures"], most=1000
    )
