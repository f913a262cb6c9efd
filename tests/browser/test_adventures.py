from playwright.sync_api import expect

from tests.support.browsers import PHONE, journal, live, open_journal, press, request, violations

KEY = "## 1. Bridge\n\nPlanks.\n\n## 2. Toll house\n\nA lamp.\n\n## 3. Reeds\n\nMud.\n"


def pin(page, name=""):
    return page.locator(f".map-things button[aria-label^='Pin: {name}']")


def middle(thing):
    box = thing.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_gm_pins_the_rooms_shows_one_and_sends_it_all_to_another_campaign(crowd):
    gm = crowd.gm()
    jo = crowd.join("Jo", PHONE)
    page = request(gm, type="new_handout", title="The crossing", text=KEY)["opens"]["handout"]
    request(
        gm,
        type="paint_fog",
        scene=request(gm, type="pin_rooms", handout=page)["again"]["scene"],
        revealed=True,
    )
    open_journal(gm)
    press(gm, "The crossing", "Pin the rooms")
    for room, x in (("1. Bridge", 200), ("2. Toll house", 0), ("3. Reeds", 500)):
        expect(gm.locator(".map-says")).to_contain_text(room)
        if x:
            gm.locator(".map-view").click(position={"x": x, "y": 250})
        else:
            press(gm, "Skip")
    expect(pin(gm)).to_have_count(2)

    before = pin(gm, "1. Bridge").get_attribute("aria-label")
    x, y = middle(pin(gm, "1. Bridge"))
    gm.mouse.move(x, y)
    gm.mouse.down()
    gm.mouse.move(x - 70, y + 130, steps=3)
    gm.mouse.up()
    expect(pin(gm, "1. Bridge")).not_to_have_attribute("aria-label", before)
    press(gm, "Edit pin 1", "Show to players")
    expect(gm.get_by_text("No player can read")).to_be_visible()
    press(gm, "Share the whole page", "Close")
    pin(gm, "3. Reeds").press("Enter")
    expect(gm.get_by_text("Mud.")).to_be_visible()
    gm.keyboard.press("Escape")
    expect(pin(jo)).to_have_count(1)
    press(jo, "Table", "Fit the map")
    pin(jo).tap()
    expect(jo.get_by_text("Planks.")).to_be_visible()

    press(gm, "Menu", "Settings and house rules", "Adventures")
    gm.get_by_label("All of Library NPCs").uncheck()
    with gm.expect_download() as download:
        press(gm, "Download the adventure")
    other = crowd.gm(sample=False, device=PHONE)
    press(other, "Menu", "Settings and house rules", "Adventures")
    other.get_by_label("Adventure file").set_input_files(download.value.path())
    expect(other.locator("#adventure-report")).to_contain_text("The crossing")
    expect(other.locator("#adventure-report")).not_to_contain_text("Library NPCs")
    assert not violations(other)


def test_the_shipped_adventure_starts_from_the_home_page_with_its_first_page_open(crowd):
    gm = crowd.host()

    press(gm, "Run The Long Shift")

    expect(journal(live(gm)).get_by_role("heading", name="Start here")).to_be_visible()
    pin(gm, "1. The yard").click()
    expect(journal(gm).get_by_text("One lamp burns")).to_be_in_viewport()
    gm.reload()
    expect(journal(gm).get_by_role("heading", name="The pithead")).to_be_visible()
