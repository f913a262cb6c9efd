"""What holds in every system, checked on seeded walks through the real offers with the shipped casts."""

import json
from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from rules.engine import fights
from rules.engine.creation import create, embody, outfit, shipped_cast
from rules.engine.dice import Roll
from rules.engine.offers import Action, Ground
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, offer_for, resolve, rules_of, table_rules_of
from rules.engine.state import State
from rules.engine.storage import dump_action, dump_state, load_action, load_state
from rules.engine.tape import Answer, OutOfFaces, Tape, Unanswered
from rules.systems import KEYS, system_for
from tests.support.games import SIMULATED

WALKS = 6
STEPS_A_WALK = 70
MOST_TURNS_EACH = 30  # in one round; far more than any system gives


@pytest.fixture(params=KEYS)
def system(request):
    return system_for(request.param)


class Step(NamedTuple):
    before: State
    saved: str  # `before`, as it was before anything was done with it
    action: Action
    tape: Tape
    play: Play | None  # None if the rule refused part-way

    def rewound(self):
        return Tape(list(self.tape.faces), list(self.tape.answers))


def save(system, state):
    return json.dumps(dump_state(system, state))


def outcome(system, play):
    return (
        save(system, play.state),
        [str(line) for line in play.lines],
        play.facts,
        play.damage,
        play.on_the_map,
    )


def random_tape(rng, policy=None):
    def anything(question):
        assert question.default in dict(question.choices)
        return Answer(rng.choice(question.choices)[0], "a note" if question.note else "")

    return Tape(fresh=lambda sides: rng.randint(1, sides), policy=policy or anything)


def random_value(rng, control):
    values = list(control.among) or [value for value, _ in control.choices]
    match control.kind:
        case "flag":
            return rng.random() < 0.5
        case "number":
            small = min(max(rng.randint(-2, 8), control.least), control.most)
            return rng.choice([control.least, control.most]) if rng.random() < 0.15 else small
        case "text":
            return rng.choice(values) if values and rng.random() < 0.9 else "Späher <b>"
        case "characters" | "choices":
            return rng.sample(values, rng.randint(bool(values), len(values)))
    return rng.choice(values) if values else None


def random_options(rng, system):
    return system.read_options(
        {each.key: random_value(rng, each) for each in system.options if each.kind != "number"}
    )


def random_ground(rng, state, actor):
    others = rng.sample(state.others(actor), min(3, len(state.others(actor))))
    return Ground(
        distance=rng.uniform(0, 40),
        in_reach=tuple(others),
        behind=rng.choice([None, *others]),
        around=tuple((key, float(distance)) for distance, key in enumerate(others)),
        travelled=rng.uniform(0, 10),
    )


def random_action(rng, system, state):
    if rng.random() < 0.02:
        action = Action(rng.choice(list(table_rules_of(system))), by_gm=True)
    elif state.fight is None and rng.random() < 0.02:
        action = Action("join_fight", by_gm=True)
    else:
        rules = rules_of(system)
        weights = [6 if rule.rolls else 1 if rule.gm_only else 3 for rule in rules.values()]
        (key,) = rng.choices(list(rules), weights)
        holder = fights.holder(system, state)
        actor = holder if holder and rng.random() < 0.6 else rng.choice(list(state.characters.values()))
        action = Action(
            key,
            actor.id,
            by_gm=rules[key].gm_only or rng.random() < 0.4,
            asked=key == "check" and rng.random() < 0.3,
            ground=random_ground(rng, state, actor) if rng.random() < 0.25 else None,
        )
    return filled_in(rng, system, state, action)


def filled_in(rng, system, state, action):
    """The action with random inputs from its real offer, and admitted. It may be refused."""
    inputs = {
        each.key: random_value(rng, each)
        for each in offer_for(system, state, action).inputs
        if (action.by_gm or not each.gm_only)
        and ((each.default is None and not each.optional) or rng.random() < (0.2 if each.folded else 0.6))
    }
    return admit(system, state, action._replace(inputs=inputs))


def random_table(rng, system, *, fighting):
    cast = shipped_cast(system).characters
    chosen = [
        *rng.sample([each for each in cast if each.player], 3),
        *rng.sample([each for each in cast if not each.player], 3),
    ]
    characters = {f"c{n}": embody(system, system.shipped, each, f"c{n}") for n, each in enumerate(chosen)}
    characters["c5"].hidden = rng.random() < 0.3
    state = State(characters, random_options(rng, system), system.shipped)
    if not fighting:
        return state
    start = admit(system, state, Action("join_fight", inputs={"who": list(characters)}, by_gm=True))
    return resolve(system, state, start, random_tape(rng)).state


def walk(system, seed):
    """Any exception but a refusal fails every test that takes the walk."""
    rng = Random(seed)
    state = random_table(rng, system, fighting=seed % 3 > 0)
    steps, saved = [], save(system, state)
    for _ in range(STEPS_A_WALK * 100):
        try:
            action = random_action(rng, system, state)
        except Refusal:
            continue
        tape, play = random_tape(rng), None
        with suppress(Refusal):
            play = resolve(system, state, action, tape)
        steps.append(Step(state, saved, action, tape, play))
        if play:
            state, saved = play.state, save(system, play.state)
        if len(steps) == STEPS_A_WALK:
            break
    return steps


@cache
def tried(system):
    return [step for seed in range(WALKS) for step in walk(system, seed)]


def played(system):
    return [step for step in tried(system) if step.play]


def fights_under_way(system):
    """Some of the fights that the walks passed through, with everyone brought into the open."""
    states = [step.before.copy() for step in played(system)[::10] if step.before.fight]
    for state in states:
        for character in state.characters.values():
            character.hidden = False
        fights.advance(system, Play(system, state, Action("next_round"), random_tape(Random(0))))
    assert states
    return states


def next_to_act(system, state):
    waiting = (each for each in fights.order(system, state) if not system.turns.badge(state, each).done)
    return fights.holder(system, state) or next(waiting, None)


def play_out_round(system, state, take_turn):
    """Whether `take_turn` brings the round or the fight to an end."""
    rng, number = Random(0), state.fight.round
    for _ in range(MOST_TURNS_EACH * len(state.characters)):
        standing = [each for each in state.combatants() if not system.down(each)]
        if state.fight.round > number or len({each.side for each in standing}) < 2:
            return True
        actor = next_to_act(system, state)
        assert actor, "The round is not over, yet nobody can act."
        state = take_turn(state, actor, [each for each in standing if each.side != actor.side], rng).state
    return False


def test_the_walks_reach_wounds_falls_and_new_rounds(system):
    steps = played(system)

    assert len(steps) > WALKS * STEPS_A_WALK * 0.8
    assert {"attack", "check"} <= {step.action.key for step in steps}
    assert any(sum(step.play.damage.values()) for step in steps if step.tape.faces)
    assert any(system.down(each) for step in steps for each in step.play.state.characters.values())
    assert any(step.play.state.fight and step.play.state.fight.round > 1 for step in steps)


def test_a_state_that_keeps_its_answers_makes_the_same_offers_and_keeps_each_once(system):
    def offers(state):
        return [
            rule.offer(state, each)
            for rule in rules_of(system).values()
            for each in state.characters.values()
        ]

    for step in played(system)[::20]:
        settled = step.before.copy()
        settled.answers = {}

        assert offers(settled) == offers(step.before)
        kept = len(settled.answers)
        assert offers(settled) == offers(step.before)
        assert len(settled.answers) == kept


def test_damage_is_never_negative(system):
    for step in played(system):
        announced = [line.total for line in step.play.lines if line.kind == "harm"]
        assert min([*announced, *step.play.damage.values()], default=0) >= 0, step.action


def test_pools_stay_within_their_bounds(system):
    for step in played(system):
        for character in step.play.state.characters.values():
            pools = system.pools(character)
            bounded = {pool.key: pool.clamp(character.pools[pool.key]) for pool in pools}
            assert character.pools == bounded, step.action


def test_resolving_never_changes_the_state_that_it_was_given(system):
    for step in tried(system):
        assert save(system, step.before) == step.saved, step.action


def test_the_same_state_and_tape_give_the_same_outcome(system):
    for step in played(system):
        again = resolve(system, step.before, step.action, step.rewound())

        assert outcome(system, again) == outcome(system, step.play), step.action


def test_storing_the_state_and_the_action_as_json_changes_no_outcome(system):
    for step in played(system):
        state = load_state(system, json.loads(step.saved), system.shipped)
        action = load_action(json.loads(json.dumps(dump_action(step.action))))

        again = resolve(system, state, action, step.rewound())

        assert state == step.before, step.action
        assert outcome(system, again) == outcome(system, step.play), step.action


def test_a_short_tape_stops_the_run_and_changes_nothing(system):
    for step in played(system):
        faces, answers = step.tape.faces, step.tape.answers
        if faces:
            with pytest.raises(OutOfFaces):
                resolve(system, step.before, step.action, Tape(faces[:-1], list(answers)))
        if answers:
            with pytest.raises(Unanswered):
                resolve(system, step.before, step.action, Tape(list(faces), answers[:-1]))
        if faces or answers:
            assert save(system, step.before) == step.saved, step.action


def test_an_answered_question_ends_as_if_it_had_never_waited(system):
    for step in played(system):
        if step.tape.answers:
            resumed = resolve(system, step.before, step.action, step.rewound(), since=step.before)

            assert outcome(system, resumed) == outcome(system, step.play), step.action


def test_a_roll_is_decided_by_its_value_without_its_dice(system):
    class ValuesOnly(Tape):
        def roll(self, draw, cuts=(), faces=None):
            return Roll(super().roll(draw, cuts, faces).value)

    for step in played(system):
        if step.action.actor and rules_of(system)[step.action.key].rolls:
            blind = resolve(
                system, step.before, step.action, ValuesOnly(step.tape.faces[:], step.tape.answers[:])
            )

            assert blind.state == step.play.state, step.action
            assert blind.facts.get("result") in (*system.results, None), step.action
            assert blind.facts.get("result") == step.play.facts.get("result"), step.action


def test_every_state_can_be_shown(system):
    for step in played(system)[::10]:
        state = step.play.state
        for character in state.characters.values():
            traits = [trait for section in system.traits(state, character).values() for trait in section]
            assert {trait.action for trait in traits} <= {"", *rules_of(system)}
            assert system.health(character).down == system.down(character)
            assert system.builder.groups(character.sheet, state.options, state.tables)
            assert json.dumps(system.report(state, character))


@pytest.mark.parametrize("system", SIMULATED, indirect=True)
def test_tactics_choose_admitted_actions_that_end_the_round(system):
    def take_turn(state, actor, foes, rng):
        # The simulator skips admission, so tactics must give every input, the GM's too.
        action = system.tactics.choose(state, actor, foes, rng)._replace(by_gm=True)
        assert admit(system, state, action).inputs.items() <= action.inputs.items()
        return resolve(system, state, action, random_tape(rng, system.tactics.answer))

    for state in fights_under_way(system):
        assert play_out_round(system, state, take_turn)


def test_a_round_ends_whatever_the_players_do(system):
    keys = [key for key, rule in rules_of(system).items() if not rule.gm_only]

    def take_turn(state, actor, foes, rng):
        for key in rng.sample(keys, len(keys)):
            with suppress(Refusal):
                action = filled_in(rng, system, state, Action(key, actor.id))
                return resolve(system, state, action, random_tape(rng))
        pytest.fail(f"It is {actor.name}’s turn, and every action is refused.")

    for state in fights_under_way(system):
        assert play_out_round(system, state, take_turn)


def test_the_shipped_player_characters_are_legal(system):
    cast = shipped_cast(system)
    players = [embody(system, system.shipped, each, each.name) for each in cast.characters if each.player]
    npcs = {each.name for each in cast.characters if not each.player}

    assert len(players) >= 4
    assert {*cast.sample.foes, cast.sample.lurker} <= npcs
    for player in players:
        assert system.builder.assess(player.sheet, system.read_options({})).faults == (), player.name


def test_blank_and_random_characters_are_legal_and_unharmed(system):
    for seed in range(40):
        rng = Random(seed)
        options = random_options(rng, system)
        newcomer = system.builder.random(rng, options, system.shipped)
        character = create(system, system.shipped, "new", newcomer.name, newcomer.sheet, player=True)
        outfit(system, system.shipped, character, newcomer.gear)

        assert system.builder.assess(system.builder.blank(options), options).faults == ()
        assert system.builder.assess(newcomer.sheet, options).faults == (), seed
        assert not system.down(character)
