"""A GM and two players join and fight to the end, through a reload and a server restart."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, Crowd, live, log, say, settle, take_turn


def cards(page):
    return log(page).locator("article").evaluate_all("cards => cards.map(card => card.id)")


def standing(gm, side):
    return gm.get_by_role("list", name="Turn order").locator(f"li:not(.down) .face.{side}").count()


def test_a_battle_is_fought_to_the_end(browser, start_server):
    server = start_server()
    crowd = Crowd(browser, server)
    gm = crowd.gm(sample=False)
    mo, jo = crowd.join("Mo"), crowd.join("Jo", PHONE)
    everyone = (gm, mo, jo)
    expect(gm.locator("#presence")).to_contain_text("Gwen, Mo, Jo")
    gm.get_by_role("button", name="Add NPCs").click()
    gm.get_by_role("button", name="Bring in 2 Brigand", exact=True).click()
    expect(mo.get_by_role("list", name="Turn order").get_by_role("listitem")).to_have_count(4)

    for turn in range(150):
        settle(*everyone)
        if not (standing(gm, "party") and standing(gm, "foe")):
            break
        take_turn(next(page for page in everyone if page.locator(".turn.yours").count()), everyone)
        if turn == 0:
            live(mo.reload() and mo)
            server.stop(kill=True)
            expect(jo.get_by_role("status", name="Connection")).to_have_text("Reconnecting")
            say(jo, "Still here")
            expect(jo.locator("#outbox")).to_contain_text("1 waiting")
            server.start()
            for page in everyone:
                expect(log(live(page)).get_by_text("Still here")).to_have_count(1)
    assert not (standing(gm, "party") and standing(gm, "foe"))
    gm.get_by_role("button", name="End the fight").click()

    for page in everyone:
        expect(log(page)).to_contain_text("The fight ends")
    assert cards(mo) == cards(jo)
    assert len(cards(mo)) == len(set(cards(mo)))
    assert [error for error in crowd.errors if "WebSocket" not in error] == []
    crowd.close()
