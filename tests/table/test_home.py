import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from rules.systems import all_systems
from tabletop.campaigns import snapshot
from tabletop.campaigns.models import Entry, Seat
from tabletop.table.backdrops import MOODS
from tests.support.table import Table, text_of


def holding(*seats):
    client = Client()
    for seat in seats:
        client.get(f"/seat/{seat.secret}/")
    return client


def cards(client, within="main"):
    return [
        text_of(each.html) for each in LexborHTMLParser(client.get("/").text).css(f"{within} .campaigns a")
    ]


def art(client):
    return [each.attributes["src"] for each in LexborHTMLParser(client.get("/").text).css(".campaigns img")]


def played(name, **ago):
    table = Table()
    table.gm.does("configure", name=name)
    table.owner.does("say", text="/r 2d6")
    Entry.objects.filter(campaign=table.id).update(at=timezone.now() - timedelta(**ago))
    return table


def test_the_most_recently_played_comes_first_and_the_archived_lie_apart(db):
    tables = [played("Fen", days=3, hours=2), played("Moor", minutes=1), played("Tor", days=15)]
    (shelved := played("Old", hours=2)).gm.does("archive", archived=True)
    client = holding(*(each.owner.seat for each in (*tables, shelved)))

    assert cards(client, "section") == [
        "BIND Moor Played just now You play here",
        "BIND Fen Played 3 days ago You play here",
        "BIND Tor Played 2 weeks ago You play here",
    ]
    assert cards(client, "details") == ["BIND Old Played 2 hours ago You play here"]


def test_joining_whispering_and_preparing_are_not_play(table):
    table.owner.does("say", text="/w Gwen psst")
    table.gm.does("add_scene", name="Crypt")
    table.gm.does("bring_in", creature="Wolf", hidden=True)

    assert "Not played yet" in cards(table.other_player.client)[0]


def test_the_map_is_art_only_for_a_gm_and_a_backdrop_is_for_everyone(db):
    table = Table(sample=True)
    table.gm.does("open_spectator_link")
    watching = next(each for each in table.snapshot.of(Seat).values() if each.is_spectator)
    gm = holding(table.gm.seat, watching)

    (thumbnail,) = (each for each in art(gm) if not each.endswith("/road.svg"))
    assert 256 < max(Image.open(io.BytesIO(gm.get(thumbnail).content)).size) <= 512
    for other in (table.owner.client, holding(watching)):
        assert art(other)[0].endswith("/road.svg")
        assert other.get(thumbnail).status_code == 403

    table.gm.does("set_backdrop", mood="cave")
    assert all(each.endswith("/cave.svg") for each in art(gm) + art(table.owner.client))


def test_every_game_has_a_shipped_mood():
    assert {each.mood for each in all_systems()} <= MOODS.keys()


@pytest.mark.parametrize("count", [1, 3])
def test_the_page_takes_four_queries_and_neither_it_nor_its_art_loads_a_snapshot(db, count):
    tables = [Table(sample=not place) for place in range(count)]
    client = holding(*(each.gm.seat for each in tables))
    for each in tables:
        snapshot.forget(each.id)

    with CaptureQueriesContext(connection) as page:
        assert len(cards(client)) == count
    assert len(page) == 4  # the session, the seats, the backdrops and the maps

    with CaptureQueriesContext(connection) as picture:
        assert client.get(f"/t/{tables[0].id}/map/thumbnail.jpg").status_code == 200
    assert len(picture) == 3  # the session, the seat and the map
