"""Fight out a scenario file many times, to see how deadly it is."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rules.engine.chances import percent
from rules.engine.scenario import Scenario, opening
from rules.engine.simulation import Plan, simulate
from rules.engine.storage import Json
from rules.engine.system import AnySystem
from tabletop.cli._charts import bars, histogram
from tabletop.cli._scenarios import Finding, add_json_flag, answer


def configure(parser: ArgumentParser) -> None:
    usual = Plan()
    parser.add_argument("file", type=Path, metavar="FILE", help="one scenario, or a list of them, as JSON")
    parser.add_argument("--fights", type=int, default=usual.fights, help="how many (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=usual.seed, help="picks the dice (default: %(default)s)")
    parser.add_argument("--no-variants", action="store_true", help="skip one enemy more and one fewer")
    parser.add_argument("--sample", action="store_true", help="print the log of one fight")
    add_json_flag(parser)


def run(args: Namespace) -> None:
    plan = Plan(args.fights, args.seed, variants=not args.no_variants)
    answer(args.file, partial(_examine, plan, args.sample), as_json=args.json)


def _examine(plan: Plan, sample: bool, system: AnySystem, scenario: Scenario) -> Finding:
    # Left unseated, so that each fight rolls its own tie-breaks.
    state = opening(system, scenario.model_copy(update={"fight": False, "claims": {}}))
    for report in simulate(system, state, plan):
        if sys.stderr.isatty():
            progress = report["progress"]
            print(f"{progress:4.0%}" if progress < 1 else "    ", end="\r", file=sys.stderr, flush=True)
    del report["progress"]
    return Finding(report, _told(report, sample))


def _chance(figures: Json) -> str:
    return f"{percent(figures['win'], False)} ± {figures['margin']:.1%} of {figures['fights']:,} fights"


def _told(report: Json, sample: bool) -> Iterator[str]:
    yield f"Side “{report['party']}” wins {_chance(report)} (95% confidence, seed {report['seed']})"
    if report["capped"]:
        yield "These fights are long, so the run stopped at its limit of work."
    if report["undecided"]:
        yield f"Undecided: {percent(report['undecided'], False)}"
    for key, words in (("one_more", "With another"), ("one_fewer", "Without")):
        if report[key]:
            yield f"{words} {report['enemy']}: {_chance(report[key])}"
    yield "Chance of going down"
    yield from bars(report["down"], certain=False)
    yield f"Rounds (mean {report['mean_rounds']:.1f})"
    yield from histogram({int(length): chance for length, chance in report["rounds"].items()}, certain=False)
    yield "Tactics"
    yield from (f"  {line}" for line in report["tactics"])
    if sample:
        yield "One fight"
        yield from (f"  {line}" for line in report["sample"])
