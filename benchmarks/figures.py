"""A measured figure beside its target, and tables of them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    key: str
    measure: str
    value: float
    unit: str = "ms"
    most: float | None = None
    least: float | None = None

    def row(self) -> tuple[str, ...]:
        measured = f"{rounded(self.value)} {self.unit}".strip()
        if self.most is not None:
            return self.measure, measured, f"≤ {self.most:,}", "met" if self.value <= self.most else "missed"
        if self.least is not None:
            return (
                self.measure,
                measured,
                f"≥ {self.least:,}",
                "met" if self.value >= self.least else "missed",
            )
        return self.measure, measured, "", ""


def rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 20 or isinstance(value, int) else f"{value:.{1 + (value < 1)}f}"


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(len(values) * share) - 1]


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
