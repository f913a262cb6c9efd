import json
import re
from random import Random

import pytest
from django.db import models
from django.test import Client

from characters.gear.catalogue import catalogue
from characters.models import Character, GearRow, Pending
from encounters.maps.models import Scene
from encounters.models import Autoplay
from encounters.roll_requests.models import AskedRoll
from tabletop.campaigns import cards
from tabletop.campaigns.models import Campaign, Entry, Knock, Seat
from tabletop.campaigns.snapshot import current, kinds
from tabletop.journal.models import Handout
from tabletop.transfer import log_lines, schemas
from tabletop.transfer.schemas import columns_of
from tests.support.exports import KEY, Imported, add_handout, exported, furnish, members, without_ids
from tests.support.factories import UserFactory
from tests.support.play import play_at_random


def test_export_import_and_export_again_are_equal_apart_from_ids(sample):
    first = exported(furnish(sample).gm)

    second = exported(Imported(first).gm)

    assert without_ids(second) == without_ids(first)
    assert not set(KEY.findall(str(members(first)))) & set(KEY.findall(str(members(second))))


def test_whatever_has_been_played_can_be_carried(sample):
    for _ in play_at_random(sample, Random(7), 25):
        pass
    first = exported(sample.gm)

    assert without_ids(exported(Imported(first).gm)) == without_ids(first)


def test_each_seat_sees_the_same_table_and_play_goes_on(fight):
    fight.hero = fight.ada
    content = exported(furnish(fight).gm)
    first, second = Imported(content), Imported(content)

    for before, after in zip(fight.people, first.people, strict=True):
        assert [each.removesuffix(" Undo") for each in before.log[-8:]] == after.log[-8:]
        assert before.reads("tracker") == after.reads("tracker")
        assert len(before.feeds["battle_map"]) == len(after.feeds["battle_map"]) > 3
    assert first.owner.answers("", faces=[6]).reason is None
    assert not first.snapshot.of(Pending)
    assert first.snapshot.of(AskedRoll)
    assert second.snapshot.of(Pending)
    assert fight.snapshot.of(Pending)


def test_pictures_and_tiles_are_served_from_the_new_campaign(fight):
    fight.hero = fight.ada
    moved = Imported(exported(furnish(fight).gm))
    fight.gm.client.post(f"/t/{fight.id}/delete/", {"name": "The Salt Road"})
    (scene,), (handout,) = moved.snapshot.of(Scene).values(), moved.snapshot.of(Handout)
    addresses = [
        *re.findall(r'src="([^"]+\.webp)"', moved.owner.opens("handout", handout=handout)),
        f"/t/{moved.id}/portraits/{moved.snapshot.of(Character)[moved.named('Ada')].portrait}.webp",
        moved.owner.feeds["battle_map"]["scene"]["picture"]["url"],
    ]

    assert scene.name == "Cellar"
    assert [moved.owner.client.get(each).status_code for each in addresses] == [200] * 3


def test_an_export_holds_no_credentials_and_its_seats_get_new_links(fight):
    secrets = {fight.snapshot.campaign.invite, *(seat.secret for seat in fight.snapshot.of(Seat).values())}
    content = exported(fight.gm)
    moved = Imported(content)
    seats = moved.snapshot.of(Seat).values()

    assert not [each for each in (*secrets, "user", "secret") if f'{each}"' in str(members(content))]
    assert not secrets & {moved.snapshot.campaign.invite, *(seat.secret for seat in seats)}
    assert {seat.user_id for seat in seats} == {None}
    assert moved.join("Sam").reads("tracker")


def test_what_is_closed_to_the_gm_stays_behind(fight):
    fight.owner.does("say", text="/w Jo between us")
    fight.owner.does("say", text="/w GM for your ears")
    add_handout(fight.owner, "My diary", "green")

    files = members(exported(fight.gm))

    assert "for your ears" in str(files)
    assert "between us" not in str(files)
    assert "My diary" not in str(files)
    assert not [name for name in files if name.startswith("files/")]


def test_the_ids_of_an_imported_log_do_not_give_away_its_whispers(fight):
    for text in ("one", "/w GM hush", "two"):
        fight.owner.does("say", text=text)
    moved = Imported(exported(fight.gm))

    *_, one, whisper, two = Entry.objects.filter(campaign=moved.id).order_by("seq")

    assert "hush" in whisper.text
    assert int(two.uid, 16) - int(one.uid, 16) == 1
    assert abs(int(whisper.uid, 16) - int(one.uid, 16)) > 2**20


def test_only_a_gm_can_export(fight):
    address = f"/t/{fight.id}/export/"

    assert [client.get(address).status_code for client in (fight.owner.client, Client())] == [403, 403]


def test_gear_stays_as_it_was_played_where_the_sites_tables_differ(fight):
    shipped = fight.figure(fight.ada).weapon
    fight.edit_site_weapon("Longsword", name="Langschwert")
    content = exported(fight.gm)
    fight.edit_site_weapon("Langschwert", name="Longsword")

    moved = Imported(content)

    assert moved.figure(moved.named("Ada")).weapon == shipped.model_copy(update={"name": "Langschwert"})
    assert "Longsword" not in catalogue(moved.snapshot).tables["weapons"]
    assert without_ids(exported(moved.gm)) == without_ids(content)


def test_gear_that_is_the_same_follows_the_new_sites_tables(fight):
    moved = Imported(exported(fight.gm))

    moved.edit_site_weapon("Longsword", name="Langschwert")

    assert not moved.snapshot.of(GearRow)
    assert moved.figure(moved.named("Ada")).weapon.name == "Langschwert"


def test_text_that_reads_like_an_id_is_left_alone(fight):
    fight.owner.does("say", text=fight.ada)
    fight.owner.does("write_notes", character=fight.ada, text=fight.bo, was="")

    moved = Imported(exported(fight.gm))

    assert fight.ada in moved.owner.log[-1]
    assert moved.snapshot.of(Character)[moved.named("Ada")].notes == fight.bo


def test_a_campaign_that_packs_very_tightly_is_not_taken_for_a_bomb(table):
    npc = table.named("Wolf", library=True)
    table.gm.does("write_notes", character=npc, text="a" * 20_000, was="")
    for _ in range(9):
        table.gm.does("bring_in", character=npc, count=30, hidden=True)

    moved = Imported(exported(table.gm))

    assert len(moved.snapshot.of(Character)) == len(table.snapshot.of(Character)) > 270


def test_every_json_column_has_a_shape_that_an_import_checks():
    unchecked = [
        f"{schema.kind.__name__}.{field.name}"
        for schema in schemas.SCHEMAS
        if schema.kind is not GearRow  # its rows travel in a shape of their own
        for field in columns_of(schema.kind)
        if isinstance(field, models.JSONField) and field.name not in schema.columns
    ]

    assert unchecked == []


def test_every_kind_of_piece_travels_but_requests_for_a_seat_and_automatic_play():
    assert set(kinds().values()) - {each.kind for each in schemas.SCHEMAS} == {Knock, Autoplay}


def test_an_import_accepts_every_key_that_a_card_can_have():
    assert log_lines.Card.__annotations__.keys() == cards.Card.__annotations__.keys()
    assert log_lines.CardLine.__annotations__.keys() == cards.CardLine.__annotations__.keys()


@pytest.fixture
def account(db):
    client = Client()
    client.force_login(user := UserFactory())
    client.user = user
    return client


def begin(client, size):
    return client.post("/import/", {"size": size})


def test_a_file_is_uploaded_in_pieces_and_its_sender_becomes_the_gm(fight, account):
    content = exported(fight.gm)
    address = begin(account, len(content)).json()["address"]
    for offset in range(0, len(content), 2000):
        account.put(f"{address}?offset={offset}", content[offset : offset + 2000])

    table = account.post(address, {"size": len(content)}).json()["table"]

    assert "Brigand" in account.get(table).content.decode()
    founder = next(seat for seat in current(table.split("/")[2]).of(Seat).values() if seat.founder)
    assert founder.user_id == account.user.pk
    assert account.post(address, {"size": len(content)}).content == b"This upload was cancelled."


def test_the_storage_cap_holds_in_the_browser_and_the_host_can_pass_it(table, account, settings):
    add_handout(table.gm, "The letter", "blue")
    content, settings.STORAGE_MB = exported(table.gm), 0
    address = begin(account, len(content)).json()["address"]
    account.put(f"{address}?offset=0", content)

    refused = account.post(address, {"size": len(content)})

    assert "maps and pictures take more than this site’s limit of 0 MB" in refused.text
    assert Campaign.objects.count() == 1
    assert Imported(content).snapshot.of(Handout)


def test_an_upload_is_its_senders_alone(account):
    address = begin(account, 10).json()["address"]
    (other := Client()).force_login(UserFactory())

    assert other.put(f"{address}?offset=0", b"0123456789").status_code == 422
    assert begin(Client(), 10).url.startswith("/sign-in/")
    assert json.loads(account.get(address).content) == {"progress": 0}


def test_an_upload_that_is_too_large_or_incomplete_is_refused(account):
    address = begin(account, 10).json()["address"]
    account.put(f"{address}?offset=0", b"01234")

    assert "Only part of the file" in account.post(address, {"size": 10}).content.decode()
    assert "limit of 3,000 MB" in begin(account, 3000 * 2**20 + 1).content.decode()
    assert not Campaign.objects.exists()
