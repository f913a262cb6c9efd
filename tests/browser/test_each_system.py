"""A scene in each system: by touch at 360 px, and by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from rules.systems import KEYS
from tests.support.browsers import PHONE, answer_questions, log, request, settle


def give_the_turn(gm, name):
    gm.get_by_role("list", name="Turn order").get_by_role("button", name=name).click()
    gm.locator("#sheet").get_by_role("button", name="Give the").click()
    gm.get_by_role("dialog").get_by_role("button", name="Give the").click()


def without_a_map(gm):
    request(gm, type="show_scene")


@pytest.mark.parametrize("system", KEYS)
def test_a_scene(crowd, system):
    gm = crowd.gm(system)
    without_a_map(gm)
    mo = crowd.join("Mo", PHONE)
    hero = mo.locator("#actions [data-sheet]").inner_text().strip()
    rolls = log(gm).locator(".roll")

    # By touch: an attack in three taps.
    give_the_turn(gm, hero)
    expect(mo).to_have_title(re.compile("Your turn"))
    expect(mo.locator("#announcer")).to_contain_text(f"Your turn, {hero}")
    before = rolls.count()
    mo.locator("#actions .offer").first.tap()
    mo.get_by_role("dialog").locator("label:has([name=target])").first.tap()
    mo.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).tap()
    answer_questions(mo, gm)
    expect(rolls).to_have_count(before + 1)
    expect(log(mo).locator(".roll").last.locator(".verdict").first).to_be_visible()
    assert mo.evaluate("document.documentElement.scrollWidth") == 360

    # By keyboard: the same turn again, once it has been undone.
    gm.keyboard.press("Escape")
    gm.keyboard.press("Control+z")
    expect(log(mo).locator(".roll.struck")).to_have_count(1)
    for key in ("Alt+1", "Space", "Enter"):
        mo.keyboard.press(key)
        settle(mo)
    answer_questions(mo, gm)
    expect(rolls).to_have_count(before + 2)

    # Out of the fight, a trait on the sheet rolls itself.
    gm.get_by_role("button", name="End the fight").click()
    settle(gm, mo)  # the action bar moves as the fight ends
    mo.locator("#actions [data-sheet]").tap()
    mo.locator("#sheet .traits button.trait").first.tap()
    expect(mo.get_by_role("dialog").get_by_role("button", name="Roll", exact=True)).to_be_visible()
    mo.get_by_role("button", name="Close", exact=True).tap()

    # A random character is two taps and a third to keep.
    mo.get_by_role("button", name="Menu").tap()
    mo.get_by_role("button", name="New character").tap()
    mo.get_by_role("button", name="Random character").tap()
    mo.get_by_role("textbox", name="Name", exact=True).fill("Quill")
    mo.get_by_role("button", name="Create").tap()
    expect(log(gm)).to_contain_text("Mo plays Quill")
