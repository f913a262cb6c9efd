"""The GM builds on a blank grid of 30 by 20, and works tokens by the controls beside them. Spots are in squares."""

import math
import re

from playwright.sync_api import expect

from tests.browser.test_map import beside, drag, shows, stands, token
from tests.support.browsers import PHONE, press, request, settle, violations
from tests.support.exports import picture
from tests.support.walls import walls_among

# What the page has been sent of the map, gathered as the page itself does.
WATCH = """window.things = {};
addEventListener("socket:push", ({ detail }) => {
    const { reset, set, drop = [] } = detail.feeds?.battle_map ?? {};
    window.things = Object.assign(reset ? {} : window.things, set);
    for (const id of drop) delete window.things[id];
}, true);"""


class Site:
    """Counts the GM's gestures. Ada stands at 5.5, 5.5, under line of sight."""

    def __init__(self, crowd):
        self.gm, self.gestures = crowd.gm(), 0
        self.mo = crowd.join("Mo")
        for page in (self.gm, self.mo):
            page.add_init_script(WATCH)
            page.reload()
        ada = self.gm.wait_for_function(
            "Object.values(things).find((each) => each.name === 'Ada')?.character"
        )
        press(self.gm, "End the fight")
        self.scene = self.does("add_scene", name="Vault", columns=30, rows=20)["scene"]
        self.does("place_characters", scene=self.scene, characters=[ada.json_value()], near=[5, 5])
        self.does("show_scene", scene=self.scene)
        for page in (self.gm, self.mo):
            stands(page, "Ada", 6, 6)
        self.gm.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.origin, self.square = (
            beside(self.gm, "Ada", -5.5, -5.5),
            token(self.gm, "Ada").bounding_box()["width"],
        )

    def does(self, type, **fields):
        return request(self.gm, type=type, **fields)

    def pixel(self, x, y):
        return self.origin[0] + x * self.square, self.origin[1] + y * self.square

    def pick(self, tool, hint, variant=None):
        press(self.gm, tool)
        if variant:
            self.gm.locator(f"select[name={tool.lower()}]").select_option(label=variant)
        expect(self.gm.locator(".map-says")).to_contain_text(hint)
        self.gestures += 3 if variant else 1

    def tap(self, *spot):
        self.gm.mouse.click(*self.pixel(*spot))
        self.gestures += 1

    def drag(self, start, *rest):
        self.gm.mouse.move(*self.pixel(*start))
        self.gm.mouse.down()
        for spot in rest:
            self.gm.mouse.move(*self.pixel(*spot))
        self.gm.mouse.up()
        self.gestures += 1

    def things(self, page):
        settle(self.gm, page)
        return page.evaluate("things")

    @property
    def walls(self):
        return walls_among(self.things(self.gm))

    def seen(self):
        """The left, top, right and bottom of all that Mo sees, less the strip on which walls are drawn."""
        cells, at = [], 0
        for index, run in enumerate(self.things(self.mo)["fog"]["seen"]):
            cells += range(at, at + run) if index % 2 else ()
            at += run
        across, down = [each % 120 for each in cells], [each // 120 for each in cells]
        return [round(each / 4) for each in (min(across), min(down), max(across) + 1, max(down) + 1)]


def test_six_rooms_with_doors_take_13_gestures_and_seal_sight(crowd):
    site = Site(crowd)
    rooms = [(x, y, x + 6, y + 6) for y in (2, 8) for x in (2, 8, 14)]

    site.pick("Walls", "Drag a room.")
    for left, top, right, bottom in rooms:
        site.drag((left + 0.3, top - 0.2), (right - 0.35, bottom + 0.3))
    settle(site.gm)
    for spot in ((8.1, 5.4), (13.9, 4.6), (17.3, 8.1), (14.1, 11.2), (7.9, 10.7), (4.4, 14.1)):
        site.tap(*spot)

    expect(site.gm.get_by_role("button", name="Door, closed")).to_have_count(6)
    assert site.gestures <= 14
    assert sum(math.dist(each[:2], each[2:]) for each in site.walls) == 3 * 18 + 4 * 12 - 6
    site.does("set_fog", scene=site.scene, fog="sight")
    things = site.things(site.gm)
    ada = next(key for key, each in things.items() if each.get("name") == "Ada")
    for left, top, right, bottom in reversed(rooms):
        site.does("move_tokens", spots={ada: [left + 3.5, top + 3.5]})
        assert site.seen() == [left, top, right, bottom]
    site.does(
        "swing_door",
        door=next(key for key, each in things.items() if each.get("line") == [8, 5, 8, 6]),
        open=True,
    )
    assert site.seen() == [2, 2, 14, 8]


def test_taps_chain_walls_until_they_close_and_each_is_undone_by_itself(crowd):
    site = Site(crowd)
    site.pick("Walls", "Tap each corner", "Wall")

    for spot in ((2.1, 2.1), (9.9, 3.1), (9.1, 9), (3, 7.9), (2.2, 1.9), (20, 5), (24, 5), (24, 5), (24, 9)):
        site.tap(*spot)
    site.gm.keyboard.press("Escape")
    site.tap(27, 9)

    assert site.walls == [[2, 2, 10, 3], [10, 3, 9, 9], [9, 9, 3, 8], [3, 8, 2, 2], [20, 5, 24, 5]]
    site.does("undo")
    assert len(site.walls) == 4


def ring(x, y, first, last):
    return [
        (x + 3 * math.cos(math.radians(a)), y + 3 * math.sin(math.radians(a))) for a in range(first, last, 8)
    ]


def test_a_traced_cave_closes_with_few_walls_and_shares_those_it_runs_along(crowd):
    site = Site(crowd)
    site.pick("Walls", "Trace its wall.", "Cave")

    site.drag(*ring(6, 6, 0, 355))
    first = site.walls
    site.does("set_fog", scene=site.scene, fog="sight")
    assert 8 <= len(first) <= 17
    assert site.seen() == [3, 3, 9, 9]

    site.drag(*ring(6.1, 6, -48, 49), (14, 9), (14, 3), (8.2, 3.7))
    assert len(site.walls) <= len(first) + 7
    site.tap(9, 5.6)
    site.does(
        "swing_door", door=next(k for k, each in site.things(site.gm).items() if "line" in each), open=True
    )
    assert site.seen()[2] == 14


def test_the_gm_reveals_a_room_with_a_tap_and_ground_with_the_brush(crowd):
    site = Site(crowd)
    site.does("build_walls", scene=site.scene, corners=[[2, 2], [8, 2], [8, 9], [2, 9], [2, 2]])
    site.does("set_fog", scene=site.scene, fog="manual")

    site.pick("Fog", "Tap inside", "Reveal a room")
    site.tap(4, 4)
    assert site.seen() == [2, 2, 8, 9]

    site.pick("Fog", "Paint over", "Reveal by brush")
    site.drag((10, 5), (15, 5), (15, 12))
    assert site.seen() == [2, 2, 16, 13]


def controls(page):
    return page.get_by_role("group", name=re.compile("^Controls for"))


def lie_beside(page, name):
    page.wait_for_function(
        """([bar, token]) => {
            const [b, t] = [bar, token].map((each) => each.getBoundingClientRect()), middle = t.x + t.width / 2;
            const gap = Math.max(t.top - b.bottom, b.top - t.bottom);
            return gap > 0 && gap < 70 && b.left >= 0 && b.right <= innerWidth && b.left < middle && middle < b.right;
        }""",
        arg=[controls(page).element_handle(), token(page, name).element_handle()],
    )


def test_the_gm_works_a_token_by_the_controls_beside_it(crowd):
    gm = crowd.gm()
    mo = crowd.join("Mo")
    token(gm, "Wolf").click()
    expect(controls(gm).get_by_role("button")).to_have_text(
        ["Damage", "Heal", "Effects", "Hide", "Light", "Sheet", "Edit"]
    )
    lie_beside(gm, "Wolf")
    drag(gm, beside(gm, "Wolf", 3, 2), beside(gm, "Wolf", 5, 0))
    press(gm, "Zoom in")
    lie_beside(gm, "Wolf")
    assert violations(gm) == []

    for name in ("Damage", "Heal", "Effects"):
        controls(gm).get_by_role("button", name=name).press("Enter")
        expect(gm.get_by_role("dialog")).to_contain_text("Wolf")
        gm.keyboard.press("Escape")
    controls(gm).get_by_role("button", name="Hide").click()
    expect(token(mo, "Wolf")).to_have_count(0)
    press(gm, "End the fight")
    controls(gm).get_by_role("button", name="Show").click()
    expect(token(mo, "Wolf")).to_have_count(1)

    controls(gm).get_by_role("button", name="Fight").click()
    expect(gm.get_by_role("list", name="Turn order")).to_contain_text("Wolf")
    expect(controls(gm).get_by_role("button", name="Fight")).to_be_hidden()


def test_tab_goes_from_a_players_token_through_its_controls_and_on(crowd):
    crowd.gm()
    mo = crowd.join("Mo")
    token(mo, "Ada").press("Enter")
    expect(controls(mo).get_by_role("button")).to_have_text(["Light", "Sheet"])

    for key, focused in (
        ("Tab", controls(mo).get_by_role("button", name="Light")),
        ("Shift+Tab", token(mo, "Ada")),
        ("Tab", controls(mo).get_by_role("button", name="Light")),
        ("Tab", controls(mo).get_by_role("button", name="Sheet")),
        ("Tab", mo.locator(".map-things [aria-label^='Token: Ada'] + button")),
    ):
        mo.keyboard.press(key)
        expect(focused).to_be_focused()

    token(mo, "Wolf").press("Enter")
    expect(controls(mo).get_by_role("button")).to_have_text(["Sheet"])
    controls(mo).get_by_role("button").click()
    expect(mo.locator("#sheet")).to_contain_text("Wolf")


def test_every_control_fits_a_phone_and_a_prop_gets_its_picture(crowd):
    gm = crowd.gm(device=PHONE)
    request(gm, type="act", action="end_fight")
    press(gm, "Table")
    token(gm, "Wolf").tap()

    expect(controls(gm).get_by_role("button")).to_have_count(8)
    lie_beside(gm, "Wolf")
    boxes = [each.bounding_box() for each in controls(gm).get_by_role("button").all()]
    assert all(min(box["width"], box["height"]) >= 44 for box in boxes)

    press(gm, "Tokens")
    gm.get_by_role("dialog").get_by_label("Name").fill("Chest")
    press(gm, "Add prop")
    gm.touchscreen.tap(*beside(gm, "Wolf", 2, 0))
    token(gm, "Chest").tap()
    controls(gm).get_by_role("button", name="Edit").tap()
    file = {"name": "chest.png", "mimeType": "image/png", "buffer": picture("#f0f")}
    gm.get_by_label("Picture").set_input_files(file)
    expect(gm.get_by_role("button", name="Remove the picture")).to_be_visible()
    shows(gm, beside(gm, "Chest"), 1, "r > 240 && g < 20 && b > 240")
