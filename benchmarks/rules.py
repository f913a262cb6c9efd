"""How fast the odds and the simulator are: `python -m benchmarks.rules`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, cycle, islice, product
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from rules.engine import fights
from rules.engine.branches import TOO_MANY
from rules.engine.creation import embody, shipped_cast
from rules.engine.odds import odds_with_alternatives
from rules.engine.offers import Action, Input
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, rules_of
from rules.engine.scenario import Scenario, replay
from rules.engine.simulation import Plan, simulate
from rules.engine.state import AnyState, Fight, State
from rules.engine.system import AnySystem
from rules.engine.tape import Tape
from rules.systems import all_systems

FIGHTS = 2_000
SCENARIOS = Path(__file__).parent.parent / "tests" / "rules"


def four_against_six(system: AnySystem) -> AnyState:
    """The shipped player characters, and six of the sample campaign's foes."""
    cast = shipped_cast(system)
    named = {each.name: each for each in cast.characters}
    party = [each for each in cast.characters if each.player][:4]
    foes = [named[name] for name in islice(cycle(cast.sample.foes), 6)]
    characters = [embody(system, system.shipped, each, str(n)) for n, each in enumerate(party + foes)]
    return State({each.id: each for each in characters}, system.read_options({}), system.shipped)


def scenario_actions(system: AnySystem) -> Iterator[tuple[AnyState, Action]]:
    """Each rolling step of the rule tests, which reach the rare and tangled cases."""
    for path in sorted(SCENARIOS.glob(f"*/{system.key}*.json")):
        for scenario in map(Scenario.model_validate, json.loads(path.read_bytes())):
            for number, step in enumerate(scenario.steps):
                if step.actor and not scenario.design and rules_of(system)[step.action].rolls:
                    state = replay(
                        system, scenario.model_copy(update={"steps": scenario.steps[:number]})
                    ).state
                    with suppress(Refusal):
                        yield state, admit(system, state, step.as_action())


def cast_actions(system: AnySystem) -> Iterator[tuple[AnyState, Action]]:
    """Each rolling action of each shipped character, with every target, in a fight and out of one."""
    cast = {
        each.name: embody(system, system.shipped, each, each.name) for each in shipped_cast(system).characters
    }
    calm = State(cast, system.read_options({}), system.shipped)
    fighting = calm.copy()
    fighting.fight = Fight(rolls_ties=False)
    fights.join(
        system, Play(system, fighting, Action("join_fight"), Tape()), list(fighting.characters.values())
    )
    for state, (key, rule) in product((calm, fighting), rules_of(system).items()):
        for actor in state.characters.values():
            if not rule.rolls or (offer := rule.offer(state, actor)) is None:
                continue
            needed = {each.key: values for each in offer.inputs if (values := _trials(each))}
            for picked in islice(product(*needed.values()), 30):
                try:
                    action = Action(key, actor.id, dict(zip(needed, picked, strict=True)), by_gm=True)
                    yield state, admit(system, state, action)
                except Refusal:
                    continue


def _trials(each: Input) -> list[Any]:
    """Values for the target, and for an input that has no default."""
    if each.key != "target" and (each.default is not None or each.optional or each.kind == "flag"):
        return []
    values: list[Any] = [*each.among, *dict(each.choices)] or [max(each.least, min(each.most, 7))]
    return [[value] for value in values] if each.kind in ("characters", "choices") else values


def measure_odds(system: AnySystem) -> dict[str, dict[str, float]]:
    times: dict[str, list[float]] = {key: [] for key, rule in rules_of(system).items() if rule.rolls}
    for state, action in chain(cast_actions(system), scenario_actions(system)):
        start = perf_counter()
        try:
            odds_with_alternatives(system, state, action)
        except Refusal as refusal:
            if refusal.reason == TOO_MANY:
                raise
            continue
        times[action.key].append((perf_counter() - start) * 1000)
    return {
        key: {"cases": len(each), "median_ms": median(each or [0]), "worst_ms": max(each, default=0)}
        for key, each in times.items()
    }


def measure_simulator(system: AnySystem) -> dict[str, float]:
    state, start = four_against_six(system), perf_counter()
    reports = simulate(system, state, Plan(FIGHTS, variants=False))
    report = next(reports)
    first = perf_counter() - start
    report = [report, *reports][-1]
    return {"fights": report["fights"], "first_figures_s": first, "total_s": perf_counter() - start}


def measure() -> dict[str, Any]:
    return {
        "odds": {each.key: measure_odds(each) for each in all_systems()},
        "simulator": {each.key: measure_simulator(each) for each in all_systems() if each.has_tactics},
    }


if __name__ == "__main__":
    figures = measure()
    print("| System | Action | Cases | Median ms | Worst ms |\n|---|---|--:|--:|--:|")
    for name, actions in figures["odds"].items():
        for action, row in actions.items():
            print(f"| {name} | {action} | {row['cases']} | {row['median_ms']:.1f} | {row['worst_ms']:.1f} |")
    print("\n| System | Fights | First figures s | Total s |\n|---|--:|--:|--:|")
    for name, row in figures["simulator"].items():
        print(f"| {name} | {row['fights']:,} | {row['first_figures_s']:.2f} | {row['total_s']:.2f} |")
