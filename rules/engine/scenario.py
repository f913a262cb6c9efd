"""A fight written down, and its replay. docs/scenarios.md gives the format."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from rules.engine import fights
from rules.engine.creation import Written, embody
from rules.engine.lines import Line
from rules.engine.offers import Action, Ground
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, resolve, rules_of, table_rules_of
from rules.engine.state import AnyState, Fight, State
from rules.engine.system import AnySystem
from rules.engine.tape import Answers, OutOfFaces, Tape, WrongFace


class Step(BaseModel):
    """Keys other than these are the action's inputs."""

    model_config = ConfigDict(extra="allow")

    action: str
    actor: str | None = None
    dice: list[StrictInt] = []
    answers: dict[str, str | list[str]] = {}  # a list answers the question each time it is asked, in order
    asked: bool = False
    ground: Ground | None = None

    def as_action(self) -> Action:
        return Action(self.action, self.actor, self.model_extra or {}, True, self.asked, self.ground)


class Scenario(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str = ""
    system: str
    design: dict[str, Any] | str | None = None
    options: dict[str, Any] = {}
    characters: list[Written] = Field(min_length=1, max_length=100)
    claims: dict[str, str] = {}
    fight: bool = True
    steps: list[Step] = []
    expect: dict[str, Any] = {}

    def under(self, system: AnySystem) -> AnySystem:
        return system if self.design is None else system.designed(self.design)


class Replay(NamedTuple):
    state: AnyState
    output: dict[str, Any]
    logs: list[list[Line]]  # each step's lines


def opening(system: AnySystem, scenario: Scenario) -> AnyState:
    """The state before the first step. A character's id is its name."""
    characters = {each.name: embody(system, system.shipped, each, each.name) for each in scenario.characters}
    if len(characters) < len(scenario.characters):
        raise Refusal("Two characters have the same name.")
    state = State(characters, system.read_options(scenario.options), system.shipped)
    if scenario.fight:
        state.fight = Fight(rolls_ties=False)
        fights.join(system, Play(system, state, Action("join_fight"), Tape()), list(characters.values()))
    for name, action in scenario.claims.items():
        if name not in characters:
            raise Refusal(f"Claims: there is no character named “{name}”.")
        system.turns.claim(state, characters[name], action)
    return state


def check_step(system: AnySystem, state: AnyState, step: Step, number: int) -> None:
    """Tell a slip in the file from a step that the rules forbid."""
    for name in (step.actor, (step.model_extra or {}).get("target")):
        if name is not None and not (isinstance(name, str) and name in state.characters):
            raise Refusal(f"Step {number}: there is no character named “{name}”.")
    if step.action not in (rules_of(system) if step.actor else table_rules_of(system)):
        whose = "for a character" if step.actor else "without an actor"
        raise Refusal(f"Step {number}: {system.name} has no action “{step.action}” {whose}.")
    allowed = {each.key: dict(each.choices) for each in system.standing}
    for key, given in step.answers.items():
        if key in allowed and isinstance(given, str) and given not in allowed[key]:
            raise Refusal(f"Step {number}: the answer to “{key}” is one of {', '.join(allowed[key])}.")


def replay(system: AnySystem, scenario: Scenario) -> Replay:
    state = opening(system, scenario)
    facts: list[dict[str, Any]] = []
    logs: list[list[Line]] = []
    for number, step in enumerate(scenario.steps, 1):
        check_step(system, state, step, number)
        tape = Tape(list(step.dice), policy=Answers(step.answers))
        try:
            play = resolve(system, state, admit(system, state, step.as_action()), tape, advance=False)
        except OutOfFaces as stop:
            raise Refusal(f"Step {number}: too few dice. It still needs {stop.draw}.") from None
        except WrongFace as error:
            raise Refusal(f"Step {number}: {error.reason}") from None
        except Refusal as refusal:
            facts.append({"result": "refused", "reason": refusal.reason})
            logs.append([])
            continue
        if tape.spare:
            raise Refusal(f"Step {number}: too many dice. {tape.spare} of them were not rolled.")
        state = play.state
        facts.append(play.facts)
        logs.append(play.lines)
    output = {
        "steps": facts,
        "characters": {name: system.report(state, each) for name, each in state.characters.items()},
        "order": [character.name for character in fights.order(system, state)] if state.fight else [],
    }
    return Replay(state, output, logs)


def differences(expected: Any, found: Any, where: str = "") -> Iterator[str]:
    """Each place in which `expected` is not a subset of `found`."""
    if isinstance(expected, Mapping) and isinstance(found, Mapping):
        for key, value in expected.items():
            yield from differences(value, found.get(key), f"{where} {key}".strip())
    elif (
        isinstance(expected, list)
        and isinstance(found, list)
        and where == "steps"
        and len(expected) <= len(found)
    ):
        for number, (wanted, got) in enumerate(zip(expected, found, strict=False), 1):
            yield from differences(wanted, got, f"step {number}")
    elif expected != found:
        yield f"{where}: expected {expected!r}, found {found!r}"
