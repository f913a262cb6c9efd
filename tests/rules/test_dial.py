import pytest

from rules.engine.creation import shipped_cast
from rules.engine.simulation import Plan, simulate
from rules.engine.simulation.dial import Aim, dial, verdict
from rules.engine.simulation.lineup import line_up
from rules.engine.simulation.tweaks import Kind, Tweak, in_words, kinds_among, possible, size_of, tweaked
from rules.engine.tactics.battle import Battle, Stance
from rules.systems import system_for
from tests.support.battles import arena_of, lined_up
from tests.support.games import SIMULATED

BIND = system_for("bind")


def against(system, ours, theirs):
    lineup = line_up(system, lined_up(system, ours, theirs))
    enemies = [each for each in lineup.fighters() if each.side != lineup.party]
    return lineup, kinds_among(system, enemies, {each.id: each.name for each in enemies})


def searched(system, lineup, kinds, percent, fights=700):
    *_, report = dial(system, lineup, kinds, Aim(percent, fights=fights))
    return report


@pytest.mark.parametrize("key", SIMULATED)
def test_the_first_change_offered_holds_up_when_it_is_fought_again(key):
    system = system_for(key)
    cast = shipped_cast(system)
    lineup, kinds = against(system, [cast.characters[0].name], [cast.sample.foes[0]] * 4)
    before = lineup.state.copy()

    report = searched(system, lineup, kinds, 75)

    best = report["options"][0]
    changed = tweaked(system, lineup, [Tweak(*each) for each in best["tweaks"]])
    *_, again = simulate(system, changed.state, Plan(200, 9, changed.joining, variants=False))
    assert abs(again["win"] - best["win"]) <= again["margin"] + best["margin"]
    assert abs(again["win"] - 0.75) < abs(report["now"]["win"] - 0.75)
    assert lineup.state == before


def test_an_easy_fight_gets_more_enemies_and_the_same_seed_finds_the_same():
    lineup, kinds = against(BIND, ["Ada", "Borrin"], ["Brigand"])

    reports = list(dial(BIND, lineup, kinds, Aim(50, fights=600)))

    assert "Brigand more" in reports[-1]["options"][0]["words"]
    progress = [each["progress"] for each in reports]
    assert progress == sorted(set(progress))
    assert progress[0] < progress[-1] == 1
    assert reports[-1] == searched(BIND, lineup, kinds, 50, fights=600)


def test_it_says_when_the_fight_is_there_already_and_when_nothing_gets_near():
    mirror = searched(BIND, *against(BIND, ["Brigand"], ["Brigand"]), 50, fights=3000)
    lineup, _ = against(BIND, ["Ada"], ["Brigand captain"] * 5)
    hopeless = searched(BIND, lineup, [Kind("Captain", ["f0"], "f0")], 90, fights=300)

    assert (verdict(mirror), mirror["options"]) == ("It is about 50% winnable already.", [])
    assert verdict(hopeless).startswith("No small change was found near 90%.")


def test_the_search_ends_with_its_work():
    lineup, kinds = against(BIND, ["Ada"] * 10, ["Brigand"] * 30)

    *_, report = dial(BIND, lineup, kinds, Aim(most_work=2_000))

    assert report["now"]["fights"] < 5


def test_changes_are_put_in_words_and_those_that_players_would_see_count_for_more():
    kinds = [Kind("Goblin", ["a", "b", "c"], "a", met=["c"]), Kind("Ogre", ["o"], "o")]

    assert (
        in_words(kinds, [Tweak("wounded", "o"), Tweak("fewer", "a")]) == "One Goblin fewer and Ogre wounded"
    )
    assert (
        in_words(kinds, [Tweak("more", "a")] * 2 + [Tweak("fewer", "o")])
        == "Ogre removed and 2 × Goblin more"
    )
    for verb in ("fewer", "wounded"):
        assert size_of(kinds, [Tweak(verb, "a")]) < size_of(kinds, [Tweak(verb, "c")])


def test_no_change_fells_or_removes_the_last_enemy_or_heals_in_plain_view():
    lineup, (kind,) = against(BIND, ["Ada"], ["Brigand"])
    lineup.state.characters["f0"].pools["hp"] = 1

    assert possible(BIND, lineup, kind, "badly wounded") == []
    assert possible(BIND, lineup, kind, "unhurt") == [("unhurt", "f0")]
    assert possible(BIND, lineup, kind._replace(met=["f0"]), "unhurt") == []
    assert tweaked(BIND, lineup, [Tweak("fewer", "f0")]) is None


def test_those_who_share_a_spot_spread_out_on_their_own_side_of_a_wall_and_a_shut_door():
    state = lined_up(BIND, ["Ada"], ["Brigand"] * 12)
    arena = arena_of((6, 10), walls=[[4, 0, 4, 2], [4, 4, 4, 6]], doors=[[4, 2, 4, 4]])
    stances = {key: Stance((0.5, 0.5) if key == "p0" else (4.5, 2.5)) for key in state.characters}

    lineup = line_up(BIND, state, battle=Battle(arena, stances, frozenset([0])))
    spots = [at for at, _ in tweaked(BIND, lineup, [Tweak("more", "f0")] * 2).battle.stances.values()]

    assert len(set(spots)) == 15
    assert spots[:2] == [(0.5, 0.5), (4.5, 2.5)]
    assert all(x > 4 for x, _ in spots[1:])
