"""The map gets the room, and nothing that is read in play blocks it."""

from playwright.sync_api import expect

from tests.browser.test_each_system import give_the_turn
from tests.support.browsers import PHONE, library, live, log, press


def size(page):
    box = page.get_by_role("application", name="Map").bounding_box()
    return box["width"], box["height"]


def test_panels_open_beside_the_map_and_stay_folded_through_a_reload(crowd):
    gm = crowd.gm()
    press(gm, "Add NPCs", "Sheet")
    gm.locator("#actions .offer").first.click()

    stage = gm.locator("#stage").bounding_box()
    shelf, sheet = library(gm).bounding_box(), gm.get_by_role("complementary", name="Sheet").bounding_box()
    assert shelf["x"] + shelf["width"] <= stage["x"] < stage["x"] + stage["width"] <= sheet["x"]
    expect(log(gm)).to_be_in_viewport()
    expect(gm.locator(":modal")).to_have_count(0)
    expect(gm.get_by_role("button", name="End the fight")).to_be_in_viewport(ratio=1)

    gm.keyboard.press("Escape")
    press(gm, "Close the library", "Close the sheet", "Show the party and turns", "Show the log")
    assert size(live(gm.reload() and gm))[0] == 1440
    gm.keyboard.type("Hello")
    expect(gm.get_by_role("textbox", name="Message")).to_have_value("Hello")


def test_a_phone_opens_on_the_map_and_keeps_half_of_it_beside_a_form(crowd):
    gm, mo = crowd.gm(), crowd.join("Mo", PHONE)
    give_the_turn(gm, "Ada")
    mo.locator("#actions .offer").first.tap()
    expect(mo.get_by_role("button", name="Roll", exact=True)).to_be_visible()

    for width, height in ((360, 640), (640, 360)):
        mo.set_viewport_size({"width": width, "height": height})
        across, down = size(mo)
        assert across * down > 0.4 * width * height
        expect(mo.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=1)
