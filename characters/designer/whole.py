"""The commands for a design as a whole: its settings, and starting again."""

from characters.designer.saving import RULING, Line, design_of, given, revised, save
from rules.systems.freeform.design import Design, starting
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command

EMPTY = "empty"


@command("configure_design", "gm", ruling=RULING)
def configure_design(
    change: Change,
    name: Line | None = None,
    initiative: Line | None = None,
    low_first: bool | None = None,
    drawn: bool | None = None,
    difficulty: int | None = None,
    unit: Line | None = None,
    square: float | None = None,
    money: Line | None = None,
    round_seconds: int | None = None,
) -> None:
    values = given(name=name, initiative=initiative, low_first=low_first, difficulty=difficulty)
    values |= given(drawn=drawn, unit=unit, square=square, money=money, round_seconds=round_seconds)
    save(change, revised(design_of(change.snapshot), **values), "its settings")


@command("restart_design", "gm", ruling=RULING)
def restart_design(change: Change, start: Line = EMPTY) -> Result:
    save(change, Design() if start == EMPTY else starting(start), "starting again")
    return {"opens": {"name": "design"}}
