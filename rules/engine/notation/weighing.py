"""The exact distribution of a tree of dice."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil, log
from types import MappingProxyType
from typing import assert_never

import numpy as np

from rules.engine.dice import OPEN
from rules.engine.notation.arithmetic import Chain, Dressed, Node, Number, OpenDice
from rules.engine.notation.handful import Handful
from rules.engine.notation.spread import CALL, FAINTEST, TOO_MANY, Calculator, Spread, constant
from rules.engine.refusal import Refusal

# What one exploding die may leave unlisted. A thousand of them still leave less than 1e-6.
TAIL = 1e-10
MOST_REMAINDER = 1e-6


@lru_cache(maxsize=64)
def weigh(root: Node) -> tuple[Mapping[int, float], bool]:
    scales = _Scales()
    values, chances = scales.weigh(root)
    if 1 - chances.sum() >= MOST_REMAINDER:
        raise Refusal(TOO_MANY)
    return MappingProxyType(dict(zip(values.tolist(), chances.tolist(), strict=True))), scales.complete


class _Scales(Calculator):
    def weigh(self, node: Node) -> Spread:
        match node:
            case Number(value):
                return constant(value)
            case Dressed(inner, negative):
                return self.negate(self.weigh(inner)) if negative else self.weigh(inner)
            case Chain(first, rest):
                spread = self.weigh(first)
                for sign, other in rest:
                    spread = self.combine(spread, sign, self.weigh(other))
                return spread
            case OpenDice(count):
                self.complete = False
                return self.repeat(self.listed(OPEN.weights()), count)
            case Handful():
                return self.handful(node)
        assert_never(node)

    def handful(self, dice: Handful) -> Spread:
        """However long it explodes, each die ends on one lower face. The top faces are counted apart."""
        self.spend(dice.sides * CALL // 3)
        faces = _settled(dice)
        again = faces.pop(dice.faces[-1], 0.0) if dice.explodes else 0.0
        ends = [(dice.score(face), chance / (1 - again)) for face, chance in faces.items()]
        top = dice.score(dice.faces[-1])
        tops = dict(self.explosions(dice.count, again))
        if not dice.selections:
            scores, chances = zip(*ends, strict=True)
            lower = self.repeat(self.gather(np.array(scores), np.array(chances)), dice.count)
            extra = self.gather(np.array(list(tops)) * top, np.array(list(tops.values())))
            return self.combine(lower, "+", extra)
        parts, slices = [], {}
        for number, chance in tops.items():
            kept = dice.kept(dice.count + number)
            among = range(min(kept.start, dice.count), min(kept.stop, dice.count))
            if among not in slices:
                slices[among] = self.ranked(ends, dice.count, among)
            values, shares = slices[among]
            self.spend(len(values) * 100)
            parts.append(Spread(values + top * (len(kept) - len(among)), shares * chance))
        return self.mix(parts)

    def explosions(self, count: int, again: float) -> Iterator[tuple[int, float]]:
        """How many top faces fall before `count` dice have stopped: a negative binomial."""
        if not (again and count):
            yield 0, 1.0
            return
        self.complete = False
        lengths = range(ceil(log(TAIL) / log(again)))
        one = self.listed({length: again**length * (1 - again) for length in lengths})
        values, chances = self.repeat(one, count)
        needed = np.cumsum(chances[::-1])[::-1] > TAIL
        yield from zip(values[needed].tolist(), chances[needed].tolist(), strict=True)

    def ranked(self, faces: list[tuple[int, float]], count: int, kept: range) -> Spread:
        """The sum of the places `kept`, among `count` dice sorted in the order of `faces`.

        The faces are dealt out in turn, remembering only how many dice are placed and what they score.
        """
        if not kept:
            return constant(0)
        if count - kept.start < kept.stop:
            faces, kept = faces[::-1], range(count - kept.stop, count - kept.start)
        base = min(score for score, _ in faces)
        width = (max(score for score, _ in faces) - base) * len(kept) + 1
        self.spend(len(faces) * kept.stop * ((kept.stop + 3) * (CALL + 2 * width) // 2 + count * CALL // 10))
        ways = [_binomials(count - placed) for placed in range(kept.stop)]
        unplaced = np.cumsum([chance for _, chance in faces][::-1])[::-1].tolist()
        sums = np.zeros((kept.stop + 1, width))  # the last row has filled every kept place
        sums[0, 0] = 1
        for (score, chance), left in zip(faces, unplaced, strict=True):
            before, sums = sums, np.zeros_like(sums)
            sums[-1] = before[-1]
            p = chance / left
            for placed, row in enumerate(ways):
                shares = [way * p**n * (1 - p) ** (len(row) - 1 - n) for n, way in enumerate(row)]
                room = kept.stop - placed
                for after, share in enumerate([*shares[:room], sum(shares[room:])], placed):
                    shift = (score - base) * max(after - max(placed, kept.start), 0)
                    sums[after, shift:] += before[placed, : width - shift] * share
        if min(chance for _, chance in faces) ** count < FAINTEST:
            self.complete = False
        return self.gather(np.arange(width) + base * len(kept), sums[-1])


def _binomials(size: int) -> list[float]:
    # Each from the last, since `math.comb` takes most of a second over the rows of a thousand dice.
    row = [1.0]
    for n in range(size):
        row.append(row[-1] * (size - n) / (n + 1))
    return row


def _settled(dice: Handful) -> dict[int, float]:
    """Each face's chance once rerolls are over, in ascending order."""
    good = {face for face in dice.faces if not (dice.reroll and dice.reroll.holds(face))}
    if not dice.once:
        return dict.fromkeys(sorted(good), 1 / len(good))
    second = 1 - len(good) / dice.sides
    return {face: ((face in good) + second) / dice.sides for face in dice.faces}
