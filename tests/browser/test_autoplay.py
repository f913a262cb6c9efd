from playwright.sync_api import expect

from tests.support.browsers import PHONE, log, press, to_the_log, violations


def test_the_gm_on_a_phone_sets_a_temper_plays_a_suggestion_and_lets_a_side_play(crowd):
    gm = to_the_log(crowd.gm(device=PHONE))
    words, attacks = gm.locator("#suggested"), log(gm).get_by_text("Wolf attacks Ilwen")
    expect(words).to_have_text("Wolf attacks Ilwen, 72%")

    press(gm, "Temper: usual")
    gm.get_by_role("button", name="Brute").click()
    expect(gm.get_by_role("button", name="Temper: brute")).to_be_visible()
    assert not violations(gm)
    gm.get_by_role("button", name="Play it").dblclick()
    expect(attacks).to_have_count(1)
    gm.keyboard.press("Control+z")
    expect(log(gm)).to_contain_text("Undone")

    press(gm, "Automatic play")
    gm.get_by_label("Foes").check()
    gm.get_by_label("Quick").check()
    press(gm, "Start")
    expect(attacks).to_have_count(2)
    press(gm, "Stop automatic play")
    expect(gm.get_by_role("button", name="Automatic play", exact=True)).to_be_visible()
