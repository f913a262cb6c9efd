"""The buttons after a line of monsters in a page: how deadly they are, and placing them."""

from typing import Annotated

from markupsafe import Markup
from pydantic import StringConstraints

from characters.models import Character
from characters.state import figure_of
from encounters.maps.fields import Spot
from encounters.maps.whereabouts import characters_on, open_scene
from encounters.pages.names import named, names
from encounters.pages.rosters import Roster, mustered
from encounters.prepared import announce, arrive, join_or_start
from encounters.state import in_the_fight
from rules.engine.refusal import Refusal
from tabletop.campaigns.change import Change
from tabletop.campaigns.commands import Result, command
from tabletop.campaigns.snapshot import Snapshot
from tabletop.campaigns.visibility import ONLOOKERS, Viewer
from tabletop.journal.links import digest
from tabletop.live.registry import draw_once
from tabletop.log.rolls import roll_die

__all__ = ["draw_line", "named", "names"]

LineKey = Annotated[str, StringConstraints(pattern="^[0-9a-f]{0,8}$")]


def draw_line(
    snapshot: Snapshot, viewer: Viewer, roster: tuple[tuple[str, str], ...], where: tuple[str, ...] = ()
) -> Markup:
    """It rests on nothing that play changes, so a page need not be drawn again. Its script asks for the figure.

    A line is known by its words and `where` it stands, which an adventure's file keeps, as it does not a page's id.
    """
    line = f"{digest((where, roster)):x}"
    return (
        draw_once(
            "encounters/pages/monsters.html", roster=roster, line=line, simulates=snapshot.system.has_tactics
        )
        if viewer.gm
        else Markup()
    )


def _waiting(snapshot: Snapshot, scene: str, line: str) -> list[str]:
    """Those who were placed from a line, and could yet join a fight."""
    placed = (key for key, token in characters_on(snapshot, scene).items() if token.line == line)
    return [
        key
        for key in placed
        if not in_the_fight(snapshot, key)
        and not snapshot.system.down(figure_of(snapshot, snapshot.get(Character, key)))
    ]


def _fight(change: Change, who: list[str], told: str) -> Result:
    join_or_start(change, who)
    unseen = not in_the_fight(change.snapshot, who[0])
    return {"done": f"{told}{'. No fight starts until the party sees them' * unseen}."}


@command("place_line", "gm", ruling="Placing monsters")
def place_line(
    change: Change, roster: Roster, near: Spot | None = None, fight: bool = False, line: LineKey = ""
) -> Result:
    """On the scene that the GM has open, or with none, as the library brings them in.

    A fight with a `line` takes those who were placed from it. If none are left, the reply asks where more arrive.
    """
    scene = open_scene(change.snapshot, ONLOOKERS[True])
    if near and not (scene and scene.holds(near)):
        raise Refusal("That is off the map.")
    if scene and fight and line and not near:
        if not (waiting := _waiting(change.snapshot, scene.id, line)):
            return {"again": {}}
        change.label = "Starting or joining a fight"
        placed = ", ".join(change.snapshot.get(Character, key).name for key in waiting)
        return _fight(change, waiting, f"Already on the map: {placed}")
    if not (lines := mustered(change.snapshot, roster, lambda dice: dice.throw(roll_die).value)):
        return {"done": "The count came to none, so nobody arrives."}
    where = {"scene": scene.id, "spots": [near or (scene.columns / 2, scene.rows / 2)]} if scene else {}
    newcomers = [
        key
        for npc, count in lines
        for key in arrive(
            change, npc, {"count": count, "hidden": False, "written": line, **where}, announced=True
        )
    ]
    told = ", ".join(f"{count} × {npc.name}" for npc, count in lines)
    if fight:
        return _fight(change, newcomers, told)
    announce(change, newcomers)
    return {"done": f"{told}."}
