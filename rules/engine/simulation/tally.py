from collections import Counter
from math import sqrt
from typing import Any

from rules.engine.simulation.bout import Ending
from rules.engine.simulation.lineup import Lineup

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations


class Tally:
    """The fights of one lineup so far."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.fights = self.wins = self.undecided = self.work = 0
        self.fallen: Counter[str] = Counter()
        self.rounds: Counter[int] = Counter()

    def add(self, ending: Ending) -> None:
        self.fights += 1
        self.wins += ending.winner == self.lineup.party
        self.undecided += ending.winner is None
        self.work += ending.work
        self.fallen.update(ending.fallen)
        self.rounds[ending.rounds] += 1

    def margin(self) -> float:
        """The wider arm of Wilson's interval, which unlike the usual formula is not 0 when every fight is won."""
        n, p = self.fights, self.wins / self.fights
        centre = (p + Z**2 / (2 * n)) / (1 + Z**2 / n)
        return abs(centre - p) + Z * sqrt(p * (1 - p) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)

    def figures(self) -> dict[str, Any]:
        n = self.fights
        return {
            "fights": n,
            "win": self.wins / n,
            "margin": self.margin(),
            "lose": (n - self.wins - self.undecided) / n,
            "undecided": self.undecided / n,
            "down": {each.id: self.fallen[each.id] / n for each in self.lineup.fighters()},
            "rounds": {str(length): self.rounds[length] / n for length in sorted(self.rounds)},
            "mean_rounds": sum(length * count for length, count in self.rounds.items()) / n,
        }
