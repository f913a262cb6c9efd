"""Reading a die's sides and its modifiers, in the spellings of several dice programs."""

from dataclasses import replace
from itertools import dropwhile
from typing import Any, NoReturn

from rules.engine.dice import DIGIT_DICE, LIKE_DIGIT_DICE
from rules.engine.notation import limits
from rules.engine.notation.handful import Comparison, Handful, Selection
from rules.engine.notation.lookalikes import Spellings, ambiguous
from rules.engine.notation.scanner import SIGN, Scanner
from rules.engine.refusal import Refusal

# After a space, a lone letter needs its number: "1d6 d6" must not drop six dice, nor "3d6 x" explode.
WORD = (
    r"(?: then)? ?(?:[kdp][hl]|k(?=\d)|d(?=1(?!\d)))|[kd]|-[hl]\b"
    rf"| ?(?:ro|rr|min|max|cs|ie|(?:mi|ma|ir|tl|t|r|e)(?=\d|{SIGN}))|[re]\b"
    r"|!| !(?!=)|x(?! ?[\d(@])"
)
SELECTIONS: dict[str, Any] = {"k": "kh", "d": "dl", "ph": "dh", "pl": "dl", "-h": "dh", "-l": "dl"}
SELECTIONS |= {way: way for way in ("kh", "kl", "dh", "dl")}
CLAMPS = {"min": "least", "mi": "least", "max": "most", "ma": "most"}
BARE_NUMBER = {"ir": "<=", "ie": ">=", "t": ">=", "tl": "<="}  # after any other word it means "="


class DiceReader:
    """Reads from just after the `d`. `start` is where the count began, for quoting."""

    def __init__(self, scanner: Scanner, start: int) -> None:
        self.scanner, self.start = scanner, start

    def read(self, count: int) -> Handful:
        dice, words = self.plain(count), []
        while word := self.scanner.take(WORD).removeprefix("then").strip():
            dice = self.modified(dice, word)
            words.append(word)
        # Foundry and Avrae apply these in the order written, and others in a fixed one.
        if {"ro", "rr", "x"} & set(dropwhile(lambda word: word not in (*SELECTIONS, *CLAMPS), words)):
            raise Refusal(
                f"Dice are rerolled and explode before anything else is done to them. Write {dice}."
            )
        if "cs" in words and dice.looks_critical:
            uncounted = replace(dice, success=None)
            self.ambiguous({str(uncounted): "roll it, critical or not", str(dice): "count it as 1 or 0"})
        self.check_what_follows(dice)
        return dice

    def ambiguous(self, spellings: Spellings) -> NoReturn:
        ambiguous(self.scanner.text[self.start : self.scanner.at], spellings)

    def plain(self, count: int) -> Handful:
        scanner = self.scanner
        if scanner.take("f"):
            return Handful(count, 3, fudge=True)
        if digits := scanner.take(r"[2-9]{2,4}%"):
            return Handful(count, int(digits[:-1]), digits=True)
        bracketed = scanner.take(r"\((?=\d+\))")
        sides = 100 if scanner.take(r"%|00(?!\d)") else scanner.number()
        if not sides or sides > limits.MOST_SIDES:
            raise Refusal(f"A die has from 1 to {limits.MOST_SIDES:,} sides.")
        flat, by_digit = Handful(count, sides), Handful(count, sides, digits=True)
        if bracketed:
            scanner.take(r"\)")
        elif sides in DIGIT_DICE:
            return by_digit
        elif sides in LIKE_DIGIT_DICE:
            self.ambiguous({str(by_digit): "roll a die for each digit", str(flat): f"roll from 1 to {sides}"})
        return flat

    def modified(self, dice: Handful, word: str) -> Handful:
        if word in SELECTIONS:
            if word == "k" and self.scanner.sees("[<>]"):
                raise Refusal("Dice are kept by rank, not by face. Say how many to keep: 4d6kh3.")
            number = self.scanner.number()
            selection = Selection(SELECTIONS[word], 1 if number is None else number)
            return replace(dice, selections=(*dice.selections, selection))
        change = self.change(dice, word)
        if getattr(dice, next(iter(change))) is not None:
            raise Refusal(f"“{word}” repeats a modifier that {dice} already has.")
        return replace(dice, **change)

    def change(self, dice: Handful, word: str) -> dict[str, Any]:
        match word:
            case _ if word in CLAMPS:
                return {CLAMPS[word]: self.scanner.signed()}
            case "cs" | "t" | "tl":
                return {"success": self.scanner.condition(BARE_NUMBER.get(word, "="))}
            case "ro" | "rr" | "ir" | "r":
                return {"reroll": self.reroll(dice, word), "once": word == "ro"}
        return {"explode": self.explosion(dice, word)}

    def faces_named(self, dice: Handful, word: str, usual: int) -> Comparison:
        if not self.scanner.sees(rf" ?{SIGN}|[-−–]?\d"):
            return Comparison("=", usual)
        written = self.scanner.condition(BARE_NUMBER.get(word, "="))
        if named := written.naming(dice.faces):
            return named
        advice = f" To include the {written.number}, write {word}{written.sign}={written.number}."
        raise Refusal(f"No face of {dice} meets {word}{written}.{advice * (written.number in dice.faces)}")

    def reroll(self, dice: Handful, word: str) -> Comparison:
        if word == "rr":
            self.refuse_cap(dice, r"\d+")
        faces = self.faces_named(dice, word, dice.faces[0])
        if word == "r":
            once, always = (str(replace(dice, reroll=faces, once=once)) for once in (True, False))
            self.ambiguous({once: "reroll once", always: "keep rerolling"})
        return faces

    def explosion(self, dice: Handful, word: str) -> Comparison:
        top = Comparison("=", dice.faces[-1])
        usual = replace(dice, explode=top)
        if word == "ie":
            return self.faces_named(dice, word, top.number)
        if word == "e" or self.scanner.sees("[!poi]"):
            raise Refusal(
                f"Dice explode in one way here: each adds a whole die, with no limit. Write {usual} for that."
            )
        self.refuse_cap(dice, r"\d+")
        if self.scanner.sees(r"\d"):
            self.ambiguous_number(dice, {str(usual): "explode on the top face, with no limit"})
        written = self.touching(dice)
        if written is None:
            if word == "!" and self.scanner.sees("="):
                raise Refusal("There is no “not equal” sign. Compare with =, and read Fail as a pass.")
            return top
        if written.sign in ("<", ">"):
            self.ambiguous(
                {
                    str(replace(dice, explode=each.naming(dice.faces))): f"explode on {each.in_words()}"
                    for each in written.readings()
                    if each.naming(dice.faces)
                }
                | {f"{usual} {written.sign} {written.number}": "compare the total"}
            )
        return written.naming(dice.faces) or top

    def ambiguous_number(self, dice: Handful, otherwise: Spellings) -> NoReturn:
        face = Comparison("=", self.scanner.signed())
        if face.number not in dice.faces:
            raise Refusal(f"{dice} has no face {face.number} to explode on.")
        self.ambiguous(otherwise | {str(replace(dice, explode=face)): f"explode on {face.number}"})

    def touching(self, dice: Handful) -> Comparison | None:
        """Take a comparison with one of the dice's faces, if no space comes before it. `==` is for totals."""
        at = self.scanner.at
        written = self.scanner.comparison() if self.scanner.sees(rf"(?!==){SIGN}") else None
        if written and written.number in dice.faces:
            return written
        self.scanner.at = at
        return None

    def refuse_cap(self, dice: Handful, before: str) -> None:
        """In Foundry, `x2=6` and `rr2<3` happen at most twice."""
        found = self.scanner.sees(rf"{before}{SIGN}(\d{{1,5}})\b")
        if found and int(found[1]) in dice.faces:
            raise Refusal(
                "Rerolls and explosions take no limit, so leave out the number before the sign. "
                "To compare the total, put a space before the sign."
            )

    def check_what_follows(self, dice: Handful) -> None:
        scanner = self.scanner
        self.refuse_cap(dice, r"x\d+")
        if (times := scanner.sees(r"x(\d{1,5})(?!\d)")) and int(times[1]) in dice.faces:
            scanner.take("x")
            self.ambiguous_number(dice, {f"{dice} * {times[1]}": "multiply"})
        if (more := scanner.sees(r" d(\d{1,3})\b")) and int(more[1]) < dice.count:
            scanner.at = more.end()
            self.ambiguous({f"{dice}dl{more[1]}": "drop the lowest", f"{dice} + 1d{more[1]}": "add a die"})
        if not (dice.lone or dice.success) and (written := self.touching(dice)):
            self.ambiguous(
                {
                    str(replace(dice, success=each)): f"count the dice that show {each.in_words()}"
                    for each in written.readings()
                }
                | {f"{dice} {written.sign} {written.number}": "compare the total"}
            )
