"""Work out the exact odds of some dice, or of the last step of a scenario file."""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from os.path import isfile
from pathlib import Path
from typing import Any

from rules.engine.chances import dice_odds, percent
from rules.engine.lines import plain
from rules.engine.notation import parse
from rules.engine.odds import Alternative, Odds, odds_with_alternatives
from rules.engine.refusal import Refusal
from rules.engine.resolve import admit, rules_of
from rules.engine.scenario import Scenario, check_step, replay
from rules.engine.system import AnySystem
from tabletop.cli._charts import bars, histogram
from tabletop.cli._scenarios import Finding, add_json_flag, answer

# So that a mistyped file name is reported as a missing file, not as bad dice.
FILE_NAME = re.compile(r"[^#]*\.json|/dev/stdin", re.IGNORECASE)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "subject", nargs="+", metavar="EXPR|FILE", help="dice such as 4d6kh3, or a scenario file"
    )
    add_json_flag(parser)


def run(args: Namespace) -> None:
    subject = " ".join(args.subject).lstrip()
    # Path.is_file raises on dice text that is longer than a file name can be.
    if isfile(subject) or FILE_NAME.fullmatch(subject):  # noqa: PTH113
        answer(Path(subject), _examine, as_json=args.json)
    else:
        _print_dice(subject, as_json=args.json)


def _print_dice(text: str, *, as_json: bool) -> None:
    expression = parse(text)
    found = dice_odds(expression)
    if as_json:
        figures = {"mean": found.mean, "pass": found.passing, "remainder": found.remainder}
        print(json.dumps({"total": dict(found.totals), "expression": str(expression), **figures}))
        return
    print(f"{expression}: mean {found.mean:.2f}")
    print(*histogram(found.totals, certain=found.certain), sep="\n")
    if found.passing is not None:
        print(f"Passes: {percent(found.passing, found.certain)}")


def _examine(system: AnySystem, scenario: Scenario) -> Finding:
    if not scenario.steps:
        raise Refusal("There is no step to work out the odds of.")
    *earlier, last = scenario.steps
    number = len(scenario.steps)
    if last.dice:
        raise Refusal(f"Step {number}: the odds are for a roll not yet made. Remove its dice.")
    state = replay(system, scenario.model_copy(update={"steps": earlier})).state
    check_step(system, state, last, number)
    if last.actor is None or not rules_of(system)[last.action].rolls:
        raise Refusal(f"Step {number}: “{last.action}” makes no roll, so it has no odds.")
    try:
        action = admit(system, state, last.as_action())
        odds, alternatives = odds_with_alternatives(system, state, action, last.answers)
    except Refusal as refusal:
        raise Refusal(f"Step {number}: {refusal.reason}") from None
    data = _figures(odds) | {"alternatives": [_figures(each.odds) for each in alternatives]}
    return Finding(data, _told(system, odds, alternatives, last.actor, action.inputs.get("target")))


def _figures(odds: Odds) -> dict[str, Any]:
    return {
        "result": odds.results,
        **({"totals": odds.totals} if odds.totals else {}),
        "damage": odds.damage,
        "target_down": odds.target_down,
        "actor_hurt": odds.actor_hurt,
        "actor_down": odds.actor_down,
        "remainder": odds.remainder,
        "assumed": [{"question": each.key, "who": each.who, "answer": each.label} for each in odds.assumed],
    }


def _told(
    system: AnySystem, odds: Odds, alternatives: list[Alternative], actor: str, target: str | None
) -> Iterator[str]:
    def results(each: Odds) -> Iterator[str]:
        return bars(
            {system.results[key]: chance for key, chance in each.results.items()}, certain=each.certain
        )

    yield from histogram(odds.totals, certain=odds.certain) if odds.totals else results(odds)
    if any(odds.damage):
        yield f"Damage to {target}"
        yield from histogram(odds.damage, certain=odds.certain)
        yield f"{target} goes down: {percent(odds.target_down, odds.certain)}"
    if odds.actor_hurt or odds.actor_down:
        hurt, down = percent(odds.actor_hurt, odds.certain), percent(odds.actor_down, odds.certain)
        yield f"{actor} is hurt: {hurt}, and goes down: {down}"
    for assumed in odds.assumed:
        yield f"Assumed: {plain(assumed.words)} {assumed.label}."
    for assumed, other in alternatives:
        yield f"Otherwise: {plain(assumed.words)} {assumed.label}."
        yield from results(other)
