"""The BIND sample's map by mouse, touch and keyboard. Squares are counted from 1, as tokens announce them."""

import base64
import io
import json
import re

from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.support.browsers import PHONE, log, settle

MOTION = True


def token(page, name):
    return page.get_by_role("button", name=re.compile(f"^Token: {name},"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fit(page):
    """Show all that the server has revealed so far, and wait for the frame that moves the tokens."""
    settle(page)
    press(page, "Fit the map")
    page.evaluate("new Promise(requestAnimationFrame)")


def beside(page, name, across=0, down=0):
    """The point on the screen that is so many squares from a token."""
    box = token(page, name).bounding_box()
    return box["x"] + box["width"] * (across + 0.5), box["y"] + box["height"] * (down + 0.5)


def stands(page, name, column, row):
    expect(token(page, name)).to_have_accessible_name(re.compile(f"column {column}, row {row}$"))


def drag(page, start, end, *, drop=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    if drop:
        page.mouse.up()


def swipe(page, *fingers):
    """Each finger is where it starts and where it ends."""
    screen = page.context.new_cdp_session(page)
    for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        at = [{"x": a[0] + (b[0] - a[0]) * part, "y": a[1] + (b[1] - a[1]) * part} for a, b in fingers]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def shows(page, point, layer, test):
    """Wait until a pixel of the ground's canvas (0) or the tokens' (1) passes a test of r, g, b and a."""
    page.wait_for_function(
        f"""([x, y]) => {{
            const canvas = document.querySelectorAll("#map canvas")[{layer}], box = canvas.getBoundingClientRect();
            const [r, g, b, a] = canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data;
            return {test};
        }}""",
        arg=point,
    )


def grows(page, name, width):
    page.wait_for_function(
        "([token, width]) => token.getBoundingClientRect().width > width",
        arg=[token(page, name).element_handle(), width],
    )


def hand_ada_the_turn(gm):
    turn = gm.locator(".turn")
    while "Ada" not in (whose := turn.text_content()):
        press(gm, "Pass")
        expect(turn).not_to_have_text(whose)


def test_a_player_moves_measures_and_targets_by_mouse_and_keyboard(crowd):
    gm = crowd.gm()
    mo = crowd.join("Mo")
    says = mo.locator(".map-says")
    expect(token(mo, "Wolf")).to_be_visible()
    expect(token(mo, "Lurker")).to_have_count(0)

    drag(gm, beside(gm, "Wolf"), beside(gm, "Wolf", 6, 0), drop=False)
    expect(gm.locator(".map-says")).to_have_text(re.compile(r"6 steps · \d AP"))
    shows(mo, beside(mo, "Wolf", 6, 0), 1, "a > 0")
    gm.mouse.up()
    stands(mo, "Wolf", 18, 11)
    expect(log(gm)).to_contain_text("Wolf moves 6 steps")

    hand_ada_the_turn(gm)
    mo.locator("#actions .offer").first.click()
    token(mo, "Brigand captain").click()
    expect(mo.get_by_role("radio", name="Brigand captain")).to_be_checked()
    mo.keyboard.press("Escape")

    token(mo, "Ada").focus()
    for key in ("ArrowLeft", "ArrowLeft"):
        mo.keyboard.press(key)
    expect(says).to_have_text("2 steps · 1 AP")
    mo.keyboard.press("Enter")
    stands(gm, "Ada", 9, 6)

    press(mo, "Ruler")
    expect(says).to_have_text("Drag to measure.")
    drag(mo, beside(mo, "Ada"), beside(mo, "Ada", 3, 4))
    expect(says).to_have_text("5 steps")

    press(mo, "Ping")
    mo.mouse.click(*beside(mo, "Ada", 1, 0))
    expect(gm.locator(".map-says")).to_have_text("Mo points at column 10, row 6.")

    press(mo, "Draw")
    expect(says).to_have_text("Drag to draw.")
    drag(mo, beside(mo, "Ada", 0, -2), beside(mo, "Ada", 4, -2))
    shows(gm, beside(gm, "Ada", 2, -2), 0, "r > 200 && g < 90")

    width = token(mo, "Ada").bounding_box()["width"]
    mo.mouse.wheel(0, -120)
    grows(mo, "Ada", width * 1.1)
    assert Axe().run(gm, context="#stage").response["violations"] == []


def test_a_player_drags_taps_and_pinches_on_a_phone(crowd):
    gm = crowd.gm()
    mo = crowd.join("Mo", PHONE)
    press(gm, "End the fight")
    expect(gm.get_by_role("button", name="End the fight")).to_be_hidden()
    mo.get_by_role("button", name="Table", exact=True).tap()

    swipe(mo, (beside(mo, "Ada"), beside(mo, "Ada", -2, 0)))
    stands(gm, "Ada", 9, 6)
    stands(mo, "Ada", 9, 6)

    mo.touchscreen.tap(*beside(mo, "Ada", 1, 1))
    mo.get_by_role("button", name="Move here").tap()
    stands(gm, "Ada", 10, 7)

    width = token(mo, "Ada").bounding_box()["width"]
    swipe(mo, ((150, 300), (100, 300)), ((210, 300), (260, 300)))
    grows(mo, "Ada", width * 2)


def dungeon():
    """Two rooms, 12 by 6 squares, green and red, with a door between."""
    picture, encoded = Image.new("RGB", (600, 300), "#f00"), io.BytesIO()
    picture.paste("#0f0", (0, 0, 400, 300))
    picture.save(encoded, "PNG")
    ends = [{"x": 8, "y": y} for y in (0, 3, 4, 6)]
    document = {
        "resolution": {"map_size": {"x": 12, "y": 6}},
        "line_of_sight": [ends[:2], ends[2:]],
        "portals": [{"bounds": ends[1:3], "closed": True}],
        "image": base64.b64encode(encoded.getvalue()).decode(),
    }
    return {
        "name": "Crypt.dd2vtt",
        "mimeType": "application/octet-stream",
        "buffer": json.dumps(document).encode(),
    }


def test_the_gm_imports_a_map_and_works_its_tokens_doors_walls_and_fog(crowd):
    gm = crowd.gm()
    mo = crowd.join("Mo")
    press(gm, "End the fight")
    gm.get_by_role("button", name="Scenes:").click()
    gm.get_by_label("Picture or Universal VTT file").set_input_files(dungeon())
    expect(gm.get_by_role("button", name="Scenes: Crypt")).to_be_visible()
    expect(gm.get_by_role("dialog")).to_be_hidden()

    press(gm, "Tokens")
    gm.get_by_role("button", name="Place them").wait_for()
    for box in (
        gm.get_by_role("dialog")
        .get_by_role("checkbox", name=re.compile("Brigand|Wolf|Lurker|Sefa|Ilwen"))
        .all()
    ):
        box.uncheck()
    press(gm, "Place them")
    gm.locator(".map-view").click()
    press(gm, "Bring the table here")
    expect(mo.get_by_role("heading", name="The map")).to_be_attached()

    press(gm, "Select")
    drag(gm, beside(gm, "Ada", -2, -2), beside(gm, "Ada", 1, 2))
    door = gm.get_by_role("button", name="Door, closed").bounding_box()
    drag(gm, beside(gm, "Ada"), (door["x"] - 15, door["y"] + door["height"] / 2))
    stands(mo, "Ada", 8, 4)
    fit(mo)
    shows(mo, beside(mo, "Ada", -2, 0), 0, "g > 200")

    mo.get_by_role("button", name="Door, closed").click()
    expect(gm.get_by_role("button", name="Door, open")).to_be_visible()
    fit(mo)
    shows(mo, beside(mo, "Ada", 2, 0), 0, "r > 200")

    press(gm, "Walls")
    expect(gm.locator(".map-says")).to_contain_text("Drag a room.")
    drag(gm, beside(gm, "Ada", 1.5, -3.4), beside(gm, "Ada", 1.5, 2.4))
    shows(mo, beside(mo, "Ada", 2, 0), 0, "r > 60 && r < 200")

    press(gm, "Fog")
    expect(gm.locator(".map-says")).to_have_text("Drag a box to reveal it.")
    drag(gm, beside(gm, "Ada", 2, -1), beside(gm, "Ada", 3, 1))
    shows(mo, beside(mo, "Ada", 2, 0), 0, "r > 200")


def test_a_phone_follows_the_gm_to_a_new_scene(crowd):
    gm, mo = crowd.gm(sample=False), crowd.join("Mo", PHONE, play=False)
    press(gm, "Use a map")
    gm.get_by_role("dialog").get_by_label("Name").fill("Ford")
    press(gm, "Add scene")

    press(gm, "Bring the table here")

    expect(mo.get_by_role("heading", name="Ford")).to_be_visible()
    expect(log(gm)).to_contain_text("The scene is Ford")


def test_reinforcements_reach_the_map_where_the_gm_points(crowd):
    gm = crowd.gm()
    press(gm, "Add NPCs")
    press(gm, "Bring in 2 Poacher")

    gm.mouse.click(*beside(gm, "Ada", -3, 0))

    expect(token(gm, "Poacher 2")).to_be_attached()
    expect(gm.get_by_role("button", name="on the map")).to_be_hidden()


def test_a_player_is_shown_whoever_comes_into_view_off_their_screen(crowd):
    gm, mo = crowd.gm(), crowd.join("Mo", PHONE)
    press(mo, "Table")
    for _ in range(6):
        press(mo, "Zoom in")
    press(gm, "Add NPCs")
    press(gm, "Bring in 1 Poacher")
    fit(gm)

    gm.mouse.click(*beside(gm, "Ada", -4, 0))

    expect(mo.locator(".map-says")).to_have_text("Now in view: Poacher")
    expect(token(mo, "Poacher")).to_be_in_viewport()


def drop_file(page, point, name, content):
    """Whether the page kept the browser from opening it."""
    return page.evaluate(
        """([[clientX, clientY], name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            const event = (type) => new DragEvent(type, {clientX, clientY, dataTransfer, bubbles: true, cancelable: true});
            return ["dragover", "drop"].every((type) => !document.elementFromPoint(clientX, clientY).dispatchEvent(event(type)));
        }""",
        [point, name, list(content)],
    )


def test_a_picture_dropped_on_a_token_is_its_portrait(crowd):
    gm, mo, picture = crowd.gm(), crowd.join("Mo"), io.BytesIO()
    Image.new("RGB", (40, 30), "#0f0").save(picture, "PNG")

    for point, content, words in (
        (beside(mo, "Ada", -2, 0), picture.getvalue(), "Drop a picture on your own token."),
        (beside(mo, "Wolf"), picture.getvalue(), "Wolf is not your character."),
        (beside(mo, "Ada"), b"no picture", "me.png"),
        (beside(mo, "Ada"), picture.getvalue(), "Ada has a new picture."),
    ):
        assert drop_file(mo, point, "me.png", content)
        expect(mo.locator("#toast")).to_contain_text(words)

    shows(gm, beside(gm, "Ada"), 1, "g > 200 && r < 50")
    crowd.errors[:] = [each for each in crowd.errors if "422" not in each]


def test_a_first_drag_outlasts_its_script_and_a_form_and_a_hit_find_their_token(crowd):
    gm, mo, held = crowd.gm(), crowd.join("Mo", PHONE), []
    gm.route("**/moving.js", lambda route: held.append(route))
    gm.reload()
    drag(gm, beside(gm, "Wolf"), beside(gm, "Wolf", 1, 0))
    held[0].continue_()
    stands(mo, "Wolf", 13, 11)

    hand_ada_the_turn(gm)
    for _ in range(3):
        press(mo, "Zoom in")
    mo.locator("#actions .offer").first.tap()
    mo.get_by_role("radio", name="Wolf").check()
    for name in ("Ada", "Wolf"):
        expect(token(mo, name)).to_be_in_viewport(ratio=1)

    token(gm, "Wolf").click()
    press(gm, "Damage")
    gm.get_by_label("Amount").fill("3")
    gm.keyboard.press("Enter")
    expect(mo.locator(".map-view .cue")).to_have_text("−3")
