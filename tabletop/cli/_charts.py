from collections.abc import Iterator, Mapping

from rules.engine.chances import bands, percent

WIDTH = 40
MOST_BARS = 40


def bars(chances: Mapping[str, float], *, certain: bool) -> Iterator[str]:
    widest, tallest = max(map(len, chances)), max(chances.values())
    for label, chance in chances.items():
        bar = "#" * round(WIDTH * chance / tallest) if tallest else ""
        yield f"  {label:>{widest}} {percent(chance, certain):>4} {bar}".rstrip()


def histogram(chances: Mapping[int, float], *, certain: bool) -> Iterator[str]:
    """Bars for ascending numbers, grouped so that they fit on a screen."""
    return bars({str(each): each.chance for each in bands(chances, MOST_BARS)}, certain=certain)
