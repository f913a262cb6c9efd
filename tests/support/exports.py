"""A campaign with something of everything in it, and ways to pack, unpack and tamper with it."""

import io
import json
import re
import tempfile
import zipfile
from pathlib import Path
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.models import Character, Pending
from encounters.maps.pictures import bring_in
from encounters.roll_requests.models import RollRequest
from encounters.state import state_of
from rules.engine.offers import Action
from rules.engine.resolve import offer_for
from tabletop.campaigns import commands
from tabletop.campaigns.access import Sitting
from tabletop.campaigns.models import Design, Seat
from tabletop.journal.models import Handout
from tabletop.transfer.importing import import_campaign
from tests.support.designs import redesign
from tests.support.play import fill_in
from tests.support.table import Person, Table

KEY = re.compile(r"\b[0-9a-f]{16}\b")


def picture(colour, size=(70, 70), form="PNG"):
    content = io.BytesIO()
    Image.new("RGB", size, colour).save(content, form)
    return content.getvalue()


def upload(person, path, field, content):
    return person.client.post(f"/t/{person.table.id}/{path}", {field: SimpleUploadedFile("file", content)})


def add_handout(person, title, colour):
    handout = person.does("new_handout", title=title)["opens"]["handout"]
    shown = upload(person, f"handouts/{handout}/pictures/", "picture", picture(colour)).content.decode()
    person.does("write_handout", handout=handout, text=f"Späher\n\n{shown}", was="")
    return handout


def add_map(table):
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch) / "Cellar.png").write_bytes(picture("teal", (700, 560)))
        scene, _ = bring_in(Sitting(table.snapshot, table.gm.seat), path, path.name)
    table.gm.does("show_scene", scene=scene)
    table.gm.does("build", scene=scene, sort="wall", line=[5, 0, 5, 8])
    table.gm.does("build", scene=scene, sort="door", line=[5, 2, 5, 3])
    table.gm.does("place_characters", scene=scene, characters=[table.hero], near=[2, 2])
    table.gm.does("set_fog", scene=scene, fog="sight")
    table.owner.does("draw", scene=scene, shape="stroke", points=[1, 1, 2, 2], colour="#ff0000")
    table.gm.does("paint_fog", scene=scene, revealed=True, box=[8, 0, 10, 2])


def ask_for_more_dice(table):
    """Leaves a question open in any system: a roll that was asked for, with too few real dice typed in."""
    table.gm.does("configure", real_dice=True)
    if table.snapshot.of(Design):
        redesign(table, "pool")  # whose check takes several dice
    check = offer_for(
        table.snapshot.system, state_of(table.snapshot), Action("check", table.hero, asked=True)
    )
    terms = check._replace(
        inputs=[each for each in check.inputs if not (each.personal or each.kind == "flag")]
    )
    table.gm.does("ask_for_roll", character=table.hero, inputs=fill_in(terms, Random(1)))
    (request,) = table.snapshot.of(RollRequest)
    table.owner.does("roll_as_asked", request=request, character=table.hero, faces=[1])
    assert table.snapshot.of(Pending)


def furnish(table):
    """`table.hero` is the owner's character."""
    gm, owner = table.gm, table.owner
    owner.does("set_emblem", character=table.hero, emblem="owl")
    upload(owner, f"characters/{table.hero}/portrait/", "picture", picture("red"))
    owner.does("save_roll", character=table.hero, label="Luck", text="2d6")
    gm.does("write_notes", character=table.hero, text="Secretly a spy", was="", gm_only=True)
    gm.does("share_handout", handout=add_handout(gm, "The letter", "blue"), readers=[owner.id])
    gm.does("write_random_table", title="Weather", text="Rain\nFog")
    prepared = gm.does("prepare_encounter", name="Ambush")["encounter"]
    npc = next(key for key, each in table.snapshot.of(Character).items() if each.library)
    gm.does("enlist", encounter=prepared, character=npc, count=2)
    for text in ("Well met", "/r 4dF", "/br d20", "/w GM a word", "/r 3d6!+2 # sneaking"):
        owner.does("say", text=text)
    add_map(table)
    gm.does("pin_page", scene="", near=[1, 1], handout=list(table.snapshot.of(Handout))[-1])
    ask_for_more_dice(table)
    return table


def exported(person):
    response = person.client.get(f"/t/{person.table.id}/export/")
    assert response.status_code == 200
    return response.getvalue()


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def packed(files, compression=zipfile.ZIP_STORED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return content.getvalue()


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


def without_ids(content):
    """An export's members, with each id numbered in the order in which it is first met."""
    numbers = {}

    def number(found):
        return f"#{numbers.setdefault(found[0], len(numbers))}"

    files = members(content)
    rows = {name: lines(data) for name, data in files.items() if name.endswith(".jsonl")}
    for found in rows.values():
        for row in found:
            KEY.sub(number, row.get("id", ""))
    plain = {name: json.loads(KEY.sub(number, json.dumps(found))) for name, found in rows.items()}
    return plain | {KEY.sub(number, name): data for name, data in files.items() if name not in rows}


class Imported(Table):
    """A table made from an export, with the same fixed cast."""

    def __init__(self, content, user=None):
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch) / "campaign.zip").write_bytes(content)
            self.id, self.people = import_campaign(path, user).campaign_id, []
        commands.committed.connect(self._push)
        seats = {seat.name: seat for seat in self.snapshot.of(Seat).values()}
        self.gm, self.owner, self.other_player = (Person(self, seats[name]) for name in ("Gwen", "Mo", "Jo"))
