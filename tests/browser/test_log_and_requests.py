import io
from datetime import UTC, datetime, timedelta

from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.support.browsers import PHONE, journal, live, log, press, request, say, to_the_log


def assert_accessible(page, part="#dialog, #journal"):
    results = Axe().run(page, context=part)
    assert results.violations_count == 0, results.generate_report()


def test_a_phone_answers_a_request_uses_the_tray_and_raises_the_pause_card(crowd):
    gm = crowd.gm("bind")
    mo = to_the_log(crowd.join("Mo", PHONE))

    press(gm, "Ask for a roll")
    gm.get_by_label("What for").fill("Spot the ambush")
    assert_accessible(gm)
    press(gm, "Ask")
    mo.get_by_role("button", name="Roll for").tap()
    press(mo, "Roll")
    expect(gm.get_by_role("group", name="Spot the ambush").locator(".verdict")).to_be_visible()

    press(mo, "Dice tray")
    mo.locator("#tray").evaluate("(tray) => import(tray.dataset.module).then(() => true)")
    notation = mo.get_by_label("Dice to roll")
    press(mo, "d6", "+1", "d6", "+1", "−1")
    expect(notation).to_have_value("2d6 + 1")
    notation.fill("2d6 >= 7")
    press(mo, "d8", "−1")
    expect(notation).to_have_value("2d6 + 1d8 - 1 >= 7")
    mo.get_by_text("Save this roll").tap()
    mo.get_by_label("Name of the roll").fill("Sneak")
    press(mo, "Save", "Clear")
    mo.get_by_label("Who sees the roll").select_option("blind")
    assert_accessible(mo)
    press(mo, "Sneak 2d6 + 1d8 - 1 >= 7")
    expect(log(gm)).to_contain_text("Sneak")
    expect(log(mo)).to_contain_text("A blind roll")

    press(mo, "Pause")
    expect(gm.locator("#pause")).to_contain_text("Someone would like to stop")
    assert_accessible(gm, ".dock")
    press(gm, "Go on playing")
    expect(mo.locator("#pause")).to_be_empty()


def test_the_trays_buttons_change_the_sum_and_nothing_else(crowd):
    gm = crowd.gm("ame", sample=False)
    press(gm, "Dice tray")
    gm.locator("#tray").evaluate("(tray) => import(tray.dataset.module).then(() => true)")
    notation = gm.get_by_label("Dice to roll")

    for typed, button, written in (
        ("5d10x>=8", "+1", "5d10x>=8 + 1"),
        ("3d6!>=10", "+1", "3d6! + 1 >=10"),
        ("3d6! >= 5", "+1", "3d6! + 1 >= 5"),
        ("6d10 cs >= 8 >= 2", "d4", "6d10 cs >= 8 + 1d4 >= 2"),
        ("1d20t>10", "+1", "1d20t>10 + 1"),
        ("1d20>=15", "d20", "2d20 >=15"),
        ("d66", "d6", "d66 + 1d6"),
        ("1d8[wand #2] # hot", "+1", "1d8[wand #2] + 1 # hot"),
        ("4dFro-1", "+1", "4dFro-1 + 1"),
    ):
        notation.fill(typed)
        press(gm, button)
        expect(notation).to_have_value(written)


def test_a_handout_is_written_shown_and_shared_without_losing_anyones_typing(crowd):
    gm = crowd.gm("ame", sample=False)
    mo = crowd.join("Mo", play=False)
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")

    press(gm, "Journal")
    gm.get_by_label("Title").fill("The chart")
    press(gm, "Write")
    gm.get_by_label("Text", exact=True).fill("# North\n\nHere be eels.")
    gm.get_by_label("Add a picture").set_input_files(
        {"name": "chart.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(gm.get_by_label("Text", exact=True)).to_have_value(
        "# North\n\nHere be eels.\n\n![A picture](picture-1)\n\n"
    )
    press(gm, "Save", "Show everyone")
    expect(journal(mo).get_by_role("img")).to_have_js_property("naturalWidth", 40)
    assert_accessible(mo)
    with mo.expect_popup() as enlarged:
        journal(mo).get_by_role("img").click()
    expect(enlarged.value.locator("img")).to_have_js_property("naturalWidth", 40)
    enlarged.value.close()

    gm.get_by_text("Share, move or delete").click()
    gm.get_by_label("All who are ticked above").check()
    press(gm, "Save sharing")
    press(mo, "Edit")
    text = mo.get_by_label("Text", exact=True)
    expect(text).to_be_editable()
    text.fill(text.input_value() + "Mo was here.")
    press(gm, "Edit")
    expect(gm.get_by_label("Text", exact=True)).to_be_editable()
    gm.get_by_label("Text", exact=True).fill(
        gm.get_by_label("Text", exact=True).input_value().replace("North", "South")
    )
    press(gm, "Save", "Show everyone")
    expect(log(mo).get_by_text("shows everyone")).to_have_count(2)
    expect(text).to_be_focused()

    live(mo.reload() and mo)
    expect(text).to_have_value("# North\n\nHere be eels.\n\n![A picture](picture-1)\n\nMo was here.")
    press(mo, "Save")
    expect(journal(gm)).to_contain_text("Mo was here.")
    expect(mo.get_by_role("heading", name="South")).to_be_visible()


def test_older_entries_load_on_scroll_and_can_be_searched(crowd):
    gm = crowd.gm("game", sample=False)
    say(gm, "The very first words")
    for line in range(50):
        request(gm, type="say", text=f"Line {line}")
    live(gm.reload() and gm)
    expect(log(gm).locator(".entry")).to_have_count(40)
    expect(log(gm).locator(".evening")).to_have_count(0)

    log(gm).evaluate("log => log.scrollTo(0, 0)")
    expect(log(gm).locator(".entry")).to_have_count(51)
    expect(log(gm).get_by_text("Line 10")).to_be_in_viewport()
    expect(log(gm).locator(".evening")).to_have_count(1)

    last_week = (datetime.now(UTC) - timedelta(days=7)).isoformat()
    log(gm).locator(".entry").first.evaluate("(entry, at) => (entry.dataset.at = at)", last_week)
    say(gm, "One more")
    expect(log(gm).locator(".evening")).to_have_count(2)

    press(gm, "Search the log")
    expect(gm.locator("#fetched .entry")).to_have_count(40)
    press(gm, "Show older")
    expect(gm.locator("#fetched .entry")).to_have_count(52)
    expect(gm.get_by_role("dialog").get_by_role("status")).to_have_text("52 found")
    expect(gm.locator("#fetched .evening")).to_have_count(1)
    gm.get_by_label("Words to find").fill("FIRST very")
    expect(gm.locator("#fetched .entry")).to_have_count(1)
    assert_accessible(gm)
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download it all").click()
    assert "The very first words" in download.value.path().read_text(encoding="utf-8")
