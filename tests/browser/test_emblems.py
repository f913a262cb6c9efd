from playwright.sync_api import expect

from tests.browser.test_log_and_requests import assert_accessible


def test_an_emblem_is_chosen_by_keyboard_and_reaches_the_table(crowd):
    gm = crowd.gm("bind")
    row = gm.get_by_role("list", name="Turn order").get_by_role("button", name="Wolf")
    row.click()
    gm.get_by_role("button", name="Change emblem").press("Enter")

    gm.get_by_role("searchbox", name="Search the emblems").fill("dragon")
    expect(gm.get_by_text("2 found. Enter picks Dragon.")).to_be_visible()
    assert_accessible(gm)
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        gm.keyboard.press(key)

    expect(row.locator("img[src$='/spiked-dragon-head.svg']")).to_have_js_property("naturalWidth", 512)
    expect(gm.get_by_role("button", name="Change emblem")).to_be_focused()
