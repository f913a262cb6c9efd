import json
from random import Random

import pytest

from rules.engine import fights
from rules.engine.creation import shipped_cast
from rules.engine.odds import odds
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit
from rules.engine.scenario import Scenario, opening
from rules.engine.simulation import Plan, simulate
from rules.engine.storage import dump_state, load_state
from rules.systems import system_for
from tests.support.games import SIMULATED

SWORD = {"name": "Sword", "skill": "Swords", "damage": "1d6+1", "track": "body"}
SWORDSMAN = {"skills": {"Swords": {"kind": "combat", "attribute": "dexterity"}}, "weapon": SWORD}
# Any wound fells one of these.
BRITTLE = {
    "bind": {"weapon": "Shortsword", "hp": 1},
    "amar": {"weapon": "Staff", "strength": 3, "size": 3, "ov": 5, "dv": 5, "bp": 1},
    "game": SWORDSMAN | {"body": 1},
    "ame": {"weapon": "Sword", "body": 1},
}


def table(key, party, foes, *, fight=False, options=None):
    characters = [
        {"name": f"{side} {number}", "side": side, "sheet": sheet}
        for side, sheets in (("party", party), ("foes", foes))
        for number, sheet in enumerate(sheets, 1)
    ]
    scenario = Scenario(system=key, characters=characters, fight=fight, options=options or {})
    return system_for(key), opening(system_for(key), scenario)


def last(system, state, fights=200, **plan):
    return list(simulate(system, state, Plan(fights, **{"variants": False} | plan)))[-1]


def shipped_table(key):
    system = system_for(key)
    return system, opening(
        system, Scenario(system=key, characters=shipped_cast(system).characters, fight=False)
    )


@pytest.mark.parametrize("key", ["amar", "game"])
def test_a_duel_of_alternate_single_blows_converges_on_the_exact_odds(key):
    system, state = table(key, [BRITTLE[key]], [BRITTLE[key]], fight=True)
    first, second = fights.order(system, state)
    blow = system.tactics.choose(state, first, [second], Random(0))._replace(by_gm=True)
    p = odds(system, state, admit(system, state, blow)).target_down

    report = last(system, state, 3000)

    assert report["down"][second.id] == pytest.approx(p / (1 - (1 - p) ** 2), abs=0.03)
    assert report["rounds"]["1"] == pytest.approx(1 - (1 - p) ** 2, abs=0.03)


def test_a_duel_that_one_exchange_decides_converges_on_the_exact_odds():
    system, state = table("bind", [BRITTLE["bind"] | {"dexterity": 1}], [BRITTLE["bind"]], fight=True)
    state.characters["party 1"].player = True
    ours, theirs = state.characters.values()
    blow = system.tactics.choose(state, ours, [theirs], Random(0))._replace(by_gm=True)
    found = odds(system, state, admit(system, state, blow))

    report = last(system, state, 3000)

    assert report["win"] == pytest.approx(
        found.target_down / (found.target_down + found.actor_down), abs=0.03
    )


@pytest.mark.parametrize(
    ("key", "sheet", "options"),
    [
        ("ame", {"weapon": "Sword"}, {}),
        ("game", SWORDSMAN, {}),
        ("game", BRITTLE["game"], {"damage": "round_end"}),
        ("bind", {"weapon": "Shortsword"}, {}),
    ],
)
def test_mirrored_sides_are_even(key, sheet, options):
    report = last(*table(key, [sheet] * 2, [sheet] * 2, options=options), 1000)

    assert report["win"] == pytest.approx(report["lose"], abs=0.08)
    assert report["win"] > 0.25


def test_blows_that_land_together_can_leave_nobody_standing():
    report = last(*table("game", [BRITTLE["game"]], [BRITTLE["game"]], options={"damage": "round_end"}))

    assert report["undecided"] > 0.1
    assert report["down"]["party 1"] == pytest.approx(report["lose"] + report["undecided"])


@pytest.mark.parametrize("key", SIMULATED)
def test_a_seed_repeats_a_run_even_from_a_stored_state_and_nothing_is_changed(key):
    system, state = shipped_table(key)
    before, plan = state.copy(), Plan(20, seed=7)
    stored = json.loads(json.dumps(dump_state(system, state)))

    reports = list(simulate(system, state, plan))

    assert state == before
    assert (
        json.loads(json.dumps(list(simulate(system, load_state(system, stored, system.shipped), plan))))
        == reports
    )
    assert last(system, state, 20, seed=8)["sample"] != reports[-1]["sample"]


@pytest.mark.parametrize("key", SIMULATED)
def test_the_simulator_takes_only_actions_that_the_table_would_admit(key, monkeypatch):
    system, state = shipped_table(key)
    choose, taken = system.tactics.choose, []

    def checked(state, *rest):
        taken.append(choose(state, *rest))
        return admit(system, state, taken[-1]._replace(by_gm=True))

    monkeypatch.setattr(system.tactics, "choose", checked)

    assert last(system, state, 10)["undecided"] == 0
    assert len(taken) > 100


def test_more_enemies_are_deadlier_and_fewer_are_safer():
    sheet = {"weapon": "Sword"}

    report = last(*table("ame", [sheet] * 2, [sheet, sheet]), 400, variants=True)

    assert report["enemy"] == "foes 2"
    assert report["one_more"]["win"] + 0.2 < report["win"] < report["one_fewer"]["win"] - 0.2


def test_the_enemy_that_is_varied_is_of_the_commonest_kind_and_a_lone_one_is_never_removed():
    crowd = last(
        *table("ame", [{}], [{}, {}, {"body_die": 12, "career": "Chief"}], fight=True), 4, variants=True
    )
    alone = last(*table("ame", [{}], [{}]), 4, variants=True)

    assert list(crowd["one_fewer"]["down"]) == ["party 1", "foes 1", "foes 3"]
    assert (len(alone["one_more"]["down"]), alone["one_fewer"]) == (3, None)


def test_hidden_enemies_fight_too():
    system, state = table("game", [BRITTLE["game"]], [BRITTLE["game"]], fight=True)
    in_the_open = last(system, state)
    state.characters["foes 1"].hidden = True

    assert last(system, state) == in_the_open


def test_a_running_fight_goes_on_from_its_wounds_and_without_bystanders():
    sheet = {"weapon": "Sword"}
    system, state = table("ame", [sheet], [sheet, sheet], fight=True)
    state.fight.seating, state.fight.round = ("party 1", "foes 1"), 500
    state.characters["foes 1"].pools["body"] = 1

    report = last(system, state)

    assert report["win"] > 0.95
    assert report["mean_rounds"] < 2
    assert list(report["down"]) == ["party 1", "foes 1"]
    assert "foes 2" in last(system, state, joining=["foes 2"])["down"]


def test_progress_is_reported_in_batches():
    reports = list(simulate(*table("ame", [{}] * 2, [{}] * 2), Plan(300)))
    progress = [report["progress"] for report in reports]

    assert 0 < reports[0]["fights"] < reports[-1]["fights"] == 300
    assert progress == sorted(set(progress))
    assert progress[-1] == 1


def test_a_stalemate_stops_at_the_caps():
    invulnerable = {"armour": "Heavy plate", "body_die": 4, "career_die": 4}

    report = last(*table("ame", [invulnerable], [invulnerable]), most_work=1000)

    assert (report["undecided"], report["rounds"], report["capped"]) == (1, {"100": 1}, True)
    assert (report["fights"], report["progress"]) == (4, 1)


def test_a_crowd_uses_up_the_work_sooner():
    invulnerable = {"armour": "Heavy plate", "body_die": 4, "career_die": 4}

    report = last(*table("ame", [invulnerable] * 10, [invulnerable] * 10), most_work=4000)

    assert (report["fights"], report["capped"]) == (1, True)
    assert report["sample"][1000:] == ["The log stops here, at 1,000 lines."]


def test_the_margin_is_the_usual_one_for_an_even_fight_and_not_zero_for_a_sure_one():
    even = last(*table("ame", [BRITTLE["ame"]], [BRITTLE["ame"]]), 1000)
    sure = last(
        *table("ame", [{"armour": "Heavy plate"}], [{"body": 1, "body_die": 4, "career_die": 4}]), 100
    )

    assert even["margin"] == pytest.approx(1.96 * 0.5 / 1000**0.5, abs=0.001)
    assert (sure["win"], sure["margin"]) == (1, pytest.approx(0.037, abs=0.001))


def test_the_sample_fight_reads_as_a_log_with_its_dice():
    sample = "\n".join(last(*table("game", [BRITTLE["game"]], [BRITTLE["game"]]), 1)["sample"])

    assert "attacks" in sample
    assert "][" in sample
    assert sample.endswith("is dying")


@pytest.mark.parametrize(
    ("foes", "plan", "cause"),
    [
        ([], Plan(), "two sides"),
        ([{"body": 0}], Plan(), "two sides"),
        ([{}], Plan(0), "from 1 to 100,000"),
        ([{}], Plan(joining=["Nobody"]), "not at the table"),
    ],
)
def test_a_run_that_makes_no_sense_is_refused(foes, plan, cause):
    with pytest.raises(Refusal, match=cause):
        next(simulate(*table("ame", [{}], foes), plan))
