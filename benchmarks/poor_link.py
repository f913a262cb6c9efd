"""Chromium at the far end of a link of 300 ms and 400 kbit/s, with an empty cache."""

from collections.abc import Iterator

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks import running
from benchmarks.browser import cold
from benchmarks.figures import Figure
from benchmarks.largest import largest_table
from benchmarks.seeding import PLAYERS, Seeded, Size, seed
from benchmarks.slow_proxy import slow_proxy
from encounters.state import holder_id
from tabletop.campaigns import commands
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import current
from tests.support.browsers import launch

ROUND_TRIP, BITS_A_SECOND = 0.3, 400_000
GLANCE = 1000  # milliseconds that a person takes before the next tap

# From the next click to the first frame in which there are more of something.
TIMER = """(selector) => {
    const count = () => document.querySelectorAll(selector).length;
    const before = count();
    window.took = new Promise((resolve) => addEventListener("click", ({ timeStamp }) => requestAnimationFrame(function look() {
        if (count() > before) resolve(performance.now() - timeStamp);
        else requestAnimationFrame(look);
    }), { once: true, capture: true }));
}"""


def _until(page: Page, tapped: Locator, selector: str) -> float:
    tapped.hover()
    page.wait_for_timeout(GLANCE)
    page.evaluate(TIMER, selector)
    tapped.click()
    took: float = page.evaluate("window.took")
    return took


def _fight() -> tuple[Seeded, int]:
    """A table at which it is a player's turn, and their seat."""
    table = seed(Size(characters=20, combatants=10, entries=100))
    gm = next(iter(current(table.id).of(Seat).values()))
    while (holder := holder_id(current(table.id))) not in table.characters[:PLAYERS]:
        commands.run(table.id, gm, "act", {"action": "pass", "actor": holder})
    return table, 1 + table.characters.index(holder)


def poor_link(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    tables = {who: _fight() for who in ("player", "GM")}
    with (
        running.server() as server,
        slow_proxy(server.port, ROUND_TRIP, BITS_A_SECOND) as url,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for who, (table, holder) in tables.items():
            with cold(browser, url, table, 1, holder if who == "player" else 0) as (page, _):
                attack = page.locator("#actions .offer[data-opens*=attack]").first
                target, roll = page.locator("#dialog .people label").first, page.locator("#dialog .primary")
                for key, words, tapped, shown, most in (
                    ("form", "the attack form", attack, "#dialog form", 100),
                    ("odds", "its odds", target, "#odds .chance", 450),
                    ("result", "its result", roll, "#log .entry", 450),
                ):
                    took = _until(page, tapped, shown)
                    yield Figure(
                        f"poor_{key}_{who.lower()}_ms", f"On a poor link, {words}: {who}", took, most=most
                    )
        browser.close()


def poor_link_largest(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    table = largest_table()
    with (
        running.server() as server,
        slow_proxy(server.port, ROUND_TRIP, BITS_A_SECOND) as url,
        sync_playwright() as playwright,
    ):
        present = table.line(server.port, 2)  # the table is open already, as it is when friends are waiting
        browser = launch(playwright)
        for who, seat in (("player", 1), ("spectator", -1), ("GM", 0)):
            with cold(browser, url, table, 1, seat) as (page, took):
                words = f"On a poor link, the largest table is live: {who}"
                yield Figure(f"poor_live_{who.lower()}_ms", words, took, most=5000)
                if who == "GM":
                    page.locator(".map-things[aria-busy=false]").wait_for(state="attached", timeout=60_000)
                    whole = page.evaluate("performance.now()")
                    yield Figure("poor_whole_gm_ms", "The same, until its map is whole", whole)
        browser.close()
        present.close()
