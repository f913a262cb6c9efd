import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from characters.models import Character
from encounters.maps.whereabouts import standing
from encounters.models import PreparedEncounter
from encounters.odds import dial, simulator_runs
from encounters.odds.adjusting import CHANGED, basis_of, kinds_in
from encounters.odds.setups import setup_of
from encounters.state import running
from rules.engine.refusal import Refusal
from tests.encounters.odds.test_simulator import prepared, worker_of
from tests.support.factories import SceneFactory, TokenFactory
from tests.support.games import SIMULATED
from tests.support.play import game_state
from tests.support.table import text_of


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    aim = dial.Aim
    monkeypatch.setattr(dial, "Aim", lambda *fields: aim(*fields, fights=150))
    yield
    for ticket in list(simulator_runs._workers):
        simulator_runs.stop(ticket)


def search(table, **fields):
    table.gm.asks("dial_search", run="a", **fields)
    worker_of(table).reader.join()
    html = table.gm.asks("dial_search", run="a", **fields)["html"]
    table.gm.asks("stop_simulation", run="a")
    buttons = [json.loads(each.attributes["data-command"]) for each in LexborHTMLParser(html).css("button")]
    return text_of(html), [{key: each[key] for key in each.keys() - {"type"}} for each in buttons]


def offer(table, *tweaks, encounter=""):
    basis = basis_of(table.snapshot, setup_of(table.snapshot, encounter), encounter)
    return {"tweaks": tweaks, "basis": basis, "encounter": encounter}


def seating(table):
    return [table.snapshot.get(Character, key).name for key in running(table.snapshot).fight["seating"]]


@pytest.fixture
def cellar(table):
    """Ada fights two brigands in view, and a third who is behind a wall."""
    scene = table.scene = SceneFactory(campaign=table.id)
    table.gm.does("build", scene=scene.id, sort="wall", line=[8, 0, 8, 7])
    table.gm.does("set_fog", scene=scene.id, fog="sight")
    table.ada = table.add("Ada", table.owner, speed=3)
    TokenFactory(scene=scene, character=table.ada, near=(1.5, 1.5))
    for near in ((2.5, 1.5), (6.5, 1.5), (10.5, 1.5)):
        brigand = table.named("Brigand", library=True)
        table.gm.does("bring_in", character=brigand, scene=scene.id, near=near, fight=True)
    _, table.near, table.far, table.unseen = running(table.snapshot).fight["seating"]
    return table


@pytest.mark.parametrize("sample", SIMULATED, indirect=True)
def test_a_change_is_found_and_applied_as_one_ruling_of_which_players_read_nothing(sample):
    before, pushed = game_state(sample), sample.owner.everything

    words, offers = search(sample, aim=10)
    assert "The party now wins" in words
    assert (game_state(sample), sample.owner.everything) == (before, pushed)

    done = sample.gm.does("adjust_fight", **offers[0])["done"].rstrip(".")
    assert done in words
    assert game_state(sample) != before
    assert sample.gm.sends("adjust_fight", **offers[0]).reason == CHANGED
    sample.gm.does("undo")
    assert game_state(sample) == before
    assert not any(each in sample.owner.everything for each in (done, "adjust", "Adjust", "winnable"))


def test_those_whom_players_have_not_met_are_changed_first_and_then_those_farthest_off(cellar):
    (kind,) = kinds_in(cellar.snapshot, setup_of(cellar.snapshot))

    assert (kind.name, kind.members) == ("Brigand", [cellar.unseen, cellar.far, cellar.near])


@pytest.mark.parametrize("verb", ["fewer", "more", "badly wounded"])
def test_players_are_sent_nothing_when_someone_unseen_is_changed(cellar, verb):
    before, pushed = game_state(cellar), cellar.owner.everything

    cellar.gm.does("adjust_fight", **offer(cellar, (verb, cellar.unseen)))

    assert game_state(cellar) != before
    assert cellar.owner.everything == pushed


def test_someone_in_view_leaves_as_by_hand_and_a_newcomer_arrives_fresh_beside_their_kind(cellar):
    whole = cellar.figure(cellar.far).pools["hp"]
    cellar.gm.acts("damage", cellar.far, amount=2)
    read = len(cellar.owner.log)

    cellar.gm.does("adjust_fight", **offer(cellar, ("fewer", cellar.near), ("more", cellar.far)))

    newcomer = cellar.named("Brigand 3")
    x, y = standing(cellar.snapshot, newcomer).at
    assert max(abs(x - 6.5), abs(y - 1.5)) == 1
    assert cellar.figure(newcomer).pools["hp"] == whole
    assert standing(cellar.snapshot, cellar.near) is None
    news = ("Brigand 3 appears", "Brigand 3 joins the fight", "Brigand leaves the fight")
    assert all(words in card for words, card in zip(news, cellar.owner.log[read:], strict=True))


def test_an_offer_outlasts_a_blow_but_not_a_fall_a_new_round_or_the_fight(cellar):
    offered = offer(cellar, ("fewer", cellar.far))
    for action, actor, inputs in (("damage", cellar.near, {"amount": 20}), ("next_round", None, {})):
        cellar.gm.acts(action, actor, **inputs)
        assert cellar.gm.sends("adjust_fight", **offered).reason == CHANGED
        cellar.gm.does("undo")
    cellar.gm.acts("end_fight")
    assert cellar.gm.sends("adjust_fight", **offered).reason == "That fight is over."
    cellar.gm.does("undo")

    cellar.gm.acts("damage", cellar.near, amount=1)
    cellar.gm.does("adjust_fight", **offered)
    assert len(seating(cellar)) == 3


def test_the_party_and_whoever_a_player_plays_are_never_changed(cellar):
    cellar.gm.does("hand_over", character=cellar.near, seat=cellar.other_player.id)

    for tweak in (("wounded", cellar.ada), ("fewer", cellar.near), ("more", "nobody")):
        assert cellar.gm.sends("adjust_fight", **offer(cellar, tweak)).reason == CHANGED


def test_a_prepared_encounter_keeps_its_wounds_until_it_is_launched_or_healed(table):
    table.add("Ada", table.owner)
    encounter, pushed = prepared(table, Brigand=3, Wolf=1), table.owner.everything
    brigand = table.named("Brigand", library=True)
    tweaks = ("fewer", "new-2"), ("badly wounded", "new-1"), ("more", "new-3")

    table.gm.does("adjust_fight", **offer(table, *tweaks, encounter=encounter))

    assert "1 badly wounded" in text_of(table.gm.opens("encounters"))
    assert table.owner.everything == pushed
    simulated = setup_of(table.snapshot, encounter).lineup.state.characters["new-1"].pools["hp"]
    table.gm.does("launch_encounter", encounter=encounter)
    assert seating(table) == ["Ada", "Brigand 1", "Brigand 2", "Wolf 1", "Wolf 2"]
    whole, first, second = (
        table.figure(key).pools["hp"] for key in (brigand, table.named("Brigand 1"), table.named("Brigand 2"))
    )
    assert (first, second, simulated) == (whole, round(whole / 3), second)

    table.gm.does("enlist", encounter=encounter, character=brigand, count=2, wounds=[])
    assert "wounded" not in text_of(table.gm.opens("encounters"))
    for _ in range(3):
        table.gm.does("undo")
    assert [line["count"] for line in table.snapshot.get(PreparedEncounter, encounter).roster] == [3, 1]


def test_an_offer_for_an_encounter_is_refused_once_that_is_edited(table):
    table.add("Ada", table.owner, weapon="Longsword")
    encounter = prepared(table, Brigand=4)
    words, (best, *_) = search(table, encounter=encounter)
    assert "fewer" in words

    table.gm.does("enlist", encounter=encounter, character=table.named("Brigand", library=True), count=5)

    assert table.gm.sends("adjust_fight", **best).reason == CHANGED


def test_a_figure_out_of_range_is_refused(fight):
    with pytest.raises(Refusal, match="Aim"):
        fight.gm.asks("dial_search", run="a", aim=100)
