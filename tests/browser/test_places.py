from playwright.sync_api import expect

from tests.support.browsers import PHONE, log, press, request, settle


def token(page, name):
    return page.locator(f".map-things button[aria-label^='Token: {name}']")


def tap_beside(page, thing, across=0, down=0):
    box = thing.bounding_box()
    page.mouse.click(box["x"] + box["width"] * (0.5 + across), box["y"] + box["height"] * (0.5 + down))


def test_a_scout_takes_the_stairs_to_a_dark_room_and_meets_what_waits_there(crowd):
    gm = crowd.gm("game")
    mo, jo = crowd.join("Mo"), crowd.join("Jo", PHONE)
    scout, other = (page.locator("#actions [data-sheet]").inner_text().strip() for page in (mo, jo))
    press(gm, "End the fight")
    gm.get_by_role("button", name="Scenes: ").click()
    gm.get_by_role("button", name="Set up Last Ferry").click()
    gm.get_by_label("The party shares its sight").uncheck()
    gm.locator("label.chip", has_text="Dark").click()
    press(gm, "Close")
    actor = mo.locator("#actions [data-sheet]").get_attribute("data-sheet")
    request(
        gm, type="act", action="add_condition", actor=actor, inputs={"name": "Lamp", "effects": "light: 6"}
    )
    press(jo, "Table")

    hold = request(gm, type="add_scene", name="The hold", columns=14, rows=10)["scene"]
    request(gm, type="edit_scene", scene=hold, lighting="dark")
    for line in ([5, 0, 8, 4], [8, 4, 8, 6], [2, 7, 6, 8]):
        request(gm, type="build", scene=hold, sort="wall", line=line)
    press(gm, "Add NPCs")
    gm.get_by_label("Search the library").fill("rat swarm")
    press(gm, "Bring in 2 Rat Swarm")
    gm.locator(".map-view").click(position={"x": 330, "y": 380})
    expect(token(gm, "Rat Swarm")).to_have_count(2)
    press(gm, "Put away", "Tokens", "Stairs or a lift", "Tap the two ends")
    tap_beside(gm, token(gm, scout), across=-1)
    expect(gm.locator(".map-says")).to_have_text("Tap the other end.")
    gm.locator(".map-view").click(position={"x": 200, "y": 300})
    settle(gm, mo)
    expect(log(mo)).not_to_contain_text("Rat")

    tap_beside(mo, mo.locator(".map-things button[aria-label^=Stairs]"))

    expect(token(mo, "Rat Swarm")).to_have_count(2)
    expect(log(mo)).to_contain_text("Rat Swarm 1, Rat Swarm 2 appear")
    expect(token(jo, scout)).to_have_count(0)
    expect(token(jo, other)).to_have_count(1)
    gm.get_by_role("group", name="Other scenes in play").get_by_role("button").first.click()
    expect(token(gm, other)).to_have_count(1)
