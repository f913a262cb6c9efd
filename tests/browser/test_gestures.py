"""People click twice, type on, and press Enter early."""

import re

from playwright.sync_api import expect

from tests.support.browsers import PHONE, live, log, say, settle


def click_twice(page, control, apart=150):
    box = control.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(apart)
    settle(page)


def give_turn(gm, name):
    gm.locator("#tracker").get_by_role("button", name=re.compile(name)).first.click()
    gm.locator("#sheet").get_by_role("button", name="Give the turn").click()
    gm.get_by_role("dialog").get_by_role("button", name="Give the turn").click()
    expect(gm.locator(".turn")).to_contain_text(name)
    gm.get_by_role("button", name="Close the sheet").click()


def middle_of(page, name):
    box = (
        page.locator(".map-things").get_by_role("button", name=re.compile(f"^Token: {name},")).bounding_box()
    )
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]


def test_typing_on_after_send_goes_to_the_box(crowd):
    gm = crowd.gm()
    gm.get_by_role("button", name="Next round").click()
    box = gm.get_by_role("textbox", name="Message")
    box.fill("Look out")

    gm.get_by_role("button", name="Send").click()
    gm.keyboard.type("you should run")

    expect(box).to_have_value("you should run")
    box.fill("")
    gm.get_by_role("button", name="Next round").click()
    expect(gm.locator(".turn")).to_contain_text("Round 3")
    gm.keyboard.type("up 2 U u")
    expect(box).to_have_value("up 2 U u")
    box.blur()
    settle(gm)
    expect(gm.locator(".turn")).to_contain_text("Round 3")
    gm.keyboard.press("Control+z")
    expect(gm.locator(".turn")).to_contain_text("Round 2")


def test_a_double_click_does_one_thing(crowd):
    gm = crowd.gm()

    click_twice(gm, gm.get_by_role("button", name="Next round"))
    expect(gm.locator(".turn")).to_contain_text("Round 2")
    click_twice(gm, gm.locator("#actions").get_by_role("button", name="Pass"))
    expect(log(gm).get_by_text("passes for the round")).to_have_count(1)
    click_twice(gm, gm.get_by_role("button", name=re.compile("^Undo: ")))

    expect(log(gm).locator(".struck")).to_have_count(1)


def test_a_click_after_a_key_is_a_gesture_of_its_own(crowd):
    gm = crowd.gm()
    gm.evaluate("() => { performance.now = () => 0; }")
    gm.get_by_role("button", name="Next round").click()
    expect(gm.locator(".turn")).to_contain_text("Round 2")
    gm.keyboard.press("Control+z")
    expect(gm.locator(".turn")).to_contain_text("Round 1")

    gm.get_by_role("button", name="Next round").click()

    expect(gm.locator(".turn")).to_contain_text("Round 2")


def test_move_asks_where_and_then_moves_the_token(crowd):
    gm = crowd.gm()
    ada = crowd.join("Mo")
    give_turn(gm, "Ada")
    x, y, side = middle_of(ada, "Ada")

    ada.locator("#actions").get_by_role("button", name="Move").click()
    expect(ada.get_by_text("Tap where Ada goes.")).to_be_visible()
    ada.mouse.click(x - side, y)

    expect(log(gm)).to_contain_text("Ada moves 1 step")
    assert abs(middle_of(ada, "Ada")[0] - (x - side)) < 3


def test_on_a_phone_moving_by_taps_works_every_time(crowd):
    gm = crowd.gm()
    gm.get_by_role("button", name="End the fight").click()
    phone = crowd.join("Mo", PHONE)
    phone.locator(".tabs").get_by_role("button", name="Table").tap()

    for step in (-1, 1, -1):
        x, y, side = middle_of(phone, "Ada")
        phone.touchscreen.tap(x, y)
        phone.touchscreen.tap(x + step * side, y)
        phone.get_by_role("button", name="Move here").tap()
        settle(phone)
        assert abs(middle_of(phone, "Ada")[0] - (x + step * side)) < 3


def test_enter_chooses_nothing_for_the_user(crowd):
    gm = crowd.gm("game")
    gm.get_by_role("button", name="End the fight").click()
    player = crowd.join("Mo")
    player.keyboard.press("Alt+s")
    player.get_by_role("button", name="Give or spend money").click()

    player.get_by_label("How much").fill("2")
    player.keyboard.press("Enter")
    settle(player)
    expect(player.get_by_role("dialog")).to_be_visible()
    player.keyboard.press("Escape")
    player.get_by_role("button", name="Menu").click()
    player.get_by_role("button", name="New character").click()
    player.get_by_role("button", name="Build one").click()
    player.get_by_label("Name", exact=True).fill("Half made")
    player.keyboard.press("Enter")
    settle(player, gm)

    expect(log(gm)).not_to_contain_text(re.compile("gives 2|Half made"))


def test_a_second_random_character_replaces_the_first_draft(crowd):
    crowd.gm()
    player = crowd.join("Mo", play=False)
    player.get_by_role("button", name="Choose a character").click()
    player.get_by_role("button", name="Build one").click()
    name = player.get_by_label("Name", exact=True)
    name.fill("First")

    player.get_by_role("button", name="Random").click()
    expect(name).not_to_have_value("First")
    rolled = name.input_value()
    settle(player)
    player.keyboard.press("Escape")
    player.get_by_role("button", name="Choose a character").click()
    player.get_by_role("button", name="Build one").click()

    expect(name).to_have_value(rolled)


def test_placing_tokens_asks_where_and_a_private_scenes_buttons_are_clear_of_the_map(crowd):
    gm = crowd.gm()
    gm.get_by_role("button", name=re.compile("^Scenes: ")).click()
    gm.get_by_label("Name, which players will see").fill("Crypt")
    gm.get_by_role("button", name="Add scene").click()
    bring = gm.get_by_role("button", name="Bring the table here")
    expect(bring).to_be_visible()
    view, button = gm.locator(".map-view").bounding_box(), bring.bounding_box()
    assert button["y"] + button["height"] <= view["y"]

    gm.get_by_role("button", name="Tokens", exact=True).click()
    gm.get_by_role("button", name="Place them").click()
    expect(gm.get_by_text("Tap where they arrive.")).to_be_visible()
    expect(gm.locator(".map-things button")).to_have_count(0)
    gm.mouse.click(view["x"] + 150, view["y"] + 200)

    x, y, side = middle_of(gm, "Ada")
    assert abs(x - view["x"] - 150) + abs(y - view["y"] - 200) < 2 * side


def test_a_refused_choice_goes_back_and_a_private_box_stays_private(crowd):
    gm = crowd.gm()
    player = crowd.join("Mo")
    gm.locator("#tracker").get_by_role("button", name=re.compile("Lurker")).click()
    gm.get_by_text("Portrait and more").click()

    gm.get_by_label("Played by").select_option(label="Mo")
    expect(gm.locator("#toast")).to_contain_text("in the open")
    expect(gm.get_by_label("Played by")).to_have_value("")

    player.get_by_label("Who sees it").select_option("gm")
    player.reload()
    say(live(player), "A secret")
    expect(log(gm).locator(".private", has_text="A secret")).to_be_visible()


def test_a_shown_handout_opens_once_the_players_form_has_closed(crowd):
    gm = crowd.gm()
    player = crowd.join("Mo")
    player.keyboard.press("Alt+d")
    expect(player.locator("#tray")).to_be_visible()
    gm.keyboard.press("Alt+h")
    gm.locator("#folders button").first.click()
    gm.get_by_role("button", name="Show everyone").click()
    expect(player.locator("[data-showing]")).to_be_attached()
    expect(player.locator("#tray")).to_be_visible()

    player.keyboard.press("Escape")

    expect(player.locator("[data-reading]")).to_be_visible()


def test_the_gms_television_gets_no_secret_and_a_new_phone_gets_its_seat_back(crowd):
    gm = crowd.gm()
    crowd.join("Mo")
    gm.get_by_role("button", name="Invite", exact=True).click()
    gm.get_by_text("Spectators").click()
    gm.get_by_role("button", name="Make a spectator link").click()
    television, tiles = gm.context.new_page(), []
    television.on("response", lambda response: "/tiles/" in response.url and tiles.append(response.url))

    with television.expect_response(lambda response: "/tiles/" in response.url):
        television.goto(gm.get_by_label("Spectator link").input_value())
    expect(live(television).locator("#tracker")).to_contain_text("Ada")
    expect(television.locator("body")).not_to_contain_text("Lurker")
    television.wait_for_load_state("networkidle")
    assert {url.partition("?")[2][:5] for url in tiles} == {"watch"}
    gm.keyboard.press("Escape")

    phone = crowd.page(crowd.invite, PHONE)
    phone.get_by_text("I have played here").tap()
    phone.get_by_role("button", name="I am Mo").tap()
    gm.get_by_role("button", name="Let Mo in").click()
    expect(live(phone).locator("#actions")).to_contain_text("Ada")


def test_enter_in_the_admins_list_saves(crowd):
    host = crowd.host()
    host.goto("/admin/rules/amearmour/")
    cell = host.locator("[name=form-0-rating]")
    before = cell.input_value()

    for value in (str(int(before) % 3 + 1), before):
        cell.fill(value)
        with host.expect_navigation():
            cell.press("Enter")
        expect(host.get_by_text("changed successfully")).to_be_visible()


def test_the_admins_widest_lists_fit_a_laptop(crowd):
    host = crowd.host({"viewport": {"width": 1280, "height": 800}})

    for table in ("amarspells", "amarencounters", "bindcreatures", "bindspells"):
        host.goto(f"/admin/rules/{table}/")
        box = host.locator("#result_list").bounding_box()
        assert box["x"] + box["width"] <= host.evaluate("document.documentElement.scrollWidth") <= 1280


def test_lining_up_the_grid_puts_its_tool_away(crowd):
    gm = crowd.gm()
    gm.get_by_role("button", name="Walls", exact=True).click()
    gm.get_by_label("What to build").select_option("align")
    x, y, side = middle_of(gm, "Ada")

    for _ in range(2):
        gm.mouse.move(x, y)
        gm.mouse.down()
        gm.mouse.move(x + 2 * side, y + side, steps=3)
        gm.mouse.up()
        settle(gm)

    expect(gm.get_by_role("button", name="Hand", exact=True)).to_have_attribute("aria-pressed", "true")
    gm.get_by_role("button", name="Undo: Lining up the grid").click()
    expect(gm.get_by_role("button", name="Redo: Lining up the grid")).to_be_visible()
    expect(gm.get_by_role("button", name="Undo: Lining up the grid")).to_have_count(0)


def test_a_skill_that_is_typed_but_not_added_is_kept(crowd):
    crowd.gm("amar")
    player = crowd.join("Mo", play=False)
    player.get_by_role("button", name="Choose a character").click()
    player.get_by_role("button", name="Build one").click()
    player.get_by_label("Name", exact=True).fill("Liv")

    player.get_by_label("Add a skill").press_sequentially("Juggling")
    player.get_by_role("button", name="Create").click()

    player.locator("#actions [data-sheet]").click()
    expect(player.locator("#sheet")).to_contain_text("Juggling")


def test_a_key_after_a_click_does_not_press_the_next_characters_button(crowd):
    gm = crowd.gm()
    box = gm.get_by_role("textbox", name="Message")

    gm.locator("#actions").get_by_role("button", name="Pass").click()
    expect(log(gm)).to_contain_text("passes for the round")
    gm.wait_for_timeout(500)
    for key in ("Space", "Enter"):
        gm.keyboard.press(key)
    settle(gm)

    expect(log(gm).get_by_text("passes for the round")).to_have_count(1)
    for sentence in ("does it hit", "4 brigands left", "maybe run", "/r 2d6", "? no"):
        box.fill("")
        box.blur()
        gm.keyboard.type(sentence)
        expect(box).to_have_value(sentence)
