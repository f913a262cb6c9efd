"""People at the real server, each in a Chromium context of their own."""

import secrets
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PASSWORD = "correct horse battery"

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


def settle(*pages):
    """Wait until these pages have had everything that the server has done so far."""
    ping = """async () => {
        const socket = await import(document.querySelector("link[href$='socket.js']").href);
        await socket.fetchReply({type: "ping"});
    }"""
    for page in pages:
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
    for page in pages:
        page.evaluate(ping)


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


class Crowd:
    """Opens pages, and collects their console errors in `errors`."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def page(self, path, device=LAPTOP, **options):
        context = self.browser.new_context(base_url=self.server.url, **device, **options)
        context.set_default_timeout(15_000)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    def host(self, device=LAPTOP, **options):
        """The host, signed in, on the home page. The account is made on first use."""
        if signed_in := getattr(self.server, "host_state", None):
            return self.page("/", device, storage_state=signed_in, **options)
        page = self.page(self.server.links["host"], device, **options)
        page.get_by_label("Username").fill("Gwen")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Continue").click()
        expect(page.get_by_role("heading", name="Start a campaign")).to_be_visible()
        self.server.host_state = page.context.storage_state()
        return page

    def gm(self, system="bind", *, sample=True, device=LAPTOP, **options):
        """The GM of a new campaign, at its table. Players then `join` that one."""
        page = self.host(device, **options)
        page.locator(f"[name=system][value={system}]").check()
        page.get_by_role("button", name="Start from the sample" if sample else "Start empty").click()
        live(page).get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Invite players").click()
        self.invite = page.get_by_label("Invite link").input_value()
        page.keyboard.press("Escape")
        return page

    def join(self, name=None, device=LAPTOP, *, play=True, **options):
        """A player, who takes the first free character unless told not to."""
        page = self.page(self.invite, device, **options)
        page.get_by_role("textbox", name="Your name").fill(name or secrets.token_hex(3))
        page.get_by_role("button", name="Join").click()
        live(page)
        if play:
            page.get_by_role("button", name="Choose a character").click()
            page.get_by_role("dialog").get_by_role("button", name="Play").first.click()
            expect(page.get_by_role("dialog")).to_be_hidden()
        return page

    def close(self):
        for context in self.contexts:
            context.close()
