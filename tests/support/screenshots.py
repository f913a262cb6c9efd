"""Retakes the README's pictures from a real game: `make screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browsers import PHONE, Crowd, answer_questions, launch, say, settle
from tests.support.server import Server

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
GAP = 24


def picture(page):
    settle(page)
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(600)  # for the dice to land
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def choose_attack(page):
    page.locator("#actions .offer").first.click()
    page.get_by_role("dialog").get_by_role("radio").first.check()


def play(crowd):
    gm, mo = crowd.gm(color_scheme="dark"), crowd.join("Mo", PHONE)
    crowd.join("Jo")
    for page in (gm, mo):
        page.get_by_role("button", name="Dismiss this hint").click()
    say(mo, "They picked the wrong wagon.")
    choose_attack(gm)
    gm.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).click()
    answer_questions(mo, gm)
    table, phones = picture(gm), [picture(mo)]
    mo.get_by_role("button", name="Table", exact=True).click()
    phones.append(picture(mo))
    mo.locator("#actions [data-sheet]").click()
    phones.append(picture(mo))
    mo.locator("#sheet button.trait", has_text="Attack").first.click()
    mo.get_by_role("dialog").get_by_role("radio").first.check()
    phones.insert(1, picture(mo))
    return table, phones


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server = Server(Path(scratch) / "data")
        try:
            table, phones = play(Crowd(launch(playwright), server))
        finally:
            server.stop()
    width, height = phones[0].size
    strip = Image.new("RGB", (len(phones) * (width + GAP) + GAP, height + 2 * GAP), "#d9cfbc")
    for index, phone in enumerate(phones):
        strip.paste(phone, (GAP + index * (width + GAP), GAP))
    FOLDER.mkdir(exist_ok=True)
    table.save(FOLDER / "table.png", optimize=True)
    strip.save(FOLDER / "phone.png", optimize=True)


if __name__ == "__main__":
    main()
