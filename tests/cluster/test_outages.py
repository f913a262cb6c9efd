"""Whatever fails, every browser ends up with the table that a newcomer would be shown."""

import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.cluster import Redis, eventually
from tests.support.hosting import join, ready_character

_lines = itertools.count()


@pytest.fixture
def player(gm, other):
    player = join(gm, "Mo", other)
    player.character = player.does("take_character", character=ready_character(gm))["character"]
    return player


def play(gm, player):
    """Talk, roll, and take a ruling back, which revises an entry just after it was written."""
    player.does("say", text=f"/r 1d6 # line {next(_lines)}")
    gm.does("add_item", character=player.character, name=f"Torch {next(_lines)}")
    gm.does("act", action="check", actor=player.character)
    gm.does("undo")


def assert_all_agree(*guests):
    guests[0].does("say", text=(last := f"The end {next(_lines)}."))
    for guest in guests:
        guest.wait_for(last)
        newcomer = guest.tab()
        (panels, log), (fresh_panels, fresh_log) = guest.page, newcomer.page
        newcomer.socket.close()
        assert list(log.items())[-len(fresh_log) :] == list(fresh_log.items())
        assert panels | {"presence": "", "dialog": ""} == fresh_panels | {"presence": "", "dialog": ""}


def test_wake_ups_may_be_dropped_doubled_and_reordered(gm, site, redis, start_server):
    chance = random.Random(8)
    # The third server has a Redis of its own, and this test is the careless courier to it.
    with (
        Redis() as far,
        redis.client().pubsub(ignore_subscribe_messages=True) as tap,
        far.client() as courier,
        courier.pubsub(ignore_subscribe_messages=True) as far_tap,
        redis.client() as near,
    ):
        third = start_server(data_dir=site.data_dir, env=site.env | {"REDIS_URL": far.url})
        far_tap.psubscribe("*__group__*")
        player = join(gm, "Mo", third)
        player.character = player.does("take_character", character=ready_character(gm))["character"]
        tap.psubscribe("*__group__*")
        carried = []
        for _ in range(6):
            while note := far_tap.get_message(timeout=0.02):  # or nobody would know to wake it
                near.publish(note["channel"], note["data"])
            play(gm, player)
            notes = list(iter(lambda: tap.get_message(timeout=0.02), None))
            carried += chance.choices(notes, k=len(notes))  # some twice and some never
            for note in chance.sample(carried, len(carried)):
                courier.publish(note["channel"], note["data"])

        assert any(b'"wake"' in note["data"] for note in carried)
        assert_all_agree(gm, player)  # its last wake-up is lost too


def test_play_goes_on_while_redis_is_stopped_for_five_seconds_and_it_is_used_again_after(gm, player, redis):
    redis.stop()
    try:
        back = time.monotonic() + 5
        while time.monotonic() < back:
            play(gm, player)
            assert_all_agree(gm, player)
    finally:
        redis.start()

    play(gm, player)
    assert_all_agree(gm, player)
    late = join(gm, "Latecomer", player.server)
    gm.until(lambda: "Latecomer" in gm.page[0]["presence"])  # only Redis carries this
    late.socket.close()
    assert "Redis is away" in gm.server.errors.read_text()


def test_a_restart_of_postgresql_between_commands_goes_unnoticed(gm, player, postgres):
    play(gm, player)

    postgres.stop()
    postgres.start()

    play(gm, player)
    assert_all_agree(gm, player)


def test_while_postgresql_is_down_a_command_is_refused_in_words_and_play_resumes_after(gm, player, postgres):
    postgres.stop()
    try:
        with ThreadPoolExecutor() as pool:
            health = pool.submit(gm.request, "GET", "/healthz")
            refused = player.send("say", id="kept", text="Anyone there?")
    finally:
        postgres.start()

    assert refused["reason"].startswith("The server could not save that.")
    assert health.result().status == 503
    eventually(lambda: player.send("say", id="kept", text="Anyone there?")["ok"])
    eventually(lambda: gm.request("GET", "/healthz").status == 200)
    play(gm, player)
    assert_all_agree(gm, player)
    assert str(gm.page[1]).count("Anyone there?") == 1


def test_when_one_server_is_killed_its_players_move_to_the_other(gm, player, site, other):
    left_behind = join(gm, "Jo", other)
    gm.until(lambda: "Jo" in gm.page[0]["presence"])
    play(gm, player)

    other.stop(kill=True)
    try:
        left_behind.closed_with()
        gm.does("say", text="Said while Mo was away")
        player.server = site
        player.connect(cursor=list(player.page[1])[-1])
        play(gm, player)

        assert_all_agree(gm, player)
        gm.until(lambda: "Jo" not in gm.page[0]["presence"])
    finally:
        other.start()
