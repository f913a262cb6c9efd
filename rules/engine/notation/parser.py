"""From text to an `Expression`, by recursive descent."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache

from rules.engine.notation import limits
from rules.engine.notation.arithmetic import Chain, Dressed, Node, Number, OpenDice, steady
from rules.engine.notation.expression import Expression
from rules.engine.notation.handful import Handful
from rules.engine.notation.lookalikes import check_opening
from rules.engine.notation.modifiers import DiceReader
from rules.engine.notation.names import Names, no_sheet
from rules.engine.notation.scanner import Scanner
from rules.engine.refusal import Refusal

PLUS = r"\s*[-+−–]"
TIMES = r"\s*(?:[*/×÷]|x(?= ?[\d(@]| d\d))"
DICE = r"d(?=[\d%f@]|\(\d+\))|o(?=\d)"


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    return parse_with(no_sheet, text)


def parse_with(names: Names, text: str) -> Expression:
    """Text in which `@name` stands for a number or dice."""
    if len(text) > limits.LONGEST_TEXT:
        raise Refusal(f"A roll and its comment can be at most {limits.LONGEST_TEXT:,} characters.")
    parser = Parser(text, names)
    if len(split_comment(parser.text)[0].replace(" ", "")) > limits.LONGEST_DICE:
        raise Refusal(f"A roll can be at most {limits.LONGEST_DICE} characters.")
    check_opening(parser.text)
    return parser.expression()


def split_comment(text: str) -> tuple[str, str]:
    """The dice and the comment. A # inside a label belongs to the label."""
    dice = re.match(r"(?:\[[^\[\]]*\]|[^#])*", text)
    assert dice
    return dice[0].strip(), text[dice.end() + 1 :].strip()


class Parser(Scanner):
    depth = dice = 0

    def expression(self) -> Expression:
        root = self.sum()
        touches = self.sees("[<>](?!=)")
        test = self.comparison()
        if touches and test and isinstance(root, Handful) and root.lone and test.number in root.faces:
            test = test.readings()[-1]  # Roll20 passes a 15 on 1d20>15, so the echo says 16
        if self.at < len(self.text) and not self.take(r"\s*#"):
            self.expected("# and a comment" if test else "an operator such as + or *, or # and a comment,")
        return Expression(root, test, self.text[self.at :].strip(), tuple(dict.fromkeys(self.read)))

    def chain(self, signs: str, operand: Callable[[], Node]) -> Node:
        first, rest = operand(), []
        while sign := self.take(signs):
            rest.append((sign.replace("x", "*"), operand()))
        return Chain(first, tuple(rest)) if rest else first

    def sum(self) -> Node:
        return self.chain(PLUS, lambda: self.chain(TIMES, self.term))

    def term(self) -> Node:
        negative = False
        while sign := self.take(PLUS):
            negative ^= sign == "-"
        self.take(r"\s*")
        start, label = self.at, ""
        if bracketed := bool(self.take(r"\(")):
            node = self.brackets()
        elif named := self.name():
            node = Number(named.value, named) if isinstance(named.value, int) else self.within(named.value)
            bracketed, label = isinstance(node, Chain), "" if isinstance(node, Number) else named.label
        else:
            node = self.atom()
        if (bracketed or label or (isinstance(node, Number) and node.named)) and self.sees(DICE):
            if (count := steady(node)) is None:
                raise Refusal("The number of dice cannot itself be rolled.")
            node, bracketed = self.dice_of(max(count, 0), start), False
        label = self.label() or label
        return Dressed(node, negative, bracketed, label) if negative or bracketed or label else node

    def within(self, dice: str) -> Node:
        inner = Parser(dice)
        node = inner.expression().root
        self.tally(inner.dice)
        return node

    def brackets(self) -> Node:
        self.depth += 1
        if self.depth > limits.DEEPEST_BRACKETS:
            raise Refusal(f"Brackets can be at most {limits.DEEPEST_BRACKETS} deep.")
        node = self.sum()
        if not self.take(r"\s*\)"):
            self.expected("a closing )")
        self.depth -= 1
        return node

    def label(self) -> str:
        if not self.take(r"\s*\["):
            return ""
        start = self.at
        self.take(r"[^\[\]]*")
        if not self.take(r"\]"):
            self.expected("a closing ]")
        return self.text[start : self.at - 1].strip()

    def atom(self) -> Node:
        start, number = self.at, self.number()
        if self.sees(DICE):
            return self.dice_of(1 if number is None else number, start)
        if number is None:
            self.expected("dice such as 2d6, or a number")
        if self.take("d"):
            self.expected("the number of sides")
        return Number(number)

    def dice_of(self, count: int, start: int) -> Node:
        self.tally(count)
        if self.take(DICE) == "o":
            if self.number() != 6:
                raise Refusal("The open die has six sides: o6.")
            return OpenDice(count)
        dice = self.handful(count, start)
        self.tally(count * (len(dice.thrown_as) - 1))
        return _sound(dice)

    def handful(self, count: int, start: int) -> Handful:
        return DiceReader(self, start).read(count)

    def tally(self, dice: int) -> None:
        self.dice += dice
        if self.dice > limits.MOST_DICE:
            raise Refusal(f"A roll can have at most {limits.MOST_DICE:,} dice.")


def _sound(dice: Handful) -> Handful:
    again = [each for each in (dice.explode, None if dice.once else dice.reroll) if each]
    # Each condition covers one run of faces. So if any face stops, the lowest does, or one just above a run.
    faces = dice.faces
    edges = [0, *(bisect_right(faces, each.number) % len(faces) for each in again)]
    if all(any(each.holds(faces[edge]) for each in again) for edge in edges):
        raise Refusal(f"{dice} would never stop rolling.")
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise Refusal(f"In {dice}, min is above max.")
    if dice.selections and not dice.kept(dice.count):
        raise Refusal(f"{dice} leaves no dice to count.")
    if max(abs(dice.clamp(0)), 1) * limits.MOST_DICE >= limits.LARGEST_NUMBER:
        raise Refusal(limits.TOO_LARGE)
    return dice
