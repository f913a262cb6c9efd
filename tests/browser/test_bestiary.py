import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, PHONE, library, press, violations


@pytest.mark.parametrize("device", [LAPTOP, PHONE])
def test_a_gm_varies_a_creature_prepares_it_and_ties_it_up(crowd, device):
    gm = crowd.gm("game", device=device)
    if device is PHONE:
        press(gm, "Turns")
    press(gm, "Add NPCs")
    dialog, shelf = gm.get_by_role("dialog"), library(gm)
    expect(shelf).to_contain_text("Dragon")
    shelf.get_by_label("Search the library").fill("wol")
    expect(shelf).not_to_contain_text("Dragon")
    shelf.locator("[data-unfolds]").click()
    expect(shelf.get_by_role("region", name="Wolf’s stat block")).to_contain_text("Night Sight")
    assert violations(gm) == []

    press(gm, "Vary")
    dialog.get_by_label("Name", exact=True).fill("Dire Wolf")
    dialog.get_by_label("Strength").fill("5")
    press(gm, "Save the row")
    expect(shelf.get_by_role("listitem")).to_contain_text("Body 15")

    press(gm, "Menu", "Prepared encounters")
    dialog.get_by_label("New encounter").fill("The pack")
    press(gm, "Prepare")
    dialog.get_by_role("button", name="Add NPCs").click()
    shelf.get_by_label("Group").select_option("Beast")
    expect(shelf).not_to_contain_text("Dragon")
    press(gm, "Bring in 2 Dire Wolf", "Done")
    dialog.get_by_label("How many of Dire Wolf").fill("5")
    press(gm, "Launch at the table", "Close the library")

    gm.get_by_role("list", name="Turn order").get_by_role("button", name="Dire Wolf 5").first.click()
    press(gm, "Add an effect")
    dialog.get_by_label("Name", exact=True).fill("Tied")
    dialog.get_by_label("Bonus").fill("-4")
    dialog.get_by_label("Bonus").press("Enter")
    expect(gm.locator("#sheet")).to_contain_text("All rolls: −4")
