"""Late timers, a slow link, a proxy that is set up wrongly, and an older Safari."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browsers import PHONE, live, log, request, say, settle
from tests.support.proxy import proxy

STATIC = Path(__file__).parents[2] / "static"
# What Safari 16.0 lacks, and that would break a page there.
TOO_NEW = r"light-dark\(|[pP]opover|\(width *[<>]|\d+lh\b|\(\?<[=!]|\.toSorted|\.toReversed|\.groupBy|withResolvers|^\s*&"


def through(crowd, page, address):
    """The same seat's table, by way of a proxy. Cookies take no notice of ports."""
    return crowd.page(address + urlsplit(page.url).path, storage_state=page.context.storage_state())


def test_a_tab_whose_timers_run_once_a_minute_stays_live(crowd):
    gm = crowd.gm()
    player, sockets = crowd.join("Mo"), []
    player.clock.install()
    player.on("websocket", lambda opened: sockets.append(opened))
    player.reload()
    live(player).clock.pause_at(player.evaluate("Date.now()") / 1000 + 1)

    for minute in range(3):
        settle(player)
        player.clock.fast_forward(60_000)  # which runs each timer that is due once, late
        say(gm, f"Minute {minute}")
        expect(log(player)).to_contain_text(f"Minute {minute}")

    assert len(sockets) == 1


def test_a_large_table_connects_on_a_slow_link(crowd, server):
    gm = crowd.gm()
    scene = request(gm, type="add_scene", name="Hoard", columns=60, rows=60)["scene"]
    request(gm, type="add_props", scene=scene, label="A heap of old coins", count=1600)

    with proxy(server, socket_bits_a_second=128_000) as address:
        slow, received = through(crowd, gm, address), []
        expect(slow.get_by_role("status", name="Connection")).to_have_text("Connecting")
        slow.on("websocket", lambda opened: received.append(opened))

        expect(slow.get_by_role("status", name="Connection")).to_have_text("Live", timeout=60_000)
        assert len(received) <= 1  # its first socket, if that was not open yet
        slow.close()


def test_the_page_names_a_proxy_that_drops_upgrade(crowd, server):
    gm = crowd.gm()

    with proxy(server, drop_upgrade=True) as address:
        page = through(crowd, gm, address)
        expect(page.get_by_text("a proxy or tunnel is not passing WebSockets")).to_be_visible()
        page.close()

    crowd.errors[:] = [each for each in crowd.errors if "WebSocket" not in each]


def test_no_script_or_style_needs_more_than_safari_16():
    files = [
        path for path in STATIC.rglob("*") if path.suffix in (".js", ".css") and "vendor" not in path.parts
    ]

    assert len(files) > 20
    assert {
        path.name: found for path in files if (found := re.findall(TOO_NEW, path.read_text(), re.MULTILINE))
    } == {}


def test_a_refusal_shows_over_a_dialog_and_a_long_paste_is_kept_whole(crowd):
    crowd.gm()
    phone = crowd.join("Mo", PHONE)
    phone.get_by_role("button", name="Menu").tap()
    phone.get_by_role("button", name="People").tap()
    name = phone.get_by_label("Change your name")
    name.fill("")

    phone.keyboard.insert_text("x" * 50)
    phone.get_by_role("button", name="Rename").tap()

    expect(name).to_have_value("x" * 50)
    phone.get_by_text("It can be at most 40 characters").tap()
    expect(phone.locator("#toast")).to_be_hidden()


def test_no_field_cuts_what_is_pasted_into_it():
    templates = list((STATIC.parent / "templates").rglob("*.html"))

    assert len(templates) > 50
    assert [path.name for path in templates if "maxlength" in path.read_text()] == []


def test_a_paste_too_long_to_send_is_refused_and_kept(crowd):
    gm = crowd.gm()
    gm.keyboard.press("Alt+s")
    notes = gm.get_by_label("Notes", exact=True)

    notes.evaluate("(box) => { box.value = 'x '.repeat(1_100_000); box.form.requestSubmit(); }")

    expect(gm.locator("#toast")).to_contain_text("too long to send")
    assert notes.evaluate("(box) => box.value.length") == 2_200_000


def test_notes_outlast_a_reload_and_the_loss_of_their_sheet(crowd):
    gm = crowd.gm()
    mo = crowd.join("Mo")
    mo.keyboard.press("Alt+s")
    notes = mo.get_by_label("Notes", exact=True)
    notes.fill("The miller lied")

    mo.reload()
    live(mo).keyboard.press("Alt+s")
    expect(notes).to_have_value("The miller lied")
    notes.press("End")
    notes.press_sequentially(" twice")
    gm.locator("#tracker").get_by_role("button", name="Ada").click()
    gm.get_by_text("Portrait and more").click()
    gm.get_by_label("Played by").select_option("")

    expect(mo.get_by_label("Unsaved notes", exact=True)).to_have_value("The miller lied twice")
