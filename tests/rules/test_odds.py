import json
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import icepool
import pytest

from rules.engine.chances import percent
from rules.engine.dice import Roll
from rules.engine.odds import odds, odds_with_alternatives
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, resolve, rules_of
from rules.engine.scenario import Scenario, Step, opening, replay
from rules.engine.tape import Answer
from rules.systems import system_for


def situation(key, sheet, other=None, options=None, **step):
    system = system_for(key)
    characters = [{"name": "Ada", "player": True, "sheet": sheet}]
    if other is not None:
        characters.append({"name": "Foe", "sheet": other})
        step = {"action": "attack", "target": "Foe"} | step
    state = opening(system, Scenario(system=key, options=options or {}, characters=characters))
    return system, state, admit(system, state, Step(**{"action": "check", "actor": "Ada"} | step).as_action())


PUBLISHED_2D6 = [100, 97.22, 91.67, 83.33, 72.22, 58.33, 41.67, 27.78, 16.67, 8.33, 2.78]


@pytest.mark.parametrize(("number", "per_cent"), list(enumerate(PUBLISHED_2D6, 2)))
def test_bind_reaches_each_number_as_often_as_published(number, per_cent):
    results = odds(*situation("bind", {}, attribute="wits", tn=number)).results

    assert 100 * (results.get("success", 0) + results["tie"]) == pytest.approx(per_cent, abs=0.005)


@pytest.mark.parametrize(("number", "rolls"), [(4, 4), (6, 20), (8, 56), (10, 108), (12, 160), (14, 196)])
def test_game_rolls_under_each_number_as_often_as_published(number, rolls):
    found = odds(*situation("game", {}, attribute="will", modifier=number - 10))

    assert found.results["success"] == pytest.approx(rolls / 216)


@pytest.mark.parametrize(
    ("body", "career", "one", "two"),
    [(6, 6, 5 / 9, 1 / 9), (8, 6, 2 / 3, 1 / 6), (8, 8, 3 / 4, 1 / 4), (12, 12, 8 / 9, 11 / 18)],
)
def test_ame_succeeds_as_often_as_published(body, career, one, two):
    found = odds(*situation("ame", {"body_die": body, "career_die": career}))

    assert found.results == pytest.approx({"clean": two, "success": one - two, "failure": 1 - one})
    assert found.certain


def test_amar_offence_5_hits_defence_6_as_often_as_published():
    found = odds(*situation("amar", {"ov": 5, "size": 3}, {"dv": 6, "size": 3}))

    assert found.results["success"] == pytest.approx(17 / 54, abs=1e-6)
    assert 0 < found.remainder < 1e-6
    assert sum(found.damage.values()) + found.remainder == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(("rating", "chance"), [(2, 4 / 6), (4, 2 / 6), (6, 1 / 12)])
def test_an_amar_spell_must_exceed_its_rating(rating, chance):
    found = odds(*situation("amar", {"size": 3, "magical_aptitude": 2}, action="cast", dr=rating))

    assert found.results["success"] == pytest.approx(chance, abs=1e-6)


@pytest.mark.parametrize(("rating", "shown"), [(90, "<1%"), (-90, ">99%")])
def test_an_open_die_is_never_hopeless_or_sure(rating, shown):
    found = odds(*situation("amar", {"size": 3}, attribute="strength", dr=rating))

    assert percent(found.results.get("success", 0), found.certain) == shown


def test_what_cannot_fail_is_exactly_sure():
    found = odds(*situation("bind", {}, attribute="wits", tn=1))

    assert (found.results, found.certain) == ({"success": 1}, True)


def test_rolling_by_hands_has_the_odds_of_the_die_and_assumes_nothing():
    by_die = odds(*situation("amar", {"size": 3}, attribute="strength", dr=4))
    by_hands = odds(*situation("amar", {"size": 3}, attribute="strength", dr=4, hands="gm"))

    assert by_hands == by_die
    assert by_hands.assumed == ()


SWORD = {"name": "Sword", "skill": "Swords", "damage": "2d6+1", "track": "body"}
SWORDSMAN = {"skills": {"Swords": {"kind": "combat", "attribute": "dexterity", "plus": 2}}, "weapon": SWORD}
ARMOURED = {"dexterity": 1, "body": 6, "armour": {"name": "Mail", "protection": 4}}


@pytest.mark.parametrize("lands", ["at_once", "round_end"])
def test_damage_and_downing_agree_with_icepool(lands):
    blow = (2 @ icepool.d6 + 1 - 4).clip(0, None)
    damage = (3 @ icepool.d6 <= 10 + 2 - 1).if_else(blow, 0)

    found = odds(*situation("game", SWORDSMAN, ARMOURED, {"damage": lands}))

    assert found.damage == pytest.approx({n: float(damage.probability(n)) for n in damage.outcomes()})
    assert found.target_down == pytest.approx(float(damage.probability(">=", 6)))
    assert found.actor_hurt == 0


def test_an_attack_that_can_backfire_shows_the_risk_to_the_actor():
    fragile = {"weapon": "Shortsword", "hp": 1, "fate": 0}
    arguments = situation("bind", fragile, {"weapon": "Shortsword"})

    usual, reckless = odds(*arguments), odds(*arguments, {"tie": "both"})

    assert (usual.actor_hurt, usual.actor_down) == pytest.approx((15 / 36, 15 / 36))
    assert reckless.actor_down == pytest.approx(21 / 36)
    assert [each.key for each in usual.assumed] == ["tie"]


def test_the_nudge_is_shown_as_an_alternative_spent_on_the_die_that_gains():
    def result(faces):
        return ("failure", "success", "clean")[min(2, sum((face >= 5) + (face >= 10) for face in faces))]

    rolls = list(product(range(1, 9), range(1, 13)))
    best = Counter(
        min(result((a + 1, b)), result((a, b + 1)), key=["clean", "success", "failure"].index)
        for a, b in rolls
    )

    usual, (nudged,) = odds_with_alternatives(
        *situation("ame", {"body_die": 8, "career_die": 12}, options={"nudge": "one"})
    )

    assert [(each.key, each.label) for each in usual.assumed] == [("nudge", "Keep the Nudge")]
    assert nudged.assumed.key == "nudge"
    assert nudged.odds.results == pytest.approx({key: n / len(rolls) for key, n in best.items()})


def test_a_spent_nudge_offers_no_alternative():
    usual, alternatives = odds_with_alternatives(*situation("ame", {"nudges": 0}))

    assert (usual.assumed, alternatives) == ((), [])


def test_the_targets_question_is_answered_in_the_targets_favour():
    usual, (dodged,) = odds_with_alternatives(*situation("game", SWORDSMAN, SWORDSMAN))

    assert (dodged.assumed.who, dodged.assumed.label) == ("Foe", "Dodge")
    assert dodged.odds.results["success"] < usual.results["success"]


def test_working_out_the_odds_changes_nothing():
    system, state, action = situation("game", SWORDSMAN, ARMOURED)
    before = state.copy()

    odds_with_alternatives(system, state, action)

    assert state == before


def test_an_action_with_too_many_outcomes_is_refused():
    with pytest.raises(Refusal, match="too many ways"):
        odds(*situation("game", SWORDSMAN | {"weapon": SWORD | {"damage": "d10000"}}, {}))


class Unscripted(Exception):
    pass


class Script:
    """Dice for a slow and obvious search, which tries every value whatever a rule's `cuts` promise."""

    def __init__(self, values):
        self.values = list(values)

    def roll(self, draw, cuts=(), faces=None):
        if not self.values:
            raise Unscripted(draw)
        return Roll(self.values.pop(0))

    def ask(self, question):
        return Answer(question.default)


def brute_force(system, state, action):
    results, damage, waiting = defaultdict(float), defaultdict(float), [((), 1.0)]
    while waiting:
        values, chance = waiting.pop()
        try:
            play = resolve(system, state, action, Script(values), advance=False)
        except Unscripted as stop:
            weights = stop.args[0].weights()
            waiting += [((*values, value), chance * p) for value, p in weights.items() if chance * p > 1e-6]
            continue
        results[play.facts.get("result")] += chance
        damage[play.damage.get(action.inputs.get("target"), 0)] += chance
    return results, damage


def rolling_steps():
    """Each step of the scenario tests that rolls, once for each action, set of inputs and number of dice."""
    cases = {}
    for path in sorted(Path(__file__).parent.glob("*/*.json")):
        for scenario in map(Scenario.model_validate, json.loads(path.read_bytes())):
            for number, step in enumerate(scenario.steps):
                if (
                    step.dice
                    and step.actor
                    and rules_of(scenario.under(system_for(scenario.system)))[step.action].rolls
                ):
                    name = " ".join(
                        (scenario.system, step.action, *sorted(step.model_extra), str(len(step.dice)))
                    )
                    cases.setdefault(name, pytest.param(scenario, number, id=name))
    return list(cases.values())


@pytest.mark.parametrize(("scenario", "number"), rolling_steps())
def test_the_odds_agree_with_brute_force(scenario, number):
    system = scenario.under(system_for(scenario.system))
    state = replay(system, scenario.model_copy(update={"steps": scenario.steps[:number]})).state
    action = admit(system, state, scenario.steps[number].as_action())

    found = odds(system, state, action)

    for ours, theirs in zip((found.results, found.damage), brute_force(system, state, action), strict=True):
        unsearched = 1 - sum(theirs.values())
        assert unsearched < 1e-3
        for key in ours.keys() | theirs.keys() - {None}:  # a roll may have a total and no result
            assert ours.get(key, 0) == pytest.approx(theirs[key], abs=unsearched + found.remainder + 1e-9)
