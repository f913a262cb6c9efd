"""From text to an `Expression`, by recursive descent."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NoReturn

from rules.engine.notation import limits
from rules.engine.notation.arithmetic import Chain, Dressed, Node, Number, OpenDice
from rules.engine.notation.expression import Expression
from rules.engine.notation.handful import Comparison, Handful, Selection
from rules.engine.refusal import Refusal

# A lone letter must touch its die, or "1d6 d6" would drop six dice and "3d6 x" would explode.
MODIFIER = r"\s*(?:kh|kl|dh|dl|ro|rr|min|max|cs|!)|[kdxr]"
SIGNS = {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "==": "="}
SELECTIONS: dict[str, Any] = {"k": "kh", "d": "dl", "kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl"}


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if len(text) > limits.LONGEST_TEXT:
        raise Refusal(f"A roll can be at most {limits.LONGEST_TEXT} characters.")
    return _Parser(" ".join(text.split())).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = self.depth = self.dice = 0

    def take(self, pattern: str) -> str:
        """Step over a match and give it in plain lower case, or give nothing."""
        found = re.compile(pattern, re.IGNORECASE | re.ASCII).match(self.text, self.at)
        if found is None:
            return ""
        self.at = found.end()
        token = found[0].strip().lower()
        return SIGNS.get(token, token)

    def expected(self, what: str) -> NoReturn:
        read, rest = self.text[: self.at].strip(), self.text[self.at :].strip()
        where = f" after “{read[-20:]}”" if read else ""
        found = f", but found “{rest[:20]}”" if rest else ""
        raise Refusal(f"Expected {what}{where}{found}.")

    def expression(self) -> Expression:
        root = self.sum()
        sign = self.sign()
        test = Comparison(sign, self.signed()) if sign else None
        if self.at < len(self.text) and not self.take(r"\s*#"):
            self.expected("# and a comment" if test else "an operator such as + or *, or # and a comment,")
        return Expression(root, test, self.text[self.at :].strip())

    def chain(self, signs: str, operand: Callable[[], Node]) -> Node:
        first, rest = operand(), []
        while sign := self.take(signs):
            rest.append((sign, operand()))
        return Chain(first, tuple(rest)) if rest else first

    def sum(self) -> Node:
        return self.chain(r"\s*[-+−–]", lambda: self.chain(r"\s*[*/×÷]", self.term))

    def term(self) -> Node:
        negative = False
        while sign := self.take(r"\s*[-+−–]"):
            negative ^= sign == "-"
        bracketed = bool(self.take(r"\s*\("))
        node = self.brackets() if bracketed else self.atom()
        label = self.label()
        return Dressed(node, negative, bracketed, label) if negative or bracketed or label else node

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

    def number(self) -> int | None:
        digits = self.take(r"\d+")
        if digits and int(digits) >= limits.LARGEST_NUMBER:
            raise Refusal(limits.TOO_LARGE)
        return int(digits) if digits else None

    def signed(self) -> int:
        negative = self.take(r"[-−–]\s*")
        number = self.number()
        if number is None:
            self.expected("a number")
        return -number if negative else number

    def sign(self) -> str:
        return self.take(r"\s*(?:[<>=]=?|[≤≥])\s*")

    def atom(self) -> Node:
        self.take(r"\s*")
        number = self.number()
        kind = self.take(r"d(?=[\d%f])|o(?=\d)")
        if not kind:
            if number is None:
                self.expected("dice such as 2d6, or a number")
            if self.take("d"):
                self.expected("the number of sides")
            return Number(number)
        count = 1 if number is None else number
        self.dice += count
        if self.dice > limits.MOST_DICE:
            raise Refusal(f"A roll can have at most {limits.MOST_DICE:,} dice.")
        if kind == "o":
            if self.number() != 6:
                raise Refusal("The open die has six sides: o6.")
            return OpenDice(count)
        if self.take("f"):
            return self.modified(Handful(count, 3, fudge=True))
        sides = 100 if self.take("%") else self.number()
        if not sides or sides > limits.MOST_SIDES:
            raise Refusal(f"A die has from 1 to {limits.MOST_SIDES:,} sides.")
        return self.modified(Handful(count, sides))

    def modified(self, plain: Handful) -> Handful:
        selections: list[Selection] = []
        changes: dict[str, Any] = {}
        while word := self.take(MODIFIER):
            if word in SELECTIONS:
                number = self.number()
                selections.append(Selection(SELECTIONS[word], 1 if number is None else number))
                continue
            change = self.modifier(word)
            if change.keys() & changes.keys():
                raise Refusal(f"“{word}” repeats a modifier that {plain} already has.")
            changes |= change
        return _sound(replace(plain, selections=tuple(selections), **changes))

    def modifier(self, word: str) -> dict[str, Any]:
        match word:
            case "!" | "x":
                return {"explodes": True}
            case "min":
                return {"least": self.signed()}
            case "max":
                return {"most": self.signed()}
            case "cs":
                return {"success": Comparison(self.sign() or "=", self.signed())}
            case "ro" | "rr":
                return {"reroll": Comparison(self.sign() or "=", self.signed()), "once": word == "ro"}
        raise Refusal("A bare “r” is ambiguous. Use ro to reroll once, or rr to keep rerolling: 2d6ro1.")


def _sound(dice: Handful) -> Handful:
    repeats = None if dice.once else dice.reroll
    stops = dice.faces[:-1] if dice.explodes else dice.faces
    if all(repeats and repeats.holds(face) for face in stops):
        raise Refusal(f"{dice} would never stop rolling.")
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise Refusal(f"In {dice}, min is above max.")
    if dice.selections and not dice.kept(dice.count):
        raise Refusal(f"{dice} leaves no dice to count.")
    if max(abs(dice.clamp(0)), 1) * limits.MOST_DICE >= limits.LARGEST_NUMBER:
        raise Refusal(limits.TOO_LARGE)
    return dice
