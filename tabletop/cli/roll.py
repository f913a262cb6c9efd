"""Roll dice, such as 4d6kh3 or "2d6 + 1 >= 8"."""

import json
from argparse import ArgumentParser, Namespace
from random import Random, SystemRandom

from rules.engine.notation import parse
from tabletop.campaigns.cards import dice_text


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("expression", nargs="+", metavar="EXPR", help="the dice; quote them for your shell")
    parser.add_argument("--seed", type=int, help="roll the same dice every time")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> None:
    expression = parse(" ".join(args.expression).lstrip())
    rng = SystemRandom() if args.seed is None else Random(args.seed)
    roll = expression.throw(lambda sides: rng.randint(1, sides))
    passed = expression.passes(roll.value)
    if args.json:
        dice = [die._asdict() for die in roll.dice]
        read = {"expression": str(expression), "comment": expression.comment}
        print(json.dumps({"total": roll.value, "passed": passed, "dice": dice, **read}))
        return
    parts = (
        f"{expression}:" if roll.dice else str(expression),
        dice_text(roll.dice, _shown),
        f"= {roll.value}",
        {True: "pass", False: "fail", None: ""}[passed],
        expression.comment and f"# {expression.comment}",
    )
    print(*filter(None, parts))


def _shown(sides: int, face: int, note: str) -> str:
    notes = [each for each in note.split() if each not in ("fudge", "fail")]
    return f"[{' '.join((str(face), *notes))}]"
