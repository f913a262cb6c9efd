import pytest

from characters.models import Pending
from encounters.roll_requests.models import AskedRoll, RollRequest
from tests.support.table import Table, text_of


def ask(table, **fields):
    table.gm.does("ask_for_roll", **fields)
    return list(table.snapshot.of(RollRequest))[-1]


@pytest.fixture
def ame(db):
    table = Table("ame")
    table.hero = table.add("Vesna", table.owner)
    table.request = ask(table, inputs={"attribute": "mind"})
    return table


def test_everyone_who_plays_gets_a_button_and_the_gm_sees_the_results_together(sample, dice):
    hero, friend = sample.figure(sample.hero), sample.figure(sample.friend)
    turn = sample.gm.reads("banner")
    request = ask(sample, reason="Spot the ambush")
    assert f"Roll for {hero.name}" in sample.owner.reads("requests")
    assert friend.name not in sample.owner.reads("requests")
    assert "Spot the ambush" in text_of(sample.owner.opens("asked_roll", request=request, character=hero.id))
    assert sample.gm.reads("requests").count("Waiting") == 2

    dice(*[3] * 6)
    sample.owner.does("roll_as_asked", request=request, character=hero.id)
    sample.other_player.does("roll_as_asked", request=request, character=friend.id)

    results = sample.gm.reads("requests")
    assert hero.name in results
    assert friend.name in results
    assert "[3]" in results
    assert "Waiting" not in results
    assert sample.owner.panels["requests"] == ""
    assert (sample.figure(hero.id), sample.figure(friend.id)) == (hero, friend)
    assert sample.gm.reads("banner") == turn


def test_a_blind_request_tells_players_neither_its_terms_nor_its_result(sample):
    request = ask(sample, character=sample.hero, privacy="blind", inputs={"modifier": 17})
    sample.owner.does("roll_as_asked", request=request, character=sample.hero)

    assert "Modifier 17" in sample.gm.reads("requests")
    assert "Modifier" not in sample.owner.everything
    assert sample.owner.log[-1] == "Mo A blind roll Blind: only the GM saw the result"
    assert "blind" not in sample.other_player.everything.lower()


@pytest.mark.parametrize("sample", ["bind", "amar", "game", "ame"], indirect=True)
def test_the_gms_form_leaves_out_what_is_the_players_to_choose(sample):
    request = ask(sample)
    theirs = {"bind": "equipment", "amar": "hands", "game": "near", "ame": "how"}[sample.snapshot.system.key]

    assert f'name="{theirs}"' not in sample.gm.opens("request_form")
    assert f'name="{theirs}"' in sample.owner.opens("asked_roll", request=request, character=sample.hero)


def test_hands_cannot_be_thrown_blind(db):
    table = Table("amar")
    ada = table.add("Ada", table.owner, size=3)
    request = ask(table, privacy="blind")

    reply = table.owner.sends("roll_as_asked", request=request, character=ada, inputs={"hands": "gm"})

    assert reply.reason == "A blind roll cannot wait for answers. Leave “Roll by hands with” blank."


def test_the_roll_uses_the_gms_terms_and_a_player_cannot_change_them(fight, dice):
    request = ask(fight, inputs={"attribute": "strength", "skill": "Combat", "tn": 11})
    roll = {"request": request, "character": fight.ada}
    for forged in ({"tn": 2}, {"modifier": 9}):
        assert "The GM has set" in fight.owner.sends("roll_as_asked", **roll, inputs=forged).reason

    dice(4, 4)
    fight.owner.does("roll_as_asked", **roll)

    assert "Strength, Combat, Tie Number 11" in fight.gm.reads("requests")
    assert "Ada Failure" in fight.gm.reads("requests")


def test_only_the_asked_character_rolls_and_only_once(fight):
    request = ask(fight, character=fight.ada)

    def rolling(person, character):
        return person.sends("roll_as_asked", request=request, character=character).reason

    assert fight.other_player.panels["requests"] == ""
    assert rolling(fight.other_player, fight.ada) == "Ada is not your character."
    assert rolling(fight.other_player, fight.bo) == "That character was not asked for this roll."
    assert rolling(fight.gm, fight.ada) is None
    assert rolling(fight.owner, fight.ada) == "That roll has already been made."


def test_bad_terms_are_refused_when_the_gm_asks(fight):
    assert fight.gm.sends("ask_for_roll", inputs={"tn": 900}).reason == "Tie Number must be from -20 to 50."
    assert "Only a player character" in fight.gm.sends("ask_for_roll", character=fight.brigand).reason


def test_undo_gives_the_button_back_and_redo_the_result(fight):
    fight.owner.does("roll_as_asked", request=ask(fight), character=fight.ada)
    results = fight.gm.reads("requests")

    fight.gm.does("undo")
    assert "Roll for Ada" in fight.owner.reads("requests")

    fight.gm.does("redo")
    assert fight.gm.reads("requests") == results


def test_closed_requests_neither_pile_up_nor_stand_in_undos_way(fight):
    for _ in range(3):
        request = ask(fight)
        fight.owner.does("roll_as_asked", request=request, character=fight.ada)
        fight.gm.does("close_request", request=request)
    assert fight.other_player.panels["requests"] == ""
    assert len(fight.snapshot.of(AskedRoll)) == 1

    for _ in range(3):
        fight.gm.does("undo")

    assert sum("Undone" in card for card in fight.gm.log) == 3


def test_a_result_arrives_once_its_question_is_answered(ame, dice):
    dice(4, 2)
    ame.owner.does("roll_as_asked", request=ame.request, character=ame.hero, inputs={"how": "I was a diver"})
    assert "Answering a question" in ame.gm.reads("requests")
    assert ame.owner.panels["requests"] == ""

    ame.owner.answers("attribute", note="Luck")

    assert "Vesna Success" in ame.gm.reads("requests")
    assert "I was a diver" in ame.gm.log[-1]
    ame.gm.does("undo")
    assert "Roll for Vesna" in ame.owner.reads("requests")


def test_a_cancelled_question_gives_the_button_back(ame, dice):
    dice(4, 2)
    ame.owner.does("roll_as_asked", request=ame.request, character=ame.hero)
    (pending,) = ame.snapshot.of(Pending).values()

    ame.gm.does("cancel_question", question=pending.token)

    assert "Roll for Vesna" in ame.owner.reads("requests")


def test_real_dice_answer_a_request(fight):
    fight.gm.does("configure", real_dice=True)
    fight.owner.does("roll_as_asked", request=ask(fight), character=fight.ada, faces=[6, 5])

    assert "[6][5]" in fight.gm.reads("requests")


def test_a_request_outlives_a_deleted_character(fight):
    ask(fight)
    fight.gm.does("delete_character", character=fight.ada)

    assert "Ada" not in fight.gm.reads("requests")
    assert "Roll for Bo" in fight.other_player.reads("requests")


def test_a_player_gets_the_card_of_a_private_roll_that_was_made_for_them(fight):
    request = ask(fight, privacy="gm")

    fight.gm.does("roll_as_asked", request=request, character=fight.ada)

    assert "Ada rolls Wits" in fight.owner.log[-1]
    assert "Ada rolls" not in fight.other_player.everything


def test_an_amar_request_names_only_what_is_rolled_and_its_results_show_a_critical(db, dice):
    table = Table("amar")
    liv = table.add("Liv", table.owner, size=3)
    request = ask(table, inputs={"attribute": "awareness", "skill": "Tracking"})
    assert "Awareness" not in table.owner.reads("requests")

    dice(6, 6, 2)
    table.owner.does("roll_as_asked", request=request, character=liv)

    assert "Success · Liv rolls two 6s in a row: a critical" in table.gm.reads("requests")
