"""Putting a Freeform table on another design."""

from rules.systems.freeform.design import Design, starting
from tabletop.campaigns import commands


def redesign(table, start="d20", **parts):
    """A starting design, or with None the empty one, with any of its parts replaced."""
    plan = (starting(start) if start else Design()).model_dump(mode="json") | parts
    commands.run(table.id, table.gm.seat, "import_design", {"plan": plan}, trusted=True)
