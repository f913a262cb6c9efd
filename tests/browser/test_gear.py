from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browsers import PHONE, library, live

FILES = Path(__file__).parents[1] / "rules" / "spreadsheets" / "files"


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).click()


def row(page, name):
    return library(page).get_by_role("row", name=name)


def violations(page):
    return [each["id"] for each in Axe().run(page).response["violations"]]


def test_a_player_watches_the_tables_change_as_the_gm_and_the_admin_edit_them(crowd):
    gm, player = crowd.gm(), crowd.join("Mo", PHONE, play=False)
    for page in (gm, player):
        press(page, "Menu", "Gear, spells and creatures")

    press(gm, "Javelin")
    gm.get_by_label("Damage Bonus").fill("6")
    press(gm, "Save the row")
    expect(row(player, "Javelin Changed")).to_contain_text("9.5")
    expect(row(gm, "Javelin Changed")).to_be_visible()
    assert violations(gm) == []

    gm.get_by_role("link", name="Import").click()
    gm.get_by_label("Or choose a file").set_input_files(FILES / "bind-weapons-mistakes.csv")
    press(gm, "Preview")
    expect(gm.get_by_role("alert")).to_contain_text("Row 3, Attack Bonus")
    gm.get_by_label("Cells").fill("Name\tGewicht\nZweihänder\t3")
    press(gm, "Preview")
    gm.get_by_label("Gewicht").select_option("Weight")
    press(gm, "Preview")
    assert violations(gm) == []
    press(gm, "Import 1 row")
    player.get_by_role("searchbox", name="Search by name").fill("zwei")
    expect(row(player, "Javelin")).to_be_hidden()
    expect(row(player, "Zweihänder Added 0 0 1 3")).to_be_visible()

    gm.get_by_role("link", name="Back to the table").click()
    live(gm).locator("#tracker .person").first.click()
    press(gm, "Give a one-off item")
    gm.get_by_label("Start from").select_option("Zweihänder")
    expect(gm.get_by_role("dialog").get_by_label("Weight")).to_have_value("3")
    gm.get_by_role("textbox", name="Name", exact=True).fill("Grandmother")
    press(gm, "Give it to")
    expect(gm.locator("#sheet")).to_contain_text("Grandmother")

    # The server is shared, so this leaves its shipped rows alone.
    gm.goto("/admin/rules/bindweapons/import/")
    gm.get_by_label("Paste cells").fill("Name,Weight\nZweispitz,1")
    press(gm, "Preview", "Import 1 row")
    gm.get_by_label("Weight of Zweispitz").fill("7")
    press(gm, "Save")
    expect(row(player, "Zweispitz 0 0 1 7")).to_be_visible()
