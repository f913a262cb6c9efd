"""What the server assumes of the computer that it runs on."""

import gc
import socket
import subprocess
import sys
import time
import weakref
from contextlib import ExitStack
from functools import partial
from resource import RLIMIT_NOFILE, prlimit, setrlimit

import ifaddr
import pytest

from tabletop.server import connections, network
from tabletop.server.gc import LOOK, MIDDLE, OLD, Old, Young
from tests.support.cluster import eventually
from tests.support.hosting import Site

ADAPTERS = {"127.0.0.1": 8, "192.168.56.1": 24, "26.1.2.3": 8, "10.0.0.23": 24, "169.254.7.7": 16}
ROUTES = {
    "Linux": """\
0.0.0.0/1 via 26.0.0.1 dev tun0
default via 26.0.0.1 dev ham0 proto static metric 9000
default via 10.0.0.1 dev wlp2s0 proto dhcp src 10.0.0.23 metric 600
192.168.56.0/24 dev vboxnet0 proto kernel scope link src 192.168.56.1
""",
    "macOS": """\
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.0.1           UGScg                 en0
default            26.0.0.1           UGScIg                en5
192.168.56         link#17            UC               vboxnet0      !
""",
    "Windows": """\
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0         26.0.0.1         26.1.2.3   9257
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     35
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1    281
""",
}


@pytest.mark.parametrize("routes", ROUTES.values(), ids=ROUTES)
def test_the_lan_address_is_the_one_on_the_default_route(monkeypatch, routes):
    adapters = [ifaddr.Adapter("", "", [ifaddr.IP(ip, prefix, "")]) for ip, prefix in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_routes", lambda: routes)

    assert network.lan_addresses() == ["10.0.0.23", "26.1.2.3", "192.168.56.1"]


def test_the_open_file_limit_is_raised_and_connections_past_it_are_refused_while_play_goes_on(
    tmp_path, monkeypatch
):
    limited = partial(subprocess.Popen, preexec_fn=lambda: setrlimit(RLIMIT_NOFILE, (64, 200)))
    monkeypatch.setattr(subprocess, "Popen", limited)
    site = Site(tmp_path / "data", {})
    try:
        gm = site.new_table()
        assert prlimit(site.process.pid, RLIMIT_NOFILE) == (200, 200)
        for _ in range(110):
            gm.tab().socket.close()

        with ExitStack() as held:
            crowd = [
                held.enter_context(socket.create_connection(("127.0.0.1", site.port))) for _ in range(220)
            ]
            assert crowd[-1].recv(1) == b""
            gm.does("say", text="Still playing")
            crowd[90].sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
            assert crowd[90].recv(12) == b"HTTP/1.1 200"

        assert "Refused a connection from 127.0.0.1: 100 are open" in site.errors.read_text()
        gm.does("ping")
        eventually(lambda: gm.request("GET", "/healthz").status == 200)
    finally:
        site.stop()


def test_on_windows_connections_stay_within_what_select_takes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")

    assert connections.most_connections() < 500


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def thawed():
    yield
    gc.unfreeze()


@pytest.mark.parametrize(
    ("cores", "connections", "growth", "freed"),
    [(0, 6, 1, True), (0.5, 6, 1, False), (0, 3000, 1, False), (0.5, 6, 3, True), (0.5, 3000, 3, False)],
    ids=["lull", "play", "a quiet crowd", "leak", "tables opening"],
)
def test_old_garbage_is_freed_in_a_lull_or_once_it_has_piled_up(
    thawed, monkeypatch, cores, connections, growth, freed
):
    looks, blocks = 0, 1_000_000
    monkeypatch.setattr(time, "process_time", lambda: looks * LOOK * cores)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    old, cycle = Old(lambda: connections if looks else 0), Cycle()
    gc.freeze()
    garbage, cycle, blocks = weakref.ref(cycle), None, blocks * growth

    while looks * LOOK < OLD:
        looks += 1
        old.look()

    assert (garbage() is None) == freed


def test_a_request_that_outlives_a_sweep_is_freed_before_the_rest_are_frozen(thawed):
    gc.freeze()
    young, cycle = Young(lambda: True), Cycle()
    young.sweep()
    garbage, cycle = weakref.ref(cycle), None

    for _ in range(MIDDLE):
        young.sweep()

    assert garbage() is None
