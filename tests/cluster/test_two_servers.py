import re
from unittest.mock import ANY

from tests.support.autoplay import assert_two_gms_keep_one_pace
from tests.support.cluster import eventually
from tests.support.hosting import assert_one_winner_of_each_race, join, noise, race, ready_character


def test_one_table_is_played_across_two_processes(gm, other):
    player = join(gm, "Mo", other)
    character = ready_character(gm)

    player.does("take_character", character=character)
    gm.does("act", action="join_fight")
    player.does("say", text="/r 2d6 # for the door")
    assert player.upload_portrait(character, noise(50, "PNG")).status == 204

    gm.wait_for("for the door")
    gm.wait_for("portraits/")
    assert gm.request("GET", re.search(r"/t/\w+/portraits/\w+\.webp", str(gm.page))[0]).status == 200
    for guest in (gm, player):
        guest.until(
            lambda guest=guest: "Mo" in guest.page[0]["presence"] and "Gwen" in guest.page[0]["presence"]
        )
    player.socket.close()
    gm.until(lambda: "Mo" not in gm.page[0]["presence"])


def test_a_ping_on_the_map_crosses_processes(gm, other):
    scene = gm.does("add_scene", name="The ford")["scene"]
    gm.does("show_scene", scene=scene)
    player = join(gm, "Mo", other)
    player.until(lambda: "Gwen" in player.page[0]["presence"])

    player.does("beacon", at=[3, 4])

    gm.until(lambda: gm.pushes[-1]["type"] == "relay")
    assert gm.pushes[-1]["data"] == {"at": [3, 4], "name": "Mo", "scene": ANY}


def test_a_process_listens_to_a_table_only_while_it_has_it_open(gm, other, redis):
    with redis.client() as client, client.pubsub() as tap:
        (group,) = eventually(lambda: client.pubsub_channels(f"*{gm.table.split('/')[2]}"))
        assert client.pubsub_numsub(group) == [(group, 1)]
        tap.psubscribe(group)

        player = join(gm, "Mo", other)
        player.until(lambda: "Gwen" in player.page[0]["presence"])
        gm.until(lambda: "Mo" in gm.page[0]["presence"])
        assert client.pubsub_numsub(group) == [(group, 2)]
        list(iter(tap.get_message, None))
        gm.does("say", text="Together")
        eventually(lambda: '"wake"' in str(tap.get_message()))

        player.socket.close()
        eventually(lambda: client.pubsub_numsub(group) == [(group, 1)])


def test_a_seat_made_in_one_process_can_sit_at_once_in_the_other(gm, site, other):
    watching = gm.tab(other)

    for number in range(5):
        assert join(gm, f"Player {number}", site).tab(other).send("say", text="Here")["ok"]

    watching.until(lambda: str(watching.page[1]).count("Here") == 5)


def test_signing_out_in_one_process_closes_sockets_in_the_other(site, other):
    gm = site.new_table(site.new_gm())
    elsewhere = gm.tab(other)

    gm.request("POST", "/sign-out/")

    assert elsewhere.closed_with() == 4403


def test_of_twenty_who_race_from_both_processes_exactly_one_wins(gm, servers):
    assert_one_winner_of_each_race(gm, servers)


def test_a_command_sent_to_both_processes_under_one_id_happens_once(gm, site, other):
    replies = race([gm, gm.tab(other)], "say", id="twice", text="Only once")

    assert [reply["ok"] for reply in replies] == [True, True]
    assert site.rows("SELECT count(*) FROM campaigns_entry WHERE text ILIKE '%only once%'") == [(1,)]


def test_gms_in_two_processes_get_one_automatic_turn_a_pace(gm, other):
    assert_two_gms_keep_one_pace(gm, other)
