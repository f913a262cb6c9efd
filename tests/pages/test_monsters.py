import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from characters.models import Character
from encounters.maps.models import Token
from encounters.odds import estimates, simulator_runs
from encounters.pages import deadliness
from encounters.pages.monsters import draw_line, named, names
from encounters.state import running
from tests.support.cluster import eventually
from tests.support.factories import SceneFactory, TokenFactory
from tests.support.games import SIMULATED
from tests.support.pages import shown, written
from tests.support.table import Table, text_of

LINE = [["goblins", "3"], ["Wolves", "1d4"]]


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(deadliness, "PLAN", deadliness.PLAN._replace(fights=40))


@pytest.fixture
def table(db):
    table = Table()
    table.ada = table.add("Ada", table.owner, strength=2, dexterity=2, skills={"Combat": 2, "Brawl": 2})
    return table


def keep(table, name):
    npc = table.add(name, hidden=True)
    table.gm.does("keep_in_library", character=npc)
    table.gm.does("delete_character", character=npc)


def npcs(table):
    return [each for each in table.snapshot.of(Character).values() if not (each.library or each.player)]


def figures(table, *rosters):
    def texts():
        answers = table.gm.asks("line_odds", rosters=list(rosters))
        return all(answers) and [each["text"] for each in answers]

    return eventually(texts, patience=90)


def test_a_name_is_found_whatever_its_case_accents_or_number(table):
    for name in ("Élan Harpy", "Man-at-arms", "Troll (large)", "Ghouls", "OGRE"):
        keep(table, name)
    meant = {
        **{
            "goblins": "Goblin",
            "WOLVES": "Wolf",
            "Rock  Men": "Rock Man",
            "Liches": "Lich",
            "stirge": "Stirges",
        },
        **{"elan harpies": "Élan Harpy", "Men-at-arms": "Man-at-arms", "Trolls (large)": "Troll (large)"},
        **{"Ogres": "OGRE", "Ghouls": "Ghouls", "Ghoul": "Ghoul", "Kitchen": None, "Ada": None, "": None},
    }

    assert {name: named(table.snapshot, name) for name in meant} == meant


def test_the_names_and_the_buttons_do_not_change_with_play(table):
    def drawn():
        return names(table.snapshot), draw_line(table.snapshot, table.gm.screen.viewer, (("Goblin", "3"),))

    before = drawn()
    table.gm.acts("set_pool", table.ada, pool="hp", value=1)
    table.gm.does("place_line", roster=LINE)
    assert drawn() == before
    keep(table, "Mudling")
    assert drawn()[0] != before[0]


def test_only_a_gm_gets_the_buttons_and_a_name_stays_text(table):
    roster = (("<x-y z='\">", "3"),)
    line = LexborHTMLParser(draw_line(table.snapshot, table.gm.screen.viewer, roster))

    assert json.loads(line.css_first(".monsters").attributes["data-roster"]) == [list(roster[0])]
    assert not line.css("x-y, [z]")
    assert draw_line(table.snapshot, table.owner.screen.viewer, roster) == ""


def test_a_line_arrives_unseen_where_the_gm_taps_and_one_undo_takes_it_back(table):
    scene = SceneFactory(campaign=table.id)
    TokenFactory(scene=scene, character=table.ada)
    table.gm.does("set_fog", scene=scene.id, fog="sight")
    table.gm.does("build", scene=scene.id, sort="wall", line=[6, 0, 6, 8])
    heard = table.owner.everything

    done = table.gm.does("place_line", roster=LINE, near=[9.5, 4.5], fight=True)["done"]

    wolves = len(npcs(table)) - 3
    assert 1 <= wolves <= 4
    assert done == f"3 × Goblin, {wolves} × Wolf. No fight starts until the party sees them."
    spots = {tuple(each.at) for each in table.snapshot.of(Token).values() if each.character != table.ada}
    assert len(spots) == 3 + wolves
    assert all(x > 6 for x, _ in spots)
    table.gm.does("undo")
    assert npcs(table) == []
    table.gm.does("place_line", roster=LINE, near=[9.5, 4.5])
    assert table.owner.everything == heard


def test_a_fight_takes_those_placed_from_that_line_and_brings_no_more(table):
    TokenFactory(scene=SceneFactory(campaign=table.id), character=table.ada)
    page = written(table.gm, "## 1. Hall\n### Foes\n2 [[Goblins]]\n## 2. Den\n### Foes\n2 [[Goblins]]")
    hall, den = (
        {"roster": [["Goblins", "2"]], "line": each.attributes["data-line"]}
        for each in shown(table.gm, page).css(".monsters")
    )
    assert table.gm.does("place_line", **hall, fight=True) == {"again": {}}
    table.gm.does("place_line", **hall, near=[3, 3])
    fallen, standing = (each.id for each in npcs(table))
    table.gm.does("place_line", **den, near=[9, 3])
    table.gm.acts("set_pool", fallen, pool="hp", value=-1)

    table.gm.does("place_line", **hall, fight=True)

    assert set(running(table.snapshot).fight["seating"]) == {table.ada, standing}
    assert table.gm.does("place_line", **hall, fight=True) == {"again": {}}
    assert len(npcs(table)) == 4
    table.gm.does("undo")
    assert not running(table.snapshot)


def test_with_no_map_they_enter_and_can_start_the_fight(table):
    table.gm.does("place_line", roster=[["Goblin", "2"]])
    assert "Enter Goblin 1, Goblin 2" in table.owner.log[-1]
    assert not running(table.snapshot)

    table.gm.does("place_line", roster=[["Ogre", "1"]], fight=True)
    assert set(running(table.snapshot).fight["seating"]) == {table.ada, table.named("Ogre")}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"roster": [["Goblin", "1"], ["Snark", "1"]]}, "anyone called Snark"),
        ({"roster": [["Goblin", "60"], ["Wolf", "41"]]}, "at most 100 monsters"),
        ({"roster": LINE, "near": [1, 1]}, "off the map"),
    ],
)
def test_a_line_that_cannot_be_placed_brings_nobody(table, fields, reason):
    assert reason in table.gm.sends("place_line", **fields).reason
    assert npcs(table) == []


def test_a_count_of_none_brings_nobody(table):
    assert "nobody arrives" in table.gm.does("place_line", roster=[["Wolf", "1d2-2"]], fight=True)["done"]
    assert npcs(table) == []


def test_the_figure_follows_the_line_and_the_party(table):
    cat, dragons, goblin = [["Cat", "1"]], [["Dragons", "4"]], [["Goblin", "1"]]
    easy, hopeless, before, unknown = figures(table, cat, dragons, goblin, [["Snark", "1"]])
    assert easy.startswith("Easy · party wins")
    assert hopeless == "Hopeless · party wins <1%"
    assert "anyone called Snark" in unknown
    assert not any(each.campaign == table.id for each in simulator_runs._workers)

    table.gm.acts("set_pool", table.ada, pool="fp", value=0)
    table.gm.acts("set_pool", table.ada, pool="hp", value=1)
    assert figures(table, goblin) != [before]
    table.gm.acts("set_pool", table.ada, pool="hp", value=-1)
    assert figures(table, goblin) == ["The whole party is down."]
    table.gm.does("delete_character", character=table.ada)
    assert figures(table, goblin) == ["There is no party yet."]


def test_a_known_figure_is_given_at_once_and_dice_count_as_their_average(table):
    (three,) = figures(table, [["Goblin", "3"]])
    table.owner.does("say", text="Hello")

    assert table.gm.asks("line_odds", rosters=[[["goblins", "1d4"]]])[0]["text"] == three


@pytest.mark.parametrize("system", SIMULATED)
def test_every_game_has_a_figure_in_the_middle_of_a_fight(db, system):
    table = Table(system, sample=True)
    cast = table.snapshot.of(Character)
    table.gm.acts("join_fight", who=[key for key, each in cast.items() if not each.library])

    assert running(table.snapshot)
    assert "party wins" in figures(table, [["Wolves", "2"]])[0]


def test_a_process_that_dies_is_reported_and_replaced(table):
    broken = b"not an order"
    found = eventually(lambda: estimates.look_up("someone", [broken]), patience=90)

    assert found == {broken: "The simulator stopped short."}
    assert "party wins" in figures(table, [["Boar", "1"]])[0]


def test_the_full_simulator_takes_a_line(table):
    shown = text_of(table.gm.opens("deadliness", roster=LINE))

    assert "3 × Goblin, 1d4 × Wolf against the party as it is now" in shown
    assert "Dice count as their average." in shown
