"""A table with one of everything, and a plausible value for every field that a message or URL can have."""

import inspect
import io
from contextlib import contextmanager

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import URLResolver, get_resolver
from PIL import Image

from characters.models import Character
from encounters.maps.models import Door, Drawing, Light, Scene, Stairs, Token
from encounters.maps.whereabouts import characters_on
from encounters.models import PreparedEncounter
from encounters.roll_requests.models import RollRequest
from tabletop.campaigns import snapshot
from tabletop.campaigns.models import Backdrop, Seat
from tabletop.journal.models import Attachment, Handout, RandomTable, Version
from tests.support.pages import picture, uploads, zipped
from tests.support.table import Person, Table


def _picture():
    content = io.BytesIO()
    Image.new("RGB", (8, 8)).save(content, "PNG")
    return {"picture": SimpleUploadedFile("face.png", content.getvalue())}


def furnish(words="Words"):
    """The BIND sample, where it is the turn of the owner's `hero`. `words` goes wherever people can type."""
    table = Table(sample=True)
    gm, owner = table.gm, table.owner

    def last(kind):
        return list(table.snapshot.of(kind).values())[-1]

    table.hero, table.friend, *_ = (key for key, each in table.snapshot.of(Character).items() if each.player)
    owner.does("take_character", character=table.hero)
    table.other_player.does("take_character", character=table.friend)
    gm.acts("give_turn", table.hero)
    gm.does("open_spectator_link")
    table.spectator = Person(table, last(Seat))
    scene = last(Scene).id
    standing = characters_on(table.snapshot, scene)
    gm.does(
        "move_tokens",
        spots={standing[table.friend].id: [standing[table.hero].x - 1, standing[table.hero].y]},
        free=True,
    )
    gm.does("build", scene=scene, sort="door", line=[0, 0, 0, 1])
    owner.does("draw", scene=scene, shape="label", points=[1, 1], colour="#112233", text=words)
    gm.does("add_item", character=table.hero, name=words)
    owner.does("save_roll", character=table.hero, label=words, text="2d6")
    binned = owner.does("new_handout", title=words)["opens"]["handout"]
    owner.does("delete_handout", handout=binned)
    keyed = gm.does("new_handout", title=words, text=f"## 1. {words}")["opens"]["handout"]
    pin = gm.does("pin_page", scene=scene, near=[1, 1], handout=keyed, heading=last(Handout).headings[0][1])[
        "pin"
    ]
    owner.does("new_handout", title=words, text=words, folder=words)
    owner.does("write_handout", handout=last(Handout).id, text=f"{words} ![](picture-1)", was=words)
    uploads(gm, zipped({f"{words}.png": picture()}))
    gm.does("write_random_table", title=words, text=words)
    gm.does("prepare_encounter", name=words)
    gm.does("ask_for_roll", inputs={"attribute": "wits"}, reason=words)
    gm.does("save_row", table="weapons", values={"name": words})
    owner.client.post(f"/t/{table.id}/characters/{table.hero}/portrait/", _picture())
    owner.client.post(f"/t/{table.id}/handouts/{last(Handout).id}/pictures/", _picture())
    (prop,) = gm.does("add_props", scene=scene, label=words, near=standing[table.hero].at)["tokens"]
    gm.client.post(f"/t/{table.id}/map/props/{prop}/picture/", _picture())
    gm.client.post(f"/t/{table.id}/backdrop/", _picture())
    owner.does("say", text=f"/gr 2d6 # {words}")

    hero = table.snapshot.of(Character)[table.hero]
    token = next(each for each in table.snapshot.of(Token).values() if each.character == table.hero)
    spot = [token.x, token.y]
    gm.does("add_stairs", scene=scene, at=token.at, to_scene=scene, to=[0, 0])
    gm.does("give_light", character=table.hero, name="Rushlight")
    gm.does("drop_item", character=table.hero, name="Rushlight")
    gm.does("add_light", scene=scene, at=spot)
    gm.does("stock", holder=prop, text=f"Gem, {words}\n9 cp")
    gm.does("lock_loot", holder=prop, locked=False)
    table.values = {
        "words": "Wits + Vigilance, TN 7",
        "rosters": [],
        **{"tweaks": [["fewer", table.named("Wolf")]], "basis": ""},
        "dice": "2d6",
        **dict.fromkeys(("labels", "field", "section", "roll", "formula"), words),
        "way": "up",
        "emblem": "ogre",
        "html": words,
        "attachment": last(Attachment).id,
        "roster": [["Wolves", "2"]],
        **{"light": last(Light).id, "radius": 2, "pin": pin},
        "holder": prop,
        "allow": True,
        **{"temper": "guard", "seen": "0" * 16},
        **dict.fromkeys(("name", "title", "label", "text", "item", "row", "creature"), words),
        **dict.fromkeys(("archived", "revealed", "locked", "open", "admit"), True),
        **dict.fromkeys(("character", "actor"), table.hero),
        **dict.fromkeys(("corner", "at"), spot),
        **dict.fromkeys(("key", "folder", "secret", "run", "question", "knock"), "0" * 16),
        **{"campaign_id": table.id, "system": "bind", "extension": "csv", "seat": owner.id, "role": "gm"},
        **{
            "to": table.friend,
            "amount": 1,
            "terrain": "woods",
            "was": "",
            "answers": {},
            "sheet": {},
            "version": table.version_of(hero.id),
        },
        **{"table": "weapons", "values": {"name": "Flail"}, "action": "pass", "entry": list(gm.cards)[-1]},
        **{
            "scene": scene,
            "fog": "off",
            "sort": "wall",
            "line": [0, 0, 1, 0],
            "across": 10,
            "door": last(Door).id,
        },
        **{"corners": [[0, 0], [1, 0]], "path": [spot], "props": prop},
        **{"shape": "circle", "points": spot, "colour": "#112233", "drawings": [last(Drawing).id]},
        **{"stairs": last(Stairs).id, "to_scene": scene, "near": spot},
        **{"token": token.id, "tokens": [token.id], "spots": {token.id: spot}, "characters": [table.hero]},
        **{
            "handout": last(Handout).id,
            "page": last(Handout).id,
            "request": last(RollRequest).id,
            "encounter": last(PreparedEncounter).id,
        },
    }
    table.exceptions = {
        "stock": {"holder": table.hero, "text": "Gem"},
        "discard": {"holder": table.hero, "name": words},
        **{key: {"holder": table.hero} for key in ("describe_item", "item_details")},
        "take_ready_character": {"name": "Ada"},
        **{
            key: {"character": table.named("Wolf", library=True)}
            for key in ("bring_in", "enlist", "position")
        },
        "place_treasure": {"text": "Gem"},
        "deadliness": {"roster": table.values["roster"]},
        **{key: {"character": table.named("Wolf")} for key in ("set_temper", "temper")},
        "start_autoplay": {"sides": ["foes"]},
        "rename_seat": {"name": "Somebody"},
        "pin_page": {"handout": keyed},
        "add_stairs": {"to": spot},
        "prop-picture": {"key": table.snapshot.get(Token, prop).picture},
        "backdrop": {"key": last(Backdrop).picture},
        "move_corner": {"to": spot},
        "price_move": {"to": spot},
        "draw": {"radius": 2},
        **{key: {"name": "Torch"} for key in ("light_item", "give_light")},
        "give": {"name": words},
        "act": {"actor": table.hero},
        "offer": {"actor": table.hero},
        "odds": {"action": "check", "actor": table.hero, "inputs": {"attribute": "wits"}},
        "builder": {"character": table.hero},
        "tray": {"character": table.hero},
        "personal_link": {"seat": owner.id},
        "write_notes": {"was": hero.notes},
        **{key: {"folder": words} for key in ("rename_folder", "delete_folder", "page_folder")},
        "write_handout": {"was": last(Handout).text},
        **{key: {"version": Version.objects.last().uid} for key in ("restore_version", "page-version")},
        **{key: {"page": binned} for key in ("restore_page", "delete_page_for_good")},
        "portrait": {"key": hero.portrait},
        "handout-picture": {"key": last(Handout).pictures[0]},
        "map-tile": {
            "folder": last(Scene).picture["folder"] if last(Scene).picture else "x",
            "name": "0-0-0",
        },
        **{key: {"text": "2d6"} for key in ("roll", "save_roll", "tray_odds")},
        **{
            key: {"table": last(RandomTable).id}
            for key in ("random_table", "roll_random_table", "delete_random_table")
        },
    }
    return table


def parameters(handler):
    return list(inspect.signature(handler.function).parameters.values())[1:]


def fields_for(table, name, handler):
    """The fields that a message needs, aimed at what is the owner's."""
    needed = {
        each.name: table.values[each.name] for each in parameters(handler) if each.default is each.empty
    }
    return needed | table.exceptions.get(name, {})


def urls(table, patterns=None, inherited=()):
    """The name and arguments of every URL outside the admin."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        names = (*inherited, *each.pattern.regex.groupindex)
        if not isinstance(each, URLResolver):
            yield (
                each.name,
                {name: table.values[name] for name in names} | table.exceptions.get(each.name, {}),
            )
        elif each.app_name != "admin":
            yield from urls(table, each.url_patterns, names)


@contextmanager
def taken_back(table):
    """Whatever is done inside is rolled back, so that one table serves many attempts."""
    before = table.snapshot
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    snapshot.forget(table.id)
    snapshot.keep(before)
