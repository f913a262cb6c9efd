"""A random character is legal, has spent its points, and can use what it carries."""

from random import Random
from statistics import mean

import pytest

from rules.systems import KEYS, system_for


def rolled(key, count=60, **options):
    system = system_for(key)
    options = system.read_options(options)
    made = [system.builder.random(Random(seed), options, system.shipped) for seed in range(count)]
    return system, options, made


@pytest.mark.parametrize(("key", "most_left"), [("bind", 9), ("amar", 9), ("game", 0), ("ame", 0)])
def test_too_little_is_left_to_buy_more(key, most_left):
    system, options, made = rolled(key)

    for each in made:
        budgets, breaches = system.builder.assess(each.sheet, options)
        assert not breaches
        assert all(0 <= total - spent <= most_left for _, spent, total in budgets)


@pytest.mark.parametrize("key", KEYS)
def test_one_can_be_made_with_no_points_or_the_most_and_with_empty_tables(key):
    system = system_for(key)
    budgets = [
        {each.key: value} for each in system.options if each.key == "budget" for value in (0, each.most)
    ]

    for options in map(system.read_options, budgets or [{}]):
        for seed in range(3):
            made = system.builder.random(Random(seed), options, {table: {} for table in system.shipped})
            assert not system.builder.assess(made.sheet, options).breaches


def test_in_bind_gear_is_light_enough_and_a_rich_one_reaches_level_3():
    system, _, made = rolled("bind", 30, budget=1000)

    for each in made + rolled("bind")[2]:
        tables = [system.shipped[table.key] for table in system.tables if table.slot]
        rows = [table[name] for name in each.gear for table in tables if name in table]
        assert all(row.weight <= each.sheet.bonus["strength"] for row in rows)
        assert len(each.gear) - len(rows) == 3
    assert {level for each in made for level in (each.sheet.skills | each.sheet.spheres).values()} == {3}
    assert {each.sheet.people for each in rolled("bind")[2]} == {"gnome", "dwarf", "human", "elf", "gnoll"}


def test_in_amar_each_calling_is_best_at_what_it_is_for():
    system, _, made = rolled("amar", 120)
    arms = system.shipped["weapons"] | system.shipped["missiles"]

    for _, sheet, (weapon, armour) in made:
        usable = [row for row in arms.values() if row.strength <= sheet.strength and row.name != "Unarmed"]
        worth = {row.name: row.damage + row.offence + getattr(row, "defence", -2) for row in usable}
        assert worth[weapon] >= sorted(worth.values())[-4]
        assert system.shipped["armour"][armour].points <= 2
        assert sheet.skill(weapon) >= 3
        assert bool(sheet.magical_aptitude) == any(
            sheet.skill(f"{name} Lore") for name in system.shipped["spells"]
        )
    for sheet in (each.sheet for each in made if each.sheet.skill("Dodge") and each.sheet.skill("Riding")):
        assert sheet.strength > sheet.awareness or sheet.skill("Dodge") < 4
    scouts = [each.sheet for each in made if {"Climbing", "Hide", "Tracking"} <= each.sheet.skills.keys()]
    assert all(sheet.awareness > sheet.endurance for sheet in scouts)
    assert {each.sheet.size for each in made} == {3, 4}
    assert len({each.sheet.strength for each in made}) > 2


def test_in_game_they_can_fight_with_their_weapon_and_some_have_an_ability():
    system, _, made = rolled("game")

    for _, sheet, (weapon, armour) in made:
        assert weapon != "Fists"
        assert sheet.skills[system.shipped["weapons"][weapon].skill].kind == "combat"
        assert system.shipped["armour"][armour].protection <= 2
        assert sheet.strength + sheet.will + sheet.dexterity == 6
        assert sorted(each.kind for each in sheet.skills.values()) == ["color", "combat", *["non_combat"] * 3]
    assert 0.3 < mean(len(each.sheet.abilities) for each in made) < 0.7


def test_in_ame_no_die_is_left_a_d4_and_the_career_brings_a_kit():
    for _, sheet, gear in rolled("ame")[2]:
        assert min(sheet.body_die, sheet.mind_die, sheet.career_die) == 6
        assert len(gear) == 2
