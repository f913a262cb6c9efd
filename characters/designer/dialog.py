"""The dialog in which a GM designs the sheet."""

from typing import Literal

from characters.designer.design_file import LARGEST_MB
from characters.designer.saving import RULING, Line, design_of
from rules.systems.freeform.design import GEAR_NAMES, STARTS, Design, Kind, Roll, starting
from tabletop.live.registry import View, dialog, draw

NEW_ROLL = "+"  # which no roll's name can be


@dialog("design", gm=True)
def design(
    view: View,
    tab: Literal["sheet", "rolls", "settings", "start"] = "sheet",
    field: Line = "",
    section: Line = "",
    roll: Line = "",
    adding_to: Line = "",
    adding: Kind = "number",
) -> str:
    """`field`, `section` or `roll` is the one whose form is open. New fields go on as the last were added."""
    shown, last = design_of(view.snapshot), view.snapshot.history.to_undo("")
    return draw(
        f"characters/designer/{tab}.html",
        design=shown,
        tab=tab,
        editing={"field": field, "section": section, "roll": roll},
        adding={"section": adding_to, "kind": adding, "bar": _next_bar(shown), "value": "", "signed": False},
        blank_roll=Roll.model_construct(label="", formula=""),
        new_roll=NEW_ROLL,
        names=_names(shown),
        bars=[(each.name, each.label) for each in shown.bars],
        push_costs=[
            ("", "Nothing"),
            *((each.name, f"{'+' if each.bar == 'filled' else '−'}1 {each.label}") for each in shown.bars),
        ],
        starts={key: starting(key) for key in STARTS},
        undo={"ruling": last, "words": last.label, "warning": ""}
        if last and last.label.startswith(RULING)
        else None,
        campaign=view.snapshot.campaign.id,
        most_mb=LARGEST_MB,
    )


def _next_bar(shown: Design) -> str:
    return "spent" if any(each.bar == "health" for each in shown.bars) else "health"


def _names(shown: Design) -> dict[str, list[str]]:
    """What formulas can read."""
    readable = (each for each in shown.fields if each.kind != "text")
    return {
        "sheet": [each.name + end for each in readable for end in ("", "_max")[: 1 + (each.kind == "bar")]],
        "picks": list(shown.picks),
        "gear": list(GEAR_NAMES),
    }
