import pytest

from characters.models import Pending
from encounters.state import running
from rules.catalogue import table_changed
from rules.models import model_for
from tests.support.table import Table


def attack(fight, **more):
    return fight.owner.sends(
        "act", action="attack", actor=fight.ada, inputs={"target": fight.brigand}, **more
    )


def test_an_attack_lands_on_the_sheet_and_shows_its_working(fight, dice):
    dice(4, 5, 2)

    attack(fight)

    assert fight.figure(fight.brigand).pools["hp"] == 1
    for part in ("Ada attacks Brigand", "+1 Combat", "+2 Longsword", "= 12", "Vitals Shot", "takes 5"):
        assert part in fight.other_player.log[-1]
    assert "HP 1/6" in fight.gm.reads("tracker")


def test_players_read_the_total_that_they_roll_against_but_not_its_parts(fight, dice):
    dice(4, 4, 2)

    attack(fight)

    assert "+1 Shortsword" in fight.gm.log[-1]
    assert "Tie Number 8" in fight.owner.log[-1]
    assert not any(secret in fight.owner.everything for secret in ("Shortsword", "Leather", "HP 6 → 4"))


def test_a_player_cannot_act_for_someone_elses_character(fight):
    before = fight.gm.log

    refusal = fight.other_player.acts("attack", fight.ada, target=fight.brigand)

    assert refusal.reason == "Ada is not your character."
    assert fight.gm.log == before


def test_a_player_waits_for_their_turn_and_the_gm_does_not(fight):
    assert fight.other_player.acts("move", fight.bo).reason == "It is Ada’s turn."
    assert fight.gm.acts("move", fight.bo).reason is None


def test_only_the_gm_adds_a_modifier(fight):
    assert (
        fight.owner.acts("attack", fight.ada, target=fight.brigand, modifier=9).reason
        == "Only the GM can set modifier."
    )


def test_a_granted_modifier_is_named_on_the_next_roll_only(fight, dice):
    fight.gm.acts("grant_modifier", fight.ada, value=3, reason="Blessing")

    for _ in range(2):
        fight.gm.acts("check", fight.ada, attribute="wits")

    assert ["+3 Blessing" in card for card in fight.owner.log if "Tie Number" in card] == [True, False]


def test_a_new_round_begins_once_everyone_has_passed(fight):
    for each in (fight.ada, fight.bo, fight.brigand):
        fight.gm.acts("pass", each)

    assert "Round 2 · Your turn, Ada" in fight.owner.reads("banner")
    assert "Round 2 · Ada’s turn" in fight.other_player.reads("banner")


def test_an_action_chosen_for_an_earlier_turn_is_refused(fight):
    turn = running(fight.snapshot).turn
    fight.gm.acts("move", fight.bo)

    assert "moved on" in attack(fight, turn=turn).reason


def test_the_turn_survives_combatants_coming_and_going(fight):
    wolf = fight.add("Wolf", speed=3)
    fight.gm.acts("join_fight", who=[wolf])
    assert "Wolf’s turn" in fight.owner.reads("banner")

    fight.gm.does("delete_character", character=wolf)

    assert "Round 1 · Your turn, Ada" in fight.owner.reads("banner")
    assert "Wolf joins the fight" in " ".join(fight.owner.log)


def test_the_gm_can_reorder_and_skip(fight):
    fight.gm.acts("give_turn", fight.brigand)
    assert "Brigand’s turn" in fight.owner.reads("banner")

    fight.gm.acts("skip_turn", fight.brigand)
    assert "Your turn, Ada" in fight.owner.reads("banner")


def test_a_condition_ends_after_its_rounds(fight):
    fight.gm.acts("add_condition", fight.bo, name="Stunned", rounds=2)
    fight.gm.acts("next_round")
    assert "Stunned · 1" in fight.owner.reads("tracker")

    fight.gm.acts("next_round")

    assert "Stunned" not in fight.owner.reads("tracker")
    assert "Bo is no longer Stunned" in fight.owner.log[-1]


def test_a_table_edit_applies_from_the_next_action_and_old_cards_keep_their_numbers(fight, dice):
    dice(4, 4, 1, 4, 4, 1)
    attack(fight)

    fight.edit_site_weapon("Longsword", attack_bonus=5)
    fight.gm.acts("attack", fight.ada, target=fight.brigand)
    fight.owner.reload()

    first, second = (card for card in fight.owner.log if "Ada attacks" in card)
    assert "+2 Longsword = 11" in first
    assert "+5 Longsword" in second


def test_the_fight_goes_on_when_a_weapon_in_hand_is_deleted_from_the_table(fight, dice):
    system = fight.snapshot.system
    model_for(system, system.table("weapons")).objects.filter(name="Longsword").delete()
    table_changed.send(None, system=system)
    dice(4, 4, 1)

    attack(fight)

    assert "+2 Longsword" in fight.owner.log[-1]


class TestQuestions:
    def test_a_tie_is_put_to_the_roller_alone(self, fight, dice):
        dice(2, 3)

        attack(fight)

        assert fight.owner.reads("questions")
        assert fight.other_player.panels["questions"] == ""
        assert "Waiting for Mo" in fight.gm.reads("questions")
        assert fight.other_player.answers("both").reason == "That question is for someone else."

    def test_the_answer_goes_on_with_the_same_dice_on_the_same_card(self, fight, dice):
        dice(2, 3)
        attack(fight)
        cards = len(fight.owner.log)
        dice(6, 1)

        fight.owner.answers("both")

        assert [fight.figure(each).pools["hp"] for each in (fight.ada, fight.brigand)] == [5, 0]
        assert len(fight.owner.log) == cards
        assert "= 8" in fight.owner.log[-1]

    def test_an_open_question_cannot_be_used_to_roll_again(self, fight, dice):
        dice(2, 3, 6, 6)
        attack(fight)

        assert "waiting on an answer" in attack(fight).reason
        assert "waiting on an answer" in fight.gm.acts("damage", fight.brigand).reason
        assert dice.left == [6, 6]

    def test_others_play_on_meanwhile_and_both_changes_stand(self, fight, dice):
        dice(2, 3)
        attack(fight)
        fight.gm.acts("damage", fight.bo, amount=2)

        fight.gm.answers("neither")

        assert fight.figure(fight.bo).pools["hp"] == 4
        assert fight.figure(fight.ada).status.ap == 2

    def test_cancelled_dice_stay_in_the_log(self, fight, dice):
        dice(2, 3)
        attack(fight)
        (pending,) = fight.snapshot.of(Pending).values()

        fight.gm.does("cancel_question", question=pending.token)

        assert "= 8" in fight.owner.log[-1]
        assert "Cancelled by the GM" in fight.owner.log[-1]
        assert fight.figure(fight.ada).status.ap == 4

    def test_a_standing_answer_is_given_without_asking(self, fight, dice):
        fight.owner.does("set_standing_answers", character=fight.ada, answers={"tie": "both"})
        dice(2, 3, 6, 1)

        attack(fight)

        assert fight.figure(fight.brigand).pools["hp"] == 0


class TestRealDice:
    def test_typed_faces_are_refused_unless_the_campaign_allows_them(self, fight):
        assert "rolls on the server" in attack(fight, faces=[6, 6, 6]).reason

    def test_faces_are_asked_for_as_they_are_needed_and_marked(self, fight):
        fight.gm.does("configure", real_dice=True)

        attack(fight, faces=[4, 5])
        assert "Roll 1d6" in fight.owner.reads("questions")
        assert fight.owner.answers("", faces=[7]).reason == "A d6 has no face 7."
        fight.owner.answers("", faces=[2])

        assert fight.figure(fight.brigand).pools["hp"] == 1
        assert "Real dice" in fight.other_player.log[-1]


def test_the_gm_is_told_when_one_side_is_down(fight):
    assert "One side is down" not in fight.gm.reads("tracker")

    fight.gm.acts("damage", fight.brigand, amount=20)

    assert "One side is down" in fight.gm.reads("tracker")
    assert "One side is down" not in fight.owner.reads("tracker")


def test_real_dice_typed_for_an_attack_that_is_jumped_do_not_hold_up_the_turn(table):
    ada = table.add("Ada", table.owner, strength=1, weapon="Longsword")
    bo, wolf = table.add("Borrin", table.other_player), table.add("Wolf", speed=-1)
    table.gm.does("configure", real_dice=True)
    table.gm.does("act", action="join_fight")
    table.other_player.does("act", action="jump_in", actor=bo, inputs={"with": "move"})

    table.owner.does("act", action="attack", actor=ada, inputs={"target": wolf}, faces=[3, 3])

    assert "Your turn, Borrin" in table.other_player.reads("banner")


def test_the_fate_question_says_what_each_answer_leaves(table, dice):
    ada, wolf = table.add("Ada", table.owner, fate=2), table.add("Wolf", weapon="Dagger")
    dice(1, 1, 3)

    table.gm.acts("attack", wolf, target=ada)

    assert "Spending 2 of 2 leaves 3 HP. The wound leaves 1." in table.owner.reads("questions")


def test_a_cards_suggestions_go_once_one_is_taken_and_come_back_with_undo(db, dice):
    table = Table("ame")
    vic = table.add("Vic", table.owner, nudges=0)
    dice(1, 3)
    table.owner.acts("check", vic)
    card = list(table.gm.cards)[-1]
    taken = {"action": "complication", "actor": vic, "inputs": {"kind": "debt"}, "seen": {"card": card}}

    table.gm.does("act", **taken)
    assert "Witnesses" not in table.gm.cards[card]
    assert "already been dealt with" in table.gm.sends("act", **taken).reason
    table.gm.does("undo")

    assert "Witnesses" in table.gm.cards[card]
    assert "Undone" not in table.gm.cards[card]


@pytest.mark.parametrize(
    ("system", "dice_named"),
    [
        ("bind", "2D6"),
        ("amar", "an open d6"),
        ("game", "3d6"),
        ("ame", "Body’s d8 or Mind’s d6, then the Career’s d8"),
    ],
)
def test_the_real_dice_field_says_which_dice(db, system, dice_named):
    table = Table(system)
    table.gm.does("configure", real_dice=True)

    assert f"throw {dice_named}" in table.owner.opens(
        "offer", action="check", actor=table.add("Ada", table.owner)
    )


def test_the_gm_is_told_it_is_their_turn_only_for_someone_whom_no_player_holds(fight):
    assert "Ada’s turn" in fight.gm.reads("banner")

    fight.gm.does("hand_over", character=fight.ada)

    assert "Your turn, Ada" in fight.gm.reads("banner")


def test_out_of_a_fight_the_left_column_has_the_party_and_the_clock(fight):
    fight.gm.acts("end_fight")

    column = fight.other_player.reads("tracker")

    assert all(each in column for each in ("The party", "Day 1, 08:00", "Ada Mo", "Bo you"))
    assert "Brigand" not in column
