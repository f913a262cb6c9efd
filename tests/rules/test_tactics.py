"""Each test draws a position. A letter is whoever the test names by it."""

from random import Random

import pytest

from benchmarks.tactics import stalls
from rules.engine import fights
from rules.engine.creation import Written
from rules.engine.odds import chance_of_success, odds
from rules.engine.offers import Action
from rules.engine.play import Play
from rules.engine.resolve import admit
from rules.engine.state import Effect
from rules.engine.tactics.battle import Battle, Mind, Stance
from rules.engine.tactics.turn import plan
from rules.engine.tape import Tape
from rules.systems import system_for
from tests.support.battles import arena_of, darkness, generated, lined_up
from tests.support.games import SIMULATED

BODIES = {"amar": {"size": 3, "strength": 4, "endurance": 5}}
FIGHTER = {"weapon": "Longsword"}
ARCHER = {
    "bind": {"weapon": "Shortbow", "skills": {"Projectiles": 2}},
    "amar": {"weapon": "Medium bow", "strength": 4},
}
WITCH = {"spheres": {"Air": 3, "Fate": 3}, "charisma": 3, "dexterity": -2}
FIREBALLS = {"magical_aptitude": 5, "skills": {"Fire Lore": 9, "Fireball Lore": 6}}


class Position:
    """Capitals are the party, and small letters their foes."""

    def __init__(self, drawing, key="bind", walls=(), doors=(), **sheets):
        self.system, rows = system_for(key), drawing.split()
        spots = {
            mark: (x + 0.5, y + 0.5)
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark.isalpha()
        }
        sides = ([each for each in sorted(spots) if each.isupper() == ours] for ours in (True, False))
        written = (
            [
                Written(
                    name=each, player=each.isupper(), sheet=BODIES.get(key, {}) | sheets.get(each, FIGHTER)
                )
                for each in side
            ]
            for side in sides
        )
        self.state = lined_up(self.system, *written)
        self.who = {each.name: each for each in self.state.characters.values()}
        stances = {self.who[name].id: Stance(spot) for name, spot in spots.items()}
        self.battle = Battle(
            arena_of((len(rows), len(rows[0])), walls, doors), stances, frozenset(range(len(doors)))
        )
        play = Play(self.system, self.state, Action("join_fight"), Tape(fresh=lambda sides: 1))
        fights.join(self.system, play, [*self.who.values()])

    def tempered(self, **tempers):
        self.battle.tempers = {self.who[name].id: temper for name, temper in tempers.items()}
        return self

    def recalls(self, name, **mind):
        self.battle.minds[self.who[name].id] = Mind(**mind)
        return self

    def turn(self, name):
        fights.call(self.state.fight, self.who[name].id)
        return plan(self.system, self.state, self.battle, self.who[name].id, Random(1))

    def told(self, name):
        return self.turn(name).told({each.id: each.name for each in self.who.values()})

    def ends_at(self, name):
        return self.turn(name).battle.stances[self.who[name].id].at


def test_it_closes_and_strikes_in_one_turn_with_the_odds_of_the_blow():
    position = Position("g....A", "amar")

    assert position.told("g") == "g closes on A and attacks"
    assert position.ends_at("g") == (4.5, 0.5)
    assert 0.3 < position.turn("g").chance(position.system)[0] < 0.5


def test_it_goes_for_the_weakest_within_reach_and_takes_a_free_square():
    position = Position("..A ... g.B ...")
    position.who["A"].pools["hp"] = 1
    assert position.told("g") == "g closes on A"

    crowded = Position("g.hA ....")
    assert crowded.ends_at("g") == (2.5, 1.5)


def test_it_cannot_strike_through_a_wall_and_walks_round_to_where_it_last_saw_someone():
    position = Position("gA.. .... ....", "amar", walls=[[1, 0, 1, 2]]).recalls("g", lead=(2.5, 0.5))

    first, *_, last = position.turn("g").steps

    assert position.told("g") == "g makes for where they last saw a foe and attacks A"
    assert first.length > 5
    assert last.action.key == "attack"


def test_an_archer_on_the_trail_stops_where_a_foe_comes_into_view():
    position = Position("g......A ........", "amar", walls=[[1, 0, 1, 1]], g=ARCHER["amar"])
    position.recalls("g", lead=(6.5, 0.5))

    assert position.told("g") == "g makes for where they last saw a foe and shoots at A"
    assert position.ends_at("g")[0] < 2


def test_beside_a_friend_who_faces_a_foe_it_moves_to_see_for_itself():
    def round_the_corner(**shut_in):
        position = Position("g....... .h.....A", "amar", g=ARCHER["amar"], **shut_in)
        return position.recalls("h", lead=(7.5, 1.5)).told("g")

    assert round_the_corner(walls=[[2, 1, 8, 1]]) == "g moves to see what h is facing and shoots at A"
    assert round_the_corner(walls=[[4, 0, 4, 2]]) == "g waits"


@pytest.mark.parametrize("hiding", ["g.|A. ..|.. ..|..", "g.|.. ..|.. ..|.A"])
def test_where_an_unseen_foe_stands_makes_no_difference(hiding):
    walls = [[3, 0, 3, 3]]

    assert Position(hiding, walls=walls).ends_at("g") == Position("g.|.A ..|.. ..|..", walls=walls).ends_at(
        "g"
    )


def test_it_opens_a_door_that_a_beast_cannot():
    def at_the_door(**sheet):
        return Position("g.A", doors=[[1, 0, 1, 1]], g=sheet).recalls("g", lead=(2.5, 0.5))

    assert at_the_door().told("g") == "g opens a door and closes on A"
    assert at_the_door(intelligence=-6).told("g") == "g waits"


def test_in_the_dark_it_sees_only_a_torch_or_with_night_vision():
    def archer(**effects):
        position = Position("g.......A", g=ARCHER["bind"])
        position.battle.light = darkness((1, 9))
        for name, clauses in effects.items():
            position.who[name].effects = (Effect("Gift", clauses=clauses),)
        position.battle.kindle(position.who.values())
        return position.told("g")

    assert archer().startswith("g searches")
    assert archer(A="light: =3") == archer(g="night vision: =20") == "g shoots at A"


def test_someone_hidden_is_neither_attacked_nor_stepped_round():
    position = Position("gB.A", "amar")
    position.who["B"].hidden = True

    assert position.told("g") == "g closes on A and attacks"


def test_an_archer_walks_only_until_they_are_in_range():
    position = Position("g" + "." * 36 + "A", "amar", g=ARCHER["amar"])
    reach = position.who["g"].weapon.range

    assert position.told("g") == "g moves towards A and shoots at A"
    assert position.ends_at("g")[0] == 37.5 - reach


@pytest.mark.parametrize("on_a_map", [True, False])
def test_a_caster_casts_while_their_mana_lasts(on_a_map):
    position = Position("gA", g=WITCH)
    position.battle = position.battle if on_a_map else Battle()
    assert position.told("g").startswith("g casts ")

    position.who["g"].pools["mp"] = 0
    assert position.told("g") == "g punches A"


def test_a_blast_is_not_thrown_among_friends():
    def spell(drawing):
        position = Position(drawing, "amar", g=FIREBALLS)
        return position.turn("g").steps[-1].action.inputs.get("learnt")

    assert spell("g.........A ........... h..........") == "Fireball"
    assert spell("g........hA .........ij ...........") is None


def test_a_knack_is_ticked_unless_it_has_a_subject():
    knacks = {"Adrenaline Surge": "", "Chosen Enemy": "elves"}

    assert Position("gA", g=FIGHTER | {"knacks": knacks}).turn("g").steps[0].action.inputs["using"] == (
        "Adrenaline Surge",
    )


def test_half_a_side_down_brings_a_morale_check_which_a_brute_ignores():
    position = Position("gA h.")
    position.who["h"].pools["hp"] = 0
    assert "checks morale" in position.told("g")
    assert position.tempered(g="brute").told("g") == "g attacks A"

    position.tempered().who["g"].status.morale, position.who["g"].status.nerve = 2, "flees"
    position.recalls("g", round=1, backed_off=True)
    assert position.told("g") == "g runs away"


@pytest.mark.parametrize("key", SIMULATED)
@pytest.mark.parametrize("on_a_map", [True, False])
def test_a_coward_runs_once_hurt(key, on_a_map):
    position = Position("g...A", key, g={}, A={}).tempered(g="coward")
    position.battle.stances = position.battle.stances if on_a_map else {}
    assert "runs away" not in position.told("g")

    position.who["g"].pools[position.system.tactics.vital] -= 1
    assert position.told("g") == "g runs away"


def test_a_skirmisher_backs_off_before_shooting():
    position = Position("......gA ........", "amar", g=ARCHER["amar"]).tempered(g="skirmisher")

    assert position.told("g") == "g backs off and shoots at A"
    assert position.ends_at("g")[0] < 5


def test_a_guard_keeps_its_post_unless_a_foe_is_near_it_or_can_shoot():
    def guard(drawing, **sheets):
        return Position(drawing, **sheets).tempered(g="guard").recalls("g", post=(0.5, 0.5)).told("g")

    assert guard("g........A") == "g waits"
    assert guard("g...A.....") == guard("g........A", A=ARCHER["bind"]) == "g closes on A"
    assert guard("...g......A") == "g goes back to their post"


def test_a_large_creature_ends_on_whole_squares():
    position = Position("........ g......A ........ ........", "amar")
    position.battle.stances[position.who["g"].id] = Stance((1, 2), 2)

    assert position.told("g") == "g closes on A and attacks"
    assert all(each == int(each) for each in position.ends_at("g"))


@pytest.mark.parametrize("key", SIMULATED)
def test_on_generated_maps_no_fight_stalls_and_no_step_is_refused(key):
    assert stalls(system_for(key), range(40)) == []


@pytest.mark.parametrize("key", SIMULATED)
def test_a_suggestions_chance_is_that_of_the_whole_odds(key):
    system, checked = system_for(key), 0
    for seed in range(4):
        state, _ = generated(system, seed)
        fights.join(
            system,
            Play(system, state, Action("join_fight"), Tape(fresh=lambda sides: 1)),
            [*state.characters.values()],
        )
        for who in state.characters:
            turn = plan(system, state, Battle(), who, Random(seed))
            if turn.chance(system):
                action = admit(system, turn.state, turn.steps[-1].action)
                results = odds(system, turn.state, action).results
                good = [*system.results][: [*system.results].index("success") + 1]
                assert chance_of_success(system, turn.state, action)[0] == pytest.approx(
                    sum(results.get(each, 0) for each in good), abs=1e-5
                )
                checked += 1
    assert checked > 8
