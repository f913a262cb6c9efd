"""A Freeform campaign at the table."""

import pytest

from characters.models import Character, Pending
from encounters.state import holder_id, running
from rules.engine.refusal import Refusal
from tabletop.campaigns import commands
from tests.support.designs import redesign
from tests.support.exports import Imported, exported
from tests.support.table import Table, text_of


@pytest.fixture
def table(db):
    table = Table("freeform")
    table.ada = table.add("Ada", table.owner, values={"Strength": 3, "Might": 2, "Brawl": 1}, weapon="Sword")
    table.bo = table.add("Bo", table.other_player)
    table.orc = table.add("Orc", values={"Strength": 7, "Agility": 3, "Hit points": 20})
    return table


@pytest.fixture
def fight(table, dice):
    """The order is Ada 15, Orc 10, Bo 5."""
    dice(15, 5, 7)
    table.gm.does("act", action="join_fight")
    return table


def order(table):
    return [table.snapshot.get(Character, key).name for key in running(table.snapshot).fight["seating"]]


def turns(table, count):
    taken = []
    for _ in range(count):
        taken.append(table.snapshot.get(Character, holder_id(table.snapshot)).name)
        table.gm.does("act", action="pass", actor=holder_id(table.snapshot))
    return taken


def test_a_card_names_each_number_and_offers_the_damage(fight, dice):
    dice(12, 4)
    fight.owner.acts("attack", fight.ada, target=fight.orc)

    assert "Take the result off Orc’s Hit points? It comes to 7." in fight.owner.reads("questions")
    fight.owner.answers("all")
    assert "12 +3 Strength +2 Training +1 Sword = 18 Hit" in fight.other_player.log[-1]
    assert fight.figure(fight.orc).pools["hit_points"] == 13
    assert holder_id(fight.snapshot) == fight.orc

    fight.gm.does("undo")
    assert (fight.figure(fight.orc).pools["hit_points"], holder_id(fight.snapshot)) == (20, fight.ada)


def test_an_npcs_numbers_reach_only_the_gm(fight, dice):
    dice(1, 1)
    fight.owner.acts("attack", fight.ada, target=fight.orc)
    fight.gm.acts("check", fight.orc, difficulty=19)

    assert "Hit at 13 or more: Defence" in fight.gm.log[-2]
    assert "+7 Strength" in fight.gm.log[-1]
    assert not any(words in " ".join(fight.owner.log) for words in ("Defence", "+7 Strength", "at 19"))


def test_only_the_ticked_dice_are_pushed_even_after_an_export(table, dice):
    redesign(table, "pool")
    dice(1, 3, 4)
    table.owner.acts("check", table.ada)
    assert table.owner.answers("yes", picked=[2]).reason == "That is not one of the dice."

    again = Imported(exported(table.gm))
    (pending,) = again.snapshot.of(Pending).values()
    assert len(pending.question["picks"]) == 2  # the 1 stays

    dice(6)
    table.owner.answers("yes", picked=[1])
    card = table.gm.log[-1]
    assert "Pushed, rerolling 1" in card
    assert card.index("Pushed") < card.index("= 1") < card.index("Success")
    assert not dice.left


def test_a_roll_that_takes_no_turn_can_be_made_out_of_turn(fight):
    assert fight.other_player.acts("attack", fight.bo, target=fight.orc).reason == "It is Ada’s turn."
    assert fight.other_player.acts("check", fight.bo).reason is None
    assert holder_id(fight.snapshot) == fight.ada


def test_a_player_changes_their_own_bars_and_ticks_in_a_fight(fight):
    fight.other_player.looks_at(sheet=fight.bo)
    fight.other_player.does(
        "act", action="set_pool", actor=fight.bo, inputs={"pool": "hit_points", "value": 4}
    )
    fight.other_player.does(
        "act", action="tick", actor=fight.bo, inputs={"field": "inspired", "ticked": True}
    )

    assert "Hit points 4 /10" in fight.other_player.reads("sheet")
    assert "Inspired Yes" in fight.other_player.reads("sheet")
    assert fight.other_player.acts("set_pool", fight.ada, value=1).reason == "Ada is not your character."


@pytest.mark.parametrize(
    ("face", "expected"), [(20, ["Orc", "Bo", "Wolf", "Ada"]), (7, ["Orc", "Wolf", "Bo", "Ada"])]
)
def test_someone_who_joins_moves_nobody_and_takes_no_turn_away(fight, dice, face, expected):
    turns(fight, 1)
    dice(face)
    fight.gm.does("act", action="join_fight", inputs={"who": [fight.add("Wolf")]})

    assert [each for each in order(fight) if each != "Wolf"] == ["Ada", "Orc", "Bo"]
    assert turns(fight, 4) == expected


def test_when_the_last_in_the_order_leaves_on_their_turn_the_next_round_begins(fight):
    turns(fight, 2)
    fight.gm.does("act", action="leave_fight", actor=fight.bo)

    assert "Round 2" in fight.gm.reads("banner")
    assert turns(fight, 3) == ["Ada", "Orc", "Ada"]


def test_a_drag_in_mid_round_skips_and_doubles_nobody_and_lasts(fight):
    turns(fight, 1)
    fight.gm.does("act", action="reorder", actor=fight.bo, inputs={"before": fight.ada})

    assert turns(fight, 5) == ["Orc", "Bo", "Bo", "Ada", "Orc"]
    assert fight.owner.acts("reorder", fight.ada).reason == "Only the GM can do that."


def test_whoever_has_the_turn_and_is_dragged_later_waits(fight):
    turns(fight, 1)
    fight.gm.does("act", action="reorder", actor=fight.orc)

    assert turns(fight, 3) == ["Bo", "Orc", "Ada"]


def test_with_no_formula_each_types_their_number(table):
    redesign(table, None, low_first=True)
    table.gm.does("act", action="join_fight")

    assert "Set initiative" in table.owner.reads("actions")
    for person, who, number in (
        (table.owner, table.ada, 9),
        (table.other_player, table.bo, 2),
        (table.gm, table.orc, 4),
    ):
        person.does("act", action="initiative", actor=who, inputs={"value": number})
    assert turns(table, 3) == ["Bo", "Orc", "Ada"]


def test_a_sheet_with_no_bars_can_still_be_played(table):
    redesign(table, None, rolls=[{"label": "Fate", "formula": "4dF"}])
    table.gm.looks_at(sheet=table.ada)

    assert (
        table.gm.acts("add_condition", table.ada, name="Mended", effects="healing: 2; wounds: 1").reason
        is None
    )
    assert table.gm.acts("damage", table.ada).reason == "Ada cannot do that now."
    assert "Average 0.0" in text_of(table.owner.asks("odds", action="fate", actor=table.ada))


def test_an_effect_on_a_field_that_has_gone_still_exports(table):
    table.gm.does(
        "act", action="add_condition", actor=table.ada, inputs={"name": "Rage", "effects": "strength: +2"}
    )
    redesign(table, "percentile")

    again = Imported(exported(table.gm))

    assert again.snapshot.system.design.name == "Percentile"
    assert any(each.conditions for each in again.snapshot.of(Character).values())
    assert (
        "is nothing that an effect can change"
        in table.gm.acts("add_condition", table.bo, name="Rage", effects="strength: +2").reason
    )


def test_the_simulator_and_automatic_turns_are_not_offered(fight):
    fight.gm.looks_at(sheet=fight.orc)
    lacking = "Freeform has no simulator and no automatic turns."

    assert not any(word in fight.gm.everything for word in ("How deadly", "Temper", "Automatic play"))
    assert (
        fight.gm.sends("play_turn").reason
        == fight.gm.sends("start_autoplay", sides=["foes"]).reason
        == lacking
    )
    with pytest.raises(Refusal, match=lacking):
        fight.gm.asks("simulation", run="a")


def pushing(table, costs):
    roll = {"label": "Try", "formula": "(1 + @strain)d6cs>=6", "push": True, "push_costs": costs}
    redesign(table, "pool", rolls=[roll])


@pytest.mark.parametrize(
    ("bar", "told", "before", "after"),
    [("strain", "adds 1 Strain", 0, 1), ("health", "costs 1 Health", 4, 3)],
)
def test_a_push_is_paid_for_and_keeping_the_dice_is_free(table, dice, bar, told, before, after):
    pushing(table, bar)
    dice(2, 3, 6)
    for choice, left in (("no", before), ("yes", after)):
        table.owner.acts("try", table.ada)
        assert f"A push {told}." in table.owner.reads("questions")
        table.owner.answers(choice)
        assert table.figure(table.ada).pools[bar] == left

    table.gm.does("undo")
    assert table.figure(table.ada).pools[bar] == before


def test_no_push_is_offered_on_an_empty_bar(table):
    luck = {"label": "Luck", "section": "Pools", "kind": "bar", "value": "0"}
    roll = {"label": "Try", "formula": "1d6", "push": True, "push_costs": "luck"}
    redesign(table, None, fields=[luck], rolls=[roll])

    table.owner.does("act", action="try", actor=table.ada)

    assert not table.snapshot.of(Pending)


def test_cards_are_dealt_once_each_until_the_deck_runs_out(table, dice):
    redesign(table, initiative="1d4", drawn=True, low_first=True)
    dice(2, 2, 1)  # each is a place among the cards that are left
    table.gm.does("act", action="join_fight")
    assert "Ada draws 2 Bo draws 3 Orc draws 1" in table.owner.log[-1]

    table.gm.does("act", action="join_fight", inputs={"who": [table.add("Wolf")]})
    assert order(table) == ["Orc", "Ada", "Bo", "Wolf"]

    dice(1)
    table.gm.does("act", action="join_fight", inputs={"who": [table.add("Rat")]})
    assert "Rat draws 1" in table.owner.log[-1]


def test_a_hidden_npc_keeps_no_card_from_the_others(table, dice):
    redesign(table, initiative="1d4", drawn=True)
    table.gm.does("act", action="join_fight")
    spy, wolf = table.add("Spy", hidden=True), table.add("Wolf")
    for who in (spy, wolf):
        table.gm.does("act", action="join_fight", inputs={"who": [who]})

    assert table.figure(wolf).status.initiative == table.figure(spy).status.initiative
    assert "Spy" not in table.owner.everything


def test_a_name_in_chat_counts_an_effect(table, dice):
    table.gm.does(
        "act", action="add_condition", actor=table.ada, inputs={"name": "Rage", "effects": "strength: +2"}
    )
    dice(10)

    table.owner.does("say", text="/r 1d20 + @strength")

    assert "10 +5 Strength (+2 Rage) = 15" in table.other_player.log[-1]


def test_a_player_rolls_by_name_for_an_npc_that_they_play(table, dice):
    written = {"name": "Hound", "player": False, "sheet": {"values": {"Strength": 4}}}
    hound = commands.run(
        table.id,
        commands.SITE,
        "cast_for_test",
        {"written": written, "owner": table.owner.id, "hidden": False},
    )["id"]
    dice(10, 10)

    table.owner.does("say", text="/r 1d20 + @strength", speaker=hound)
    table.owner.does("act", action="check", actor=hound)

    assert all("10 +4 Strength = 14" in card for card in table.gm.log[-2:])
    assert "Strength 4" in table.owner.log[-2]
    for card in table.other_player.log[-2:]:
        assert "10 +4 NPC’s sheet = 14" in card
        assert "Strength 4" not in card
    assert (
        table.other_player.sends("roll", text="@strength", speaker=hound).reason
        == "Hound is not your character."
    )
