import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from tabletop.campaigns import pictures
from tabletop.campaigns.models import Seat
from tabletop.paths import RESOURCES
from tabletop.table.backdrops import MOODS
from tabletop.transfer.exporting import export
from tabletop.transfer.importing import import_campaign
from tests.support.table import Person


def shown(person):
    picture = LexborHTMLParser(person.panels["backdrop"]).css_first("img")
    return picture and picture.attributes["src"]


def upload(person, size=(64, 36)):
    content = io.BytesIO()
    Image.new("RGB", size, "teal").save(content, "PNG")
    file = SimpleUploadedFile("Moor.png", content.getvalue())
    return person.client.post(f"/t/{person.table.id}/backdrop/", {"picture": file})


def size_at(client, address):
    return Image.open(io.BytesIO(b"".join(client.get(address).streaming_content))).size


def test_players_and_spectators_see_a_mood_come_and_go(table):
    table.gm.does("open_spectator_link")
    spectator = Person(table, next(each for each in table.snapshot.of(Seat).values() if each.is_spectator))

    table.gm.does("set_backdrop", mood="harbour")
    assert shown(table.owner) == shown(spectator)
    assert shown(spectator).endswith("/harbour.svg")

    table.gm.does("set_backdrop")
    assert shown(table.owner) is shown(spectator) is None


def test_every_mood_is_shipped():
    assert {each.stem for each in (RESOURCES / "static/table/moods").iterdir()} == MOODS.keys()


def test_a_mood_that_is_not_shipped_is_refused_with_those_that_are(table):
    assert "forest, tavern" in table.gm.sends("set_backdrop", mood="swamp").reason


def test_a_picture_is_served_only_to_seats_and_only_while_it_hangs(table):
    assert upload(table.gm, (3840, 1000)).status_code == 204
    address = shown(table.owner)

    assert size_at(table.owner.client, address) == (1920, 500)
    assert Client().get(address).status_code == 403
    table.gm.does("set_backdrop", mood="cave")
    assert table.owner.client.get(address).status_code == 404


def test_undo_goes_back_through_each_backdrop_and_a_repeat_is_no_step(table):
    upload(table.gm)
    address = shown(table.owner)
    table.gm.does("set_backdrop", mood="cave")
    table.gm.does("set_backdrop", mood="cave")

    table.gm.does("undo")
    assert shown(table.owner) == address
    assert size_at(table.owner.client, address) == (64, 36)
    table.gm.does("undo")
    assert shown(table.owner) is None


def test_a_picture_counts_in_the_quota(table, monkeypatch):
    monkeypatch.setattr(pictures, "STORAGE_MB", 0)

    assert "limit of 0 MB of pictures" in upload(table.gm).text
    assert shown(table.gm) is None


@pytest.mark.parametrize("dialog", ["backdrop", "scenes"])
def test_the_gm_is_offered_the_moods_and_removal(table, dialog):
    assert "A forest at dusk" in table.gm.opens(dialog)
    assert "Remove the backdrop" not in table.gm.opens(dialog)
    table.gm.does("set_backdrop", mood="road")
    assert "Remove the backdrop" in table.gm.opens(dialog)


def test_a_picture_travels_in_an_export(table, tmp_path):
    upload(table.gm)
    (path := tmp_path / "campaign.zip").write_bytes(b"".join(export(table.snapshot, None)))

    client = Client()
    page = client.get(f"/seat/{import_campaign(path, None).secret}/", follow=True)

    address = LexborHTMLParser(page.text).css_first("#backdrop img").attributes["src"]
    assert table.id not in address
    assert size_at(client, address) == (64, 36)
