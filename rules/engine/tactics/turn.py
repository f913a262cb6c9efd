"""A whole turn, as the GM is offered it: the steps up to the first roll, in words and with its odds."""

from random import Random
from typing import NamedTuple

from rules.engine import fights
from rules.engine.branches import Standing
from rules.engine.odds import chance_of_success
from rules.engine.offers import NOTHING, Action
from rules.engine.refusal import Refusal
from rules.engine.resolve import act, admit, conclude, offer_for, rules_of
from rules.engine.state import AnyCharacter, AnyState
from rules.engine.system import AnySystem
from rules.engine.tactics.battle import Battle
from rules.engine.tactics.deciding import carry_over, decide
from rules.engine.tactics.walking import Step
from rules.engine.tape import Tape
from rules.engine.unlogged_play import QuietPlay
from rules.engine.visibility import in_the_open

MOST_STEPS = 6
OVER = "One side has nobody left standing in the open."


class Turn(NamedTuple):
    """Each step but the last rolls nothing, and leaves the turn with the actor."""

    actor: str
    steps: tuple[Step, ...]
    words: tuple[str, ...]  # for each step, with {} for whom it is about
    state: AnyState  # before the last step
    battle: Battle  # after it

    def told(self, names: dict[str, str]) -> str:
        """Such as “Goblin 2 closes on Ada and attacks”."""
        said: list[str] = []
        for before, step, words in zip((None, *self.steps), self.steps, self.words, strict=False):
            again = before and before.about == step.about and words in ("attacks {}", "punches {}")
            said.append(words.replace(" {}", "" if again else f" {names.get(step.about, '')}"))
        *first, last = dict.fromkeys(said[:-1] if said[1:] and said[-1] == "waits" else said)
        return f"{names[self.actor]} {', '.join(first)}{' and ' * bool(first)}{last}"

    def chance(self, system: AnySystem, answers: Standing = NOTHING) -> tuple[float, bool] | None:
        """That its roll succeeds, and whether that figure is certain."""
        action = self.steps[-1].action
        if not (action and action.actor and rules_of(system)[action.key].rolls):
            return None
        return chance_of_success(system, self.state, admit(system, self.state, action), answers)


def standing(system: AnySystem, state: AnyState) -> list[AnyCharacter]:
    return [each for each in in_the_open(state.combatants()) if not system.down(each)]


def up_next(system: AnySystem, state: AnyState) -> list[AnyCharacter]:
    """Whoever holds the turn, or where nobody does, all who have yet to act."""
    if not system.has_tactics:
        raise system.lack_of_tactics()
    if state.fight is None:
        raise Refusal("There is no fight.")
    if len({each.side for each in standing(system, state)}) < 2:
        raise Refusal(OVER)
    if holder := fights.holder(system, state):
        return [holder]
    return [each for each in standing(system, state) if not system.turns.badge(state, each).done]


def plan(system: AnySystem, state: AnyState, battle: Battle, who: str, rng: Random) -> Turn:
    """Neither the state nor the battle is changed."""
    state, battle, steps, words = state.copy(), battle.copy(), list[Step](), list[str]()
    actor, holder = state.characters[who], fights.holder(system, state)
    foes = [each for each in standing(system, state) if each.side != actor.side]
    while True:
        steps.append(step := decide(system, state, battle, actor, foes, rng))
        words.append(step.words or _label(system, state, step.action))
        if step.action and not step.about and (target := step.action.inputs.get("target")):
            steps[-1] = step._replace(about=target)
        before, action = state.copy(), step.action
        if action and (action.actor is None or rules_of(system)[action.key].rolls or action.key == "pass"):
            break
        play = None
        if action:
            play = QuietPlay(system, state, action, Tape(fresh=lambda sides: 1, policy=system.tactics.answer))
            conclude(system, play, taken=act(system, play), advance=False)
        carry_over(system, state, battle, actor, step, play, foes)
        goes_on = fights.holder(system, state) is holder and not system.turns.badge(state, actor).done
        if len(steps) == MOST_STEPS or not (goes_on and state.fighting(actor)):
            break
    return Turn(who, tuple(steps), tuple(words), before, battle)


WORDS = {
    "attack": "attacks {}",
    "punch": "punches {}",
    "shoot": "shoots at {}",
    "pass": "waits",
    "reload": "reloads",
    "begin_spell": "begins a spell",
    "struggle": "struggles to get free",
    **dict.fromkeys(("get_up", "stand"), "gets up"),
    **dict.fromkeys(("draw", "wield"), "changes weapon"),
}


def _label(system: AnySystem, state: AnyState, action: Action | None) -> str:
    assert action is not None
    if spell := action.inputs.get("learnt") or action.inputs.get("spell"):
        return f"casts {spell} at {{}}"
    return WORDS.get(action.key) or f"chooses “{offer_for(system, state, action).label}”"
