"""What is only request and response goes by htmx, which a table opens without."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_log_and_requests import assert_accessible, press
from tests.support.browsers import PHONE, library, live, log, request, say


def test_a_table_opens_in_15_requests(crowd):
    page = live(crowd.page(crowd.server.links["bind GM"]))
    page.wait_for_load_state("networkidle")

    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")

    assert (
        len([name for name in loaded if "/static/" in name and "/emblems/" not in name]) <= 14
    )  # and the page itself; pictures aside
    assert page.evaluate("window.htmx") is None


def test_a_search_stays_in_the_view_of_a_player_or_a_spectator(crowd):
    gm = crowd.gm(sample=False)
    crowd.join("Mo", play=False)
    say(gm, "Open word")
    say(gm, "/gr 1d6 # Secret word")
    press(gm, "Invite")
    gm.get_by_text("Spectators").click()
    press(gm, "Make a spectator link")
    television = gm.context.new_page()
    television.goto(gm.get_by_label("Spectator link").input_value())
    gm.keyboard.press("Escape")
    press(gm, "Menu", "People")
    gm.get_by_role("link", name="View as").first.click()
    gm.wait_for_url("**/?as=*")

    for page in (gm, television):
        press(live(page), "Search the log")
        page.get_by_label("Words to find").fill("word")
        expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("1 found")
        expect(page.locator("#fetched")).to_contain_text("Open word")


def test_a_failure_is_put_in_words_and_tried_again_once_the_line_is_back(crowd):
    gm = crowd.gm(sample=False)
    gm.route("**/tables/weapons/*", lambda route: route.abort(), times=1)
    press(gm, "Menu", "Gear, spells and creatures")
    expect(library(gm)).to_contain_text("could not be reached")

    gm.evaluate("dispatchEvent(new Event('offline'))")
    expect(gm.get_by_role("row", name="Javelin")).to_be_visible()
    gm.get_by_label("Search by name").fill("x" * 81)

    expect(library(gm)).to_contain_text("at most 80 characters")
    crowd.errors[:] = [
        each for each in crowd.errors if not ("htmx:" in each or "ERR_FAILED" in each or "422" in each)
    ]


def test_a_long_table_keeps_its_page_while_the_gm_changes_it(crowd):
    gm, mo = crowd.gm(sample=False), crowd.join("Mo", PHONE, play=False)
    for number in range(52):
        request(gm, type="save_row", table="weapons", values={"name": f"Zed {number}"})
    press(mo, "Menu", "Gear, spells and creatures")
    expect(mo.get_by_role("row", name="Javelin")).to_be_visible()
    mo.get_by_label("Search by name").fill("zed")
    expect(mo.get_by_role("row", name="Javelin")).to_be_hidden()
    press(mo, "Next")
    expect(mo.get_by_role("row", name="Zed")).to_have_count(2)

    request(gm, type="save_row", table="weapons", values={"name": "Zed 52"})

    expect(mo.get_by_role("row", name="Zed")).to_have_count(3)
    assert_accessible(mo)


def test_a_file_is_sent_though_chosen_before_htmx_arrives_and_refused_if_too_large(crowd, tmp_path):
    gm, picture, held = crowd.gm(), io.BytesIO(), []
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    gm.route("**/htmx-2.min.js", lambda route: held.append(route))
    live(gm.reload() and gm).keyboard.press("Alt+s")
    gm.get_by_text("Portrait and more").click()
    picker = gm.get_by_label("Portrait")

    picker.set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    expect(gm.locator("#htmx-script")).to_be_attached()
    while not held:
        gm.evaluate("0")
    held[0].continue_()
    expect(gm.locator("#sheet .face img")).to_be_visible()

    (tmp_path / "me.png").write_bytes(bytes(21 * 2**20))
    picker.set_input_files(tmp_path / "me.png")
    expect(gm.locator("#toast")).to_have_text("me.png is larger than 20 MB.")


def test_the_home_page_keeps_a_refused_name_and_starts_one_campaign_for_a_double_click(crowd):
    home = crowd.host()
    home.wait_for_function("() => window.htmx")
    home.get_by_label("Campaign name").fill("x" * 61)
    press(home, "Start empty")
    expect(home.locator("#faults")).to_contain_text("up to 60")
    expect(home.get_by_label("Campaign name")).to_have_value("x" * 61)
    crowd.errors[:] = [each for each in crowd.errors if "422" not in each]

    home.reload()
    home.get_by_label("Campaign name").fill("Only once")
    home.wait_for_function("() => window.htmx")
    home.get_by_role("button", name="Start from the sample").dblclick()
    expect(log(live(home))).to_be_visible()

    home.goto("/")
    expect(home.get_by_role("link", name="Only once")).to_have_count(1)
