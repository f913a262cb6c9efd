"""A place in dice text, and the tokens that can be read from it."""

import re
from typing import NoReturn

from rules.engine.notation import limits
from rules.engine.notation.handful import Comparison
from rules.engine.notation.names import NAME, Named, Names, no_sheet, read_name
from rules.engine.refusal import Refusal

SIGN = r"(?:[<>=]=?|[≤≥])"
SYNONYMS = {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "==": "="}


class Scanner:
    def __init__(self, text: str, names: Names = no_sheet) -> None:
        self.text = " ".join(text.split())
        self.at = 0
        self.names = names
        self.read: list[Named] = []

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE | re.ASCII).match(self.text, self.at)

    def take(self, pattern: str) -> str:
        """Step over a match and give it in plain lower case, or give nothing."""
        found = self.sees(pattern)
        if found is None:
            return ""
        self.at = found.end()
        token = found[0].strip().lower()
        return SYNONYMS.get(token, token)

    def expected(self, what: str) -> NoReturn:
        read, rest = self.text[: self.at].strip(), self.text[self.at :].strip()
        where = f" after “{read[-20:]}”" if read else ""
        found = f", but found “{rest[:20]}”" if rest else ""
        raise Refusal(f"Expected {what}{where}{found}.")

    def name(self) -> Named | None:
        if (found := NAME.match(self.text, self.at)) is None:
            return None
        self.at = found.end()
        self.read.append(self.names(read_name(found[1])))
        return self.read[-1]

    def named_number(self) -> int | None:
        if (named := self.name()) is None:
            return None
        if isinstance(named.value, str):
            raise Refusal(f"{named.label} is dice, and a number is needed there.")
        return named.value

    def number(self) -> int | None:
        if (named := self.named_number()) is not None:
            return max(named, 0)
        digits = self.take(r"\d+")
        if digits and int(digits) >= limits.LARGEST_NUMBER:
            raise Refusal(limits.TOO_LARGE)
        return int(digits) if digits else None

    def signed(self) -> int:
        negative = self.take(r"[-−–]\s*")
        number = self.named_number() if self.sees("@") else self.number()
        if number is None:
            self.expected("a number")
        return -number if negative else number

    def comparison(self) -> Comparison | None:
        sign = self.take(rf"\s*{SIGN}\s*")
        return Comparison(sign, self.signed()) if sign else None

    def condition(self, sign: str = "=") -> Comparison:
        """`sign` is what a bare number means."""
        return self.comparison() or Comparison(sign, self.signed())
