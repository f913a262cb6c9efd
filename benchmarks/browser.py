"""What a player's Chromium downloads, how soon the table is usable, and how smoothly the map moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import running
from benchmarks.figures import Figure
from benchmarks.seeding import Seeded, Size, seated, seed
from rules.systems import system_for
from tabletop.table.new_campaigns import start_campaign
from tests.support.browsers import LAPTOP, launch

# Usable: the socket is live, every token is there, and the frame that shows them has been painted.
WATCH = """window.usable = new Promise((resolve) => requestAnimationFrame(function look() {
    const live = document.getElementById("connection")?.textContent === "Live";
    if (live && document.querySelector(".map-things").childElementCount >= TOKENS) setTimeout(() => resolve(performance.now()));
    else requestAnimationFrame(look);
}));"""

DOWNLOADS = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .filter((each) => !/\\.(jpg|webp)|\\/emblems\\//.test(each.name)).map((each) => each.transferSize)"""

# One input event a frame, sent from within the page so that the driver's own round trips are not timed.
GESTURE = """async (zooming) => {
    const view = document.querySelector(".map-view");
    const box = view.querySelector(".map-things button").getBoundingClientRect();
    const at = (frame) => ({clientX: box.x + box.width / 2 + 150 * Math.sin(frame / 20), clientY: box.y + box.height / 2, bubbles: true, pointerId: 1});
    const times = [];
    if (!zooming) view.dispatchEvent(new PointerEvent("pointerdown", at(0)));
    for (let frame = 0; frame < 180; frame++) {
        times.push(await new Promise(requestAnimationFrame));
        const deltaY = frame % 90 < 45 ? -3 : 3;
        view.dispatchEvent(zooming ? new WheelEvent("wheel", {...at(0), deltaY, ctrlKey: true}) : new PointerEvent("pointermove", at(frame)));
    }
    if (!zooming) view.dispatchEvent(new PointerEvent("pointercancel", at(0)));
    return times;
}"""


@contextmanager
def cold(
    browser: Browser, url: str, table: Seeded, tokens: int, seat: int = 1
) -> Iterator[tuple[Page, float]]:
    """The table in a browser with an empty cache, and the milliseconds until it was usable."""
    context = browser.new_context(**LAPTOP)
    name, value = table.cookies[seat].split("=")
    context.add_cookies([{"name": name, "value": value, "url": url}])
    context.add_init_script(WATCH.replace("TOKENS", str(tokens)))
    page = context.new_page()
    # A new context's processes are still starting, as a user's would not be.
    for _ in range(10):
        if psutil.cpu_percent(0.2) < 10:
            break
    page.goto(url + table.path)
    yield page, page.evaluate("window.usable")
    context.close()


def opening(quick: bool) -> Iterator[Figure]:
    sample = seated(start_campaign("Sample", system_for("bind"), None, sample=True).campaign_id)
    tables = {
        (tokens, most): seed(Size(tokens=tokens, entries=100))
        for tokens, most in ((20, 300), (200, 400), (2000, 1000))
    }
    with running.server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        with cold(browser, server.url, sample, 1, seat=0) as (page, _):
            page.wait_for_load_state("networkidle")
            sizes = page.evaluate(DOWNLOADS)
        yield Figure("cold_kb", "A cold table, pictures aside", sum(sizes) / 1000, "kB", 100)
        yield Figure("cold_requests", "The same, in requests", len(sizes), "", 15)
        for (tokens, most), table in tables.items():
            times = []
            for _ in range(1 if quick else 7):
                with cold(browser, server.url, table, tokens) as (_, took):
                    times.append(took)
            measure = f"Navigation to a usable table, cold, with {tokens:,} tokens"
            yield Figure(f"open_{tokens}_ms", measure, median(times), most=most)
        for gesture in () if quick else ("dragging", "zooming"):
            with cold(browser, server.url, tables[200, 400], 200) as (page, _):
                frames = page.evaluate(GESTURE, gesture == "zooming")
            rate = round(1000 * len(frames[1:]) / (frames[-1] - frames[0]))
            yield Figure(
                f"{gesture}_fps", f"{gesture.title()} with 200 tokens", rate, "frames a second", least=60
            )
        browser.close()
