"""Keeping a design's formulas true to what they read, while its fields and sections change."""

import re
from collections.abc import Mapping

from characters.designer.saving import revised
from rules.engine.notation.names import NAME, name_of, read_name
from rules.engine.refusal import Refusal
from rules.systems.freeform.design import Design, Field, Roll

LABEL_OR_NAME = re.compile(rf"\[[^\[\]]*\]|{NAME.pattern}")  # a die's label is only words


def carried_over(old: Design, new: Design, sections: Mapping[str, str]) -> Design:
    """`new`, whose formulas follow what has been renamed since `old`. `sections` has new titles by old.

    It is refused if a formula would be left without what it read.
    """
    successors = _successors(old, new, sections)
    stranded: dict[str, dict[str, None]] = {}

    def follow(reader: str, formula: str) -> str:
        def successor(found: re.Match[str]) -> str:
            whose, dot, name = read_name(found[1] or "").rpartition(".")
            if (now := successors.get(name, name)) is None:
                stranded.setdefault(name, {})[reader] = None
            return found[0] if now in (None, name) else f"@{whose}{dot}{now}"

        return LABEL_OR_NAME.sub(successor, formula)

    def field(each: Field) -> Field:
        return revised(each, value=follow(each.label, each.value)) if each.worked_out else each

    def roll(each: Roll) -> Roll:
        reader = f"the roll {each.label}"
        bands = tuple(
            revised(band, at=follow(reader, band.at), amount=follow(reader, band.amount))
            for band in each.bands
        )
        bar = follow(reader, f"@{each.bar}")[1:] if each.changes else ""
        costs = each.push_costs and follow(reader, f"@{each.push_costs}")[1:]
        return revised(each, formula=follow(reader, each.formula), bands=bands, bar=bar, push_costs=costs)

    followed = revised(
        new,
        fields=tuple(map(field, new.fields)),
        rolls=tuple(map(roll, new.rolls)),
        initiative=follow("the turn order", new.initiative),
    )
    for name, readers in stranded.items():
        raise Refusal(
            f"That would take away @{name}, which is read by {', '.join(readers)}. "
            f"Change {'those' if len(readers) > 1 else 'that'} first."
        )
    return followed


def _successors(old: Design, new: Design, sections: Mapping[str, str]) -> dict[str, str | None]:
    """For each name in `old`, what reads the same thing in `new`, if anything does."""
    found: dict[str, str | None] = {}
    for name, (first, *_) in old.picks.items():
        now = name_of(sections.get(first.section, first.section))
        found[name] = now if now in new.picks else None
    by_key = {each.key: each for each in new.fields}
    for name, was in old.named.items():
        field, maximum = by_key.get(was.key), name not in (was.name, was.key)
        found[name] = (
            field.name + "_max" * maximum if field and (field.kind == "bar" or not maximum) else None
        )
    return found
