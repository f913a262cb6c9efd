import re

import pytest
from playwright.sync_api import expect

from rules.systems import KEYS
from tests.support.browsers import PHONE, live, log, say, search, violations


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def open_sheet(page):
    page.get_by_role("list", name="Turn order").get_by_role("button").first.click()
    page.get_by_text("Portrait and more").click()
    return page.locator(".sheet")


def download(page, name, path):
    with page.expect_download() as arriving:
        page.get_by_role("link", name=name, exact=True).click()
    arriving.value.save_as(path / arriving.value.suggested_filename)
    return path / arriving.value.suggested_filename


def test_a_campaign_and_a_character_are_exported_and_imported(crowd, tmp_path):
    gm = crowd.gm()
    say(gm, "Packed and ready")
    expect(log(gm)).to_contain_text("Packed and ready")
    name = open_sheet(gm).get_by_role("heading", level=2).inner_text()
    character = download(gm, "Export", tmp_path)
    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("button", name="Settings").click()
    campaign = download(gm, "Export the campaign", tmp_path)

    home = crowd.host(PHONE)
    home.get_by_label("Campaign file").set_input_files(character)
    expect(home.get_by_role("alert")).to_contain_text("This is not a zip file")
    assert "422" in crowd.errors.pop(0)
    assert violations(home) == []
    home.get_by_label("Campaign file").set_input_files(campaign)
    home.wait_for_url("**/t/*/")
    expect(live(home).locator("#log")).to_contain_text("Packed and ready")
    assert home.url != gm.url

    search(home, "new character")
    home.get_by_label("Import a character").set_input_files(character)
    expect(home.locator(".sheet").get_by_role("heading", level=2)).to_have_text(name)
    expect(home.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("system", KEYS)
def test_a_sheet_with_long_notes_prints_on_one_page(crowd, system):
    gm = crowd.page(crowd.server.links[f"{system} GM"], color_scheme="dark")
    gm.goto(open_sheet(live(gm)).get_by_role("link", name="Print").get_attribute("href"))
    assert violations(gm) == []
    assert pages_in(gm.pdf(format="A4")) == 1

    gm.locator(".notes").evaluate("(notes) => (notes.textContent = 'A long and winding story. '.repeat(200))")

    assert [pages_in(gm.pdf(format=paper)) for paper in ("A4", "Letter")] == [1, 1]
