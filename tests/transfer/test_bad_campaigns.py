import json
import zipfile
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.conf import settings
from django.utils import timezone

from characters.models import Pending
from rules.engine.refusal import Refusal
from tabletop.campaigns import clearing
from tabletop.campaigns.models import Campaign, Entry
from tabletop.campaigns.snapshot import kinds
from tabletop.transfer.importing import import_campaign
from tests.support.exports import Imported, exported, lines, members, packed, picture

GOOD = (Path(__file__).parent / "formats" / "campaign-1.zip").read_bytes()
CHARACTERS, SEATS = "characters.character", "campaigns.seat"


def everything():
    rows = {kind: kind.objects.count() for kind in (Campaign, Entry, *kinds().values())}
    return rows, Campaign.stored.count(), sorted(Path(settings.MEDIA_ROOT).rglob("*"))


def refusal_of(content):
    before = everything()
    with pytest.raises(Refusal) as refusal:
        Imported(content)
    assert everything() == before
    return refusal.value.reason


def with_manifest(files, **fields):
    return files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | fields)}


def altered(section, alter):
    """The good file, with the records of one section changed in place."""
    files = members(GOOD)
    section = next(name for name in files if f"{section}/" in name).rpartition("/")[0]
    records = lines(files[f"{section}/000001.jsonl"])
    alter(records)
    files[f"{section}/000001.jsonl"] = "\n".join(map(json.dumps, records))
    counts = json.loads(files["manifest.json"])["counts"] | {section: len(records)}
    return packed(with_manifest(files, counts=counts))


def with_button(button):
    return {"card": {"lines": [{"kind": "suggestion", "text": "Go", "button": button}]}}


@pytest.fixture(autouse=True)
def uploads(db):
    Path(settings.MEDIA_ROOT).mkdir(exist_ok=True)


def test_a_file_that_is_not_a_whole_export_is_refused():
    files, stored = members(GOOD), packed(members(GOOD))

    assert "not a zip file" in refusal_of(b"name,damage")
    assert "cut short" in refusal_of(GOOD[:-200])
    assert "no manifest.json" in refusal_of(packed({"hello.txt": "hello"}))
    assert "log/000001.jsonl cannot be unpacked" in refusal_of(stored.replace(b"Well met", b"Ill met!"))
    assert "in log, and has 0" in refusal_of(
        packed({name: files[name] for name in files if "log/" not in name})
    )
    assert "log/000001.jsonl, line 1, is not JSON" in refusal_of(packed(files | {"log/000001.jsonl": "{"}))
    assert "holds a backup of a whole site" in refusal_of(
        packed(with_manifest(files, format="tabletop-backup"))
    )
    assert "no system “chess”" in refusal_of(packed(with_manifest(files, system="chess")))
    assert "house rules" in refusal_of(packed(with_manifest(files, options={"flying": True})))


def test_a_newer_file_is_refused():
    assert "newer Tabletop" in refusal_of(packed(with_manifest(members(GOOD), version=99, holograms=True)))


@pytest.mark.parametrize(
    "name",
    [
        "../escaped.webp",
        "/escaped.webp",
        "files/pictures/../../../escaped.webp",
        "files\\..\\..\\0123456789abcdef.webp",
        "files/pictures/0123456789abcdef.html",
        "files/000001.jsonl",
        "pieces/auth.user/000001.jsonl",
    ],
)
def test_a_member_with_any_other_name_is_refused(name):
    assert "is no part of a campaign" in refusal_of(packed(members(GOOD) | {name: "x"}))


def test_a_zip_bomb_is_refused_before_it_is_unpacked():
    files = members(GOOD) | {"log/000002.jsonl": bytes(20 * 2**20)}

    assert "50 times its size" in refusal_of(packed(files, zipfile.ZIP_DEFLATED))
    assert "other than deflate" in refusal_of(packed(members(GOOD), zipfile.ZIP_BZIP2))


def test_a_picture_that_is_not_one_or_is_too_large_leaves_nothing_behind():
    files = members(GOOD)
    tile = max(name for name in files if name.endswith(".jpg"))

    assert tile in refusal_of(packed(files | {tile: "<script>"}))
    assert "512 pixels" in refusal_of(packed(files | {tile: picture("red", (600, 10), "JPEG")}))
    padded = picture("red", (60, 10), "JPEG") + bytes(2**20)
    assert "not a tile as Tabletop writes them" in refusal_of(packed(files | {tile: padded}))


@pytest.mark.parametrize(
    ("section", "fields", "cause"),
    [
        (CHARACTERS, {"name": "x" * 81}, "Name"),
        (CHARACTERS, {"name": "nul\0"}, "null character"),
        (CHARACTERS, {"sheet": json.loads("[" * 16 + "]" * 16)}, "nested too deeply"),
        (CHARACTERS, {"standing": {"ends in a null\0": ""}}, "null character"),
        (CHARACTERS, {"portrait": "../../secret-key"}, "Portrait"),
        (CHARACTERS, {"sheet": {"strength": 10**9}}, "Strength"),
        (CHARACTERS, {"pools": {}}, "does not make sense"),
        (CHARACTERS, {"money": 2**40}, "Money"),
        (CHARACTERS, {"campaign_id": "0123456789abcdef"}, "Campaign id"),
        (CHARACTERS, {"library": True}, "the fight"),
        (SEATS, {"secret": "chosen"}, "Secret"),
        (SEATS, {"user_id": 1}, "User id"),
        (SEATS, {"founder": True}, "one founding GM"),
        (SEATS, {"role": "king"}, "Role"),
        ("characters.pending", {"entry": "0123456789abcdef"}, "no card in the log"),
        ("maps.scene", {"columns": 10**6}, "Columns"),
        ("maps.scene", {"walls": [[0, 0, "a", 1]]}, "Walls"),
        ("maps.exploration", {"explored": [0, 10**12]}, "more squares than a scene"),
        ("maps.exploration", {"scene": "0123456789abcdef"}, "no fog"),
        ("maps.drawing", {"colour": "url(x)"}, "Colour"),
        ("campaigns.picture", {"size": -1}, "Size"),
        ("tables", {"row": {"name": "Stick", "colour": 1}}, "the tables"),
        ("log", {"card": {"lines": [{"kind": "suggestion", "text": "Go"}]}}, "needs its button"),
        ("log", {"at": "soon"}, "At"),
        ("log", {"author": "nul\0"}, "null character"),
        ("log", with_button(None), "button: It must be a list"),
        ("log", with_button(["rest", None, {"hours": json.loads("[" * 40 + "]" * 40)}]), "nested too deeply"),
    ],
)
def test_a_row_that_would_break_the_table_is_refused_with_its_cause(section, fields, cause):
    assert cause in refusal_of(altered(section, lambda records: records[-1].update(fields)))


@pytest.mark.parametrize("number", [float("nan"), 2**70])
def test_a_button_with_a_number_that_cannot_be_stored_leaves_the_log_readable(number):
    odd = with_button(["rest", None, {"hours": number}])

    moved = Imported(altered("log", lambda records: records[-1].update(odd)))

    assert "Go" in moved.gm.log[-1]


@pytest.mark.parametrize("section", [CHARACTERS, "log"])
def test_two_rows_cannot_share_an_id(section):
    assert " id" in refusal_of(altered(section, lambda records: records.append(records[0])))


def test_a_campaign_far_past_a_limit_is_refused():
    def crowd(seats):
        seats += [seats[-1] | {"id": f"{number:016x}"} for number in range(200)]

    assert "limit of 50 seats" in refusal_of(altered(SEATS, crowd))


def test_a_file_cannot_name_the_log_of_another_campaign():
    other = Imported(GOOD)
    (pending,) = other.snapshot.of(Pending).values()
    content = altered("characters.pending", lambda records: records[0].update(entry=pending.entry))

    assert "no card in the log" in refusal_of(content)


def test_any_one_wrong_value_is_refused_or_gives_a_table_that_works():
    rng, outcomes = Random(3), set()
    sections = sorted({name.split("/")[-2] for name in members(GOOD) if name.endswith(".jsonl")})

    def spoil(records):
        parent, key = records, rng.randrange(len(records))
        while (
            parent[key] and isinstance(parent[key], dict | list) and (parent is records or rng.random() < 0.8)
        ):
            parent = parent[key]
            key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        parent[key] = rng.choice([None, "", "x", -1, 0, 10**5, 0.5, [], {}, True, "0123456789abcdef"])

    for section in [each for each in sections if each != SEATS] * 2:
        try:
            table = Imported(altered(section, spoil))
        except Refusal:
            outcomes.add("refused")
            continue
        outcomes.add("imported")
        table.owner.answers("", faces=[3])
        table.gm.does("say", text="Still here")
        assert table.owner.client.get(f"/t/{table.id}/").status_code == 200
        assert exported(table.gm)
    assert outcomes == {"refused", "imported"}


def test_an_import_that_is_cancelled_at_the_last_moment_leaves_nothing_behind(tmp_path):
    def cancel(part):
        if part == 1:
            assert Campaign.stored.exists()
            assert not Campaign.objects.exists()
            raise KeyboardInterrupt

    (path := tmp_path / "campaign.zip").write_bytes(GOOD)
    before = everything()

    with pytest.raises(KeyboardInterrupt):
        import_campaign(path, None, cancel)

    assert everything() == before


def test_what_a_killed_import_left_is_swept_away_after_a_day(table):
    table.gm.does("close_invite")
    Campaign.objects.create(name="Killed", system="bind", clear_after=timezone.now())
    running = Campaign.objects.create(
        name="Under way", system="bind", clear_after=timezone.now() + timedelta(1)
    )
    moved = Imported(GOOD)

    while clearing.step():
        pass

    assert set(Campaign.stored.values_list("id", flat=True)) == {table.id, running.id, moved.id}
