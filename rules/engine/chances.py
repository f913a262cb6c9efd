"""Adding up chances, and putting them in words, without making the likely look sure."""

from collections.abc import Mapping, Sequence
from math import fsum, nextafter
from typing import NamedTuple

from rules.engine.notation import Expression

NEARLY_SURE = nextafter(1.0, 0.0)


def share(chances: Sequence[float], *, everything: bool) -> float:
    """A sum that is exactly 1 if the chances cover `everything`, and never otherwise, however floats round."""
    return 1.0 if everything else min(fsum(chances), NEARLY_SURE)


def percent(chance: float, certain: bool) -> str:
    """A chance in whole per cent. It reads 0% or 100% only if `certain` that nothing was left out."""
    if certain and chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.01:
        return "<1%"
    return ">99%" if chance > 0.99 else f"{chance:.0%}"


class DiceOdds(NamedTuple):
    totals: Mapping[int, float]  # ascending
    mean: float
    passing: float | None  # the chance of meeting the final comparison, if there is one
    remainder: float

    @property
    def certain(self) -> bool:
        return self.remainder == 0


def dice_odds(expression: Expression) -> DiceOdds:
    totals, complete = expression.listing()
    passing = [chance for total, chance in totals.items() if expression.passes(total)]
    return DiceOdds(
        totals,
        fsum(total * chance for total, chance in totals.items()),
        share(passing, everything=complete and len(passing) == len(totals)) if expression.test else None,
        1 - share(list(totals.values()), everything=complete),
    )
