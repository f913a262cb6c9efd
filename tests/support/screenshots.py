"""Retakes the README's pictures from a real game: `make screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browsers import PHONE, Crowd, answer_questions, launch, log, press, say, settle
from tests.support.server import Server

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
GAP = 24
TRIES = 12


def picture(page):
    settle(page)
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(600)  # for the dice to land
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def choose_attack(page):
    page.locator("#actions .offer").first.click()
    page.get_by_role("dialog").get_by_role("radio").first.check()


def play(crowd):
    """The GM's table and a player's phone, or None if the dice do not let Ada land her blow."""
    gm, mo = crowd.gm(color_scheme="dark"), crowd.join("Mo", PHONE)
    crowd.join("Jo")
    mo.locator(".tabs [data-tab=log]").click()
    for page in (gm, mo):
        press(page, "Dismiss this hint")
    say(mo, "They picked the wrong wagon.")
    mo.locator(".tabs [data-tab=stage]").click()
    while not mo.locator(".turn.yours").count():
        gm.locator("#actions").get_by_role("button", name="Pass").click()
        settle(gm, mo)
    choose_attack(mo)
    phones = [picture(mo)]
    mo.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).click()
    answer_questions(mo, gm)
    if "Brigand captain takes" not in log(gm).inner_text():
        return None
    table = picture(gm)
    phones.append(picture(mo))
    mo.locator(".tabs [data-tab=log]").click()
    phones.append(picture(mo))
    mo.locator("#actions [data-sheet]").click()
    return table, [*phones, picture(mo)]


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server = Server(Path(scratch) / "data")
        try:
            crowd = Crowd(launch(playwright), server)
            table, phones = next(filter(None, (play(crowd) for _ in range(TRIES))))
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
