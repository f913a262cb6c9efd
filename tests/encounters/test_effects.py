"""The GM's effects and the clock, as the table sees them."""

import pytest

from encounters.state import state_of
from rules.engine.clock import read_duration, read_time
from rules.engine.refusal import Refusal
from rules.systems import KEYS, system_for
from tests.support.exports import Imported, exported
from tests.support.table import Table, text_of

TIED = {"name": "Tied", "value": -4, "to": "all rolls"}


@pytest.fixture
def table(db):
    table = Table("game")
    table.ada = table.add("Ada", table.owner, strength=5, will=2, dexterity=8, armour="Ballistic Vest")
    table.thug = table.add("Thug", strength=5)
    return table


def put(table, who, **inputs):
    table.gm.does("act", action="add_condition", actor=who, inputs=inputs)


def wait(table, time):
    table.gm.does("act", action="pass_time", inputs={"time": time})


def under(table, who):
    return [each.name for each in table.figure(who).effects]


def test_an_effect_counts_by_name_in_every_game_and_shows_to_the_table(sample):
    put(sample, sample.hero, name="Tied", value=-1)
    sample.gm.does("act", action="end_fight")
    system = sample.snapshot.system
    traits = system.traits(state_of(sample.snapshot), sample.figure(sample.hero))
    check = next(each for section in traits.values() for each in section if each.action == "check")
    sample.owner.does("act", action="check", actor=sample.hero, inputs=dict(check.inputs))

    assert "Tied" in sample.owner.log[-1]
    assert "Tied" in sample.other_player.reads("company")


def test_an_effect_changes_the_odds_as_a_modifier_would(table):
    def odds(**inputs):
        inputs = {"target": table.thug, **inputs}
        return text_of(table.gm.asks("odds", action="attack", actor=table.ada, inputs=inputs))

    plain, modified = odds(), odds(modifier=-4)
    put(table, table.ada, **TIED)

    assert odds() == modified.replace("Modifier", "Tied") != plain


def test_rounds_run_an_effect_down_and_move_the_clock(table):
    table.gm.acts("join_fight")
    put(table, table.ada, **TIED, lasts="2 rounds")
    assert "Tied · 2 rounds" in table.other_player.reads("tracker")

    table.gm.does("act", action="next_round")
    assert "Tied · 1 round" in table.other_player.reads("tracker")
    table.gm.does("act", action="next_round")
    assert under(table, table.ada) == []
    assert "Ada is no longer Tied" in table.owner.log[-1]
    for _ in range(10):
        table.gm.does("act", action="next_round")
    assert "Day 1, 08:01" in table.owner.reads("tracker")


def test_time_ends_an_effect_and_undo_brings_both_back(table):
    put(table, table.ada, **TIED, lasts="1 day")
    wait(table, "23 hours")
    assert "Tied · 1 hour" in table.owner.reads("company")

    wait(table, "an hour")
    assert (under(table, table.ada), "Day 2, 08:00" in table.owner.reads("tracker")) == ([], True)
    table.gm.does("undo")
    assert (under(table, table.ada), "Day 2, 07:00" in table.owner.reads("tracker")) == (["Tied"], True)


def test_setting_the_clock_leaves_effects_their_time(table):
    put(table, table.ada, **TIED, lasts="1 hour")
    table.gm.does("act", action="set_clock", inputs={"day": 12, "time": "8.30 pm"})

    assert "Day 12, 20:30" in table.owner.reads("tracker")
    assert "Tied · 1 hour" in table.owner.reads("company")


def test_no_hours_pass_in_a_fight(table):
    table.gm.acts("join_fight")

    assert "fight" in table.gm.acts("pass_time", time="1 hour").reason


@pytest.mark.parametrize("stretches", [["1 day"], ["30 minutes"] * 12, ["100 minutes", "7 hours"]])
def test_what_recurs_happens_as_often_however_time_is_cut(table, stretches):
    full = table.figure(table.ada).pools["body"]
    put(table, table.ada, name="Venom", effects="wounds: 2 each hour", lasts="3 hours")
    for each in stretches:
        wait(table, each)

    assert table.figure(table.ada).pools["body"] == full - 6


@pytest.mark.parametrize(
    ("effects", "lost"), [("damage: 1d6 + 1", 2), ("wounds: 1d6 + 1", 5), ("damage: 2", 0)]
)
def test_damage_meets_armour_and_wounds_do_not(table, dice, effects, lost):
    full = table.figure(table.ada).pools["body"]
    dice(4)
    put(table, table.ada, name="Acid", effects=effects)

    assert table.figure(table.ada).pools["body"] == full - lost
    assert under(table, table.ada) == []


@pytest.mark.parametrize(("armour", "lost"), [(True, 4), (False, 7)])
def test_the_gms_damage_takes_dice_and_meets_armour_if_it_is_said_to(table, dice, armour, lost):
    full = table.figure(table.ada).pools["body"]
    dice(3, 4)
    table.gm.does("act", action="damage", actor=table.ada, inputs={"amount": "2d6", "armour": armour})

    assert table.figure(table.ada).pools["body"] == full - lost


def test_an_effect_replaces_its_namesake_and_a_usual_condition_brings_its_numbers(table):
    put(table, table.ada, name="stunned")
    put(table, table.ada, name="STUNNED", lasts="1 minute")

    (effect,) = table.figure(table.ada).effects
    assert (effect.name, effect.clauses, effect.seconds) == ("Stunned", "all rolls: -4", 60)


def test_a_secret_effect_and_any_on_someone_hidden_never_reach_players(table):
    lurker = table.add("Lurker", hidden=True)
    put(
        table,
        table.thug,
        name="Quillsick",
        effects="all rolls: -1; wounds: 1 each hour",
        lasts="2 hours",
        secret=True,
    )
    put(table, lurker, name="Quillburn", effects="damage: 1d3 each hour", lasts="2 hours")
    table.gm.does("act", action="check", actor=table.thug)
    table.owner.looks_at(sheet=table.thug)
    wait(table, "1 day")

    assert "Quillsick" in table.gm.everything
    assert "Quillburn" in table.gm.everything
    assert "Quill" not in table.owner.everything


def test_effects_and_the_clock_survive_export(table):
    wait(table, "2 days")
    put(table, table.ada, **TIED, lasts="3 hours")

    copy = Imported(exported(table.gm))

    assert copy.figure(copy.named("Ada")).effects == table.figure(table.ada).effects
    assert "Day 3, 08:00" in copy.gm.reads("tracker")


@pytest.mark.parametrize(
    ("effects", "cause"),
    [
        ("atack: -2", "Try: attack"),
        ("attack -2", "needs a colon"),
        ("attack", "needs an amount"),
        ("flying: 2", "takes no amount"),
        ("attack: 1d6", "holds steady"),
        ("attack: -2 if rnged", "Try: ranged"),
        ("damage: 1 each fortnight", "not a length of time"),
        ("attack: ratng", "Try: rating"),
        ("damage: 6 / rating", "Divide only"),
    ],
)
def test_a_slip_in_an_effect_is_refused_with_its_cause(table, effects, cause):
    assert cause in table.gm.acts("add_condition", table.ada, name="Odd", effects=effects).reason
    assert under(table, table.ada) == []


@pytest.mark.parametrize("system", KEYS)
def test_each_usual_condition_has_numbers_or_a_state(system):
    rows = system_for(system).shipped["conditions"].values()

    assert len(rows) >= 6
    assert all(row.effects for row in rows)


@pytest.mark.parametrize(
    ("text", "duration"),
    [
        ("3 Rounds", (3, None)),
        ("an hour", (None, 3600)),
        ("1,5 days", (None, 129_600)),
        ("2h 30min", (None, 9000)),
        ("1 hour and 10 minutes", (None, 4200)),
        ("", (None, None)),
    ],
)
def test_a_length_of_time_is_read_as_people_write_it(text, duration):
    assert read_duration(text) == duration


@pytest.mark.parametrize("text", ["3", "-1 hour", "5 m", "1 round 2 hours", "0 days", "soon", "9999 years"])
def test_an_unclear_length_of_time_is_refused(text):
    with pytest.raises(Refusal, match="not a length of time"):
        read_duration(text)


@pytest.mark.parametrize(
    ("text", "minutes"), [("12 am", 0), ("12:05 p.m.", 725), ("0:00", 0), ("23.59", 1439)]
)
def test_a_time_of_day_is_read_on_either_clock(text, minutes):
    assert read_time(text) == minutes * 60


@pytest.mark.parametrize(
    "effects",
    ["damage: 1d6", "damage: 9", "wounds: 1d3 each hour", "damage: 9 each hour", "healing: 1d3 each hour"],
)
def test_what_a_secret_effect_does_never_names_it_to_players(table, effects):
    guard = table.add("Guard", strength=9, armour="Ballistic Vest")
    put(table, guard, name="Quillsick", effects=effects, secret=True)
    wait(table, "1 hour")

    assert "Quillsick" in " ".join(table.gm.log)
    assert "Quillsick" not in table.owner.everything


def test_a_creatures_ability_takes_its_toll_without_being_named_to_players(db, dice):
    table = Table("bind")
    table.gm.does(
        "save_row", table="abilities", values={"name": "Quillbite", "effects": "fatigue: 1d6 if it hits"}
    )
    ada, beast = table.add("Ada", table.owner, strength=3), table.add("Beast", abilities={"Quillbite": ""})
    dice(1, 1, 1, 4)
    table.gm.does("act", action="punch", actor=beast, inputs={"target": ada})

    assert table.figure(ada).pools["fatigue"] == 4
    assert "Quillbite" in table.gm.log[-1]
    assert "Quillbite" not in table.owner.everything


def test_changing_an_effects_bonus_replaces_the_old_one(table):
    as_the_pencil_fills_it = "all rolls: -4; attack: -1; all rolls: -1 if ranged"
    put(table, table.ada, name="Tied", effects=as_the_pencil_fills_it, value=-2, to="all rolls")

    assert table.figure(table.ada).effects[0].clauses == "attack: -1; all rolls: -1 if ranged; all rolls: -2"


@pytest.mark.parametrize("span", ["1 week", "6 months", "20 years", "8 days"])
def test_a_long_effect_is_told_in_the_unit_that_fits_it(table, span):
    put(table, table.ada, name="Cursed", lasts=span)

    assert f"Ada is Cursed for {span}" in table.owner.log[-1]


def test_a_knack_whose_row_changes_moves_its_bearers_maximum_on_every_screen(db):
    table = Table("bind")
    table.add("Ada", table.owner, knacks={"Unstoppable": ""})

    for effects, shown in (("steadfast", "HP 6/6"), ("max hp: +5", "HP 6/11")):
        table.gm.does(
            "save_row", table="knacks", row="Unstoppable", values={"name": "Unstoppable", "effects": effects}
        )
        assert shown in table.owner.reads("company")
    table.gm.acts("heal", table.named("Ada"), amount=5)
    table.gm.does("drop_row", table="knacks", row="Unstoppable")

    assert "HP 8/8" in table.owner.reads("company")
