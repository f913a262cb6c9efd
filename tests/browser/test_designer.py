import re

from playwright.sync_api import expect

from tests.support.browsers import PHONE, press, settle, violations


def fill(within, boxes):
    for label, text in boxes.items():
        within.get_by_label(label, exact=True).fill(text)


def test_a_gm_designs_a_pool_game_on_a_phone_and_fights_with_it(crowd):
    gm = crowd.gm("freeform", sample=False, device=PHONE)
    dialog = gm.get_by_role("dialog")
    names, dice = dialog.get_by_label("New fields"), dialog.get_by_label("Dice", exact=True)
    press(gm, "Design the sheet", "Start again", "An empty sheet No fields and no rolls")
    for labels, section, kind, start in (
        ("Grit, Grace, Guile", "Attributes", "Number", {"Starts as": "2"}),
        ("Health", "Condition", "Bar", {"Maximum": "@grit + 3"}),
    ):
        expect(names).to_be_focused()
        names.fill(labels)
        fill(dialog, {"Section": section})
        dialog.get_by_label("Kind").select_option(label=kind)
        dialog.get_by_role("textbox", name=next(iter(start))).fill(*start.values())
        press(gm, "Add")
        expect(names).to_have_value("")
        settle(gm)

    press(gm, "Rolls")
    fill(dialog, {"Name": "Attack", "Dice": "(@grti"})
    press(gm, "@modifier")
    gm.keyboard.type(")d6cs>=5")
    fill(dialog, {"Result 1: name": "Hit", "Result 1: reached at": "0", "Result 2: name": "Miss"})
    fill(dialog, {"Result 1: amount": "@result + 1"})
    dialog.get_by_label("Changes a bar").select_option(label="Take off the target’s")
    press(gm, "Add the roll")
    expect(dialog.locator(".fault")).to_contain_text("Did you mean @grit")
    expect(dice).to_have_value("(@grti + @modifier)d6cs>=5")
    assert violations(gm) == []
    dice.fill("(@grit + @modifier)d6cs>=5")
    press(gm, "Add the roll")
    expect(dialog.get_by_role("button", name="Edit Attack")).to_be_visible()

    press(gm, "Close", "Party", "Add NPCs")
    gm.get_by_role("button", name="Bring in 2").first.click()
    press(gm, "Close the library", "Attack", "Roll", "Apply it")
    expect(gm.locator("#log")).to_contain_text("Hit")
    expect(gm.locator("#log")).to_contain_text("Health")


def test_an_unsaved_form_keeps_its_typing_until_it_is_cancelled(crowd):
    gm = crowd.gm("freeform", sample=False)
    dialog = gm.get_by_role("dialog")
    dice, push = dialog.get_by_label("Dice", exact=True), dialog.get_by_label("Can be pushed")
    attack = dialog.get_by_role("button", name=re.compile(r"^Edit Attack (?!2)"))

    def open_rolls():
        gm.get_by_role("button", name="Design the sheet").first.click()
        press(gm, "Rolls")

    open_rolls()
    attack.click()
    saved = dice.input_value()
    dice.fill("3d6")
    push.check()

    def another_row():
        dialog.get_by_role("button", name="Edit Shoot").click()

    def escape():
        gm.keyboard.press("Escape")
        open_rolls()

    for leave in (lambda: press(gm, "Settings", "Rolls"), another_row, lambda: press(gm, "Copy"), escape):
        leave()
        expect(attack).to_have_accessible_name(re.compile("Not saved"))
        attack.click()
        expect(dice).to_have_value("3d6")
        expect(push).to_be_checked()

    press(gm, "Cancel")
    attack.click()
    expect(dice).to_have_value(saved)
