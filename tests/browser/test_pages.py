"""Nothing that is typed or pasted into a handout or a random table is lost."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_log_and_requests import assert_accessible, press
from tests.support.browsers import PHONE, journal, live, log, open_journal, settle
from tests.support.pages import chapter


@pytest.fixture
def gm(crowd):
    return crowd.gm("ame", sample=False)


def box(page):
    return page.get_by_label("Text", exact=True)


def paste(field, text):
    field.click()
    field.evaluate(
        "(field, text) => { field.setRangeText(text.slice(0, -1), 0, field.value.length, 'end') }", text
    )
    field.press(text[-1])  # which a `maxlength` would swallow


def begin(page, title):
    open_journal(page)
    page.get_by_label("Title").fill(title)
    press(page, "Write")
    expect(box(page)).to_be_editable()


def shared_with_mo(crowd, gm):
    """Mo has the GM's handout open in the editor."""
    mo = crowd.join("Mo", PHONE, play=False)
    begin(gm, "Kit")
    box(gm).fill("Rope\nLamp %%cursed%%")
    press(gm, "Save")
    gm.get_by_text("Share, move or delete").click()
    gm.get_by_role("group", name="Can write").get_by_label("Mo").check()
    press(gm, "Save sharing")
    open_journal(mo)
    press(mo, "Kit From the GM", "Edit")
    expect(box(mo)).to_have_value("Rope\nLamp ")
    return mo


def test_a_chapter_is_saved_whole_and_a_longer_text_is_kept_with_the_reason(gm):
    begin(gm, "The mine")
    paste(box(gm), "word\n" * 80_000 + "x")
    expect(journal(gm)).to_contain_text("400,001 characters, and it can be at most 400,000")
    press(gm, "Save")
    assert len(box(gm).input_value()) == 400_001

    paste(box(gm), chapter() + "\nThe end.")
    press(gm, "Save")

    expect(gm.locator(".handout > :last-child")).to_have_text("The end.")
    expect(gm.get_by_role("button", name="Edit", exact=True)).to_be_in_viewport()


def test_another_writers_save_leaves_the_caret_and_is_not_undone(crowd, gm):
    mo = shared_with_mo(crowd, gm)
    box(mo).click()
    box(mo).evaluate("box => box.setSelectionRange(4, 4)")

    press(gm, "Edit")
    gm.get_by_label("Title").fill("Gear")
    box(gm).fill("Packed:\nRope\nLamp %%cursed%%")
    gm.get_by_label("Title").press("Enter")
    expect(gm.get_by_role("heading", name="Gear")).to_be_visible()
    settle(mo)
    mo.keyboard.type(", long")
    press(mo, "Save")

    expect(gm.locator(".handout")).to_have_text("Packed: Rope, long Lamp cursed")
    expect(mo.get_by_role("heading", name="Gear")).to_be_visible()
    expect(mo.locator(".handout")).to_have_text("Packed: Rope, long Lamp")

    gm.get_by_text("Share, move or delete").click()
    press(gm, "Versions")
    gm.get_by_role("button", name="“Kit”").click()
    expect(gm.locator(".handout")).to_have_text("Rope Lamp cursed")
    assert_accessible(gm)
    press(gm, "Restore this version")
    expect(mo.locator(".handout")).to_have_text("Rope Lamp")


def test_someone_typing_in_a_page_that_is_deleted_is_told_and_keeps_their_text(crowd, gm):
    mo = shared_with_mo(crowd, gm)
    box(mo).fill("An hour’s work")

    press(gm, "Delete")
    expect(journal(mo)).to_contain_text("Your text is still here")
    expect(box(mo)).to_be_focused()
    assert_accessible(mo)
    live(mo.reload() and mo)
    open_journal(mo)
    press(mo, "All pages", "Kit Unsaved draft")
    expect(box(mo)).to_have_value("An hour’s work")
    press(mo, "Keep as my own")
    expect(mo.locator(".handout")).to_have_text("An hour’s work")
    press(mo, "All pages")
    expect(mo.get_by_text("Unsaved draft")).to_have_count(0)

    press(gm, "Bin")
    assert_accessible(gm)
    press(gm, "Bring back")
    expect(gm.locator(".handout")).to_have_text("Rope Lamp cursed")


def test_save_waits_for_a_picture_even_if_the_editor_was_closed_meanwhile(gm):
    picture, held = io.BytesIO(), []
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    gm.route("**/pictures/", lambda route: held.append(route))
    begin(gm, "The chart")
    box(gm).fill("North")

    gm.get_by_label("Add a picture").set_input_files(
        {"name": "chart.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    press(gm, "Close the journal", "Journal", "The chart Unsaved draft")
    expect(gm.get_by_role("progressbar")).to_be_visible()
    press(gm, "Save")
    expect(gm.get_by_role("button", name="Save")).to_have_attribute("aria-busy", "true")
    held[0].continue_()

    expect(gm.locator(".handout img")).to_have_js_property("naturalWidth", 40)
    expect(gm.locator(".handout")).to_contain_text("North")


def test_the_gm_chooses_how_a_pasted_table_is_read(gm):
    press(gm, "Journal", "Random tables", "New table")
    gm.get_by_label("Name").fill("Omens")
    gm.get_by_label("Results, one on each line").fill("2-19\tCalm\n20\tStorm")
    press(gm, "Save")
    expect(journal(gm)).to_contain_text("more than one way")
    assert_accessible(gm)

    gm.get_by_label("1d8 + 1d12").check()
    press(gm, "Save")
    expect(gm.get_by_role("row", name="Storm")).to_contain_text("1.04%")
    press(gm, "Edit")
    gm.get_by_label("2d10").check()
    press(gm, "Save")
    expect(gm.get_by_role("row", name="Storm")).to_contain_text("1%")
    press(gm, "Roll openly")
    expect(log(gm)).to_contain_text("2d10")
