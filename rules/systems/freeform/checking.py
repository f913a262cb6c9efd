"""Whether a design can be played. Each fault is refused with the place where it lies."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter

from rules.engine.notation import parse_with, plain_dice
from rules.engine.notation.arithmetic import has_dice
from rules.engine.notation.names import Named, among, names_in
from rules.engine.refusal import Refusal
from rules.systems.freeform.design import GEAR_NAMES, MOST, ROLL_NAMES, Design, Field, Roll

STAND_IN = 6  # for any number on a sheet. It suits a die's sides and a count of dice alike


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal.reason}") from None


def check(design: Design) -> None:
    own = [
        name for each in design.fields for name in (each.name, f"{each.name}_max")[: 1 + (each.kind == "bar")]
    ]
    if kept := next((name for name in own if name in GEAR_NAMES | ROLL_NAMES), None):
        raise Refusal(f"Rolls already have @{kept}. Give the field another name.")
    _once(own, "The sheet already has @{}. Give the field another name.")
    _once([each.key for each in (*design.fields, *design.set_aside)], "Two fields have the key {}.")
    _once([each.name for each in design.rolls], "There is already a roll called {}.")
    sheet = {name: _stand_in([field]) for name, field in design.named.items() if field.kind != "text"}
    sheet |= {
        name: Named(label, "1d6" if "damage" in name else STAND_IN) for name, label in GEAR_NAMES.items()
    }
    for field in design.fields:
        with _at(field.label):
            _check_field(design, field, sheet)
    in_working_order(design)
    for roll in design.rolls:
        with _at(roll.label):
            _check_roll(design, roll, sheet)
    if design.initiative:
        with _at("Turn order"):
            _read(design, design.initiative, sheet)
    if design.drawn and not design.cards:
        raise Refusal("Turn order: To draw it like cards, write one die, such as 1d10 for the cards 1 to 10.")


def _once(names: list[str], words: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise Refusal(words.format(name))


def _stand_in(fields: list[Field]) -> Named:
    return Named(fields[0].label, "1d6" if all(each.kind == "dice" for each in fields) else STAND_IN)


def _read(design: Design, text: str, known: Mapping[str, Named], *, dice: bool = True) -> None:
    for name in names_in(text):
        if (field := design.named.get(name.removeprefix("target."))) and field.kind == "text":
            raise Refusal(f"{field.label} is text, so a formula cannot read it.")
    expression = parse_with(among(known, "The sheet"), text)
    if expression.test or expression.comment:
        raise Refusal("Leave out the comparison or comment. The number to reach goes in a roll’s results.")
    if not dice and has_dice(expression.root):
        raise Refusal(f"“{text}” has dice, and a steady number is needed there.")


def _check_field(design: Design, field: Field, sheet: Mapping[str, Named]) -> None:
    if field.worked_out:
        _read(design, field.value, sheet, dice=False)
    elif field.kind == "dice" and field.value:
        plain_dice(field.value)
    elif field.kind in ("number", "bar") and not re.fullmatch(r"([-+]?[0-9]{1,4})?", field.value):
        raise Refusal(
            f"It must start as a whole number of at most {MOST:,}. A formula needs a worked-out field."
        )


def _check_roll(design: Design, roll: Roll, sheet: Mapping[str, Named]) -> None:
    known = {**sheet, **{f"target.{name}": each for name, each in sheet.items()}}
    known |= {name: _stand_in(fields) for name, fields in design.picks.items()}
    known |= {name: Named(name, STAND_IN) for name in ("modifier", "difficulty")}
    _read(design, roll.formula, known)
    _once([each.label.casefold() for each in roll.bands], "Two results are called {}.")
    if sum(not each.at for each in roll.bands) > 1:
        raise Refusal("Only one result can be without a number to reach.")
    for band in roll.bands:
        if band.at:
            _read(design, band.at, known, dice=False)
        if band.amount:
            _read(design, band.amount, known | {"result": Named("Result", STAND_IN)})
        if band.amount and not roll.changes:
            raise Refusal(f"{band.label} has an amount. Choose the bar that it changes.")
    if roll.changes and design.named.get(roll.bar) not in design.bars:
        raise Refusal(f"The sheet has no bar @{roll.bar}." if roll.bar else "Choose the bar that it changes.")
    if roll.push_costs and design.named.get(roll.push_costs) not in design.bars:
        raise Refusal(f"The sheet has no bar @{roll.push_costs} for a push to cost.")


def in_working_order(design: Design) -> list[Field]:
    """Each field after those that it is worked out from."""
    needs = {
        each.key: [
            design.named[name].key for name in names_in(each.value) * each.worked_out if name in design.named
        ]
        for each in design.fields
    }
    by_key = {each.key: each for each in design.fields}
    try:
        return [by_key[key] for key in TopologicalSorter(needs).static_order()]
    except CycleError as error:
        circle = " needs ".join(by_key[key].label for key in reversed(error.args[1]))
        raise Refusal(f"That goes in a circle: {circle}.") from None
