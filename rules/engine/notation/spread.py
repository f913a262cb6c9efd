"""Arithmetic on distributions, within an allowance of work so that a refusal comes quickly."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.engine.notation.arithmetic import OPERATIONS
from rules.engine.notation.limits import LARGEST_NUMBER, TOO_LARGE
from rules.engine.refusal import Refusal

MOST_TOTALS = 50_000
# Work is counted in the multiplications of a convolution, of which a core does some in a nanosecond.
ALLOWANCE = 400_000_000
CALL = 10_000  # one trip through Python into numpy
SORTED = 200  # one value that has to be sorted into place
# Smaller chances are dropped: their products would be subnormal floats, which are many times slower.
FAINTEST = 1e-150

TOO_MANY = "That roll has too many outcomes to work out exactly. Try fewer dice or fewer sides."


class Spread(NamedTuple):
    values: NDArray[np.int64]  # ascending
    chances: NDArray[np.float64]

    @property
    def span(self) -> int:
        return int(self.values[-1] - self.values[0]) + 1

    def dense(self) -> NDArray[np.float64]:
        chances = np.zeros(self.span)
        chances[self.values - self.values[0]] = self.chances
        return chances


def constant(value: int) -> Spread:
    return Spread(np.array([value]), np.ones(1))


class Calculator:
    def __init__(self) -> None:
        self.left = ALLOWANCE
        self.complete = True  # no total that can fall has been left out

    def spend(self, work: int) -> None:
        self.left -= work + CALL
        if self.left < 0:
            raise Refusal(TOO_MANY)

    def listed(self, weights: Mapping[int, float]) -> Spread:
        return self.gather(np.array(list(weights)), np.array(list(weights.values())))

    def mix(self, parts: Iterable[Spread]) -> Spread:
        """Alternatives, whose chances are already shares of the whole."""
        values, chances = zip(*parts, strict=True)
        return self.gather(np.concatenate(values), np.concatenate(chances))

    def gather(self, values: NDArray[np.int64], chances: NDArray[np.float64]) -> Spread:
        self.spend(len(values) * SORTED + 10 * CALL)
        distinct, places = np.unique(values, return_inverse=True)
        return self._trimmed(distinct, np.bincount(places, chances).astype(np.float64))

    def combine(self, left: Spread, sign: str, right: Spread) -> Spread:
        if sign == "/" and 0 in right.values:
            raise Refusal("That can divide by zero.")
        ends = (OPERATIONS[sign](int(left.values[a]), int(right.values[b])) for a in (0, -1) for b in (0, -1))
        if max(map(abs, ends)) >= LARGEST_NUMBER:
            raise Refusal(TOO_LARGE)
        if sign == "-":
            return self.combine(left, "+", self.negate(right))
        pairs = len(left.values) * len(right.values)
        if sign == "+" and left.span * right.span <= pairs * 16:
            self.spend(left.span * right.span + (left.span + right.span) * 30 + 5 * CALL)
            chances = np.convolve(left.dense(), right.dense()).astype(np.float64)
            return self._trimmed(np.arange(len(chances)) + left.values[0] + right.values[0], chances)
        self.spend(pairs * SORTED // 2)
        values = OPERATIONS[sign](left.values[:, None], right.values)
        return self.gather(values.ravel(), np.outer(left.chances, right.chances).ravel())

    def negate(self, spread: Spread) -> Spread:
        return Spread(-spread.values[::-1], spread.chances[::-1])

    def repeat(self, spread: Spread, times: int) -> Spread:
        if times <= 1:
            return spread if times else constant(0)
        half = self.repeat(spread, times // 2)
        whole = self.combine(half, "+", half)
        return self.combine(whole, "+", spread) if times % 2 else whole

    def _trimmed(self, values: NDArray[np.int64], chances: NDArray[np.float64]) -> Spread:
        kept = chances > FAINTEST
        if chances[~kept].any():
            self.complete = False
        if kept.sum() > MOST_TOTALS:
            raise Refusal(TOO_MANY)
        return Spread(values[kept], chances[kept])
