from collections.abc import Iterator, Mapping
from itertools import groupby
from math import ceil

from rules.engine.chances import percent

WIDTH = 40
MOST_BARS = 40
FAINT = 0.001  # each tail with less than this is drawn as one bar


def bars(chances: Mapping[str, float], *, certain: bool) -> Iterator[str]:
    widest, tallest = max(map(len, chances)), max(chances.values())
    for label, chance in chances.items():
        bar = "#" * round(WIDTH * chance / tallest) if tallest else ""
        yield f"  {label:>{widest}} {percent(chance, certain):>4} {bar}".rstrip()


def histogram(chances: Mapping[int, float], *, certain: bool) -> Iterator[str]:
    """Bars for ascending numbers, grouped so that they fit on a screen."""
    numbers = list(chances)
    if len(numbers) <= MOST_BARS // 2:
        return bars({str(number): chances[number] for number in numbers}, certain=certain)
    low, high = _past_tail(chances, numbers), _past_tail(chances, numbers[::-1])
    step = ceil((high - low + 1) / MOST_BARS)
    grouped = {}
    for _, members in groupby(numbers, lambda number: (min(max(number, low), high) - low) // step):
        group = list(members)
        label = str(group[0]) if len(group) == 1 else f"{group[0]} to {group[-1]}"
        grouped[label] = sum(chances[number] for number in group)
    return bars(grouped, certain=certain and len(grouped) > 1)


def _past_tail(chances: Mapping[int, float], numbers: list[int]) -> int:
    tail = 0.0
    return next(number for number in numbers if (tail := tail + chances[number]) >= FAINT)
