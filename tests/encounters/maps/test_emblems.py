import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from characters.emblems.catalogue import EMBLEMS, suggested
from characters.emblems.faces import emblem_for, prop_face
from characters.models import Character
from encounters.adventures.reading import shipped
from encounters.maps.models import Token
from rules.engine.creation import shipped_cast
from rules.engine.creatures import CREATURES
from rules.systems import KEYS, system_for
from tests.support.adventures import add, adventure_of
from tests.support.exports import picture, upload
from tests.support.table import Table

FILES = Path(__file__).parents[3] / "static" / "emblems"


def emblems_in(html):
    return re.findall(r"/emblems/([a-z-]+)\.svg", html)


def look(table, key):
    character = table.snapshot.get(Character, key)
    return character.emblem, character.portrait


def bring_in(table, original, count=1):
    before = set(table.snapshot.of(Character))
    table.gm.does("bring_in", character=original, count=count)
    return [key for key in table.snapshot.of(Character) if key not in before]


def test_every_emblem_is_a_white_square_file_and_no_word_means_two():
    assert {each.stem for each in FILES.glob("*.svg")} == set(EMBLEMS)
    for key in EMBLEMS:
        drawing = ElementTree.parse(FILES / f"{key}.svg").getroot()
        assert [drawing.get(each) for each in ("width", "height", "fill")] == ["512", "512", "#fff"]
    words = [word for each in EMBLEMS.values() for word in (*each.words, *each.names)]
    assert len(words) == len(set(words))


@pytest.mark.parametrize("key", KEYS)
def test_all_that_a_game_ships_has_an_emblem_and_its_ready_characters_differ(key):
    system = system_for(key)
    cast = shipped_cast(system).characters
    names = [*(each.name for each in cast), *system.shipped[CREATURES]]
    ready = [suggested(each.name) for each in cast if each.player]

    assert [name for name in names if not suggested(name)] == []
    assert len(set(ready)) == len(ready) > 1


def test_an_adventures_people_and_props_have_emblems_under_every_name():
    (adventure,) = shipped().values()
    people = [name for each in adventure.cast for name in (each.name, each.alias) if name]
    props = [each.label for floor in adventure.floors for each in floor.props.values()]

    assert [name for name in people if not suggested(name)] == []
    assert [prop_face(label, "").emblem for label in props] == [
        "ringing-bell",
        "lockers",
        "chest",
        "strongbox",
    ]


@pytest.mark.parametrize(
    ("name", "prop", "label"),
    [
        ("Old ogre", False, "Ogre"),
        ("OGRE captain (B)", False, "Ogre"),
        ("Giant rats 12", False, "Rat"),
        ("Captain of the guard", False, "Centurion"),
        ("The dragon’s cook", False, "Cook"),
        ("Harpies", False, "Harpy"),
        ("Hellhound", False, "Hound"),
        ("Fire elemental", False, "Fire elemental"),
        ("Stone guard", False, "Guards"),
        ("Borrin 2", False, "Dwarf"),
        ("Grant", False, "Figure"),
        ("Ἑλένη 😀", False, "Figure"),
        ("Dragon statue", True, "Statue"),
        ("Boxes", True, "Crate"),
        ("Pile", True, "Sack"),
        ("Whatsit", True, "Block"),
    ],
)
def test_a_name_suggests_an_emblem(name, prop, label):
    assert EMBLEMS[prop_face(name, "").emblem if prop else emblem_for(name)].label == label


def test_an_alias_hides_the_true_names_emblem_until_the_gm_picks_it(table, new_board):
    vampire = table.add("Vampire", hidden=True)
    table.gm.does("veil", character=vampire, alias="Hooded stranger", hidden=False)
    board = new_board(table)
    token = board.put(vampire, 1, 1)
    table.gm.does("roll", text="1d6", speaker=vampire)
    table.gm.acts("check", vampire, attribute="wits")
    table.owner.looks_at(sheet=vampire)

    assert emblems_in(board.seen_by(table.gm)[token]["emblem"]) == ["vampire-dracula"]
    assert emblems_in(board.seen_by(table.owner)[token]["emblem"]) == ["hood"]
    assert emblems_in("".join(table.gm.cards.values())) == ["vampire-dracula"] * 2
    assert emblems_in("".join(table.owner.cards.values())) == ["hood"] * 2
    assert "vampire" not in table.owner.everything.lower()

    table.gm.does("edit_tokens", tokens=[token], emblem="vampire-dracula")

    assert emblems_in(board.seen_by(table.owner)[token]["emblem"]) == ["vampire-dracula"]


def test_the_cards_of_someone_hidden_and_of_a_blind_roll_show_players_no_face(fight):
    fight.gm.does("set_emblem", character=fight.brigand, emblem="troll")
    fight.gm.does("roll", text="1d6", speaker=fight.brigand, privacy="blind")
    fight.gm.does("veil", character=fight.brigand, hidden=True)
    fight.gm.does("say", text="Boo", speaker=fight.brigand)
    fight.gm.acts("attack", fight.brigand, target=fight.ada)

    assert emblems_in("".join(fight.gm.cards.values())).count("troll") == 3
    assert "Someone unseen" in "".join(fight.owner.cards.values())
    assert "troll" not in emblems_in("".join(fight.owner.cards.values()))


def test_an_emblem_takes_a_portraits_place_and_undo_brings_that_back(fight):
    upload(fight.owner, f"characters/{fight.ada}/portrait/", "picture", picture("red"))
    pictured = look(fight, fight.ada)

    fight.owner.does("set_emblem", character=fight.ada, emblem="owl")
    assert look(fight, fight.ada) == ("owl", "")
    assert "owl" in emblems_in(fight.other_player.everything)

    fight.gm.does("undo")
    assert look(fight, fight.ada) == pictured != ("", "")


def test_only_an_emblem_on_offer_can_be_chosen(fight):
    refusal = fight.gm.sends("set_emblem", character=fight.ada, emblem="../icon")

    assert "There is no such emblem" in refusal.reason


def test_a_library_npcs_look_reaches_its_copies_but_for_those_with_their_own(table):
    wolf = table.named("Wolf", library=True)
    first, own = bring_in(table, wolf, 2)
    table.gm.does("keep_in_library", character=first)
    (other_kind,) = bring_in(table, table.named("Wolf 1", library=True))
    table.gm.does("set_emblem", character=own, emblem="fox-head")

    table.gm.does("set_emblem", character=wolf, emblem="hound")
    upload(table.gm, f"characters/{wolf}/portrait/", "picture", picture("red"))
    (later,) = bring_in(table, wolf)

    assert look(table, wolf)[1]
    assert look(table, first) == look(table, later) == look(table, wolf)
    assert (look(table, own), look(table, other_kind)) == (("fox-head", ""), ("", ""))

    table.gm.does("undo")
    table.gm.does("undo")

    assert look(table, first) == look(table, wolf) == ("hound", "")


def test_an_npc_whose_origin_is_not_known_follows_the_library_npc_of_its_name(table):
    namesake, player = table.add("Wolf 3"), table.add("Wolf", table.owner)

    table.gm.does("set_emblem", character=table.named("Wolf", library=True), emblem="hound")

    assert (look(table, namesake), look(table, player)) == (("hound", ""), ("wolf-head", ""))


def test_a_prop_takes_an_emblem_and_goes_back_to_its_name(table, new_board):
    board = new_board(table)
    (chest,) = board.does("add_props", label="Chest", near=[2, 2])["tokens"]

    for chosen, shown in (("mimic-chest", "mimic-chest"), ("", "chest")):
        table.gm.does("edit_tokens", tokens=[chest], emblem=chosen)
        assert emblems_in(board.seen_by(table.owner)[chest]["emblem"]) == [shown]


@pytest.mark.parametrize(("written", "shown"), [("owl", "owl"), ("of-a-later-release", "cowled")])
def test_an_emblem_travels_in_a_characters_file(fight, written, shown):
    fight.gm.does("set_emblem", character=fight.brigand, emblem="owl")
    record = fight.gm.client.get(f"/t/{fight.id}/characters/{fight.brigand}/export/").json()
    assert record["emblem"] == "owl"

    upload(fight.gm, "characters/import/", "file", json.dumps(record | {"emblem": written}).encode())

    fight.gm.looks_at(sheet=list(fight.snapshot.of(Character))[-1])
    assert emblems_in(fight.gm.panels["sheet"]) == [shown]


def test_emblems_travel_in_an_adventure_whose_npcs_still_follow_its_library(table, new_board):
    board, wolf = new_board(table), table.named("Wolf", library=True)
    table.gm.does("set_emblem", character=wolf, emblem="hound")
    board.put(*bring_in(table, wolf), 1, 1)
    table.gm.does(
        "edit_tokens", tokens=board.does("add_props", label="Chest", near=[2, 2])["tokens"], emblem="key"
    )
    other = Table()

    add(other, adventure_of(table))

    kept, placed = (each.id for each in other.snapshot.of(Character).values() if each.emblem == "hound")
    assert {each.emblem for each in other.snapshot.of(Token).values()} == {"", "key"}
    other.gm.does("set_emblem", character=kept, emblem="owl")
    assert look(other, placed) == ("owl", "")
