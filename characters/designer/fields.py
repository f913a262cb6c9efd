"""The commands that change a design's fields and sections."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from characters.designer.references import carried_over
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
from rules.systems.freeform.design import Design, Field, Kind
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command

Bar = Literal["health", "spent", "filled"]
FIRST_SECTION = "Attributes"  # which the form shows in an empty box


@command("add_fields", "gm", ruling=RULING)
def add_fields(
    change: Change,
    labels: Line,
    section: Line = "",
    kind: Kind = "number",
    value: Line = "",
    bar: Bar = "spent",
    signed: bool = False,
) -> None:
    """`labels` has commas between them. The namesake of one that was set aside gets its values."""
    design = design_of(change.snapshot)
    shared = {"section": _title(design, section), "kind": kind, "value": value, "bar": bar, "signed": signed}
    new = [made(Field, shared | {"label": each}) for each in re.split("[,;]", labels) if each.strip()]
    if not new:
        raise Refusal("Type a name, or several with commas between them.")
    _lay_out(change, (*design.fields, *new), f"adding {', '.join(each.label for each in new)}")


@command("edit_field", "gm", ruling=RULING)
def edit_field(
    change: Change,
    field: Line,
    label: Line | None = None,
    section: Line | None = None,
    kind: Kind | None = None,
    value: Line | None = None,
    bar: Bar | None = None,
    signed: bool | None = None,
) -> None:
    design = design_of(change.snapshot)
    old, title = _field(design.fields, field), section and _title(design, section)
    values = given(label=label, section=title, kind=kind, value=value, bar=bar, signed=signed)
    new = succeeding(old, made(Field, old.model_dump() | values))
    if new.section == old.section:
        fields = [new if each is old else each for each in design.fields]
    else:
        fields = [*(each for each in design.fields if each is not old), new]
    _lay_out(change, fields, f"editing {old.label}")


@command("move_field", "gm", ruling=RULING)
def move_field(change: Change, field: Line, way: Way) -> None:
    """Within its section."""
    design = design_of(change.snapshot)
    one = _field(design.fields, field)
    sections = design.sections | {one.section: moved(design.sections[one.section], one, way)}
    _lay_out(change, (each for fields in sections.values() for each in fields), f"moving {one.label}")


@command("remove_field", "gm", ruling=RULING)
def remove_field(change: Change, field: Line) -> None:
    design = design_of(change.snapshot)
    one = _field(design.fields, field)
    _lay_out(change, (each for each in design.fields if each is not one), f"removing {one.label}")


@command("restore_field", "gm", ruling=RULING)
def restore_field(change: Change, field: Line) -> None:
    design = design_of(change.snapshot)
    one = _field(design.set_aside, field)
    if any(each.name == one.name for each in design.fields):
        raise Refusal(f"The sheet has another field called {one.label}. Rename that one first.")
    back = revised(one, section=_title(design, one.section))
    _lay_out(change, (*design.fields, back), f"putting back {one.label}")


@command("rename_section", "gm", ruling=RULING)
def rename_section(change: Change, section: Line, title: Line) -> None:
    design = design_of(change.snapshot)
    inside = _section(design, section)
    if name_of(title) in {name_of(each) for each in design.sections if each != section}:
        raise Refusal(f"There is already a section called {title}.")
    fields = [
        made(Field, each.model_dump() | {"section": title}) if each in inside else each
        for each in design.fields
    ]
    _lay_out(change, fields, f"renaming {section}", {section: title})


@command("move_section", "gm", ruling=RULING)
def move_section(change: Change, section: Line, way: Way) -> None:
    design = design_of(change.snapshot)
    sections = moved(list(design.sections.values()), _section(design, section), way)
    _lay_out(change, (each for fields in sections for each in fields), f"moving {section}")


@command("remove_section", "gm", ruling=RULING)
def remove_section(change: Change, section: Line) -> None:
    design = design_of(change.snapshot)
    inside = _section(design, section)
    _lay_out(change, (each for each in design.fields if each not in inside), f"removing {section}")


def _lay_out(
    change: Change, fields: Iterable[Field], deed: str, renamed: Mapping[str, str] | None = None
) -> None:
    old = design_of(change.snapshot)
    # Kept together by section, so that a section's place does not hang on its first field.
    sections = revised(old, fields=tuple(fields)).sections
    new = revised(old, fields=tuple(each for together in sections.values() for each in together))
    save(change, carried_over(old, new, renamed or {}), deed)


def _field(among: Iterable[Field], key: str) -> Field:
    if found := next((each for each in among if each.key == key), None):
        return found
    raise Refusal("That field is not here any more.")


def _section(design: Design, title: str) -> list[Field]:
    if title not in design.sections:
        raise Refusal("That section is not here any more.")
    return design.sections[title]


def _title(design: Design, typed: str) -> str:
    """“skills” means the section Skills, if there is one."""
    typed = typed or FIRST_SECTION
    return next((each for each in design.sections if name_of(each) == name_of(typed)), typed)
