"""The commands that change a design's rolls. A message names a roll as `Roll.name` does."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Literal

from pydantic import BeforeValidator

from characters.designer.saving import (
    RULING,
    Line,
    Way,
    design_of,
    given,
    made,
    moved,
    revised,
    save,
    succeeding,
)
from rules.engine.notation.names import name_of
from rules.engine.refusal import Refusal
from rules.systems.freeform.design import Design, Roll
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command


def _listed(rows: object) -> object:
    """A form sends its rows by their numbers."""
    return list(rows.values()) if isinstance(rows, dict) else rows


Bands = Annotated[list[dict[str, Line]], BeforeValidator(_listed)]
Faces = Annotated[list[int], BeforeValidator(lambda faces: faces or [])]  # an empty box is sent as null


@command("design_roll", "gm", ruling=RULING)
def design_roll(
    change: Change,
    label: Line,
    formula: Line,
    roll: Line = "",
    bands: Bands = [],  # noqa: B006
    changes: Literal["", "off target", "off self", "onto target", "onto self"] = "",
    bar: Line = "",
    push: bool = False,
    stays: Faces = [],  # noqa: B006
    push_costs: Line = "",
    low: bool = False,
    timing: Literal["any", "turn", "ends turn", "down"] = "any",
    main: bool = True,
) -> None:
    """Writes `roll` anew, or adds one. A blank row among `bands` is passed over."""
    design = design_of(change.snapshot)
    results = [each for each in bands if any(each.values())]
    values = given(label=label, formula=formula, bands=results, changes=changes, bar=bar if changes else "")
    values["push_costs"] = push_costs if push else ""
    new = made(Roll, values | given(push=push, stays=stays, low=low, timing=timing, main=main))
    if roll:
        old = _roll(design, roll)
        _list(
            change,
            (succeeding(old, new) if each is old else each for each in design.rolls),
            f"editing {old.label}",
        )
    else:
        _list(change, (*design.rolls, new), f"adding {new.label}")


@command("copy_designed_roll", "gm", ruling=RULING)
def copy_designed_roll(change: Change, roll: Line) -> Result:
    design = design_of(change.snapshot)
    one, taken = _roll(design, roll), {each.name for each in design.rolls}
    labels = (f"{one.label[:36]} {number}" for number in count(2))
    copy = revised(one, formerly=(), label=next(each for each in labels if name_of(each) not in taken))
    after = design.rolls.index(one) + 1
    _list(change, (*design.rolls[:after], copy, *design.rolls[after:]), f"copying {one.label}")
    return {"opens": {"name": "design", "tab": "rolls", "roll": copy.name}}


@command("move_designed_roll", "gm", ruling=RULING)
def move_designed_roll(change: Change, roll: Line, way: Way) -> None:
    design = design_of(change.snapshot)
    one = _roll(design, roll)
    _list(change, moved(design.rolls, one, way), f"moving {one.label}")


@command("remove_designed_roll", "gm", ruling=RULING)
def remove_designed_roll(change: Change, roll: Line) -> None:
    design = design_of(change.snapshot)
    one = _roll(design, roll)
    _list(change, (each for each in design.rolls if each is not one), f"removing {one.label}")


def _list(change: Change, rolls: Iterable[Roll], deed: str) -> None:
    save(change, revised(design_of(change.snapshot), rolls=tuple(rolls)), deed)


def _roll(design: Design, name: str) -> Roll:
    if found := next((each for each in design.rolls if each.name == name), None):
        return found
    raise Refusal("That roll is not here any more.")
