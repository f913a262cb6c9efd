from random import Random

import pytest

from rules.systems.ame import SYSTEM
from rules.systems.ame.sheet import AmeSheet

BUILDER, USUAL = SYSTEM.builder, SYSTEM.read_options({})


def test_a_new_character_starts_on_d8_d6_and_a_d8_career():
    sheet = BUILDER.blank(USUAL)

    assert (sheet.body_die, sheet.mind_die, sheet.career_die) == (8, 6, 8)


@pytest.mark.parametrize("budget", [0, 2, 5, 12])
def test_blank_and_random_characters_spend_the_whole_budget(budget):
    options = SYSTEM.read_options({"budget": budget})

    for sheet in (BUILDER.blank(options), BUILDER.random(Random(budget), options, SYSTEM.shipped).sheet):
        assert BUILDER.assess(sheet, options) == ((("Die steps", budget, budget),), ())


def test_overspending_names_the_rule_until_a_step_is_awarded():
    sheet = AmeSheet(career="Pilot", mind_die=8)

    assert BUILDER.assess(sheet, USUAL).faults == (
        "Each size above d4 costs a die step. These dice cost 6, and you have 5.",
    )
    assert BUILDER.assess(sheet.model_copy(update={"awarded": 1}), USUAL).faults == ()


def test_a_character_needs_a_career():
    assert BUILDER.assess(AmeSheet(career="  "), USUAL).faults == ("Every character has a Career. Name one.",)


def test_each_die_shows_its_cost():
    groups = BUILDER.groups(AmeSheet(body_die=12, mind_die=4, career_die=6), USUAL, SYSTEM.shipped)

    costs = {each.label: each.cost for group in groups for each in group.purchases if each.cost}
    assert costs == {"Career die": "1 step", "Body": "4 steps", "Mind": "0 steps"}


def test_a_random_character_gets_no_gear_that_the_tables_have_lost():
    assert BUILDER.random(Random(1), USUAL, {"weapons": {}, "armour": {}}).gear == ()
