from random import Random

import pytest

from rules.engine import fights
from rules.engine.casting import embody, shipped_cast
from rules.engine.offers import Action
from rules.engine.resolve import admit, resolve
from rules.engine.scenario import Scenario, opening
from rules.engine.tape import Answer, Tape, Unanswered
from rules.systems.amar import SYSTEM

OPTIONS = SYSTEM.read_options({})
HEDDA, TORVALD, YSOLDE = "Hedda Ironside", "Torvald Quickwater", "Ysolde Ember"


@pytest.fixture
def state():
    return opening(SYSTEM, Scenario(system="amar", characters=list(shipped_cast(SYSTEM).characters[:4])))


def run(state, action, tape):
    return resolve(SYSTEM, state, admit(SYSTEM, state, action), tape)


def stop_after(state, *hands):
    with pytest.raises(Unanswered) as stop:
        run(state, Action("check", HEDDA, {"hands": TORVALD}), Tape(answers=[Answer(hand) for hand in hands]))
    return stop.value


def test_the_second_seat_learns_nothing_of_the_first_hand(state):
    low, high = stop_after(state, "1"), stop_after(state, "5")

    assert low.question.who.id == TORVALD
    assert (low.question, low.lines) == (high.question, high.lines)


def test_both_hands_are_shown_once_in_and_an_open_roll_asks_again(state):
    stop = stop_after(state, "2", "4")

    assert str(stop.lines[-1]) == f"{HEDDA} shows 2 and {TORVALD} shows 4, which makes 6"
    assert stop.question.who.id == HEDDA


def test_a_hand_cannot_be_a_standing_answer():
    assert "hand" not in [each.key for each in SYSTEM.standing]


def test_a_players_spell_waits_until_the_weapons_have_struck(state):
    play = run(state, Action("cast", YSOLDE), Tape())

    assert play.state.characters[YSOLDE].pools["ma"] == 5
    assert fights.holder(SYSTEM, play.state).id == "Osk Bryony"
    assert fights.order(SYSTEM, play.state)[-1].id == YSOLDE


def test_the_ready_player_characters_are_legal():
    cast = [embody(SYSTEM, SYSTEM.shipped, each, "x") for each in shipped_cast(SYSTEM).characters]

    assert [SYSTEM.builder.assess(each.sheet, OPTIONS).faults for each in cast if each.player] == [()] * 4


@pytest.mark.parametrize("points", [0, 20, 60, 200])
def test_random_characters_keep_to_the_budget(points):
    options = SYSTEM.read_options({"budget": points, "skill_budget": points})

    for seed in range(20):
        sheet = SYSTEM.builder.random(Random(seed), options, SYSTEM.shipped).sheet
        assert SYSTEM.builder.assess(sheet, options).faults == ()


def test_experience_pays_for_overspending_only_once():
    sheet = SYSTEM.sheet(size=3, magical_aptitude=10, skills={"Dodge": 11}, experience=10)

    assert SYSTEM.builder.assess(sheet, OPTIONS).faults == (
        "Skill points: 66 are spent, and there are only 65.",
    )


def test_the_sheet_shows_how_the_defensive_value_is_made(state):
    combat = {trait.label: trait for trait in SYSTEM.traits(state, state.characters[HEDDA])["Combat"]}

    assert combat["Defensive Value"][1:3] == ("8", "7 Battle axe skill + 1 Dodge ÷ 5")


def test_the_builder_prices_each_attribute(state):
    attributes = SYSTEM.builder.groups(state.characters[YSOLDE].sheet, OPTIONS, SYSTEM.shipped)[0]

    costs = {purchase.label: purchase.cost for purchase in attributes.purchases}
    assert (costs["Size"], costs["Awareness"], costs["Magical Aptitude"]) == (
        "free",
        "15 points",
        "25 points",
    )
