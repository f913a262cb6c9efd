"""Casting in BIND: spell, target, Roll."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_each_system import give_the_turn
from tests.support.browsers import LAPTOP, PHONE, log


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_spell_is_cast_with_its_odds_beside_it(crowd, device):
    gm = crowd.gm("bind")
    mo = crowd.join("Mo", device, play=False)
    form = mo.get_by_role("dialog")
    mo.get_by_role("button", name="Choose a character").click()
    form.get_by_role("listitem").filter(has_text="Ilwen").get_by_role("button", name="Play").click()
    give_the_turn(gm, "Ilwen")

    mo.locator("#actions").get_by_role("button", name="Cast a spell").click()
    form.get_by_label("Spell", exact=True).select_option("Furious Flame")
    expect(form.locator(".chosen-row")).to_contain_text("3 steps across")
    mo.keyboard.press("Control")  # or a quick tap where the last one was would count as a double one
    form.locator("label:has([name=target])").filter(has_text="Wolf").click()
    expect(form).to_contain_text("Success")
    form.get_by_role("button", name="Roll", exact=True).click()

    expect(log(gm)).to_contain_text("Ilwen casts Furious Flame at Wolf")
