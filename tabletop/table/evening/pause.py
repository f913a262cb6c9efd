"""The pause card. Nothing that is saved or sent says who raised it."""

from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import command
from tabletop.campaigns.snapshot import Snapshot
from tabletop.table.evening.models import Pause
from tabletop.table.sight import Viewer
from tabletop.table.view import Focus, draw_once, panel


@command("player")
def raise_pause(change: Change) -> None:
    """Raising it again calls everyone's attention again."""
    if not change.snapshot.of(Pause):
        change.note("Someone has raised the pause card", anonymous=True)
    change.delete(*change.snapshot.of(Pause).values())
    change.create(Pause())


@command("gm")
def lower_pause(change: Change) -> None:
    if raised := change.snapshot.of(Pause).values():
        change.delete(*raised)
        change.note("Play goes on")


@panel(Pause)
def pause(snapshot: Snapshot, viewer: Viewer, focus: Focus) -> str:
    raised = next(iter(snapshot.of(Pause)), None)
    return draw_once("evening/pause.html", raised=raised, gm=viewer.gm) if raised else ""
