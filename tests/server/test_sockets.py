"""Who may hold a socket, and what one socket can cost the rest."""

import json
import re
import socket
import zlib

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from tests.support.hosting import PASSWORD, Guest, join

GONE = 4403


def seat_of(site, name):
    return site.rows(f"SELECT id FROM campaigns_seat WHERE name = '{name}'")[0][0]


@pytest.mark.parametrize("origin", ["https://elsewhere.test", "http://127.0.0.1:1", "null"])
def test_another_sites_page_cannot_open_a_socket(gm, origin):
    with pytest.raises(InvalidStatus, match="403"):
        gm.open_socket(origin=origin)


def test_the_sites_own_pages_can_by_either_name(site, gm):
    for origin in (site.url, "https://table.example.test"):
        gm.socket = gm.open_socket(origin=origin)
        assert gm.send("ping")["ok"]


def test_a_stranger_is_sent_nothing(site, gm):
    stranger = Guest(site)
    stranger.table = gm.table
    stranger.socket = stranger.open_socket()

    assert stranger.closed_with() == GONE
    assert stranger.pushes == []


@pytest.mark.parametrize("command", ["remove_seat", "replace_personal_link"])
def test_a_socket_closes_with_its_seat_or_link_and_cannot_come_back(site, gm, command):
    player = join(gm, command)

    gm.does(command, seat=seat_of(site, command))

    assert player.closed_with() == GONE
    player.socket = player.open_socket()
    assert player.closed_with() == GONE


def test_signing_out_closes_that_browsers_sockets_and_a_new_password_closes_the_others(site):
    at_home = site.new_gm()
    gm = site.new_table(at_home)
    player, elsewhere = join(gm, "Mo"), Guest(site)
    elsewhere.submit("/sign-in/", username=at_home.name, password=PASSWORD)
    elsewhere.table = gm.table
    elsewhere.connect()

    at_home.request("POST", "/sign-out/")
    assert gm.closed_with() == GONE
    elsewhere.does("say", text="Still here")

    at_home.submit("/sign-in/", username=at_home.name, password=PASSWORD)
    at_home.submit(
        "/password/", old_password=PASSWORD, new_password1="staple gun 9", new_password2="staple gun 9"
    )
    assert elsewhere.closed_with() == GONE
    at_home.connect().does("say", text="And back")
    player.wait_for("And back")


def test_a_seat_can_hold_only_so_many_sockets(gm):
    tabs = [gm.tab() for _ in range(29)]

    gm.socket, first = gm.open_socket(), gm.socket

    assert gm.closed_with() == 4429
    assert tabs[-1].send("ping")["ok"]
    first.close()


def test_a_long_message_is_refused_in_words_and_a_huge_one_closes_the_socket(gm):
    assert "2,000" in gm.send("say", text="a" * 2001)["reason"].replace("2000", "2,000")
    gm.socket.send("a" * 2_000_001)
    assert gm.receive()["reason"] == "A message can be at most 2,000,000 characters."

    with pytest.raises(ConnectionClosed):
        gm.send("say", text="a" * 2**23)


@pytest.mark.parametrize(
    "offer",
    [None, {}, {"client_max_window_bits": None}, {"server_max_window_bits": 9}],
    ids=["none", "Chromium's", "Firefox's", "a small window"],
)
def test_a_table_is_compressed_for_those_who_offer_it_and_held_to_the_same_limit(gm, offer):
    offers = None if offer is None else [ClientPerMessageDeflateFactory(**offer)]
    gm.socket = gm.open_socket(compression=None, extensions=offers)
    sizes = []
    for extension in gm.socket.protocol.extensions:

        def decode(frame, inflate=extension.decode, **limits):
            sizes.append((len(frame.data), len((whole := inflate(frame, **limits)).data)))
            return whole

        extension.decode = decode

    gm.send("hello")
    gm.does("say", text="Öl " * 600)
    gm.wait_for("Öl " * 599)

    if offers:
        sent, meant = map(sum, zip(*sizes, strict=True))
        assert sent < meant / 2
    assert gm.send("ping", padding="a" * 1_900_000)["ok"]
    with pytest.raises(ConnectionClosed):
        gm.send("ping", padding="a" * 2**22)


def test_a_burst_that_inflates_a_thousandfold_is_not_held_all_at_once(site, gm):
    player, before = join(gm, "Burst"), site.megabytes
    packer = zlib.compressobj(wbits=-9)
    packed = (packer.compress(b"a" * 4_000_000) + packer.flush(zlib.Z_SYNC_FLUSH))[:-4]

    player.socket.socket.sendall(15 * (b"\xc1\xfe" + len(packed).to_bytes(2) + bytes(4) + packed))

    assert "at most 2,000,000" in player.receive()["reason"]
    gm.does("say", text="Undisturbed")
    assert site.megabytes - before < 35


def test_the_longest_page_can_be_saved_over_itself(gm):
    page, was = gm.does("new_handout", title="Saga")["opens"]["handout"], ""

    for text in ("🗡" * 400_000, '"\n' * 30_000 + "🗡" * 340_000):
        message = {"type": "write_handout", "id": text[0], "handout": page, "was": was, "text": text}
        gm.socket.send(json.dumps(message, ensure_ascii=False))
        was = text

    gm.does("say", text="Done")
    assert json.loads(gm.get(f"{gm.table}pages/{page}/source/"))["text"] == text


def test_a_client_that_stops_reading_is_dropped_and_the_table_plays_on(site, gm):
    for number in range(40):
        gm.does("say", text=f"{number} " + "<" * 1990)
    line = socket.create_connection(("127.0.0.1", site.port))
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf, before = join(gm, "Deaf"), site.megabytes
    deaf.socket.close()
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in deaf.jar)
    line.sendall(
        f"GET {gm.table}socket/ HTTP/1.1\r\nHost: x\r\nCookie: {cookies}\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    assert line.recv(1000).startswith(b"HTTP/1.1 101")
    gm.does("say", text="Are you there?")

    with line:
        line.sendall(60 * b'\x81\x90\0\0\0\0{"type":"hello"}')  # each is answered with the whole log
        gm.until(lambda: "Deaf" not in gm.page[0]["presence"])

    assert "Dropped a socket that had stopped reading" in site.errors.read_text()
    assert site.megabytes - before < 30


def test_a_flooding_seat_is_held_to_its_share_and_nobody_queues_behind_it(site, gm):
    flooder, other_table = join(gm, "Flooder"), site.new_table()
    tabs = [flooder, flooder.tab(), flooder.tab()]
    for number, tab in enumerate(tabs):
        for count in range(1000):
            tab.socket.send(json.dumps({"type": "say", "id": f"{number}-{count}", "text": "flood"}))

    for _ in range(10):
        other_table.does("say", text="Undisturbed")
        gm.does("say", text="Undisturbed")

    [(served,)] = site.rows("SELECT count(*) FROM campaigns_entry WHERE author = 'Flooder' AND kind = 'chat'")
    assert 0 < served < 1000
    gm.does("remove_seat", seat=seat_of(site, "Flooder"))
    assert [tab.closed_with() for tab in tabs] == [GONE] * 3


def test_a_spectator_cannot_point_at_the_map(site, gm):
    gm.does("show_scene", scene=gm.does("add_scene", name="Field", columns=8, rows=8)["scene"])
    gm.does("open_spectator_link")
    watcher = Guest(site).sit(re.search(r"/seat/[\w-]+/", gm.does("open", name="invite"))[0])

    assert gm.send("beacon", at=[1, 1])["ok"]
    assert watcher.send("beacon", at=[1, 1])["reason"] == "Spectators can only watch."


def test_queries_that_stand_aside_are_each_answered_in_their_order(gm):
    for number in range(7):
        ask = {
            "type": "ask",
            "id": str(number),
            "name": "tray_odds",
            "text": f"{number + 1}d6",
            "aside": True,
        }
        gm.socket.send(json.dumps(ask))
    replies = []
    while len(replies) < 7:
        replies += [each for each in [gm.receive()] if each["type"] == "reply"]

    assert [(each["id"], each["ok"]) for each in replies] == [(str(number), True) for number in range(7)]
