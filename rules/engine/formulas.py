"""Rolling notation that reads a sheet, so that the card names each number and keeps a closed sheet's secret."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.dice import Roll
from rules.engine.lines import Term, total
from rules.engine.notation import Expression, parse_with
from rules.engine.notation.names import Named, among
from rules.engine.play import Play
from rules.engine.state import AnyCharacter


@dataclass
class Sum:
    play: Play[Any, Any]
    roller: AnyCharacter
    dice: Expression | None
    terms: list[Term]  # the steady amounts
    named: Sequence[Named]

    def total(self, thrown: Roll) -> int:
        return thrown.value + total(self.terms)

    def throw(self, cuts: Sequence[int] = (), label: str = "") -> Roll:
        play, dice = self.play, self.dice
        within = dice.named if dice else ()
        for whose in dict.fromkeys(each.whose for each in within):
            told = (f"{each.label} {each.value}" for each in within if each.whose == whose and each.value)
            if words := ", ".join(told):
                play.aside(play.state.characters[whose] if whose else self.roller, words)
        thrown = play.roll(dice, cuts) if dice else Roll(0)
        notation = re.sub(r"\[.*?\]", "", str(dice or ""))  # the card has each label beside its dice
        words = f"{label} ({notation})" if label and dice else label or notation or "Total"
        play.work(self.roller, words, thrown if dice else None, self.terms, self.total(thrown))
        return thrown


def read_sum(play: Play[Any, Any], roller: AnyCharacter, text: str, known: Mapping[str, Named]) -> Sum:
    expression = parse_with(among(known, f"{roller.name}’s sheet"), text)
    dice, steady = expression.apart()
    terms = [Term(each.label, int(each.value), play.state.characters.get(each.whose)) for each in steady]
    return Sum(play, roller, dice, terms, expression.named)
