"""People at the real server, each in a Chromium context of their own."""

import re
import secrets
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.server import HIDDEN

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PASSWORD = "correct horse battery"
LAST_IN_LINE = 90_000  # ms. Estimates get only the processor time that the other tests leave

expect.set_options(timeout=15_000)


def launch(playwright, *preferred):
    names = (*preferred, "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    # With none on PATH this is Playwright's own download, and fails if that is missing too.
    return playwright.chromium.launch(
        executable_path=found, args=["--disable-background-networking", "--disable-quic"]
    )


def live(page):
    expect(page.get_by_role("status", name="Connection")).to_have_text("Live")
    return page


def to_the_log(page):
    """A small screen opens on the map, where there is one."""
    if (tab := page.locator(".tabs [data-tab=log][aria-pressed=false]")).is_visible():
        tab.click()
    return page


def say(page, text):
    box = to_the_log(page).get_by_role("textbox", name="Message")
    box.fill(text)
    box.press("Enter")


def search(page, words):
    """Does the best thing that the search box finds."""
    page.keyboard.press("Control+k")
    page.keyboard.type(words)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Search everything")).to_be_hidden()


def log(page):
    return page.get_by_role("log", name="Table log")


def journal(page):
    return page.get_by_role("complementary", name="Journal")


def library(page):
    return page.get_by_role("complementary", name="Library")


def open_journal(page):
    page.get_by_role("button", name="Journal", exact=True).first.click()
    expect(journal(page).get_by_role("heading", level=2)).to_be_visible()


def press(page, *names):
    for name in names:
        page.keyboard.press(
            "Control"
        )  # or a quick press where the last one was would count as a double click
        page.get_by_role("button", name=name, exact=True).click()


def violations(page):
    found = Axe().run(page).response["violations"]
    return [
        f"{each['id']} at {node['target']}: {node['failureSummary']}"
        for each in found
        for node in each["nodes"]
    ]


def request(page, **message):
    """Send a message on this page's socket, and return its result."""
    return page.evaluate(
        """async (message) => {
            const socket = await import(document.querySelector("link[href$='socket.js']").href);
            return socket.fetchReply(message);
        }""",
        message,
    )


def settle(*pages):
    """Wait until these pages have had everything that the server has done so far."""
    for page in pages:
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
    for page in pages:
        request(page, type="ping")


def answer_questions(*pages):
    """Each person gives the first answer to whatever is theirs to answer."""
    for _ in range(100):
        settle(*pages)
        asked = [page for page in pages if page.locator(".question .primary").count()]
        if not asked:
            return
        # Whatever takes this button's place may be tapped next, sooner than a person could, like a double tap.
        asked[0].locator(".question .primary").first.press("Enter")


def take_turn(page, everyone):
    """An attack in three taps, or a pass for someone who cannot attack."""
    attacks = page.locator("#actions .offer[data-opens*=attack], #actions .offer[data-opens*=punch]")
    if attacks.count():
        attacks.first.click()
        page.get_by_role("dialog").get_by_role("radio").first.check()
        page.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).click()
        expect(page.get_by_role("dialog")).to_be_hidden()
    else:
        page.locator("#actions").get_by_role("button", name="Pass").click()
    answer_questions(*everyone)


def sit_down(page, source, action, **form):
    """Post the form that is at `source`, and open the table that it leads to."""
    hidden = dict(re.findall(HIDDEN, page.request.get(source).text()))
    page.goto(page.request.post(action, form=hidden | form, max_redirects=0).headers["location"])
    live(page)


class Crowd:
    """Opens pages, and collects their console errors in `errors`.

    `gm` and `join` post their forms without drawing them. `test_first_evening.py` goes in by clicks.
    """

    def __init__(self, browser, server, script="", **options):
        self.browser, self.server, self.script, self.options = browser, server, script, options
        self.contexts, self.errors = [], []

    def _blank(self, device, options):
        context = self.browser.new_context(base_url=self.server.url, **device, **self.options | options)
        context.set_default_timeout(15_000)
        if self.script:
            context.add_init_script(self.script)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def _host_state(self):
        """The account is made on first use."""
        if not hasattr(self.server, "host_state"):
            page = self.page(self.server.links["host"])
            page.get_by_label("Username").fill("Gwen")
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Continue").click()
            expect(page.get_by_role("heading", name="Start a campaign")).to_be_visible()
            self.server.host_state = page.context.storage_state()
            page.close()
        return {"storage_state": self.server.host_state}

    def page(self, path, device=LAPTOP, **options):
        page = self._blank(device, options)
        page.goto(path)
        return page

    def host(self, device=LAPTOP, **options):
        """The host, signed in, on the home page."""
        return self.page("/", device, **self._host_state(), **options)

    def gm(self, system="bind", *, sample=True, device=LAPTOP, **options):
        """The GM of a new campaign, at its table. Players then `join` that one."""
        page = self._blank(device, self._host_state() | options)
        sit_down(page, "/", "/new/", system=system, sample="on" * sample)
        self.invite = re.search(r'http[^"]+/join/[^"]+', request(page, type="open", name="invite"))[0]
        request(page, type="open")
        return page

    def join(self, name=None, device=LAPTOP, *, play=True, **options):
        """A player, who takes the first free character unless told not to."""
        page = self._blank(device, options)
        sit_down(page, self.invite, self.invite, name=name or secrets.token_hex(3))
        if play:
            page.get_by_role("button", name="Choose a character").click()
            page.get_by_role("dialog").get_by_role("button", name="Play").first.click()
            expect(page.get_by_role("dialog")).to_be_hidden()
        return page

    def close(self):
        for context in self.contexts:
            context.close()
