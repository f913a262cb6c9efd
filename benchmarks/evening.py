"""An evening in which every command is sent, and every dialog and query is asked for."""

import random
import secrets
from collections import defaultdict
from contextlib import suppress
from time import perf_counter
from typing import Any

from benchmarks.seeding import PLAYERS, Seeded, attack
from benchmarks.sockets import Party, Refused, listen
from characters.builder.creation import version_of
from characters.models import Character, Pending
from encounters.loot.models import SearchRequest
from encounters.maps.layout import doors_on
from encounters.maps.models import Drawing, Stairs
from encounters.maps.whereabouts import live_scene
from encounters.odds.adjusting import basis_of
from encounters.odds.setups import setup_of
from encounters.roll_requests.models import RollRequest
from encounters.state import state_of
from rules.engine.offers import Action
from rules.engine.refusal import Refusal
from rules.engine.resolve import offer_for, rules_of, table_rules_of
from tabletop.campaigns.commands import SITE, run
from tabletop.campaigns.models import Entry, Piece, Seat, new_id
from tabletop.campaigns.snapshot import Snapshot, current
from tabletop.journal.models import Handout, RandomTable
from tabletop.journal.versions import versions_of
from tests.support.autoplay import SEEN
from tests.support.play import fill_in

GM, PLAYER = 0, 1


class Evening:
    """`times` has the milliseconds that each thing took to reach the last of the table's six sockets."""

    def __init__(self, table: Seeded, party: Party) -> None:
        self.table, self.party = table, party
        self.times: dict[str, list[float]] = defaultdict(list)
        self.hero, self.friend, self.foe = (table.characters[each] for each in (0, 1, PLAYERS))

    @property
    def snapshot(self) -> Snapshot:
        return current(self.table.id)

    def newest(self, kind: type[Piece]) -> str:
        return next(reversed(self.snapshot.of(kind)))

    def time(self, label: str, seat: int, message: dict[str, Any]) -> Any:
        took, result = self.party.time(seat, message)
        self.times[label].append(took)
        return result

    def do(self, name: str, seat: int = GM, /, **fields: Any) -> Any:
        return self.time(f"command {name}", seat, {"type": name, **fields})

    def ask(self, name: str, seat: int = GM, label: str = "", /, **fields: Any) -> Any:
        return self.time(f"query {label or name}", seat, {"type": "ask", "name": name, **fields})

    def open(self, *names: str, **fields: Any) -> None:
        for name in names:
            self.time(f"dialog {name}", GM, {"type": "open", "name": name, **fields})
        self.party.lines[GM].request({"type": "open"})

    def answer_questions(self) -> None:
        while pending := next(iter(self.snapshot.of(Pending).values()), None):
            self.do("answer", question=pending.token, choice=pending.question["choices"][0][0])


def actions(evening: Evening) -> None:
    """Each action that anyone near the front can take, with its odds. It is then undone."""
    system, rng, state = evening.snapshot.system, random.Random(0), state_of(evening.snapshot)
    front = evening.table.characters[: 2 * PLAYERS]
    for key in (*rules_of(system), *table_rules_of(system)):
        for actor in front if key in rules_of(system) else [None]:
            with suppress(Refusal, Refused):
                offer = offer_for(system, state, Action(key, actor, by_gm=True))
                fields = {"action": key, "actor": actor, "inputs": fill_in(offer, rng)}
                if actor and rules_of(system)[key].rolls:
                    evening.time(f"odds {system.key} {key}", GM, {"type": "ask", "name": "odds", **fields})
                evening.time(f"action {system.key} {key}", GM, {"type": "act", **fields})
                evening.answer_questions()
                evening.do("undo")
                break


def building(evening: Evening) -> None:
    system, subject = evening.snapshot.system.key, evening.snapshot.get(Character, evening.hero)
    for label, fields in (("blank", {}), ("random", {"seed": 1}), ("editing", {"character": subject.id})):
        evening.time(f"builder {system} {label}", GM, {"type": "open", "name": "builder", **fields})
    evening.open()
    evening.time(f"sheet {system}", GM, {"type": "focus", "sheet": subject.id})
    evening.party.lines[GM].request({"type": "focus"})


def characters(evening: Evening) -> None:
    do, hero, foe = evening.do, evening.hero, evening.foe
    evening.open("choose_character", "library", "encounters", "table_actions", "builder", "tray")
    evening.open("acquire", "part_with", "one_off", character=hero)
    evening.open("more", actor=hero)
    evening.open("offer", action="attack", actor=hero)
    new = do("create_character", name="Newcomer", sheet={}, waived=True)["character"]
    version = version_of(evening.snapshot, evening.snapshot.get(Character, new))
    do("revise_character", character=new, version=version, name="Old hand", sheet={})
    do("take_character", PLAYER, character=new)
    do("hand_over", character=new)
    do("write_notes", character=new, text="Owes the ferryman.", was="")
    do("set_standing_answers", character=new, answers={"fate": "yes"})
    do("add_item", character=new, name="Rope", quantity=2)
    do("give", character=new, to=hero, name="Rope")
    do("drop_item", character=new, name="Rope")
    do("adjust_money", character=new, amount=5)
    do("stock", holder="stash", text="3 torches\n25 sp\nSilver chalice, 40 sp, 1, dented")
    do("describe_item", holder="stash", name="Torch", description="Damp")
    evening.open("loot", holder="stash")
    evening.open("item_details", holder="stash", item="Torch")
    do("take", holder="stash", character=new, name="Silver chalice")
    do("put", holder="stash", character=new, name="Silver chalice")
    do("split_money")
    do("discard", holder="stash")
    do("save_roll", character=new, label="Luck", text="2d6")
    do("forget_roll", character=new, label="Luck")
    do("give_one_off", character=new, table="weapons", values={"name": "Heirloom"})
    do("delete_character", character=new)
    do("delete_character", character=do("take_ready_character", name="Sefa")["character"])
    do("veil", character=foe, hidden=True)
    do("veil", character=foe, hidden=False)
    do("undo")
    do("redo")
    evening.open("undoing")
    do("keep_in_library", character=foe)
    kept = evening.newest(Character)
    do("add_item", character=kept, name="Dagger")
    do("equip_in_library", character=kept, name="Dagger")
    do("bring_in", character=kept, count=6, fight=True)
    do("undo")
    ambush = do("prepare_encounter", name="Ambush")["encounter"]
    do("enlist", encounter=ambush, character=kept, count=6)
    do("launch_encounter", encounter=ambush)
    do("undo")
    do("discard_encounter", encounter=ambush)
    do("delete_character", character=kept)


def seats(evening: Evening) -> None:
    do, name = evening.do, secrets.token_hex(4)
    evening.open("menu", "invite", "people", "personal_link", "settings", "help", "device")
    for words in ("", "a", "sword", "foe 1"):
        evening.ask("find", words=words, actor=evening.hero)
    do("rename_seat", PLAYER, name=name)
    do("configure", name=name)
    do("archive", archived=True)
    do("archive", archived=False)
    do("close_invite")
    do("replace_invite")
    player = list(evening.snapshot.of(Seat))[PLAYER]
    do("set_role", seat=player, role="player")
    knock = run(evening.table.id, SITE, "knock", {"invite": evening.snapshot.campaign.invite, "seat": player})
    do("answer_knock", admit=False, **knock)
    do("open_spectator_link")
    do("replace_personal_link", seat=evening.newest(Seat))
    do("remove_seat", seat=evening.newest(Seat))


def talk(evening: Evening) -> None:
    do, ask, hero = evening.do, evening.ask, evening.hero
    evening.open(
        "handouts", "page_import", "log_search", "random_tables", "random_table_editor", "request_form"
    )
    do("say", PLAYER, text="We go on.")
    do("roll", text="4d6kh3", privacy="gm")
    do("reveal", entry=Entry.objects.filter(campaign=evening.table.id).latest("id").uid)
    ask("tray_odds", text="4d6kh3")
    ask("log_page", PLAYER)
    ask("forms", PLAYER, actor=hero)
    evening.open("written_check", words="Wits + Vigilance, TN 9")
    ask("written_odds", words="Wits + Vigilance, TN 9")
    do("ask_for_roll")
    asked = {"request": evening.newest(RollRequest), "character": hero}
    evening.open("asked_roll", **asked)
    ask("asked_odds", PLAYER, **asked)
    do("roll_as_asked", PLAYER, **asked)
    do("close_request", request=asked["request"])
    do("new_handout", title="The letter")
    page = {"handout": evening.newest(Handout)}
    do("write_handout", text="# Dear all\n\n" + "Come *at once*, and bring rope.\n\n" * 50, was="", **page)
    evening.open("handout", "handout_editor", **page)
    do("move_handout", folder="Letters", **page)
    evening.open("page_folder", folder="Letters")
    do("rename_folder", folder="Letters", to="Post")
    do("read_aloud", html="<p>Come <em>at once</em>, and bring rope.</p>")
    do("share_handout", everyone=True, **page)
    do("show_handout", **page)
    do("put_handout_away")
    do("write_handout", text="Too late.", was=evening.snapshot.get(Handout, page["handout"]).text, **page)
    evening.open("page_versions", page=page["handout"])
    do(
        "restore_version",
        page=page["handout"],
        version=versions_of(evening.snapshot.get(Handout, page["handout"]))[0].uid,
    )
    do("delete_handout", **page)
    evening.open("page_bin")
    do("restore_page", page=page["handout"])
    do("delete_folder", folder="Post")
    do("delete_page_for_good", page=page["handout"])
    do("write_random_table", title="Weather", text="Rain\nFog\nSun")
    weather = {"table": evening.newest(RandomTable)}
    evening.open("random_table", **weather)
    do("roll_random_table", **weather)
    do("delete_random_table", **weather)
    do("raise_pause", PLAYER)
    do("lower_pause")


def gear(evening: Evening) -> None:
    evening.open("tables", "table_row", table="weapons")
    evening.do("save_row", table="weapons", values={"name": "Billhook"})
    evening.do("drop_row", table="weapons", row="Billhook")
    evening.do("hide_row", table="weapons", row="Dagger")
    evening.do("restore_rows", table="weapons")


def maps(evening: Evening) -> None:
    do, token, scene = evening.do, evening.table.tokens[0], live_scene(evening.snapshot).id
    evening.open("scenes")
    evening.open("scene_settings", "add_tokens", scene=scene)
    evening.open("token_settings", tokens=[token.id])
    evening.ask("reachable", PLAYER, token=token.id)
    evening.ask("price_move", PLAYER, token=token.id, to=(30.5, 16.5))
    evening.time("relay drag", PLAYER, {"type": "drag", "spots": {token.id: (30.5, 16.5)}})
    evening.time("relay beacon", PLAYER, {"type": "beacon", "at": token.at})
    do("move_tokens", spots={token.id: (30.5, 16.5)}, free=True)
    do("undo")
    props = do("add_props", scene=scene, label="Barrel", count=6)["tokens"]
    do("move_tokens", spots={props[0]: token.at}, free=True)
    do("search", PLAYER, holder=props[0])
    do("answer_search", request=evening.newest(SearchRequest), allow=True)
    do("lock_loot", holder=props[0], locked=True)
    do("edit_tokens", tokens=props, hidden=True)
    do("remove_tokens", tokens=props)
    do("build", scene=scene, sort="door", line=(26, 16, 27, 16))
    door = doors_on(evening.snapshot, scene)[-1].id
    do("swing_door", door=door, open=True)
    do("lock_door", door=door, locked=True)
    do("move_corner", scene=scene, corner=(27, 16), to=(28, 16))
    do("demolish", scene=scene, line=(26, 16, 28, 16))
    do("paint_fog", scene=scene, revealed=True, box=(0, 0, 9, 9))
    do("set_fog", scene=scene, fog="manual")
    do("undo")
    do("draw", PLAYER, scene=scene, shape="stroke", points=[28, 18, 30, 19, 31, 17], colour="#ff0000")
    do("erase", drawings=[evening.newest(Drawing)])
    do("erase_all", scene=scene)
    cellar = do("add_scene", name="Cellar")["scene"]
    do("edit_scene", scene=cellar, columns=40)
    run(evening.table.id, SITE, "hang_picture", {"scene": cellar, "folder": new_id(), "pixels": (4000, 3000)})
    do("align_picture", scene=cellar, across=44)
    do("place_characters", scene=cellar, characters=[evening.hero, evening.friend])
    do("prepare_scene")
    do("show_scene", scene=cellar)
    do("show_scene", scene=scene)
    do("delete_scene", scene=cellar)


def places(evening: Evening) -> None:
    do, token, scene = evening.do, evening.table.tokens[0], live_scene(evening.snapshot).id
    attic = do("add_scene", name="Attic")["scene"]
    roster = [["Goblins", "3"], ["Wolf", "1d4"]]
    evening.ask("line_odds", rosters=[roster])
    do("place_line", roster=roster)
    do("undo")
    do("place_treasure", text="Treasure: 2d6 sp, 3 torches and a dagger")
    do("undo")
    evening.open("written_damage", dice="2d6")
    do("bring_in", creature="Goblin", scene=attic)
    do("introduce", character=evening.newest(Character))
    do("delete_character", character=evening.newest(Character))
    do("add_stairs", scene=scene, at=token.at, to_scene=attic, to=(1, 1))
    down, up = list(evening.snapshot.of(Stairs))[:-3:-1]
    evening.open("new_stairs", scene=scene)
    evening.open("stairs", stairs=up)
    key = do("new_handout", title="Key", text="## 1. Hall\n\n## 2. Loft")["opens"]["handout"]
    pin = do("pin_page", scene=attic, near=(2, 2), handout=key, heading="1. Hall")["pin"]
    do("pin_rooms", scene=attic, near=(3, 3), handout=key)
    evening.open("pin", pin=pin)
    do("edit_pin", pin=pin, shown=True)
    do("remove_pin", pin=pin)
    evening.open("adventure")
    do("edit_stairs", stairs=down, label="Ladder")
    do("take_stairs", stairs=up, tokens=[token.id])
    do("show_spectators", scene=attic)
    do("undo")
    do("remove_stairs", stairs=down)
    do("place_characters", scene=attic, characters=[evening.hero])
    do("bring_those_placed", scene=attic)
    do("delete_scene", scene=attic)


def automatic_turns(evening: Evening) -> None:
    """Each turn is undone, and automatic play is stopped long before its first."""
    do = evening.do
    evening.open("autoplay")
    evening.open("temper", character=evening.foe)
    do("set_temper", character=evening.foe, temper="guard", namesakes=True)
    do("undo")
    for name in ("play_suggestion", "play_turn"):
        done, seen = evening.snapshot.history.done[:1], SEEN.findall(evening.ask("suggestion"))
        do(name, **{"seen": seen[0]} if name == "play_suggestion" else {})
        evening.answer_questions()
        while evening.snapshot.history.done[:1] != done:
            do("undo")
    do("start_autoplay", characters=[evening.foe], pace=8)
    do("stop_autoplay")


def cancelling(evening: Evening) -> None:
    """Too few real dice stop an attack at a question."""
    evening.do("configure", real_dice=True)
    evening.party.time(GM, attack(evening.table) | {"faces": [1]})
    evening.do("cancel_question", question=evening.snapshot.get(Pending, evening.newest(Pending)).token)


def simulating(evening: Evening) -> None:
    evening.open("deadliness")
    start, run = perf_counter(), secrets.token_hex(4)
    while not evening.ask("simulation", run=run)["html"]:
        listen(0.1)  # as often as the dialog asks
    evening.times["simulator first figures"].append((perf_counter() - start) * 1000)
    evening.ask("stop_simulation", run=run)
    evening.open("dial")
    evening.ask("dial_search", run=run)
    evening.ask("stop_simulation", run=run)
    evening.ask("meter", run=run)
    basis = basis_of(evening.snapshot, setup_of(evening.snapshot), "")
    evening.do("adjust_fight", tweaks=[["more", evening.foe]], basis=basis)
    evening.do("undo")


IN_EACH_SYSTEM = (actions, building)
IN_ANY_SYSTEM = (characters, seats, talk, gear, maps, places, automatic_turns, cancelling, simulating)
