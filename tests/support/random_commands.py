"""A plausible message for every command, made from the table as it stands.

Each function gets the `Evening` and the sender. A text that may be a secret holds a word from `evening.secret()`.
"""

import json

from characters import visibility
from characters.builder.drafts import field_name
from characters.files import character_file
from characters.gear.catalogue import catalogue
from characters.models import Character, GearRow, Pending
from encounters.autoplay.automatic import autoplay_of
from encounters.autoplay.tempers import TEMPERS
from encounters.loot.holders import held_by, holder_at
from encounters.loot.models import SearchRequest
from encounters.maps.models import Door, Drawing, Light, Pin, Scene, Stairs, Token
from encounters.maps.whereabouts import open_scene, standing
from encounters.models import PreparedEncounter
from encounters.odds.adjusting import basis_of, kinds_in
from encounters.odds.setups import setup_of
from encounters.roll_requests.commands import terms_of
from encounters.roll_requests.models import RollRequest
from encounters.state import running, state_of
from rules.engine.creation import shipped_cast
from rules.engine.offers import Action
from rules.engine.refusal import Refusal
from rules.engine.resolve import offer_for, rules_of, table_rules_of
from rules.engine.simulation.tweaks import SIZES, possible
from rules.systems.freeform.design import STARTS, Design, starting
from tabletop.campaigns.models import Knock, Seat, new_id
from tabletop.journal.models import Handout, RandomTable, Version
from tests.support.autoplay import suggested
from tests.support.play import fill_in

NOBODY = "0" * 16


class Picker:
    """Picks what a sender is likely to name, and now and then something that is not theirs to."""

    def __init__(self, evening, sender):
        self.evening, self.sender = evening, sender
        self.rng, self.snapshot, self.secret = evening.rng, evening.table.snapshot, evening.secret
        self.one_of, self.system = evening.rng.choice, self.snapshot.system

    def maybe(self, chance=0.5):
        return self.rng.random() < chance

    def any(self, kind, likely=lambda piece: True):
        pieces = list(self.snapshot.of(kind).values())
        fitting = [each for each in pieces if likely(each)]
        return self.one_of(fitting if fitting and self.maybe(0.93) else pieces).id if pieces else NOBODY

    def theirs(self, character):
        return not character.library and (self.sender.seat.is_gm or character.owner == self.sender.id)

    @property
    def own(self):
        return self.any(Character, self.theirs)

    @property
    def npc(self):
        return self.any(Character, lambda each: not (each.player or each.library))

    @property
    def kept(self):
        return self.any(Character, lambda each: each.library)

    @property
    def scene(self):
        scene = open_scene(self.snapshot, self.sender.screen.viewer)
        return scene.id if scene and self.maybe(0.9) else self.any(Scene)

    @property
    def spot(self):
        return [self.rng.randrange(8) + 0.5, self.rng.randrange(6) + 0.5]

    @property
    def beside_own(self):
        token = self.snapshot.of(Token).get(self.any(Token, lambda each: each.character))
        return token.at if token else self.spot

    @property
    def line(self):
        x, y = self.rng.randrange(8), self.rng.randrange(6)
        return [x, y, x + 1, y + self.rng.randrange(3)]

    @property
    def guest(self):
        """A seat that is not one of the fixed cast, who must stay to the end."""
        cast = {person.id for person in self.evening.table.people}
        return self.one_of([key for key in self.snapshot.of(Seat) if key not in cast] or [NOBODY])

    @property
    def handout(self):
        return self.any(Handout, lambda each: self.keeps(each) and not each.binned)

    @property
    def binned(self):
        pages = (*self.snapshot.of(Handout).values(), *self.snapshot.of(RandomTable).values())
        return self.one_of([each.id for each in pages if each.binned] or [NOBODY])

    def keeps(self, page):
        return page.keeper == ("" if self.sender.seat.is_gm else self.sender.id)

    @property
    def row(self):
        table = self.one_of(self.system.tables).key
        cast = state_of(self.snapshot).characters.values()
        used = [item.name for each in cast for item in (*each.items, *each.known) if item.table == table]
        listed = catalogue(self.snapshot).listed[table]
        return {
            "table": table,
            "row": self.one_of([name for name in used if name in listed] or list(listed) or ["None"]),
        }

    @property
    def creature(self):
        return self.one_of(list(catalogue(self.snapshot).listed.get("creatures", ())) or ["None"])

    @property
    def npc_source(self):
        return {"creature": self.creature} if self.maybe() else {"character": self.kept}

    def values_of(self, table, row):
        listed = catalogue(self.snapshot).listed[table].get(row)
        return listed.row.model_dump(mode="json") if listed else {}

    @property
    def lamp(self):
        def lamps(character):
            return [each["name"] for each in character.items if "flames" in each] or [
                each["name"] for each in character.items if each["table"] == "lights"
            ]

        key = self.any(Character, lambda each: self.theirs(each) and lamps(each))
        return {"character": key, "name": self.one_of(lamps(self.snapshot.of(Character)[key]) or ["Torch"])}

    @property
    def holder(self):
        fallen = self.any(Character, lambda each: self.system.down(self.evening.table.figure(each.id)))
        props = [key for key, each in self.snapshot.of(Token).items() if not each.character]
        return self.one_of(["stash", "ground", fallen, *props[-3:]])

    @property
    def held(self):
        holder = holder_at(self.snapshot, key := self.holder)
        items = held_by(self.snapshot, holder).items if holder else ()
        return {"holder": key, "name": self.one_of(items).name if items else ""}

    def carried(self, character=None):
        bearer = self.snapshot.of(Character)[character or self.own]
        items = self.evening.table.figure(bearer.id).items
        return {"character": bearer.id, "name": self.one_of(items).name if items else "Rope"}


def act(p):
    state, gm = state_of(p.snapshot), p.sender.seat.is_gm
    holder = p.evening.holder
    actor = holder if holder and p.theirs(p.snapshot.of(Character)[holder]) and p.maybe(0.7) else p.own
    actor = None if gm and p.maybe(0.12) else actor
    keys = (
        [*rules_of(p.system), *["attack"] * 10, "enter_fight"]
        if actor
        else [*table_rules_of(p.system), "join_fight"]
    )
    for key in p.rng.sample(keys, len(keys)):
        try:
            offer = offer_for(p.system, state, Action(key, actor, by_gm=gm))
        except Refusal:
            continue
        fight = running(p.snapshot)
        return {
            "action": key,
            "actor": actor,
            "inputs": fill_in(offer, p.rng),
            "privacy": p.one_of(["public"] * 5 + ["gm"]),
            "turn": fight and fight.turn,
            "seen": {"round": fight and fight.fight["round"], "label": offer.label},
        }
    return {"action": "attack", "actor": actor}


def answer(p):
    pending = p.snapshot.of(Pending).get(p.any(Pending))
    return (
        {"question": pending.token, "choice": p.one_of(pending.question["choices"])[0]}
        if pending
        else {"question": NOBODY}
    )


def a_name(p, character):
    state = state_of(p.snapshot)
    known = p.system.names(state, state.characters[character]) if character in state.characters else ()
    return p.one_of([*known, "nothing"])


def say(p):
    if p.sender.seat.is_gm or p.maybe():
        speaker = p.one_of(["", p.own])
        texts = ["Hello", "/r 2d6+1", f"/r 1d6 + @{a_name(p, speaker)}", "/me nods"]
        return {"text": p.one_of(texts), "speaker": speaker}
    word, to = p.secret(p.sender), p.one_of([p.evening.table.owner, p.evening.table.other_player])
    if p.maybe():
        return {"text": f"/w GM {word}"}
    p.evening.entrust(word, to)
    return {"text": f'/w "@{p.snapshot.of(Seat)[to.id].name}" {word}'}


def roll(p):
    privacy = p.one_of(["gm", "blind"])
    word = p.secret(p.sender) if privacy == "gm" else p.secret()
    return {"text": f"2d6 # {word}", "privacy": privacy}


def create_character(p):
    if not p.sender.seat.is_gm:
        return {"name": f"Newcomer {p.rng.randrange(99)}", "sheet": {}}
    return {"name": p.secret(), "sheet": {}, "kind": p.one_of(["npc", "library"]), "hidden": True}


def revise_character(p):
    figure = p.evening.table.figure(p.own)
    groups = p.system.builder.groups(figure.sheet, p.snapshot.campaign.options, catalogue(p.snapshot).tables)
    fields = [
        field
        for group in groups
        for each in group.purchases
        for field in each.fields
        if field.control.kind != "text"
    ]
    path, control = p.one_of(fields)
    value = p.one_of(control.choices)[0] if control.choices else p.rng.randrange(6)
    name = p.snapshot.of(Character)[figure.id].name
    return {
        "character": figure.id,
        "version": p.evening.table.version_of(figure.id),
        "name": name,
        "sheet": {field_name(path): value},
    }


def import_character(p):
    source = p.snapshot.of(Character)[p.any(Character, lambda each: each.player)]
    written = json.loads(character_file.write(p.snapshot, p.evening.table.owner.screen.viewer, source))
    return {
        "record": character_file.read(
            p.snapshot, json.dumps(written | {"portrait": "", "name": "Import"}).encode()
        )[0]
    }


def write_notes(p):
    character, gm_only = p.snapshot.of(Character)[p.own], p.sender.seat.is_gm
    was = character.gm_notes if gm_only else character.notes
    return {
        "character": character.id,
        "text": p.secret() if gm_only else "Mine",
        "was": was,
        "gm_only": gm_only,
    }


def adjust_fight(p):
    fighting = running(p.snapshot) and p.maybe(0.7)
    encounter = "" if fighting else p.any(PreparedEncounter, lambda each: each.roster)
    try:
        setup = setup_of(p.snapshot, encounter)
    except Refusal:
        return {"encounter": encounter, "basis": "", "tweaks": [["fewer", p.npc]]}
    kinds = kinds_in(p.snapshot, setup)
    tweaks = [
        each for kind in kinds for verb in SIZES for each in possible(p.system, setup.lineup, kind, verb)[:2]
    ]
    picked = p.rng.sample(tweaks, min(len(tweaks), p.one_of([1, 2])))
    return {"encounter": encounter, "basis": basis_of(p.snapshot, setup, encounter), "tweaks": picked}


def position(p):
    prepared = p.snapshot.of(PreparedEncounter).get(p.any(PreparedEncounter, lambda each: each.roster))
    line = prepared.roster[0] if prepared and prepared.roster else {}
    if key := line.get("creature"):
        line = line | {"creature": catalogue(p.snapshot).by_key["creatures"].get(key, (None,))[0]}
    source = (
        {"creature": line["creature"].name}
        if line.get("creature")
        else {"character": line.get("character", NOBODY)}
    )
    return {
        "encounter": prepared.id if prepared else NOBODY,
        "scene": p.scene,
        "near": p.spot,
        "hidden": line.get("hidden", False),
        **source,
    }


def save_row(p):
    row = p.row
    if p.maybe():
        return row | {"values": p.values_of(**row) | {"name": p.evening.new_name(row["table"])}}
    return {"table": row["table"], "values": {"name": f"Own {p.rng.randrange(999)}"}}


def drop_row(p):
    own = p.snapshot.of(GearRow).get(p.any(GearRow))
    return (
        {"table": own.table, "row": catalogue(p.snapshot).by_key[own.table][own.over or own.id].row.name}
        if own
        else p.row
    )


def move_tokens(p):
    cast = p.snapshot.of(Character)
    token = p.snapshot.of(Token).get(
        p.any(Token, lambda each: each.character in cast and p.theirs(cast[each.character]))
    )
    step = [token.x + p.one_of([-1, 0, 1]), token.y + p.one_of([-1, 1])] if token else p.spot
    return {"spots": {token.id if token else NOBODY: step}}


def build(p):
    """Doors go up beside people, so that players get to work them."""
    token = p.snapshot.of(Token).get(p.any(Token, lambda each: each.scene == p.scene))
    beside = [token.x + 0.5, token.y - 0.5, token.x + 0.5, token.y + 0.5] if token else p.line
    sort = p.one_of(["wall", "door", "door", "secret", "window"])
    return {"scene": p.scene, "sort": sort, "line": p.line if sort == "wall" else beside}


def add_props(p):
    """Chests are put beside players, so that they get to search them."""
    token = standing(p.snapshot, p.one_of([p.evening.table.hero, p.evening.table.friend]))
    if token and p.maybe(0.7):
        return {"scene": token.scene, "label": "Chest", "near": token.at}
    return {"scene": p.scene, "label": p.secret(), "hidden": True, "near": p.spot}


def swing_door(p):
    door = p.snapshot.of(Door).get(p.one_of(list(p.snapshot.of(Door))[-3:] or [NOBODY]))
    return {"door": door.id if door else NOBODY, "open": not (door and door.open)}


def a_wall(p):
    scene = p.snapshot.of(Scene).get(p.scene)
    return scene.id if scene else NOBODY, p.one_of(scene.walls) if scene and scene.walls else p.line


def draw(p):
    hidden = p.sender.seat.is_gm
    text = p.secret() if hidden else "Here"
    return {
        "scene": p.scene,
        "shape": "label",
        "points": p.spot,
        "colour": "#112233",
        "text": text,
        "hidden": hidden,
    }


def ask_for_roll(p):
    character = p.any(Character, lambda each: each.player and not each.library)
    action = p.one_of(list(p.system.checks))
    terms = terms_of(p.snapshot, character, action) if p.snapshot.of(Character)[character].player else None
    inputs = fill_in(terms, p.rng) if terms else {}
    privacy = p.one_of(["public", "gm", "blind"])
    return {"action": action, "inputs": inputs, "privacy": privacy, "here": privacy != "gm"}


FOLDERS = ("Crypt", "Crypt/Upper")


def write_handout(p):
    page = p.snapshot.of(Handout).get(p.handout)
    return {
        "handout": page.id if page else NOBODY,
        "text": f"[[{p.secret(p.sender)}]] 2d6 %%{p.secret(p.sender)}%%\n\n> [!secret]\n> {p.secret(p.sender)}",
        "title": p.one_of([None, p.secret(p.sender)]),
        "was": page.text if page else "",
    }


def restore_version(p):
    versions = Version.objects.filter(campaign=p.snapshot.campaign.id).order_by("id")
    return p.one_of([{"page": each.page, "version": each.uid} for each in versions] or [{}])


def standing_answers(p):
    question = p.one_of(p.system.standing)
    return {"character": p.own, "answers": {question.key: p.one_of([None, question.choices[0][0]])}}


def play_suggestion(p):
    return {"seen": suggested(p.evening.table.gm).seen or NOBODY}


def due_turn(p):
    return {"due": getattr(autoplay_of(p.snapshot), "due", 0)}


def history(p):
    return {"sure": True}


def design(p):
    """A system that takes no design is sent the same messages, and refuses them."""
    return getattr(p.system, "design", None) or Design()


def a_field(p, among="fields"):
    return {"field": p.one_of([each.key for each in getattr(design(p), among)] or ["none"])}


def a_section(p):
    return {"section": p.one_of([*design(p).sections] or ["None"])}


def a_roll(p):
    return {"roll": p.one_of([each.name for each in design(p).rolls] or ["none"])}


def add_fields(p):
    kind, value = p.one_of(
        [("number", "2"), ("bar", "5"), ("dice", "d8"), ("tick", ""), ("formula", "1 + 2")]
    )
    labels = f"Knack {p.rng.randrange(99)}, Lore {p.rng.randrange(99)}"
    return {"labels": labels, "section": p.one_of(["Extras", "Oddments"]), "kind": kind, "value": value}


def edit_field(p):
    edits = [{"label": f"Renamed {p.rng.randrange(99)}"}, {"value": "7"}, {"kind": "text"}, a_section(p)]
    return a_field(p) | p.one_of(edits)


def design_roll(p):
    bands = [{"label": "Made", "at": "@difficulty"}, {"label": "Missed"}]
    return {"label": f"Try {p.rng.randrange(99)}", "formula": "3d6", "bands": bands, "push": p.maybe()}


DESIGNING = {
    "add_fields": add_fields,
    "edit_field": edit_field,
    "move_field": lambda p: a_field(p) | {"way": p.one_of(["up", "down"])},
    "remove_field": a_field,
    "restore_field": lambda p: a_field(p, "set_aside"),
    "rename_section": lambda p: a_section(p) | {"title": f"Part {p.rng.randrange(99)}"},
    "move_section": lambda p: a_section(p) | {"way": p.one_of(["up", "down"])},
    "remove_section": a_section,
    "design_roll": design_roll,
    "copy_designed_roll": a_roll,
    "move_designed_roll": lambda p: a_roll(p) | {"way": p.one_of(["up", "down"])},
    "remove_designed_roll": a_roll,
    "configure_design": lambda p: (
        p.one_of(
            [
                {"initiative": "", "drawn": False},
                {"initiative": "2d6", "drawn": False},
                {"initiative": "1d4", "drawn": True},
            ]
        )
        | {"low_first": p.maybe()}
    ),
    "restart_design": lambda p: {"start": p.one_of(STARTS)},
    "import_design": lambda p: {"plan": starting(p.one_of(STARTS)).model_dump(mode="json")},
}

COMMANDS = {
    **DESIGNING,
    "act": act,
    "answer": answer,
    "cancel_question": lambda p: {"question": answer(p)["question"]},
    "undo": history,
    "redo": history,
    "say": say,
    "roll": roll,
    "reveal": lambda p: {"entry": p.evening.secret_roll()},
    # The campaign and its seats
    "configure": lambda p: {"real_dice": p.maybe(), "show_odds": p.maybe(0.8)},
    "archive": lambda p: {"archived": False},
    "take_seat": lambda p: {
        "invite": p.snapshot.campaign.invite or "",
        "name": f"Guest {p.rng.randrange(999)}",
    },
    "knock": lambda p: {"invite": p.snapshot.campaign.invite or "", "seat": p.guest},
    "answer_knock": lambda p: {"knock": p.any(Knock), "admit": p.maybe()},
    "forget_knock": lambda p: {"knock": p.any(Knock)},
    "shut_out_devices": lambda p: {"seat": p.guest},
    "hand_campaign_over": lambda p: {"user": p.evening.table.gm.seat.user_id, "name": "Gwen"},
    "rename_seat": lambda p: {"name": f"Sitter {p.rng.randrange(999)}"},
    "replace_invite": lambda p: {},
    "close_invite": lambda p: {},
    "open_spectator_link": lambda p: {},
    "replace_personal_link": lambda p: {"seat": p.guest},
    "remove_seat": lambda p: {"seat": p.guest},
    "set_role": lambda p: {"seat": p.guest, "role": p.one_of(["gm", "player"])},
    # Characters
    "stock_library": lambda p: {},
    "create_character": create_character,
    "revise_character": revise_character,
    "import_character": import_character,
    "take_ready_character": lambda p: {
        "name": p.one_of([each.name for each in shipped_cast(p.system).characters if each.player])
    },
    "take_character": lambda p: {"character": p.any(Character, lambda each: each.player and not each.owner)},
    "hand_over": lambda p: {
        "character": p.any(
            Character,
            lambda each: (
                visibility.in_the_open(each) and each.id not in (p.evening.table.hero, p.evening.table.friend)
            ),
        ),
        "seat": p.one_of([p.guest, p.evening.table.owner.id]),
    },
    "veil": lambda p: {
        "character": p.npc,
        **p.one_of([{"hidden": True}, {"hidden": False}, {"alias": "Stranger"}, {"numbers": p.maybe()}]),
    },
    "delete_character": lambda p: {
        "character": p.any(Character, lambda each: not (each.owner or each.library))
    },
    "keep_in_library": lambda p: {"character": p.npc},
    "write_notes": write_notes,
    "set_standing_answers": standing_answers,
    "set_emblem": lambda p: {"character": p.own, "emblem": p.one_of(["", "ogre", "hood"])},
    "set_portrait": lambda p: {"character": p.own, "picture": new_id(), "size": 1},
    "save_roll": lambda p: {"character": p.own, "label": "Luck", "text": "2d6"},
    "forget_roll": lambda p: {"character": p.own, "label": "Luck"},
    # Gear
    "add_item": lambda p: {"character": p.own, "name": p.one_of(["Rope", "rope", p.row["row"]])},
    "drop_item": lambda p: p.one_of([p.carried(), p.lamp | {"flame": 0}]),
    "light_item": lambda p: p.lamp | {"lit": p.maybe(0.7)},
    "give_light": lambda p: {
        "character": p.own,
        "name": p.one_of([*catalogue(p.snapshot).tables["lights"], "Torch"]),
    },
    "add_light": lambda p: {"scene": p.scene, "at": p.spot, "radius": 2},
    "edit_light": lambda p: {"light": p.any(Light), **p.one_of([{"at": p.spot}, {"radius": 3}])},
    "remove_light": lambda p: {"light": p.any(Light)},
    "light_prop": lambda p: {
        "token": p.any(Token, lambda each: not each.character),
        "radius": p.one_of([0, 4]),
    },
    "stock": lambda p: {
        "holder": p.one_of([p.holder, p.own, "stash"]),
        "text": f"2 torches\n17 {p.system.coins[0].name}\nIdol, 1, {p.rng.randrange(2)} eyes",
        "picked": [p.one_of(catalogue(p.snapshot).things("armour")).name],
    },
    "search": lambda p: {"holder": p.one_of([p.holder, *list(p.snapshot.of(Token))[-1:] * 2])},
    "answer_search": lambda p: {
        "request": p.any(SearchRequest),
        "allow": p.maybe(0.7),
        "all_fallen": p.maybe(),
    },
    "lock_loot": lambda p: {"holder": p.holder, "locked": p.maybe(0.3)},
    "take": lambda p: (
        p.one_of([p.held, {"holder": p.holder}]) | {"character": p.own, "to_stash": p.maybe(0.2)}
    ),
    "put": lambda p: p.carried() | {"holder": p.holder},
    "discard": lambda p: p.held,
    "describe_item": lambda p: p.held | {"description": "Worn", "price": "3"},
    "split_money": lambda p: {},
    "give": lambda p: p.carried() | {"to": p.any(Character, lambda each: visibility.in_the_open(each))},
    "adjust_money": lambda p: {"character": p.own, "amount": p.one_of([5, -1])},
    "equip_in_library": lambda p: p.carried(p.kept),
    "give_one_off": lambda p: {
        "character": p.own,
        "table": "weapons",
        "values": {"name": f"Relic {p.rng.randrange(99)}"},
    },
    "save_row": save_row,
    "hide_row": lambda p: p.row | {"hidden": p.maybe(0.7)},
    "drop_row": drop_row,
    "restore_rows": lambda p: {"table": p.row["table"]},
    "import_rows": lambda p: {
        "table": "armour",
        "rows": [[{"name": f"Imported {p.rng.randrange(9)}"}, False]],
    },
    "reread_tables": lambda p: {},
    # Encounters
    "keep_creature": lambda p: {"creature": p.creature},
    "import_npcs": lambda p: {"npcs": [{"name": p.secret(), "notes": p.secret()}]},
    "roll_encounter": lambda p: {"terrain": p.one_of(["city", "woods"]), "time": p.one_of([None, "night"])},
    "bring_in": lambda p: {
        **p.npc_source,
        "count": p.one_of([1, 2]),
        "hidden": p.maybe(),
        "fight": p.maybe(),
        **p.one_of([{}, {"scene": p.scene, "near": p.spot}]),
    },
    "place_line": lambda p: {
        "roster": [[p.creature, "1"], [p.creature, "1d2-1"]],
        "fight": p.maybe(),
        "near": p.one_of([None, p.spot]),
        "line": p.one_of(["", "a1"]),
    },
    "place_treasure": lambda p: {"text": "2d6 gems\n3 torches", "near": p.spot},
    "prepare_encounter": lambda p: {"name": p.secret()},
    "enlist": lambda p: {
        "encounter": p.any(PreparedEncounter),
        **p.npc_source,
        "count": 1,
        "hidden": p.maybe(),
    },
    "adjust_fight": adjust_fight,
    "launch_encounter": lambda p: {"encounter": p.any(PreparedEncounter, lambda each: each.roster)},
    "discard_encounter": lambda p: {"encounter": p.any(PreparedEncounter)},
    "ask_for_roll": ask_for_roll,
    "roll_as_asked": lambda p: {
        "request": p.any(RollRequest),
        "character": p.any(Character, lambda each: each.player and p.theirs(each)),
    },
    "close_request": lambda p: {"request": p.any(RollRequest)},
    # Maps
    "add_scene": lambda p: {"name": p.secret(), "columns": 10, "rows": 8},
    "import_scene": lambda p: {
        "name": p.secret(),
        "plan": {"pixels": [700, 560], "walls": [p.line]},
        "folder": new_id(),
        "opened": p.maybe(),
    },
    "hang_picture": lambda p: {"scene": p.scene, "folder": new_id(), "pixels": [700, 560]},
    "align_picture": lambda p: {"scene": p.any(Scene, lambda each: each.picture), "across": 14},
    "prepare_scene": lambda p: {"scene": p.one_of(["", "", p.any(Scene)])},
    "show_scene": lambda p: {
        "scene": p.any(
            Scene, lambda each: any(token.scene == each.id for token in p.snapshot.of(Token).values())
        )
    },
    "edit_scene": lambda p: {
        "scene": p.scene,
        **p.one_of(
            [
                {"named": p.maybe()},
                {"scale": 2},
                {"grid": p.maybe()},
                {"hexes": p.one_of(["", "rows", "columns"])},
                {"shared_sight": p.maybe()},
                {"lighting": p.one_of(["bright", "dim", "dark"])},
            ]
        ),
    },
    "bring_those_placed": lambda p: {"scene": p.scene},
    "set_backdrop": lambda p: {"mood": p.one_of(["", "cave", "stars"])},
    "picture_backdrop": lambda p: {"picture": new_id(), "size": 1},
    "show_spectators": lambda p: {"scene": p.any(Scene)},
    "add_stairs": lambda p: {"scene": p.scene, "at": p.beside_own, "to_scene": p.any(Scene), "to": p.spot},
    "edit_stairs": lambda p: {"stairs": p.any(Stairs), "hidden": p.maybe(0.2)},
    "remove_stairs": lambda p: {"stairs": p.any(Stairs)},
    "take_stairs": lambda p: {"stairs": p.any(Stairs), "tokens": [p.any(Token, lambda each: each.character)]},
    "pin_page": lambda p: {
        "scene": p.scene,
        "near": p.beside_own,
        "handout": p.any(Handout, lambda each: not each.keeper),
    },
    "pin_rooms": lambda p: {"scene": p.scene, "near": p.spot},
    "edit_pin": lambda p: {"pin": p.any(Pin), "shown": p.maybe(0.8), "near": p.spot},
    "remove_pin": lambda p: {"pin": p.any(Pin)},
    "start_fight": lambda p: {"tokens": [p.any(Token) for _ in range(3)]},
    "introduce": lambda p: {
        "character": p.any(Character, lambda each: each.unknown and not each.hidden) if p.maybe() else p.npc
    },
    "position": position,
    "delete_scene": lambda p: {"scene": p.one_of([*p.snapshot.of(Scene)][1:] or [NOBODY])},
    "set_fog": lambda p: {"scene": p.scene, "fog": p.one_of(["off", "manual", "sight", "sight"])},
    "paint_fog": lambda p: {"scene": p.scene, "revealed": p.maybe(), "box": p.line},
    "brush_fog": lambda p: {"scene": p.scene, "revealed": p.maybe(), "path": [p.spot, p.spot]},
    "fog_room": lambda p: {"scene": p.scene, "revealed": p.maybe(), "at": p.spot},
    "build": build,
    "build_walls": lambda p: {
        "scene": p.scene,
        "corners": [(first := p.line[:2]), p.line[:2], p.line[2:], first],
    },
    "build_door": lambda p: {"scene": (wall := a_wall(p))[0], "at": wall[1][:2]},
    "demolish": lambda p: dict(zip(("scene", "line"), a_wall(p), strict=True)),
    "move_corner": lambda p: {"scene": (wall := a_wall(p))[0], "corner": wall[1][:2], "to": p.line[:2]},
    "lock_door": lambda p: {"door": p.any(Door), "locked": p.maybe(0.3)},
    "swing_door": swing_door,
    "move_tokens": move_tokens,
    "place_characters": lambda p: {"scene": p.scene, "characters": [p.own, p.own], "near": p.spot},
    "add_props": add_props,
    "edit_tokens": lambda p: {
        "tokens": [p.any(Token)],
        **p.one_of([{"hidden": p.maybe()}, {"size": 2}, {"emblem": "chest"}]),
    },
    "picture_props": lambda p: {
        "tokens": [p.any(Token, lambda each: not each.character)],
        "picture": new_id(),
        "size": 1,
    },
    "remove_tokens": lambda p: {"tokens": [p.any(Token, lambda each: not each.character)]},
    "draw": draw,
    "erase": lambda p: {"drawings": [p.any(Drawing)]},
    "erase_all": lambda p: {"scene": p.scene},
    # Pages and the rest of an evening
    "new_handout": lambda p: {"title": p.secret(p.sender), "folder": p.one_of(FOLDERS)},
    "move_handout": lambda p: {"handout": p.handout, "folder": f"Crypt/{p.secret(p.sender)}"},
    "rename_folder": lambda p: {"folder": "Crypt", "to": p.one_of(FOLDERS)},
    "delete_folder": lambda p: {"folder": p.one_of(FOLDERS)},
    "read_aloud": lambda p: {"html": "<p>A <em>cold</em> hall</p>"},
    "import_pages": lambda p: {
        "notes": [[p.one_of(FOLDERS), "Hall", f"![[map.png]] {p.secret(p.sender)}"]],
        "stored": [],
    },
    "write_handout": write_handout,
    "illustrate_handout": lambda p: {"handout": p.handout, "picture": new_id(), "size": 1},
    "share_handout": lambda p: {
        "handout": p.handout,
        "readers": [p.evening.table.owner.id],
        "editable": p.maybe(),
    },
    "show_handout": lambda p: {"handout": p.handout},
    "put_handout_away": lambda p: {},
    "delete_handout": lambda p: {"handout": p.handout},
    "write_random_table": lambda p: {"title": "Weather", "text": "Rain\nFog"},
    "roll_random_table": lambda p: {
        "table": p.any(RandomTable, lambda each: not each.binned),
        "privacy": p.one_of(["public", "gm"]),
    },
    "delete_random_table": lambda p: {"table": p.any(RandomTable, lambda each: not each.binned)},
    "restore_version": restore_version,
    "restore_page": lambda p: {"page": p.binned},
    "delete_page_for_good": lambda p: {"page": p.binned},
    "raise_pause": lambda p: {},
    "lower_pause": lambda p: {},
    # Automatic turns
    "play_turn": lambda p: {},
    "play_suggestion": play_suggestion,
    "start_autoplay": lambda p: {"sides": ["foes"]} if p.maybe() else {"characters": [p.npc], "pace": 1},
    "stop_autoplay": lambda p: {},
    "play_due_turn": due_turn,
    "give_up_autoplay": lambda p: due_turn(p) | {"why": p.secret()},
    "set_temper": lambda p: {"character": p.npc, "temper": p.one_of([*TEMPERS]), "namesakes": p.maybe()},
}
# These set a table up, and are not sent again.
AT_THE_START = {"stage_sample", "stage_adventure", "cast_for_test", "add_adventure"}
