"""What play costs the database is fixed, however large the campaign."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters.maps.models import Token
from tabletop.campaigns import snapshot

WRAPPER = 3  # lock the campaign, look for a repeat, and write the event


@contextmanager
def counting():
    statements = []
    with CaptureQueriesContext(connection) as captured:
        yield statements
    statements += [each["sql"] for each in captured if "SAVEPOINT" not in each["sql"]]


def grow(table, scene):
    for _ in range(2):
        table.gm.does("bring_in", character=table.named("Wolf", library=True), count=30, fight=True)
    table.gm.does("add_props", scene=scene, label="Crate", count=100)
    for _ in range(45):
        table.owner.does("say", text="/r 2d6")


@pytest.fixture
def scene(fight):
    key = fight.gm.does("add_scene", name="Yard")["scene"]
    fight.gm.does("place_characters", scene=key, characters=[fight.ada, fight.bo, fight.brigand])
    fight.gm.does("show_scene", scene=key)
    return key


@pytest.fixture(params=["small", "large"])
def played(request, fight, scene):
    if request.param == "large":
        grow(fight, scene)
    return fight


def test_play_reads_nothing_back_and_writes_only_what_changed(played, dice):
    token = next(iter(played.snapshot.of(Token)))
    played.gm.does("set_standing_answers", character=played.ada, answers={"tie": "neither"})
    with counting() as talk:
        played.owner.does("say", text="/r 2d6")
    dice(6, 5, 1)
    with counting() as attack:
        played.gm.does("act", action="attack", actor=played.ada, inputs={"target": played.brigand})
    with counting() as move:
        played.gm.does("move_tokens", spots={token: (1.5, 1.5)}, free=True)

    assert len(talk) == WRAPPER + 1
    assert len(move) == WRAPPER + 2  # the token, and where its foes last saw it
    assert len(attack) <= WRAPPER + 4  # two characters, the fight and the card
    assert [
        sql for sql in talk + attack + move if sql.startswith("SELECT") and "campaigns_event" not in sql
    ] == []


def test_a_table_page_takes_three_queries(played):
    client = played.owner.client
    client.get(f"/t/{played.id}/")  # the day's first visit renews the seat

    with counting() as statements:
        assert client.get(f"/t/{played.id}/").status_code == 200

    assert len(statements) == 3  # the last event, the session and the log


def test_reading_a_campaign_afresh_takes_a_query_for_each_kind_of_thing(played):
    snapshot.forget(played.id)

    with counting() as statements:
        snapshot.current(played.id)

    assert len(statements) == 6 + len(snapshot.kinds())


def test_one_wound_in_a_crowd_sends_only_the_rows_that_it_changed(fight, scene):
    grow(fight, scene)
    fight.owner.received.clear()

    fight.gm.does("act", action="damage", actor=fight.brigand, inputs={"amount": 4})

    assert f"combatant-{fight.brigand}" in fight.owner.everything
    assert "Wolf" not in fight.owner.everything
    assert "Wolf 60" in fight.owner.reads("company")


def test_of_a_great_cast_the_stage_lists_forty_and_says_how_many_more(fight, scene):
    grow(fight, scene)

    for person in (fight.gm, fight.owner):
        assert "Ada" in person.reads("company")
        assert "Search finds 21 more." in person.reads("company")
