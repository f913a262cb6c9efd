"""Adding up chances, and putting them in words, without making the likely look sure."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil, fsum, nextafter
from typing import NamedTuple

from rules.engine.notation import Expression

NEARLY_SURE = nextafter(1.0, 0.0)
FAINT = 0.001  # each tail with less than this share of a chart is drawn as one bar


def share(chances: Sequence[float], *, everything: bool) -> float:
    """A sum that is exactly 1 if the chances cover `everything`, and never otherwise, however floats round."""
    return 1.0 if everything else min(fsum(chances), NEARLY_SURE)


def percent(chance: float, certain: bool) -> str:
    """A chance in whole per cent. It reads 0% or 100% only if `certain` that nothing was left out."""
    if certain and chance in (0, 1):
        return f"{chance:.0%}"
    # Otherwise the order of a sum, or an unlisted tail, would decide which way 62.5% is rounded.
    chance = round(chance, 5)
    if chance < 0.01:
        return "<1%"
    return ">99%" if chance > 0.99 else f"{chance:.0%}"


class Band(NamedTuple):
    low: int
    high: int
    chance: float

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


def bands(chances: Mapping[int, float], most: int) -> list[Band]:
    """Ascending numbers, grouped so that a chart has at most so many bars."""
    numbers = list(chances)
    if len(numbers) <= most // 2:
        return [Band(number, number, chances[number]) for number in numbers]
    low, high = _past_tail(chances, numbers), _past_tail(chances, numbers[::-1])
    step = ceil((high - low + 1) / most)
    groups = (list(group) for _, group in groupby(numbers, lambda n: (min(max(n, low), high) - low) // step))
    return [Band(each[0], each[-1], share([chances[n] for n in each], everything=False)) for each in groups]


def _past_tail(chances: Mapping[int, float], numbers: list[int]) -> int:
    tail, faint = 0.0, FAINT * fsum(chances.values())
    return next(number for number in numbers if (tail := tail + chances[number]) >= faint)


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
