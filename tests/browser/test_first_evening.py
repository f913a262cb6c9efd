"""How quickly a newcomer gets playing, and that every page is fit for anyone to use."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, PASSWORD, PHONE, Crowd, live, log, say, settle


def test_a_gm_and_a_player_see_each_others_roll_within_eight_clicks(browser, start_server):
    crowd, clicks = Crowd(browser, start_server()), []

    def click(page, name):
        clicks.append(name)
        page.get_by_role("button", name=name, exact=True).click()

    gm = crowd.page(crowd.server.links["host"])
    expect(gm.get_by_label("Username")).to_be_focused()
    gm.keyboard.type("Gwen")
    gm.keyboard.press("Tab")
    gm.keyboard.type(PASSWORD)
    click(gm, "Continue")
    click(gm, "Start from the sample")
    click(live(gm), "Invite")
    click(gm, "Copy")
    expect(gm.get_by_text("works only on this computer")).to_be_visible()
    mo = crowd.page(gm.get_by_label("Invite link").input_value(), PHONE)
    gm.keyboard.press("Escape")
    expect(mo.get_by_role("textbox", name="Your name")).to_be_focused()
    mo.keyboard.type("Mo")
    click(mo, "Join")
    for page, words in ((gm, "the GM’s"), (live(mo), "the player’s")):
        clicks.append("Message")
        say(page, f"/r 2d6 # {words}")

    expect(log(mo)).to_contain_text("the GM’s")
    expect(log(gm)).to_contain_text("the player’s")
    assert len(clicks) <= 8
    assert crowd.errors == []
    crowd.close()


def test_a_spectator_sees_what_the_party_sees_and_can_do_nothing(crowd):
    gm = crowd.gm()
    gm.get_by_role("button", name="Invite", exact=True).click()
    gm.get_by_role("dialog").get_by_text("Spectators").click()
    gm.get_by_role("button", name="Make a spectator link").click()
    television = live(crowd.page(gm.get_by_label("Spectator link").input_value()))
    gm.keyboard.press("Escape")

    say(gm, "/gr d20 # unseen")
    say(gm, "/r d20 # in the open")

    expect(log(television)).to_contain_text("in the open")
    assert not any(secret in television.content() for secret in ("Lurker", "# unseen", ">unseen<"))
    expect(television.get_by_role("textbox")).to_have_count(0)


def faults(page, where):
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # Behind a modal dialog the page is inert, and has been checked already.
    found = page.evaluate("""async () => {
        const scope = document.querySelector("dialog:modal") ?? document;
        return (await axe.run(scope, {resultTypes: ["violations"]})).violations;
    }""")
    listed = [f"{where}: {each['id']} at {each['nodes'][0]['target']}" for each in found]
    wide = "[document.documentElement, ...document.querySelectorAll('dialog, #sheet, #log, #tracker')]"
    if page.evaluate(f"{wide}.some(each => each.scrollWidth > each.clientWidth + 1)"):
        listed.append(f"{where}: scrolls sideways")
    return listed


@pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", LAPTOP)], ids=["light phone", "dark laptop"]
)
def test_no_page_has_an_accessibility_fault_or_scrolls_sideways(crowd, theme, device):
    look = {"color_scheme": theme, "reduced_motion": "reduce"}
    gm = crowd.gm(device=device, **look)
    found = []
    for path in ("/", "/sign-in/", "/rules/amar/", crowd.invite):
        found += faults(crowd.page(path, device, **look), path)
    found += faults(crowd.host(device, **look), "home")
    say(gm, "/gr 4d6k3")
    gm.locator("#actions [data-sheet]").click()
    gm.locator("#actions .offer").first.click()
    gm.get_by_role("dialog").get_by_role("radio").first.check()
    found += faults(gm, "the table, a sheet and an attack")
    gm.keyboard.press("Escape")
    gm.get_by_role("button", name="Edit", exact=True).click()
    expect(gm.get_by_role("heading", name="Edit the sheet")).to_be_visible()
    found += faults(gm, "the builder")
    gm.keyboard.press("Escape")

    gm.get_by_role("button", name="Menu").click()
    entries = gm.get_by_role("dialog").locator("button[data-opens]")
    expect(entries.first).to_be_visible()
    found += faults(gm, "the menu")
    for index, name in enumerate(entries.all_inner_texts()):
        entries.nth(index).click()
        settle(gm)
        found += faults(gm, name)
        gm.keyboard.press("Escape")
        gm.get_by_role("button", name="Menu").click()

    assert found == []


def test_a_half_built_character_outlasts_a_reload_until_it_is_made(crowd):
    crowd.gm(sample=False)
    mo = crowd.join("Mo", PHONE, play=False)

    def build():
        mo.get_by_role("button", name="Choose a character").click()
        mo.get_by_role("button", name="Build one").click()

    build()
    mo.get_by_role("textbox", name="Name").fill("Tam")
    mo.get_by_role("spinbutton", name="Strength").fill("2")
    expect(mo.locator(".budget")).to_contain_text("20")
    live(mo.reload() and mo)
    build()

    expect(mo.get_by_role("spinbutton", name="Strength")).to_have_value("2")
    mo.get_by_role("button", name="Create").click()
    expect(log(mo)).to_contain_text("Mo plays Tam")
    assert "Tam" not in mo.evaluate("JSON.stringify(sessionStorage)")


def test_a_phone_on_another_tab_sees_who_rolled_and_that_someone_spoke(crowd):
    gm, mo = crowd.gm(sample=False), crowd.join("Mo", PHONE, play=False)
    mo.get_by_role("button", name="Table", exact=True).click()

    say(gm, "/r 2d1 + 3 >= 5")
    expect(mo.locator("#last-roll")).to_have_text("Gwen · 2d1 + 3 >= 5 [1] [1] = 5 · Pass")
    say(gm, "Anyone there?")
    mo.get_by_role("button", name="new entries").click()

    expect(mo.get_by_role("button", name="Log", exact=True)).to_be_visible()
