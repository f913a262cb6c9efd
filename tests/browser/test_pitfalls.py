"""Faults that other tabletops have."""

import re

from playwright.sync_api import expect

from tests.support.browsers import live, log, say, settle


def test_a_redraw_eats_no_typing_and_both_saves_stand(crowd):
    gm, mo = crowd.gm(), crowd.join("Mo")
    mo.get_by_role("textbox", name="Message").fill("Half a thought")
    mo.locator("#actions [data-sheet]").click()
    notes = mo.get_by_role("textbox", name="Notes", exact=True)
    notes.fill("Owes the ferryman")
    notes.press("Home")

    gm.get_by_role("list", name="Turn order").get_by_role("button", name="Ada").click()
    gm.locator("#sheet").get_by_role("button", name="Damage", exact=True).click()
    gm.get_by_role("dialog").get_by_role("button", name="Damage", exact=True).click()
    expect(mo.locator(".pools")).to_contain_text("6/7")
    mo.keyboard.type("She ")
    mo.get_by_role("button", name="Save notes").click()

    expect(gm.get_by_role("textbox", name="Notes", exact=True)).to_have_value("She Owes the ferryman")
    expect(gm.locator(".pools")).to_contain_text("6/7")
    expect(mo.get_by_role("textbox", name="Message")).to_have_value("Half a thought")


def test_what_happens_before_the_socket_opens_or_while_offline_arrives_once(crowd):
    gm, mo = crowd.gm(sample=False), crowd.join("Mo")
    held = []
    mo.route("**/table.js", lambda route: held.append(route))
    mo.reload(wait_until="commit")
    expect(mo.get_by_role("heading", name="The party").first).to_be_visible()
    gm.get_by_role("button", name="Add NPCs").click()
    gm.get_by_role("button", name="Bring in 6 Wolf").click()
    settle(gm)
    held[0].continue_()
    expect(mo.get_by_role("list", name="Turn order")).to_contain_text("Wolf 6")

    mo.context.set_offline(True)
    expect(mo.get_by_role("status", name="Connection")).to_have_text("Reconnecting")
    for word in ("one", "two", "three"):
        say(gm, f"Missed {word}")
    gm.get_by_role("button", name=re.compile("^Undo: ")).click()
    settle(gm)
    mo.context.set_offline(False)

    expect(log(live(mo)).get_by_text(re.compile("^Missed"))).to_have_text(
        ["Missed one", "Missed two", "Missed three"]
    )
    expect(mo.get_by_role("heading", name="The party").first).to_be_visible()
    expect(log(mo).locator(".struck")).to_have_count(1)
    crowd.errors[:] = [error for error in crowd.errors if "INTERNET_DISCONNECTED" not in error]


def test_a_dead_link_does_not_look_alive(crowd):
    gm = crowd.gm(sample=False)
    line = {"dead": False}

    def carry(browser_end):
        server_end = browser_end.connect_to_server()
        server_end.on_message(lambda message: line["dead"] or browser_end.send(message))

    gm.route_web_socket(re.compile("socket"), carry)
    gm.clock.install()
    live(gm.reload() and gm)

    line["dead"] = True
    gm.clock.run_for(15_000)
    expect(gm.get_by_role("status", name="Connection")).to_have_text("Reconnecting")

    line["dead"] = False
    gm.clock.run_for(15_000)
    live(gm)


def test_a_builder_on_a_slow_link_keeps_everything_and_asks_once_at_a_time(crowd):
    crowd.gm(sample=False)
    mo, held, ends = crowd.join("Mo", play=False), [], []

    def carry(browser_end):
        server_end = browser_end.connect_to_server()
        server_end.on_message(lambda message: held.append(message) if held else browser_end.send(message))
        ends.append(browser_end)

    mo.route_web_socket(re.compile("socket"), carry)
    live(mo.reload() and mo).get_by_role("button", name="Choose a character").click()
    mo.get_by_role("button", name="Build one").click()
    mo.get_by_role("textbox", name="Name").wait_for()

    held.append('{"type": "reply"}')
    for box, name in (("Add a sphere", "Fire"), ("Add a Skill", "Stealth"), ("Add a Skill", "Caving")):
        mo.get_by_label(box).fill(name)
        mo.get_by_label(box).press("Enter")
    mo.wait_for_timeout(100)
    assert sum("New character" in message for message in held) <= 1
    while held:
        ends[-1].send(held.pop(0))

    for name in ("Fire", "Stealth", "Caving"):
        expect(mo.get_by_role("spinbutton", name=name)).to_have_value("1")


def test_a_removed_player_is_shut_out_at_once(crowd):
    gm, mo = crowd.gm(sample=False), crowd.join("Mo", play=False)

    gm.locator("#presence button").click()
    gm.get_by_role("button", name="Remove").click()

    expect(mo.get_by_text("You have no seat at this table")).to_be_visible()
    crowd.errors[:] = [error for error in crowd.errors if "403" not in error]
