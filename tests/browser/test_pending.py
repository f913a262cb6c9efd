"""What shows between a press and the server's answer."""

import json
import re

from playwright.sync_api import expect

from tests.support.browsers import PHONE, live, log, press, say, settle

MOTION = True
LANDED = """() => {
    window.landed = 0;
    addEventListener("animationstart", ({ animationName }) => (landed += animationName === "tumble"));
}"""


class Link:
    """A page's socket, on which what the server sends can be held back."""

    def __init__(self, page):
        self.held, self.holding = [], False
        page.route_web_socket(re.compile("socket"), self._carry)
        live(page.reload() and page)

    def _carry(self, end):
        self.end, self.server = end, end.connect_to_server()
        self.server.on_message(
            lambda message: self.held.append(message) if self.holding else end.send(message)
        )

    def release(self, kind=None):
        """Everything, or only the messages of one type."""
        self.holding = bool(kind)
        for message in [each for each in self.held if not kind or json.loads(each)["type"] == kind]:
            self.held.remove(message)
            self.end.send(message)


def test_talk_and_rolls_are_pending_until_their_card_or_their_refusal(crowd):
    gm, mo = crowd.gm(sample=False), crowd.join("Mo", play=False)
    link, pending, box = Link(mo), log(mo).locator(".pending"), mo.get_by_role("textbox", name="Message")

    link.holding = True
    say(gm, "Before you")
    expect(log(gm).locator(".entry").last).to_contain_text("Before you")
    say(mo, "Hello <b>there")
    say(mo, "/r 2d6")
    expect(pending).to_have_text(["MoSending…Hello <b>there", "MoRolling…2d6"])
    expect(log(gm).locator(".die")).to_have_count(2)
    assert "Hello" not in log(mo).aria_snapshot()
    link.release("push")
    expect(log(mo).locator(".entry.chat p")).to_have_text(["Before you", "Hello <b>there"])
    expect(log(mo).locator(".die")).to_have_count(2)
    assert pending.count() == 0

    say(mo, "/r 2d")
    expect(pending).to_have_count(1)
    link.release()
    expect(box).to_have_value("/r 2d")
    assert pending.count() == 0

    link.holding = True
    say(mo, "Across the gap")
    expect(pending).to_have_count(1)
    mo.evaluate("dispatchEvent(new Event('offline'))")
    expect(mo.get_by_role("status", name="Connection")).to_have_text("Reconnecting")
    assert pending.count() == 1
    link.held.clear()
    link.holding = False
    mo.evaluate("dispatchEvent(new Event('offline'))")
    settle(live(mo))
    expect(log(mo).get_by_text("Across the gap")).to_have_count(1)
    expect(log(mo).locator(".evening")).to_have_count(1)
    assert pending.count() == 0


def test_a_form_on_a_phone_steps_aside_for_its_roll_and_the_dice_land(crowd):
    gm = crowd.gm(device=PHONE)
    link, strip, dice = Link(gm), gm.locator("#last-roll"), gm.get_by_label("Dice to roll")
    gm.evaluate(LANDED)

    link.holding = True
    press(gm, "Sheet")
    expect(gm.get_by_role("button", name="Sheet", exact=True)).to_have_css(
        "box-shadow", re.compile("100px inset")
    )
    link.release()
    press(gm, "Close the sheet")
    gm.locator("#actions .offer").first.tap()
    gm.get_by_role("dialog").get_by_role("radio").first.check()
    link.holding = True
    press(gm, "Roll")
    expect(strip).to_have_text("Wolf: Fangs · Rolling…")
    expect(strip).to_be_visible()
    link.release()
    expect(strip).not_to_contain_text("Rolling")

    press(gm, "Log", "Dice tray")
    dice.fill("3d")
    link.holding = True
    press(gm, "Roll")
    expect(dice).to_be_hidden()
    link.release()
    expect(dice).to_have_value("3d")
    dice.fill("3d6")
    gm.evaluate("landed = 0")
    press(gm, "Roll")
    expect(log(gm).locator(".entry").last).to_contain_text("3d6")
    gm.wait_for_function("() => landed >= 3")

    amend = """async () => {
        const { receiveEntries } = await import(document.querySelector("link[href$='log.js']").href);
        const card = [...document.querySelectorAll("#log .entry")].at(-1).cloneNode(true);
        for (const die of card.querySelectorAll(".die")) die.classList.remove("landing");
        card.append(card.querySelector(".die").cloneNode(true));
        receiveEntries([{ id: card.id.replace("entry-", ""), html: card.outerHTML, amended: true }]);
        return document.getElementById(card.id).getAnimations({ subtree: true }).length;
    }"""
    assert gm.evaluate(amend) == 1
    gm.emulate_media(reduced_motion="reduce")
    assert gm.evaluate(amend) == 0


def test_a_form_opens_before_the_server_answers_and_keeps_what_was_chosen_meanwhile(crowd):
    gm = crowd.gm()
    link, form = Link(gm), gm.get_by_role("dialog")
    gm.evaluate("""async () => {
        const { formsAhead } = await import(document.querySelector("link[href$='panels.js']").href);
        while (!formsAhead.size) await new Promise(requestAnimationFrame);
        for (const [key, html] of formsAhead) formsAhead.set(key, html.replace("<legend>", "<legend>Stale "));
    }""")

    link.holding = True
    gm.locator("#actions .offer").first.click()
    expect(form).to_contain_text("Stale")
    target = form.locator(".people").get_by_role("radio").nth(1)
    target.check()
    link.release()

    expect(form).not_to_contain_text("Stale")
    expect(target).to_be_checked()
    expect(form.locator("#odds .chance").first).to_be_visible()
