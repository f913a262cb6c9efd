"""An adventure is imported and run from its pages, while the table stays within reach."""

from playwright.sync_api import expect

from tests.browser.test_map import beside, drag, stands, token
from tests.support.browsers import (
    LAST_IN_LINE,
    PHONE,
    journal,
    live,
    log,
    open_journal,
    press,
    say,
    to_the_log,
    violations,
)
from tests.support.pages import chapter, picture

HALL = """## 1. Porch

> [!quote] At the door
> A **cold** wind comes from under it.

Picking the lock is Dexterity + Larceny, TN 9, and the needle deals 1d6+1. The key is in [[Mine#Room 60|the mine]].[^key]

> [!secret]
> The porter is a ghoul.

## 2. Hall

3 [[Goblins]] dice by the fire, under a [[Longsword]].

![[map.png]]

## 3. Well

- [x] Dry

[^key]: It is bent.
"""


def test_a_folder_is_imported_and_run_from_the_page(crowd, tmp_path):
    (vault := tmp_path / "Crypt").mkdir()
    for name, content in {
        "Hall.md": HALL.encode(),
        "Mine.md": chapter(100).encode(),
        "map.png": picture(),
    }.items():
        (vault / name).write_bytes(content)
    gm = crowd.gm()
    mo = to_the_log(crowd.join("Mo", PHONE))

    press(gm, "Journal", "Import notes")
    gm.get_by_label("A folder").set_input_files(vault)
    expect(journal(gm)).to_contain_text("2 new pages and 1 picture")
    press(gm, "See the pages", "Hall")
    gm.get_by_label("Outline").select_option(label="2. Hall")
    expect(journal(gm)).to_contain_text("party wins", timeout=LAST_IN_LINE)
    assert violations(gm) == []

    press(gm, "Read to the table")
    expect(log(mo).locator("strong", has_text="cold")).to_be_attached()
    press(gm, "Dexterity + Larceny, TN 9")
    expect(gm.get_by_role("dialog")).to_contain_text("%")
    gm.get_by_role("dialog").get_by_role("button", name="everyone").click()
    expect(mo.locator("#requests")).to_contain_text("Larceny")
    press(gm, "1d6+1")
    say(gm, "Still here")
    expect(log(gm).locator(".roll.private").last).to_contain_text("1d6 + 1")

    press(gm, "the mine")
    expect(gm.get_by_label("Outline").locator("option")).to_have_count(101)
    expect(journal(gm).get_by_role("heading", name="Room 60")).to_be_in_viewport()
    gm.get_by_label("Outline").select_option(label="Room 12")
    expect(journal(gm).get_by_role("heading", name="Room 12 Pin")).to_be_in_viewport()
    press(gm, "Back", "Show everyone")
    expect(journal(mo)).to_contain_text("The key is in the mine.")
    expect(journal(mo)).not_to_contain_text("ghoul")
    assert violations(mo) == []

    open_journal(live(mo.reload() and mo))
    expect(journal(mo)).to_contain_text("Porch")
    press(gm, "All pages")
    gm.get_by_label("Search the journal").fill("key to room 77")
    journal(gm).get_by_role("button", name="Room 77 ·").click()
    expect(journal(gm).locator(".sought")).to_have_text("4-6 A key to room 77", use_inner_text=True)
    expect(journal(gm).locator(".sought")).to_be_in_viewport()
    press(gm, "Back")
    expect(journal(gm).get_by_role("button", name="Room 77 ·")).to_be_visible()


def test_a_room_is_furnished_and_run_from_its_text(crowd):
    gm, mo = crowd.gm(), crowd.join("Mo", PHONE)
    press(gm, "End the fight", "Journal")
    gm.get_by_label("Title").fill("1. Den")
    press(gm, "Write")
    gm.get_by_label("Text", exact=True).fill(
        "> It reeks.\n\nAn [[Ogre]] guards a pit, 1d1+1 damage.\n\nTreasure: 25 sp and a dagger"
    )
    press(gm, "Save", "Read to the table")
    expect(mo.locator("#last-roll")).to_have_text("It reeks.")
    for words in ("Ugh", "Who goes first?", "Not me", "Nor me"):
        say(gm, words)
    expect(mo.locator("#last-roll")).to_be_hidden()

    for button, name, across in (("Place the chest", "Chest", -1), ("Place", "Ogre", -2)):
        journal(gm).get_by_role("button", name=button, exact=True).click()
        gm.mouse.click(*beside(gm, "Ada", across, 0))
        expect(token(gm, name)).to_have_count(1)
    press(gm, "damage")
    assert violations(gm) == []
    gm.get_by_role("dialog").get_by_role("button", name="Ada").click()
    expect(mo.locator("#last-roll")).to_contain_text("Ada takes 2 Damage")

    drag(gm, beside(gm, "Ada"), beside(gm, "Ada", -9, 3))
    stands(mo, "Ada", 2, 9)
    expect(token(mo, "Ada")).to_be_in_viewport()

    journal(gm).get_by_role("button", name="Fight").click()
    expect(gm.get_by_role("list", name="Turn order")).to_contain_text("Ogre")
    expect(token(gm, "Ogre")).to_have_count(1)
