import re

import pytest

from characters.models import Character, Pending
from encounters.maps.models import Door, Scene, Stairs
from encounters.state import holder_id, running, state_of
from rules.engine.tactics.turn import OVER
from tests.encounters.maps.conftest import Board
from tests.support.autoplay import suggested
from tests.support.factories import SceneFactory
from tests.support.games import SIMULATED
from tests.support.play import game_state
from tests.support.table import Table

MOVED_ON = "The fight has moved on since that was suggested. Look again, then play."


@pytest.mark.parametrize("on_a_map", [True, False])
@pytest.mark.parametrize("sample", SIMULATED, indirect=True)
def test_the_sample_fight_can_be_played_to_its_end_one_turn_at_a_time(sample, on_a_map):
    sample.gm.does("configure", real_dice=True)
    for scene in () if on_a_map else sample.snapshot.of(Scene):
        sample.gm.does("delete_scene", scene=scene)
    lurker = sample.figure(sample.named("Lurker"))

    for _ in range(600):
        for pending in sample.snapshot.of(Pending).values():
            assert pending.question["who"] in (sample.hero, sample.friend)
            assert sample.gm.sends("play_turn").reason == "A question is waiting for its answer."
            sample.gm.answers(pending.question["choices"][0][0])
        if not sample.snapshot.of(Pending) and (reason := sample.gm.sends("play_turn").reason):
            break

    assert reason == OVER
    assert any(map(sample.snapshot.system.down, state_of(sample.snapshot).combatants()))
    assert not [card for card in sample.gm.log if re.search("Lurker (attacks|waits|passes|moves)", card)]
    assert "Lurker" not in sample.owner.everything
    assert sample.figure(lurker.id).hidden


@pytest.mark.parametrize("sample", SIMULATED, indirect=True)
def test_every_turn_is_undone_whole(sample):
    for _ in range(8):
        before, done, shown = game_state(sample), sample.snapshot.history.done[:1], suggested(sample.gm)
        sample.gm.does("play_suggestion", seen=shown.seen)
        while pending := next(iter(sample.snapshot.of(Pending).values()), None):
            sample.gm.answers(pending.question["choices"][0][0])
        after, rulings = game_state(sample), 0
        while sample.snapshot.history.done[:1] != done:
            rulings += bool(sample.gm.does("undo"))
        assert (game_state(sample), suggested(sample.gm)) == (before, shown)
        for _ in range(rulings):
            sample.gm.does("redo")
        assert game_state(sample) == after


def test_the_gm_reads_the_suggestion_with_the_odds_that_its_form_would_give(ambush):
    odds = ambush.gm.asks("odds", action="attack", actor=ambush.one, inputs={"target": ambush.ada})

    words, chance = suggested(ambush.gm).words.split(", ")

    assert words == "Goblin 1 attacks Ada"
    assert chance in odds
    assert not suggested(ambush.gm).quiet


def test_a_players_turn_is_offered_quietly_and_can_be_covered(fight):
    shown = suggested(fight.gm)

    fight.gm.does("play_suggestion", seen=shown.seen)

    assert shown.quiet
    assert shown.words.startswith("Ada attacks Brigand")
    assert "Ada attacks Brigand" in fight.other_player.log[-1]


def test_a_suggestion_is_played_once_however_often_it_is_tapped(ambush):
    seen = suggested(ambush.gm).seen

    assert [ambush.gm.sends("play_suggestion", seen=seen).reason for _ in range(2)] == [None, MOVED_ON]


def test_a_suggestion_that_the_map_has_overtaken_is_not_played(rooms):
    rooms.gm.does("swing_door", door=rooms.door, open=True)
    seen = suggested(rooms.gm).seen

    rooms.move(rooms.gm, rooms.ada, 8, 3, free=True)

    assert rooms.gm.sends("play_suggestion", seen=seen).reason == MOVED_ON


@pytest.mark.parametrize("sample", ["ame"], indirect=True)
def test_where_nobody_holds_the_turn_it_is_for_the_first_npc_yet_to_act(sample):
    sample.gm.acts("next_round")
    first = next(each for each in state_of(sample.snapshot).combatants() if not (each.player or each.hidden))

    assert not holder_id(sample.snapshot)
    assert suggested(sample.gm).words.startswith(sample.snapshot.get(Character, first.id).name)


def test_it_is_refused_with_no_fight_or_with_only_the_hidden_left(ambush):
    for goblin in (ambush.one, ambush.two):
        ambush.gm.does("veil", character=goblin, hidden=True)
    assert ambush.gm.sends("play_turn").reason == OVER
    assert ambush.gm.panels["next_turn"].strip() == ""

    ambush.gm.acts("end_fight")
    assert ambush.gm.sends("play_turn").reason == "There is no fight."


def test_a_walk_that_ends_at_a_players_question_can_be_undone(db):
    table = Table("game")
    ada, wolf = table.add("Ada", table.owner), table.add("Wolf")
    board = Board(table)
    token, _ = board.put(wolf, 4, 1), board.put(ada, 1, 1)
    table.gm.does("act", action="join_fight")
    table.gm.acts("give_turn", wolf)
    before = game_state(table)

    table.gm.does("play_turn")

    (pending,) = table.snapshot.of(Pending).values()
    assert (pending.question["who"], board.square(token)[0]) == (ada, 2)
    table.gm.does("cancel_question", question=pending.token)
    assert table.gm.does("undo")["done"] == "Undone: Wolf closes on Ada"
    assert game_state(table) == before


def test_undo_shuts_the_door_that_was_opened_and_forgets_what_it_showed(rooms):
    table = rooms.table
    rooms.gm.does("swing_door", door=rooms.door, open=True)
    rooms.gm.does("swing_door", door=rooms.door, open=False)
    for _ in range(6):
        before = game_state(table)
        rooms.gm.does("play_turn")
        if table.snapshot.get(Door, rooms.door).open:
            break

    assert table.snapshot.get(Door, rooms.door).open
    rooms.gm.does("undo")
    assert game_state(table) == before


def test_no_card_tells_what_is_done_out_of_the_partys_sight(rooms):
    table = rooms.table
    rooms.gm.does("lock_door", door=rooms.door, locked=True)
    rooms.gm.does("set_temper", character=table.two, temper="guard")
    told, written = len(table.owner.log), len(rooms.gm.log)

    while holder_id(table.snapshot) != table.ada or running(table.snapshot).fight["round"] < 2:
        rooms.gm.does("play_turn")

    assert {"Goblin 1", "Goblin 2"} <= set(re.findall(r"Goblin \d", " ".join(rooms.gm.log[written:])))
    assert [card for card in table.owner.log[told:] if "Goblin" in card] == []


def test_those_whom_the_party_has_left_behind_cannot_reach_it_and_are_not_heard_of(rooms):
    table = rooms.table
    attic = SceneFactory(campaign=table.id, live=False).id
    rooms.gm.does("place_characters", scene=attic, characters=[table.ada])
    rooms.gm.does("show_scene", scene=attic)
    told = table.owner.log

    assert suggested(rooms.gm).words == "Goblin 1 waits"
    rooms.gm.does("play_turn")
    assert table.owner.log == told


def test_with_the_party_split_an_npc_goes_for_those_on_its_own_scene(rooms):
    table = rooms.table
    bo, attic = (
        table.add("Bo", table.other_player, strength=3),
        SceneFactory(campaign=table.id, live=False).id,
    )
    rooms.gm.does("act", action="join_fight", inputs={"who": [bo]})
    rooms.gm.does("add_stairs", scene=rooms.id, at=[9.5, 3.5], to_scene=attic, to=[1, 1])
    stairs = next(key for key, each in table.snapshot.of(Stairs).items() if each.scene == rooms.id)
    rooms.gm.does("take_stairs", stairs=stairs, tokens=[rooms.put(bo, 8, 3), rooms.one])

    assert re.fullmatch(r"Goblin 1 .*Bo.*", suggested(rooms.gm).words)
    rooms.gm.does("play_turn")
    assert "Goblin 1" in table.other_player.log[-1]


def test_an_npc_that_is_not_yet_seen_is_never_played(rooms):
    table = rooms.table
    rooms.gm.does("lock_door", door=rooms.door, locked=True)
    rooms.does("bring_in", creature="Goblin", fight=True, near=[11, 0])
    (stranger,) = (each for each in table.snapshot.of(Character).values() if each.unknown)
    assert stranger.id in running(table.snapshot).fight["seating"]

    while running(table.snapshot).fight["round"] < 2:
        assert stranger.name not in suggested(rooms.gm).words
        rooms.gm.does("play_turn")

    assert stranger.id not in table.owner.everything
