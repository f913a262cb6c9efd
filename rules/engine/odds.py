"""The exact odds of an action, from the same rule that plays it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rules.engine.branches import Asked, Path, Policy, Standing, branches
from rules.engine.chances import share
from rules.engine.lines import Term, Words
from rules.engine.offers import NOTHING, Action
from rules.engine.play import Play
from rules.engine.state import AnyState, Fight, State
from rules.engine.system import AnySystem
from rules.engine.tape import Stopped, Tape
from rules.engine.unlogged_play import QuietPlay


class Assumed(NamedTuple):
    """A question that can come up, and how it is taken to be answered."""

    key: str
    who: str | None  # a character's id; None is the GM
    words: Words
    label: str  # of the answer
    undecided: bool  # it is asked while the result is still open


class Odds(NamedTuple):
    results: Mapping[str, float]  # those that can happen, best first; exactly 1 only for what is sure
    damage: Mapping[int, float]  # dealt to the input `target` after armour, ascending, 0 included
    target_down: float
    actor_hurt: float
    actor_down: float
    assumed: tuple[Assumed, ...]
    remainder: float  # the chance of what an endless die left unlisted, under 1e-6
    involved: frozenset[str]  # the characters whose sheets the figures may rest on
    sums: Mapping[str, Sequence[Term]]  # what each of them brings to the result
    totals: Mapping[int, float]  # of a roll that has a total and no result, ascending

    @property
    def certain(self) -> bool:
        """Nothing was left out, so a chance of 0 is impossible and a chance of 1 is sure."""
        return self.remainder == 0


class Alternative(NamedTuple):
    """The odds if one question is answered, each time, as is best for whoever is asked."""

    assumed: Assumed
    odds: Odds


class _Ending(NamedTuple):
    chance: float
    result: str | None
    damage: int
    target_down: bool
    actor_hurt: bool
    actor_down: bool
    asked: Sequence[Asked]
    endless: bool
    endless_result: bool
    named: set[str]
    sums: Mapping[str, Sequence[Term]]
    total: int | None


def odds(system: AnySystem, state: AnyState, action: Action, policy: Policy = NOTHING) -> Odds:
    """The odds of an admitted action. Questions that `policy` leaves out get their default answers."""
    return _add_up(system, _endings(system, state, action, policy, NOTHING))


def chance_of_success(
    system: AnySystem, state: AnyState, action: Action, standing: Standing = NOTHING
) -> tuple[float, bool]:
    """And whether that is certain, as `Odds.certain` is. It is quicker than the whole odds."""
    ends = [
        (each.chance, each.play.facts.get("result"), each.endless)
        for each in branches(system, state, action, NOTHING, standing, whole=False)
    ]
    good = [*system.results][: [*system.results].index("success") + 1]  # they are listed best first
    chances, certain = (
        [chance for chance, result, _ in ends if result in good],
        not any(each[2] for each in ends),
    )
    return share(chances, everything=certain and len(chances) == len(ends)), certain


def odds_with_alternatives(
    system: AnySystem, state: AnyState, action: Action, policy: Policy = NOTHING, standing: Standing = NOTHING
) -> tuple[Odds, list[Alternative]]:
    """The odds, and an alternative for each question whose answer can change the result."""
    endings = _endings(system, state, action, policy, standing)
    choices: dict[str, dict[str, None]] = defaultdict(dict)
    for ending in endings:
        for question, given, _, undecided in ending.asked:
            if undecided:
                choices[question.key] |= {value: None for value, _ in question.choices if value != given}
    alternatives = []
    for key, values in choices.items():
        others = [_endings(system, state, action, {**policy, key: value}, standing) for value in values]
        if alternative := _best_answers(system, action, key, endings, others):
            alternatives.append(alternative)
    return _add_up(system, endings), alternatives


def _endings(
    system: AnySystem, state: AnyState, action: Action, policy: Policy, standing: Standing
) -> list[_Ending]:
    actor, target = action.actor or "", action.inputs.get("target") or ""
    parties = {actor, target} - {""}
    upright = {key for key in parties if not system.down(state.characters[key])}
    return [
        _Ending(
            chance,
            play.facts.get("result"),
            play.damage.get(target, 0),
            target in upright and _felled(system, play, target),
            play.damage.get(actor, 0) > 0,
            actor in upright and _felled(system, play, actor),
            asked,
            endless,
            endless_result,
            named | parties,
            sums,
            None if "result" in play.facts else play.facts.get("total"),
        )
        for chance, play, asked, endless, endless_result, named, sums in branches(
            system, state, action, policy, standing
        )
    ]


def _felled(system: AnySystem, play: Play[Any, Any], key: str) -> bool:
    """Down now, or once damage that waits for the end of the round has landed."""
    state, character = play.state, play.state.characters[key]
    if play.damage.get(key) and state.fight and state.fighting(character) and not system.down(character):
        alone = State(state.characters, state.options, state.tables, Fight((key,), state.fight.round))
        with suppress(Stopped):  # what takes a further roll is no part of this action
            system.turns.end_round(QuietPlay(system, alone, play.action, Tape()))
    return system.down(character)


def _add_up(system: AnySystem, endings: Sequence[_Ending]) -> Odds:
    results: dict[str | None, list[float]] = defaultdict(list)
    damage: dict[int, list[float]] = defaultdict(list)
    totals: dict[int, list[float]] = defaultdict(list)
    assumed: dict[tuple[str, str | None], Assumed] = {}
    for ending in endings:
        results[ending.result].append(ending.chance)
        damage[ending.damage].append(ending.chance)
        if ending.total is not None:
            totals[ending.total].append(ending.chance)
        for asked in ending.asked:
            who = asked.question.who
            if (identity := (asked.question.key, who.id if who else None)) not in assumed:
                assumed[identity] = _assumed(asked)
    endless = any(ending.endless for ending in endings)
    endless_result = any(ending.endless_result for ending in endings)

    def total(chances: Sequence[float], endless: bool = endless) -> float:
        return share(chances, everything=len(chances) == len(endings) and not endless)

    return Odds(
        {key: total(results[key], endless_result) for key in system.results if key in results},
        {amount: total(damage[amount]) for amount in sorted(damage)},
        total([ending.chance for ending in endings if ending.target_down]),
        total([ending.chance for ending in endings if ending.actor_hurt]),
        total([ending.chance for ending in endings if ending.actor_down]),
        tuple(assumed.values()),
        1 - total([ending.chance for ending in endings]),
        frozenset().union(*(ending.named for ending in endings)),
        endings[0].sums,
        {reached: total(totals[reached]) for reached in sorted(totals)},
    )


def _assumed(asked: Asked) -> Assumed:
    key, who, words, choices, *_ = asked.question
    return Assumed(key, who.id if who else None, words, dict(choices)[asked.choice], asked.undecided)


def _best_answers(
    system: AnySystem, action: Action, key: str, usual: list[_Ending], others: list[list[_Ending]]
) -> Alternative | None:
    def first(ending: _Ending) -> Asked | None:
        return next((each for each in ending.asked if each.question.key == key and each.undecided), None)

    def by_moment(endings: Iterable[_Ending]) -> dict[Path | None, list[_Ending]]:
        moments = defaultdict(list)
        for ending in endings:
            asked = first(ending)
            moments[asked.after if asked else None].append(ending)
        return moments

    def woe(endings: Iterable[_Ending]) -> list[float]:
        """The chance of each result, from the actor's worst."""
        chances: dict[str | None, float] = defaultdict(float)
        for ending in endings:
            chances[ending.result] += ending.chance
        return [round(chances[result], 12) for result in reversed(list(system.results))]

    options = [by_moment(endings) for endings in others]
    chosen: list[_Ending] = []
    changes: list[Assumed] = []
    for moment, endings in by_moment(usual).items():
        best = endings
        if asked := first(endings[0]):
            who = asked.question.who
            pick = min if who is None or who.id == action.actor else max
            best = pick([endings, *(each[moment] for each in options if moment in each)], key=woe)
        if best is not endings and (changed := first(best[0])):
            changes.append(_assumed(changed))
        chosen += best
    if not changes:
        return None
    alike = len({change.label for change in changes}) == 1
    assumed = changes[0] if alike else changes[0]._replace(label="Whenever it helps")
    found = _add_up(system, chosen)
    rest = (each for each in found.assumed if each.key != key)
    return Alternative(assumed, found._replace(assumed=(assumed, *rest)))
