"""The search box, by keyboard and on a slow link."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, journal, log, search, violations


def test_the_gm_runs_the_table_from_the_search_box(crowd):
    gm, held = crowd.gm(), []
    box = gm.get_by_role("combobox", name="Search everything")

    gm.route("**/finder.js", lambda route: held.append(route))
    with gm.expect_request("**/finder.js"):
        gm.keyboard.press("Control+k")
    gm.keyboard.type("borr")
    gm.keyboard.press("Enter")
    expect(box).to_have_value("borr")
    held.pop().continue_()
    expect(gm.locator("#sheet").get_by_role("heading", level=2)).to_have_text("Borrin")

    gm.keyboard.press("Meta+k")
    gm.keyboard.type("wolf")
    chosen = gm.get_by_role("option", selected=True).and_(gm.locator("#finder *"))
    expect(gm.get_by_role("option", name="for “wolf”").last).to_be_attached()
    expect(chosen).to_contain_text("Wolf")
    gm.keyboard.press("ArrowUp")
    expect(chosen).to_contain_text("for “wolf”")
    expect(box).to_have_attribute("aria-activedescendant", chosen.get_attribute("id"))
    assert violations(gm) == []
    gm.keyboard.press("Escape")
    expect(box).to_be_hidden()
    expect(gm.locator("#sheet")).to_be_visible()

    search(gm, "real dice")
    expect(gm.locator("[data-sought]")).to_be_focused()
    expect(gm.get_by_label("Allow real dice")).to_be_in_viewport()
    search(gm, "pass")
    expect(log(gm)).to_contain_text("Wolf passes")

    gm.set_viewport_size(PHONE["viewport"])
    gm.get_by_role("button", name="Search everything").click()
    box.fill("the")
    gm.get_by_role("option", name="Search the journal for").click()
    expect(journal(gm).locator("#found-pages mark").first).to_have_text("the", ignore_case=True)
