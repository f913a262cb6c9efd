"""The one way in which a campaign's design changes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar, cast

from pydantic import StringConstraints, ValidationError

from characters.models import Character, Pending
from characters.state import figure_of
from rules.engine.refusal import Refusal, cause_of
from rules.engine.state import Pool
from rules.systems.freeform import Freeform
from rules.systems.freeform.design import MOST_FORMER, Design, Field, Part, Roll
from tabletop.campaigns import models
from tabletop.campaigns.change import Change
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.validation import ONE_LINE

T = TypeVar("T")
P = TypeVar("P", bound=Part)
Renamable = TypeVar("Renamable", Field, Roll)
Line = Annotated[str, StringConstraints(max_length=4000), ONE_LINE]  # a design has its own, lower limits
Way = Literal["up", "down"]

RULING = "Changing the design"
# What the forms call the parts of a design, where that is not their key.
WORDS = {
    "label": "name",
    "value": "start or formula",
    "bands": "results",
    "at": "reached at",
    "stays": "faces that stay",
    "initiative": "turn order",
}


def design_of(snapshot: Snapshot) -> Design:
    if not isinstance(system := snapshot.system, Freeform):
        raise Refusal(f"{system.name} has its own sheet, and takes no design.")
    return system.design


def save(change: Change, design: Design, deed: str) -> None:
    """Fields that `design` lacks are set aside. `deed` is what Undo says was done."""
    before = change.snapshot
    if before.of(Pending):
        raise Refusal("A question is still open. Answer or cancel it before changing the design.")
    try:
        plan = made(Design, design.model_dump()).following(design_of(before)).model_dump(mode="json")
    except ValidationError as error:
        raise Refusal.invalid(error, "The design") from None
    before.system.designed(plan)
    if piece := next(iter(before.of(models.Design).values()), None):
        change.save(piece, plan=plan)
    else:
        change.create(models.Design(plan=plan))
    change.label = f"{RULING}: {deed}"[:100]
    for character in before.of(Character).values():
        was, now = _emptying(before, character), _emptying(change.snapshot, character)
        full = {
            key: now[key].start for key in was if key in now and character.pools.get(key) == was[key].most
        }
        change.save(character, pools=character.pools | full)


def _emptying(snapshot: Snapshot, character: Character) -> dict[str, Pool]:
    """Their bars that start full."""
    return {
        each.key: each for each in snapshot.system.pools(figure_of(snapshot, character)) if not each.empty
    }


def made(kind: type[P], values: Mapping[str, Any]) -> P:
    """A fault is placed by the names that the GM has given, such as “Attack: Hit: Amount”."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
    places: list[str] = []
    within: Any = values
    for step in fault["loc"]:
        if isinstance(step, int):
            within = within[step]
            label = within.get("label") if isinstance(within, dict) else None
            places[-1] = (
                label[:40] if label and isinstance(label, str) else f"{places[-1]}, number {step + 1}"
            )
        else:
            within = within.get(step)
            places.append(WORDS.get(step, step[:40]).replace("_", " ").capitalize())
    cause = cause_of(fault)
    if fault["type"] == "string_pattern_mismatch":
        word = fault["loc"][-1] in ("unit", "money")
        cause = (
            "It must be one word, of up to 20 letters from A to Z."
            if word
            else "It needs a letter or a digit."
        )
    raise Refusal(": ".join((*places, cause)))


def revised(part: P, **values: Any) -> P:
    """Unchecked until it is saved. `model_copy` would keep what the old one had cached, such as its name."""
    kept: dict[str, Any] = {name: getattr(part, name) for name in type(part).model_fields}
    return cast(P, type(part).model_construct(**kept | values))


def succeeding(old: Renamable, new: Renamable) -> Renamable:
    """`new`, which remembers what `old` was called, so that effects written for that go on working."""
    names = [each for each in (*old.formerly, old.name) if each != new.name]
    return revised(new, formerly=tuple(names[-MOST_FORMER:]))


def given(**values: object) -> dict[str, object]:
    """A message leaves alone whatever it leaves out."""
    return {name: value for name, value in values.items() if value is not None}


def moved(row: Sequence[T], one: T, way: Way) -> list[T]:
    others = [each for each in row if each != one]
    others.insert(max(0, row.index(one) + (1 if way == "down" else -1)), one)
    return others
