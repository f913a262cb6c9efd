from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, PHONE, library, settle

FILES = Path(__file__).parent.parent / "characters" / "files" / "npcs"


def from_the_library(gm, button):
    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("button", name="NPC library").click()
    expect(library(gm).get_by_role("button", name=button)).to_be_in_viewport(ratio=1)
    library(gm).get_by_role("button", name=button).click()
    expect(gm.get_by_role("dialog").get_by_role("heading", name=button)).to_be_visible()
    assert Axe().run(gm).response["violations"] == []


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_npcs_are_uploaded_pasted_and_rolled(crowd, device):
    gm = crowd.gm("amar", sample=False, device=device)

    from_the_library(gm, "Import")
    gm.get_by_label("NPC or encounter files").set_input_files(
        [FILES / "wizard.npc", FILES / "old_encounter.npc"]
    )
    expect(gm.locator(".sheet").get_by_role("heading", name="Sølvi Tarn")).to_be_visible()

    from_the_library(gm, "Import")
    gm.get_by_label("Or paste the text").fill((FILES / "new_encounter.npc").read_text("utf-8"))
    gm.get_by_role("dialog").get_by_role("button", name="Import", exact=True).click()
    expect(gm.locator(".sheet").get_by_role("heading", name="Ragna Moss")).to_be_visible()

    from_the_library(gm, "Random encounter")
    gm.get_by_role("dialog").get_by_text("Night").click()
    offers = gm.get_by_role("dialog").get_by_role("button", name="Start a fight")
    for rolls in range(1, 60):
        settle(gm)
        gm.keyboard.press("Control")  # or the next click would be half of a double one
        gm.get_by_role("button", name="Woods").click()
        expect(gm.locator("#log").get_by_text("Encounter: woods, by night")).to_have_count(rolls)
        if "×" in gm.locator("#log").text_content():
            break
    offers.first.click()
    expect(gm.locator("#log")).to_contain_text("A fight begins")
