from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browsers import LAST_IN_LINE, PHONE, log, request

METER = True


def assert_accessible(page, within):
    assert [each["id"] for each in Axe().run(page, context=within).response["violations"]] == []
    assert page.locator(within).evaluate("element => element.scrollWidth <= element.clientWidth")


def test_the_odds_follow_the_form_and_the_table_until_the_gm_closes_them(crowd):
    gm = crowd.gm("ame")
    player = crowd.join("Mo", PHONE)
    player.locator("#actions").get_by_role("button", name="Check").click()
    chances, workings = player.locator("#odds summary"), player.get_by_role("group", name="The odds in full")
    expect(chances).to_contain_text("Clean success")

    chances.click()
    expect(workings.get_by_role("columnheader", name="Keep the Nudge (assumed)")).to_be_visible()
    assert_accessible(player, "#dialog")
    with_career = chances.text_content()
    player.get_by_label("Career applies").uncheck()
    expect(chances).not_to_have_text(with_career)
    expect(workings).to_be_visible()

    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("button", name="Settings and house rules").click()
    gm.get_by_label("Real dice").check()
    expect(player.get_by_label("Real dice: throw")).to_be_visible()
    expect(workings).to_be_visible()
    gm.get_by_label("Show players their odds").uncheck()
    expect(chances).to_have_count(0)
    player.get_by_role("button", name="Roll", exact=True).click()
    expect(log(gm)).to_contain_text("makes a Body check")


def test_the_meter_follows_the_fight_and_leads_to_the_dial(crowd):
    gm = crowd.gm("bind", sample=False, device=PHONE)
    request(gm, type="take_ready_character", name="Ada")
    request(gm, type="bring_in", creature="Goblin", fight=True)
    meter, dialog = gm.get_by_role("button", name="How deadly is this?"), gm.get_by_role("dialog")
    gm.get_by_role("button", name="Turns").click()
    expect(meter).to_contain_text("Party wins", timeout=LAST_IN_LINE)
    before = meter.text_content()

    meter.click()
    dialog.get_by_role("button", name="Make it about 75% winnable").click()
    dialog.get_by_role("spinbutton", name="winnable").fill("20")
    dialog.get_by_role("button", name="Search").click()
    expect(dialog.get_by_role("status")).to_have_text("Finished", timeout=LAST_IN_LINE)
    assert_accessible(gm, "#dialog")
    dialog.get_by_role("button", name="Apply").first.click()

    expect(dialog).to_be_hidden()
    expect(meter).not_to_have_text(before, timeout=LAST_IN_LINE)
    assert_accessible(gm, "#tracker")


def test_the_gm_asks_how_deadly_a_fight_is_and_whether_the_dice_are_fair(crowd):
    gm = crowd.gm("bind", color_scheme="dark")
    dialog = gm.get_by_role("dialog")

    gm.get_by_role("button", name="How deadly is this?").click()
    expect(dialog).to_contain_text("The party wins")
    dialog.get_by_role("button", name="Cancel").click()
    expect(dialog.get_by_role("status")).to_have_text("Cancelled, with the figures so far")
    expect(dialog.get_by_role("img", name="The share of fights of each length")).to_be_visible()
    dialog.get_by_text("Read one fight").click()
    expect(dialog.get_by_role("list", name="One fight")).to_contain_text("attacks")
    assert_accessible(gm, "#dialog")

    dialog.get_by_role("button", name="Run again").click()
    expect(dialog.get_by_role("status")).to_have_text("Fighting…")
    gm.keyboard.press("Escape")

    gm.get_by_role("button", name="Dice tray").click()
    dialog.get_by_role("button", name="d6", exact=True).click()
    expect(dialog).to_contain_text("Average 3.5")
    dialog.get_by_label("Dice to roll").fill("1000d10000")
    expect(dialog).to_contain_text("too many outcomes")
    dialog.get_by_label("Dice to roll").fill("60d6")
    expect(dialog.get_by_role("img", name="The chance of each total of 60d6")).to_be_visible()
    dialog.get_by_role("button", name="Roll", exact=True).click()
    expect(log(gm)).to_contain_text("60d6")
    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("button", name="Help and shortcuts").click()
    with gm.expect_popup() as opened:
        gm.get_by_role("link", name="Are the dice fair?").click()
    expect(opened.value.get_by_role("img", name="How often each face of a d6 fell")).to_be_visible()
    assert_accessible(opened.value, "html")
