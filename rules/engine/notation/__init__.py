"""Dice notation, as docs/dice.md describes it."""

from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from rules.engine.notation.expression import Expression
from rules.engine.notation.parser import parse, parse_with, split_comment
from rules.engine.refusal import Refusal

__all__ = ["DiceOrBlank", "DiceText", "Expression", "parse", "parse_with", "plain_dice", "split_comment"]

LONGEST_CELL = 120


def plain_dice(text: str) -> Expression:
    """Dice that give an amount."""
    expression = parse(text)
    if expression.test or expression.comment:
        raise Refusal("Give only the dice, such as 1d6 + 1, with no comparison or comment.")
    if len(str(expression)) > LONGEST_CELL:
        raise Refusal(f"Written out with its spaces, this is over {LONGEST_CELL} characters.")
    return expression


@lru_cache(4096)  # a table is validated whenever it is read, and weighing dice can be slow
def _normalise(text: str) -> str:
    try:
        expression = plain_dice(text)
        expression.weights()  # a row must not be able to break the odds, or to divide by zero in play
    except Refusal as refusal:
        raise ValueError(refusal.reason) from None
    return str(expression)


# A table cell that holds dice.
DiceText = Annotated[str, StringConstraints(max_length=LONGEST_CELL), AfterValidator(_normalise)]
DiceOrBlank = Annotated[
    str, StringConstraints(max_length=LONGEST_CELL), AfterValidator(lambda text: text and _normalise(text))
]
