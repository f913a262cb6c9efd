"""Typed dice: whose sheet their names read, and their card for those who may and may not read it."""

from typing import NamedTuple

from rules.engine.dice import Roll
from rules.engine.notation import Expression, parse, parse_with, split_comment
from rules.engine.notation.arithmetic import Number, leaves
from rules.engine.notation.names import Private, among, names_in
from rules.engine.refusal import Refusal
from tabletop.campaigns.cards import CardLine, dice_of
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.speakers import speakers, speaking_as
from tabletop.campaigns.visibility import Viewer


class FreeRoll(NamedTuple):
    expression: Expression
    speaker: str
    secret: bool = False  # it has read a number that players may not
    dice_secret: bool = False  # and the dice themselves could give that, or the speaker, away
    reader: str = ""  # the seat of a player who may read it even so

    def lines(self, thrown: Roll) -> list[CardLine]:
        expression = self.expression
        work: CardLine = {
            "kind": "work",
            "text": str(expression),
            "dice": dice_of(thrown),
            "total": thrown.value,
        }
        if not expression.named:
            return self._around(thrown, work)
        steady = expression.apart()[1]
        work["terms"] = [[each.label, each.value] for each in steady]
        told = {each.label for each in steady}
        rest = [each for each in expression.named if each.label not in told and isinstance(each.value, int)]
        words = ", ".join(f"{each.label} {each.value}" for each in rest)
        return self._around(thrown, work, *([CardLine(kind="aside", text=words)] if rest else []))

    def lines_for_players(self, thrown: Roll) -> list[CardLine]:
        if not self.secret:
            return self.lines(thrown)
        work: CardLine = {"kind": "work", "text": "A roll"}
        if thrown.dice:  # or else the total is the very number
            work["total"] = thrown.value
        dice, steady = self.expression.apart()
        if dice and not self.dice_secret:
            # The total gives their sum away in any case; naming it keeps the arithmetic whole.
            rest = sum(int(each.value) for each in steady)
            work |= {"text": str(dice), "dice": dice_of(thrown), "terms": [["NPC’s sheet", rest]]}
        words = ", ".join(f"{each.label} {each.value}" for each in self.expression.named)
        own = [CardLine(kind="aside", text=words, only=self.reader)] if self.reader else []
        return self._around(thrown, work, *own)

    def _around(self, thrown: Roll, *working: CardLine) -> list[CardLine]:
        comment = self.expression.comment
        lines = [CardLine(kind="say", text=comment), *working] if comment else list(working)
        if (passed := self.expression.passes(thrown.value)) is not None:
            lines.append(
                {"kind": "verdict", "text": "Pass" if passed else "Fail", "tone": "good" if passed else "bad"}
            )
        return lines


def read_roll(snapshot: Snapshot, viewer: Viewer, text: str, speaker: str) -> FreeRoll:
    if not (names := names_in(split_comment(text)[0])):
        return FreeRoll(parse(text), speaker)
    speaker = speaker or _only_character(snapshot, viewer, names[0])
    who = speaking_as(snapshot, viewer, speaker)
    expression = parse_with(among(who.names(), f"{who.name}’s sheet"), text)
    # A private number is for its own player to disclose.
    secret = not who.open_book or (viewer.gm and any(isinstance(each, Private) for each in expression.named))
    plain = who.in_the_open and not who.open_book and _names_added(expression) == len(names)
    return FreeRoll(expression, speaker, secret, not plain, "" if viewer.gm else viewer.seat)


def _only_character(snapshot: Snapshot, viewer: Viewer, name: str) -> str:
    own = [key for key, each in speakers(snapshot, viewer).items() if each.controlled]
    if len(own) == 1 and not viewer.gm:
        return own[0]
    advice = (
        "Choose whose under “As …”, beside the message box or in the dice tray."
        if own
        else f"{'Add' if viewer.gm else 'Choose'} a character first."
    )
    raise Refusal(f"@{name[:40]} reads a character’s sheet. {advice}")


def _names_added(expression: Expression) -> int:
    """How many times it reads a name in the steady amounts that are added to its dice."""

    def count(part: Expression | None) -> int:
        found = leaves(part.root) if part else ()
        return sum(isinstance(leaf, Number) and leaf.named is not None for leaf, _ in found)

    return count(expression) - count(expression.apart()[0])
